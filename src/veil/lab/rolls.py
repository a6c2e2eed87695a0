"""The exact chance of each total of a roll."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from operator import sub

from veil.core.dice import Roll, Term, parse_roll
from veil.core.refusal import Refusal
from veil.lab.answers import Answer, chance_row, chances
from veil.lab.figures import exact

MAX_TOTALS = 10_000
MAX_PAIRINGS = 1_000_000
MAX_ROWS = 60


def roll_odds(roll: str) -> dict[int, Fraction]:
    """The chance of each total of a roll such as `"2d10+1"`, from low to high."""
    ways = ways_to_roll(parse_roll(roll))
    total = sum(ways.values())
    return {value: Fraction(count, total) for value, count in ways.items()}


def totals(roll: str) -> Answer:
    """People see a wide roll in bands; the JSON has every total."""
    notation = parse_roll(roll)
    ways = ways_to_roll(notation)
    throws, values = sum(ways.values()), list(ways)
    width = -(-len(values) // MAX_ROWS)
    bands = {}
    for start in range(0, len(values), width):
        band = values[start : start + width]
        label = f"{band[0]} to {band[-1]}" if band[1:] else str(band[0])
        bands[label.replace("-", "−")] = Fraction(sum(ways[value] for value in band), throws)
    tallest = max(bands.values())
    rows = [chance_row(label, chance, tallest) for label, chance in bands.items()]
    average = sum(value * count for value, count in ways.items()) / throws
    data = {str(value): exact(Fraction(count, throws)) for value, count in ways.items()}
    note = f"The average is {average:,.2f}.".replace("-", "−")
    return chances(f"Rolling {notation}", "Total", rows, data, note)


def breadth(roll: Roll) -> int:
    """How many totals its dice can show, before any is multiplied or divided."""
    return 1 + sum(term.count * (term.sides - 1) for term in roll.terms if term.sides)


def ways_to_roll(roll: Roll) -> dict[int, int]:
    """How many equally likely throws give each total."""
    if breadth(roll) > MAX_TOTALS:
        raise _too_wide()
    plain = [term for term in roll.terms if term.sides and abs(term.times) == term.over == 1]
    scaled = [_worths(term) for term in roll.terms if term not in plain]
    lowest = sum(min(term.worth(term.count), term.worth(term.count * term.sides)) for term in plain)
    ways = dict(enumerate(_sums(plain), lowest))
    pairings = 0
    for worths in sorted(scaled, key=len):
        if (pairings := pairings + len(ways) * len(worths)) > MAX_PAIRINGS:
            raise Refusal(
                f"Exact odds combine at most {MAX_PAIRINGS:,} totals of multiplied or divided dice."
            )
        combined: Counter[int] = Counter()
        for worth, count in worths.items():
            for value, others in ways.items():
                combined[value + worth] += count * others
            if len(combined) > MAX_TOTALS:
                raise _too_wide()
        ways = combined
    return dict(sorted(ways.items()))


def _too_wide() -> Refusal:
    return Refusal(f"Exact odds cover a roll of at most {MAX_TOTALS:,} different totals.")


def _worths(term: Term) -> Counter[int]:
    worths: Counter[int] = Counter()
    for pips, count in enumerate(_sums([term]) if term.sides else [1], term.count):
        worths[term.worth(pips)] += count
    return worths


def _sums(terms: list[Term]) -> list[int]:
    """The ways to each sum of pips, from the least. Each die is one sliding window."""
    ways = [1]
    for term in terms:
        gap = [0] * (term.sides - 1)
        for _ in range(term.count):
            ways = list(accumulate(map(sub, ways + gap, [0, *gap, *ways])))
    return ways
