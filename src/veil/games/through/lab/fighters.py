"""A fighter of the plain duel, as typed: `hp=16 stat=5 stamina=3 damage=d6`."""

import re
from typing import Annotated

from msgspec import Meta, Struct, structs

from veil.core.content.reading import read
from veil.core.pieces.dice import Dice, parse_roll
from veil.core.refusal import Refusal
from veil.core.words import plain, quoted
from veil.games.through.fight.duel import Fighter
from veil.games.through.model.rules import MAX_HP, MAX_POOL
from veil.lab.exact.rolls import breadth

EXAMPLE = "hp=16 stat=5 stamina=3 damage=d6"
MAX_TEXT = 400
MAX_STAT = 20
MAX_TOTALS = 1_000


class _Typed(Struct, frozen=True):
    hp: Annotated[int, Meta(ge=1, le=MAX_HP)]
    stat: Annotated[int, Meta(ge=1, le=MAX_STAT)]
    stamina: Annotated[int, Meta(ge=0, le=MAX_POOL)]
    damage: Dice
    attack: Annotated[int, Meta(ge=1, le=MAX_POOL)] = 1
    contest: Annotated[int, Meta(ge=0, le=MAX_POOL)] = 1


def read_fighter(text: str, which: str) -> Fighter:
    """`which` is `first` or `second`, for a refusal to name."""
    try:
        typed: _Typed = read(_parts(text), _Typed)
        if breadth(parse_roll(typed.damage)) > MAX_TOTALS:
            raise Refusal(f"Damage has at most {MAX_TOTALS:,} different totals.")
    except Refusal as refusal:
        cause = refusal.sentence[0].lower() + refusal.sentence[1:]
        raise Refusal(f"For the {which} fighter, {cause}", which) from None
    return Fighter(**structs.asdict(typed))


def _parts(text: str) -> dict[str, str]:
    if len(text) > MAX_TEXT:
        raise Refusal(f"The limit is {MAX_TEXT} characters.")
    before, *pieces = re.split(r"([^\W\d]+)\s*[=:]", plain(text))
    if before.strip(" \t\r\n\"'") or not pieces:
        raise Refusal(f"{quoted(text)} cannot be read; write it as “{EXAMPLE}”.")
    parts: dict[str, str] = {}
    for name, value in zip(pieces[::2], pieces[1::2], strict=True):
        if name in parts:
            raise Refusal(f"{quoted(name)} is given twice.")
        parts[name] = value.strip(" \t\r\n,;\"'")
    return parts


def spelt(fighter: Fighter) -> str:
    return " ".join(f"{name}={getattr(fighter, name)}" for name in _Typed.__struct_fields__)
