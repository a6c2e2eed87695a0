"""The four Attributes and their suits (B1)."""

from typing import Literal, get_args

from veil.core.pieces.cards import SYMBOLS, Suit

Attribute = Literal["health", "sense", "determination", "charisma"]
Tested = Literal["health", "sense", "determination", "charisma", "aspect"]
"""What a Check can ask for (B13)."""

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
TESTED: tuple[Tested, ...] = get_args(Tested)
SUITS: dict[Attribute, Suit] = {
    "health": "hearts",
    "sense": "spades",
    "determination": "diamonds",
    "charisma": "clubs",
}
USES: dict[Attribute, str] = {
    "health": "Lifting, lasting and shrugging off poison",
    "sense": "Noticing, reasoning and seeing past the Veil",
    "determination": "Holding your nerve and refusing to stop",
    "charisma": "Being liked, believed and followed",
}


def with_suit(attribute: Attribute) -> str:
    return f"{attribute.title()} {SYMBOLS[SUITS[attribute]]}"
