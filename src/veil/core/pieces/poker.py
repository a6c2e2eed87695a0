"""Poker hands in a Baize (B20)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, get_args

from veil.core.pieces.cards import Card

Hand = Literal[
    "high-card",
    "pair",
    "two-pair",
    "three-of-a-kind",
    "straight",
    "flush",
    "full-house",
    "four-of-a-kind",
    "straight-flush",
    "royal-flush",
    "five-of-a-kind",
]
HANDS: tuple[Hand, ...] = get_args(Hand)
"""From low to high."""

_SETS: dict[Hand, tuple[int, ...]] = {
    "high-card": (1,),
    "pair": (2,),
    "two-pair": (2, 2),
    "three-of-a-kind": (3,),
    "full-house": (3, 2),
    "four-of-a-kind": (4,),
    "five-of-a-kind": (5,),
}
SIZES: dict[Hand, int] = {hand: sum(_SETS.get(hand, (5,))) for hand in HANDS}
"""How many cards each hand spends."""

_ROYAL = frozenset(range(10, 15))
_RUNS = (frozenset((14, 2, 3, 4, 5)), *(frozenset(range(low, low + 5)) for low in range(2, 11)))


def holds(cards: Sequence[Card], hand: Hand, jokers_wild: bool = True) -> bool:
    """Whether `hand` can be played from among `cards`, however many they are."""
    if len(cards) < SIZES[hand]:
        return False
    if hand == "high-card":
        return True
    naturals = [card for card in cards if not card.is_joker]
    wild = len(cards) - len(naturals) if jokers_wild else 0
    if sets := _SETS.get(hand):
        alike = sorted(Counter(card.rank for card in naturals).values(), reverse=True)
        return sum(sets) - sum(map(min, sets, alike)) <= wild
    if hand == "straight":
        ranks = {card.rank for card in naturals}
        return any(len(run - ranks) <= wild for run in _RUNS)
    suited = [{c.rank for c in naturals if c.suit == suit} for suit in {c.suit for c in naturals}]
    suited = [ranks for ranks in suited if len(ranks) + wild >= 5]
    if hand == "flush":
        return bool(suited)
    runs = (_ROYAL,) if hand == "royal-flush" else _RUNS
    return any(len(run - ranks) <= wild for ranks in suited for run in runs)


def best_hand(cards: Sequence[Card], jokers_wild: bool = True) -> Hand | None:
    return next((hand for hand in reversed(HANDS) if holds(cards, hand, jokers_wild)), None)


def ways(cards: Sequence[Card], hand: Hand, jokers_wild: bool = True) -> Iterator[tuple[Card, ...]]:
    """Each set of cards that pays for `hand`. The first spares Jokers, then high cards."""
    if holds(cards, hand, jokers_wild):
        ordered = sorted(cards, key=lambda card: (card.is_joker, card.rank, card))
        spends = sorted(combinations(ordered, SIZES[hand]), key=_jokers)
        yield from (spent for spent in spends if holds(spent, hand, jokers_wild))


def _jokers(cards: Sequence[Card]) -> int:
    return sum(card.is_joker for card in cards)
