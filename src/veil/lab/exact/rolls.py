"""The exact chance of each total of a roll."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import accumulate, product
from math import comb, prod
from operator import add, getitem, sub

from veil.core.pieces.dice import Factor, Group, Pool, Roll, Term, parse_labelled
from veil.core.refusal import Refusal
from veil.lab.answers import Answer, chance_row, chances
from veil.lab.figures import exact

MAX_TOTALS = 10_000
MAX_PAIRINGS = 1_000_000
MAX_ROWS = 60

Ways = dict[int, int]


def roll_odds(roll: str) -> dict[int, Fraction]:
    """The chance of each total of a roll such as `"2d10+1"`, from low to high."""
    ways = ways_to_roll(parse_labelled(roll)[0])
    total = sum(ways.values())
    return {value: Fraction(count, total) for value, count in ways.items()}


def totals(roll: str) -> Answer:
    """People see a wide roll in bands; the JSON has every total."""
    notation, _ = parse_labelled(roll)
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
    """At most how many totals its dice can show, before any is scaled by a number."""
    return 1 + sum(prod(map(_breadth, term.factors)) - 1 for term in roll.terms)


def _breadth(factor: Factor) -> int:
    if isinstance(factor, Group):
        return 1 + sum(breadth(roll) - 1 for roll in factor.rolls)
    least, most = factor.span()
    return 1 + most - least


def ways_to_roll(roll: Roll) -> Ways:
    """How many equally likely throws give each total."""
    if sum(_breadth(pool) - 1 for pool in roll.pools()) >= MAX_TOTALS:
        raise _too_wide()
    return dict(sorted(_Reckoning().roll(roll).items()))


def _too_wide() -> Refusal:
    return Refusal(f"Exact odds cover a roll of at most {MAX_TOTALS:,} different totals.")


class _Reckoning:
    """Counts its steps before it takes them, so that too hard a roll is refused at once."""

    def __init__(self) -> None:
        self._steps = 0

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_PAIRINGS:
            raise Refusal(
                f"Exact odds combine at most {MAX_PAIRINGS:,} totals of multiplied, divided, "
                "kept or dropped dice."
            )

    def roll(self, roll: Roll) -> Ways:
        plain: list[Pool] = []
        others: list[Ways] = []
        lowest = 0
        for term in roll.terms:
            match term:
                case Term(first=Pool(dropped=None) as pool, steps=()):
                    plain.append(pool)
                    lowest += term.span()[0]
                case _:
                    others.append(self._term(term))
        ways = dict(enumerate(_sums(plain), lowest))
        for worths in sorted(others, key=len):
            ways = self._paired(ways, worths, add)
        return ways

    def _term(self, term: Term) -> Ways:
        ways = {term.sign * value: count for value, count in self._factor(term.first).items()}
        for step in term.steps:
            ways = self._paired(ways, self._factor(step.factor), step.worth)
        return ways

    def _factor(self, factor: Factor) -> Ways:
        if isinstance(factor, Group):
            return self._group(factor)
        if factor.dropped is None:
            return dict(enumerate(_sums([factor]), factor.count))
        count, sides, dropped = factor.count, factor.sides, factor.dropped
        if dropped.lowest >= dropped.highest:
            return self._highest(count, sides, dropped.highest, factor.kept)
        # The lowest dice are the highest of dice that are numbered the other way round.
        mirrored = self._highest(count, sides, dropped.lowest, factor.kept)
        return {factor.kept * (sides + 1) - value: ways for value, ways in mirrored.items()}

    def _group(self, group: Group) -> Ways:
        members = [self.roll(roll) for roll in group.rolls]
        if group.dropped is None:
            return reduce(lambda one, other: self._paired(one, other, add), members)
        self._spend(prod(map(len, members)) * len(members))
        ways: Counter[int] = Counter()
        for results in product(*members):
            ways[group.total(results)] += prod(map(getitem, members, results))
        if len(ways) > MAX_TOTALS:
            raise _too_wide()
        return ways

    def _paired(self, left: Ways, right: Ways, worth: Callable[[int, int], int]) -> Ways:
        self._spend(len(left) * len(right))
        ways: Counter[int] = Counter()
        for other, count in right.items():
            for value, others in left.items():
                ways[worth(value, other)] += count * others
            if len(ways) > MAX_TOTALS:
                raise _too_wide()
        return ways

    def _highest(self, count: int, sides: int, skipped: int, kept: int) -> Ways:
        """The sum of `kept` dice after the `skipped` highest, by dealing faces from the top."""
        wanted = skipped + kept
        self._spend(
            sum(
                (wanted - dealt + 1) * (sides + max(dealt - skipped, 0) * sides * (sides - 1) // 2)
                for dealt in range(wanted)
            )
        )
        done: Counter[int] = Counter()
        # By how many dice show a higher face than the one in hand: the ways to each sum so far.
        sums: list[Ways] = [{0: 1}]
        for face in range(sides, 0, -1):
            after: list[Counter[int]] = [Counter() for _ in range(wanted)]
            for dealt, ways in enumerate(sums):
                left = count - dealt
                enough = face**left
                for more in range(wanted - dealt):
                    places = comb(left, more)
                    enough -= places * (face - 1) ** (left - more)
                    gain = face * max(dealt + more - max(dealt, skipped), 0)
                    for value, others in ways.items():
                        after[dealt + more][value + gain] += places * others
                for value, others in ways.items():
                    done[value + face * (wanted - max(dealt, skipped))] += enough * others
            sums = list(after)
        return +done


def _sums(pools: list[Pool]) -> list[int]:
    """The ways to each sum of pips, from the least. Each die is one sliding window."""
    ways = [1]
    for pool in pools:
        gap = [0] * (pool.sides - 1)
        for _ in range(pool.count if gap else 0):
            ways = list(accumulate(map(sub, ways + gap, [0, *gap, *ways])))
    return ways
