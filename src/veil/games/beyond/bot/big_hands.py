"""What a Baize promises to a patient player of Beyond the Veil."""

from functools import lru_cache

from veil.core.pieces.cards import Card
from veil.core.pieces.poker import Hand
from veil.games.beyond.hands.baize import cards_short

PRIZE = 12
"""What a big hand is worth in a hard fight, roughly in wounds."""
_STEP: dict[Hand, float] = {
    "flush": 0.6,
    "straight": 0.5,
    "full-house": 0.5,
    "four-of-a-kind": 0.35,
    "straight-flush": 0.25,
}
"""The share of the prize that each missing card leaves. A suit is the easiest to match."""


def worth_chasing(hands: set[Hand | None]) -> tuple[Hand, ...]:
    """The big ones among `hands`. Pairs pay for small abilities, so a full house always is."""
    return tuple(hand for hand in _STEP if hand in hands or hand == "full-house")


@lru_cache(maxsize=16_384)
def promise(baize: frozenset[Card], goals: tuple[Hand, ...], jokers_wild: bool) -> float:
    cards = tuple(baize)
    return PRIZE * max(_STEP[goal] ** cards_short(cards, goal, jokers_wild) for goal in goals)
