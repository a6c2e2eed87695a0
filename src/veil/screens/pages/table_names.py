"""A name for a table that nobody has named."""

from collections.abc import Collection

_QUALITIES = ("Pale", "Crooked", "Midnight", "Amber", "Drowned", "Silent", "Ashen", "Hollow")
_THINGS = ("Lantern", "Stair", "Errand", "Bell", "Crossing", "Wager", "Vigil", "Candle", "Door")
# The two lengths share no factor, so every pair comes once, and neighbours differ in both words.
_NAMES = [
    f"The {_QUALITIES[n % len(_QUALITIES)]} {_THINGS[n % len(_THINGS)]}"
    for n in range(len(_QUALITIES) * len(_THINGS))
]


def fresh_name(taken: Collection[str]) -> str:
    """The first that is not among `taken`."""
    return next((name for name in _NAMES if name not in taken), f"Tale {len(taken) + 1}")
