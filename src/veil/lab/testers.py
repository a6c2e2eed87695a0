"""Sheets that nobody wrote: every legal spread, and a typical member of any class."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from veil.games.beyond.model import content as beyond
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.rules import Rules as BeyondRules
from veil.games.through.model import content as through
from veil.games.through.model.rules import RESOURCES
from veil.games.through.model.rules import Rules as ThroughRules

Sheet = dict[str, Any]
Spread = tuple[int, ...]
"""Beyond's four Attributes, or Through's HP, Stamina and Magic dice."""
TYPICAL_ASPECT = 3


def attribute_spreads(rules: BeyondRules, class_: beyond.Class | None = None) -> list[Spread]:
    span = range(rules.lowest, rules.highest + 1)
    every = ((*three, rules.points - sum(three)) for three in product(span, repeat=3))
    floors = [(ATTRIBUTES.index(a), n) for a, n in class_.requires.items()] if class_ else []
    return [s for s in every if s[-1] in span and all(s[place] >= n for place, n in floors)]


def dice_spreads(rules: ThroughRules) -> list[Spread]:
    dice = range(rules.resource_dice, -1, -1)
    return [each for each in product(dice, repeat=3) if sum(each) == rules.resource_dice]


def beyond_sheet(spread: Sequence[int], class_: str = "", name: str = "Tester") -> Sheet:
    """With no class, the Aspect is Health."""
    kind = {"class": class_} if class_ else {"aspect": "health"}
    return {"name": name, "attributes": dict(zip(ATTRIBUTES, spread, strict=True)), **kind}


def through_sheet(spread: Sequence[int], class_: str = "", name: str = "Tester") -> Sheet:
    return {
        "name": name,
        "resources": dict(zip(RESOURCES, spread, strict=True)),
        "memories": {kind: f"A memory of {kind}." for kind in through.MEMORY_KINDS},
        **({"class": class_} if class_ else {}),
    }


def typical(id: str, class_: beyond.Class | through.CharacterClass, name: str) -> Sheet:
    """On the draft's budget, as a pack's ready-made characters are."""
    if isinstance(class_, through.CharacterClass):
        return through_sheet((2, 1, 1) if class_.spells else (2, 2, 0), id, name)
    aspect = ATTRIBUTES.index(class_.aspect)
    spread = min(
        attribute_spreads(BeyondRules(), class_),
        key=lambda each: (abs(each[aspect] - TYPICAL_ASPECT), sum(score**2 for score in each)),
    )
    return beyond_sheet(spread, id, name)
