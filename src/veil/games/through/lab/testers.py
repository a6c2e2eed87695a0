"""Sheets that nobody wrote: every legal spread, and a typical member of any class."""

from collections.abc import Sequence
from itertools import product

from veil.games.through.model.content import MEMORY_KINDS, CharacterClass
from veil.games.through.model.rules import RESOURCES, Rules
from veil.lab.variant import Sheet

Spread = tuple[int, ...]
"""The HP, Stamina and Magic dice."""


def dice_spreads(rules: Rules) -> list[Spread]:
    dice = range(rules.resource_dice, -1, -1)
    return [each for each in product(dice, repeat=3) if sum(each) == rules.resource_dice]


def through_sheet(spread: Sequence[int], class_: str = "", name: str = "Tester") -> Sheet:
    return {
        "name": name,
        "resources": dict(zip(RESOURCES, spread, strict=True)),
        "memories": {kind: f"A memory of {kind}." for kind in MEMORY_KINDS},
        **({"class": class_} if class_ else {}),
    }


def typical(id: str, class_: CharacterClass, name: str) -> Sheet:
    """On the draft's budget, as a pack's ready-made characters are."""
    return through_sheet((2, 1, 1) if class_.spells else (2, 2, 0), id, name)
