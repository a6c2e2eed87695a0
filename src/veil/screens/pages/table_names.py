"""A name for a table that nobody has named."""

import random
from collections.abc import Collection
from itertools import product

_QUALITIES = ("Amber", "Ashen", "Crooked", "Drowned", "Hollow", "Midnight", "Pale", "Silent")
_THINGS = ("Bell", "Candle", "Crossing", "Errand", "Lantern", "Stair", "Vigil", "Wager")
_NAMES = [f"The {quality} {thing}" for quality, thing in product(_QUALITIES, _THINGS)]


def fresh_name(taken: Collection[str]) -> str:
    """One that is not among `taken`, while any is left."""
    return random.choice([name for name in _NAMES if name not in taken] or _NAMES)
