"""Sheets that nobody wrote: every legal spread, and a typical member of any class."""

from collections.abc import Sequence
from itertools import product

from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import Class
from veil.games.beyond.model.rules import Rules
from veil.lab.variant import Sheet

Spread = tuple[int, ...]
"""The four Attributes."""
TYPICAL_ASPECT = 3


def attribute_spreads(rules: Rules, class_: Class | None = None) -> list[Spread]:
    span = range(rules.lowest, rules.highest + 1)
    every = ((*three, rules.points - sum(three)) for three in product(span, repeat=3))
    floors = [(ATTRIBUTES.index(a), n) for a, n in class_.requires.items()] if class_ else []
    return [s for s in every if s[-1] in span and all(s[place] >= n for place, n in floors)]


def beyond_sheet(spread: Sequence[int], class_: str = "", name: str = "Tester") -> Sheet:
    """With no class, the Aspect is Health."""
    kind = {"class": class_} if class_ else {"aspect": "health"}
    return {"name": name, "attributes": dict(zip(ATTRIBUTES, spread, strict=True)), **kind}


def typical(id: str, class_: Class, name: str) -> Sheet:
    """On the draft's budget, as a pack's ready-made characters are."""
    aspect = ATTRIBUTES.index(class_.aspect)
    spread = min(
        attribute_spreads(Rules(), class_),
        key=lambda each: (abs(each[aspect] - TYPICAL_ASPECT), sum(score**2 for score in each)),
    )
    return beyond_sheet(spread, id, name)
