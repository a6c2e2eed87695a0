"""What a Baize promises to a patient player of Beyond the Veil."""

from functools import lru_cache

from veil.core.memo import by_identity
from veil.core.pieces.cards import Card
from veil.core.pieces.poker import PLACES, Hand, shortfalls
from veil.games.beyond.model.content import Learned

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


@by_identity
def goals_of(abilities: tuple[Learned, ...], level: int) -> tuple[Hand, ...]:
    """The big hands that pay for an ability by the next level.

    Pairs pay for small abilities, so a full house is always worth chasing.
    """
    hands = {each.ability.hand for each in abilities if each.level <= level + 1}
    return tuple(hand for hand in _STEP if hand in hands or hand == "full-house")


@lru_cache(maxsize=16_384)
def promise(baize: frozenset[Card], goals: tuple[Hand, ...], jokers_wild: bool) -> float:
    short = shortfalls(baize, jokers_wild)
    return PRIZE * max([_STEP[goal] ** short[PLACES[goal]] for goal in goals])
