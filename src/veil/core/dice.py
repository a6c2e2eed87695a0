"""Dice notation: `2d10+1`, `d6 - d4`, `3d6*2`, `d8/2`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from veil.core.chance import Chance
from veil.core.refusal import Refusal
from veil.core.words import plain, quoted

MAX_DICE = 1_000
MAX_NUMBER = 1_000_000
MAX_NOTATION = 200


class Die(Struct, frozen=True, omit_defaults=True):
    """A die to show. Face 0 has not been rolled; `counts` is false for one that was passed over."""

    sides: Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
    face: Annotated[int, Meta(ge=0, le=MAX_NUMBER)] = 0
    counts: bool = True


class Term(Struct, frozen=True):
    """`count` dice of `sides` or, with no sides, the number `count` itself."""

    count: int
    sides: int = 0
    times: int = 1
    over: int = 1

    def worth(self, pips: int) -> int:
        return pips * self.times // self.over  # G2: division rounds down

    def __str__(self) -> str:
        body = f"{self.count}d{self.sides}" if self.sides else str(self.count)
        times = f"×{abs(self.times)}" if abs(self.times) != 1 else ""
        over = f"/{self.over}" if self.over != 1 else ""
        return f"{'−' if self.times < 0 else '+'}{body}{times}{over}"


class Rolled(Struct, frozen=True):
    total: int
    dice: tuple[Die, ...]


class Roll(Struct, frozen=True):
    terms: tuple[Term, ...]

    def throw(self, chance: Chance, by: str = "", why: str = "") -> Rolled:
        total = 0
        dice: list[Die] = []
        for term in self.terms:
            pips = 0 if term.sides else term.count
            for face in chance.dice(term.count, term.sides, by, why) if term.sides else ():
                dice.append(Die(term.sides, face))
                pips += face
            total += term.worth(pips)
        return Rolled(total, tuple(dice))

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")


_TERM = re.compile(
    r"(?P<sign>[+-]?) ?(?:(?P<count>[0-9]*) ?d ?(?P<sides>[0-9]+|%)|(?P<number>[0-9]+))"
    r"(?: ?[*x×] ?(?P<times>[0-9]+))?(?: ?[/÷] ?(?P<over>[0-9]+))? ?"
)


@lru_cache(maxsize=512)
def parse_roll(text: str) -> Roll:
    if len(text) > MAX_NOTATION:
        raise Refusal(f"A roll is written in at most {MAX_NOTATION} characters.")
    rest = " ".join(plain(text).split())
    terms: list[Term] = []
    while rest or not terms:
        match = _TERM.match(rest)
        if match is None or (terms and not match["sign"]):
            if re.search(r"(?:^|[\d +-])d ?(?:[+-]|$)", plain(text).strip()):
                raise Refusal(f"{quoted(text)} does not say how many sides the die has, as in 2d6.")
            raise Refusal(f"{quoted(text)} is not a roll; write one as 2d10+1 or d6.")
        terms.append(_term(match))
        rest = rest[match.end() :]
    if sum(term.count for term in terms if term.sides) > MAX_DICE:
        raise Refusal(f"A roll has at most {MAX_DICE:,} dice.")
    if any(max(t.count, t.sides, abs(t.times), t.over) > MAX_NUMBER for t in terms):
        raise Refusal(f"A die's sides, and any number in a roll, are at most {MAX_NUMBER:,}.")
    return Roll(tuple(terms))


def _term(match: re.Match[str]) -> Term:
    times = int(match["times"] or 1) * (-1 if match["sign"] == "-" else 1)
    over = int(match["over"] or 1)
    if over == 0:
        raise Refusal("A roll cannot be divided by 0.")
    if match["number"]:
        return Term(int(match["number"]), 0, times, over)
    count, sides = int(match["count"] or 1), int(match["sides"].replace("%", "100"))
    if sides == 0:
        raise Refusal("A die has one side or more.")
    if count == 0:
        raise Refusal("A roll needs at least one die of each kind that it names.")
    return Term(count, sides, times, over)


def parse_faces(text: str, sides: int) -> tuple[int, ...]:
    """Reads the faces of real dice: `2 2 5` or `2, 2, 5`."""
    words = re.findall(r"[^\s,;+&/\[\]]+", re.sub(r"\band\b", " ", plain(text)))
    if len(words) > MAX_DICE:
        raise Refusal(f"A roll has at most {MAX_DICE:,} dice.", "dice")
    for word in words:
        if not re.fullmatch("[0-9]{1,7}", word) or not 1 <= int(word) <= sides:
            raise Refusal(f"A d{sides} shows 1 to {sides}, not {quoted(word)}.", "dice")
    return tuple(map(int, words))


def shown(sides: int, faces: Iterable[int]) -> tuple[Die, ...]:
    return tuple(Die(sides, face) for face in faces)


Dice = Annotated[str, Meta(max_length=MAX_NOTATION, extra={"check": parse_roll})]
"""A field that holds a roll or a plain number."""
