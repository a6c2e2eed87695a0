"""The dice of a random table, and the range of results at the start of each of its entries."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product

from msgspec import Struct

from veil.core.chance import Chance
from veil.core.pieces.dice import Roll, Rolled, parse_roll, shown
from veil.core.refusal import Refusal
from veil.core.words import listed, plain, quoted

MAX_RESULTS = 10_000

_DIGIT_DICE = re.compile(r"1?d(([468])\2{1,2})")
_DASH = "[-−–—‐‑‒－~～]"
_NUMBER = r"[-−]?\d{1,5}"
_BEFORE_TEXT = rf"(?:[.):：](?!\d)\s*|\s+{_DASH}\s+|{_DASH}(?!\d)\s*|\s+|$)"


def _range_pattern(to: str) -> re.Pattern[str]:
    return re.compile(
        rf"[(\[]?(?P<range>(?:≤|<=) ?(?P<under>{_NUMBER})|(?:≥|>=) ?(?P<over>{_NUMBER})"
        rf"|(?P<low>{_NUMBER})(?:(?:{to})(?P<high>{_NUMBER})"
        r"|(?P<up>\+| or (?:more|higher)\b)|(?P<down> or (?:less|lower)\b))?"
        rf")\]?{_BEFORE_TEXT}",
        re.IGNORECASE,
    )


_SPACED = _range_pattern(rf"{_DASH} ?| {_DASH} | to |\.\.")
_TIGHT = _range_pattern(rf"{_DASH}| to |\.\.")


class TableRow(Struct, frozen=True):
    """An entry, split. An end that is None is open, as in `12+`."""

    written: str
    low: int | None
    high: int | None
    text: str

    @property
    def ends(self) -> list[int]:
        return [end for end in (self.low, self.high) if end is not None]


def row_of(entry: str, spaced: bool = True) -> TableRow | None:
    """Without `spaced`, `4 - 10 coins` is 10 coins on a 4."""
    match = (_SPACED if spaced else _TIGHT).match(entry)
    if match is None:
        return None
    first = int(plain(match["low"] or match["under"] or match["over"]))
    last = int(plain(match["high"])) if match["high"] else first
    low = None if match["under"] or match["down"] else first
    high = None if match["over"] or match["up"] else last
    return TableRow(match["range"], low, high, entry[match.end() :].strip())


class TableDice(Struct, frozen=True):
    roll: Roll
    results: tuple[int, ...]
    """All that it can come to, in order."""
    digits: tuple[int, int] | None = None
    """For a d66 and its like: how many dice are read as digits, and their sides."""

    def throw(self, chance: Chance, by: str, why: str) -> Rolled:
        if self.digits is None:
            return self.roll.throw(chance, by, why)
        faces = chance.dice(*self.digits, by, why and f"{why}, tens first")
        return Rolled(int("".join(map(str, faces))), shown(self.digits[1], faces))

    def ends(self, row: TableRow) -> tuple[int, int]:
        """Its least and its most. A percentile die shows its highest result as zeros."""
        least, most = self.results[0], self.results[-1]
        low = min(least, *row.ends) if row.low is None else row.low
        high = max(most, *row.ends) if row.high is None else row.high
        if self._shows_zeros and high == 0:
            return low or most, most
        return low, high

    def covered(self, row: TableRow) -> list[int]:
        low, high = self.ends(row)
        found = self.results[bisect_left(self.results, low) : bisect_right(self.results, high)]
        return [*found, self.results[-1]] if self._shows_zeros and low == 0 else list(found)

    @property
    def _shows_zeros(self) -> bool:
        return self.results[0] == 1 and self.results[-1] in (10, 100, 1000)

    def spans(self, results: Iterable[int]) -> str:
        """`2, 5–7 and 12`."""
        places = sorted(bisect_left(self.results, result) for result in results)
        runs = groupby(enumerate(places), lambda each: each[1] - each[0])
        ends = [[self.results[place] for _, place in run] for _, run in runs]
        words = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in ends]
        return listed([*words[:8], "more"] if words[8:] else words, "or")


@lru_cache(maxsize=64)
def table_dice(notation: str, from_one: bool = False) -> TableDice:
    """A d66 is two dice read as tens and units, unless its table counts `from_one`."""
    roll = parse_roll(notation)
    if not from_one and (digits := _DIGIT_DICE.fullmatch(str(roll))):
        count, sides = len(digits[1]), int(digits[2])
        throws = product("12345678"[:sides], repeat=count)
        return TableDice(roll, tuple(int("".join(faces)) for faces in throws), (count, sides))
    least, most = roll.span()
    if set(str(roll)) & set("×/") or not any(roll.pools()):
        raise Refusal("A table's roll is dice that are added up, as in d20, 2d6+1 or d66.")
    if most - least >= MAX_RESULTS:
        raise Refusal(f"A table's roll has at most {MAX_RESULTS:,} results.")
    return TableDice(roll, tuple(range(least, most + 1)))


def dice_for(notation: str, rows: Iterable[TableRow]) -> TableDice:
    return table_dice(notation, any(row.low == 1 for row in rows))


def range_mistakes(notation: str, rows: Sequence[TableRow]) -> Iterator[str]:
    """Results that no entry has or that two have, and entries that could never come up."""
    dice = dice_for(notation, rows)
    owners: dict[int, TableRow] = {}
    for row in rows:
        low, high = dice.ends(row)
        covered = dice.covered(row)
        if low > high:
            yield f"The range {quoted(row.written)} runs backwards."
        elif not covered:
            yield f"{notation} never comes to {row.written}, so {quoted(row.text)} cannot come up."
        elif high > dice.results[-1]:
            yield f"{notation} goes up to {dice.results[-1]}, but one range is {row.written}."
        if shared := [result for result in covered if result in owners]:
            other = owners[shared[0]]
            both = (result for result in shared if owners[result] is other)
            yield (
                f"Two entries overlap at {dice.spans(both)}: "
                f"{quoted(f'{other.written} {other.text}')} and "
                f"{quoted(f'{row.written} {row.text}')}."
            )
        owners |= dict.fromkeys(covered, row)
    if gaps := [result for result in dice.results if result not in owners]:
        yield f"There is a gap: no entry is for a roll of {dice.spans(gaps)} on {notation}."
