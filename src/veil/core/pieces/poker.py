"""Poker hands in a Baize (B20)."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Literal, get_args

from veil.core.pieces.cards import Card, Suit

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

RANK_BITS = {card: 1 << card.rank | (0b10 if card.rank == 14 else 0) for card in Card}
"""A set of ranks is a number with one bit for each. An Ace is also below the 2."""
RUNS = tuple(0b11111 << low for low in range(1, 11))
"""The ranks of each straight, from low to high."""


def holds(cards: Sequence[Card], hand: Hand, jokers_wild: bool = True) -> bool:
    """Whether `hand` can be played from among `cards`, however many they are."""
    return len(cards) >= SIZES[hand] and not cards_short(cards, hand, jokers_wild)


def cards_short(cards: Collection[Card], hand: Hand, jokers_wild: bool = True) -> int:
    """How many more of the right cards `hand` needs."""
    if hand == "high-card":
        return 0 if cards else 1
    naturals = [card for card in cards if not card.is_joker]
    wild = len(cards) - len(naturals) if jokers_wild else 0
    return max(SIZES[hand] - _toward(naturals, hand) - wild, 0)


@lru_cache(maxsize=4096)
def one_short(cards: tuple[Card, ...], room: int, jokers_wild: bool = True) -> tuple[Hand, ...]:
    """The hands of at most `room` cards that one more card would make, best first."""
    fitting = (hand for hand in reversed(HANDS[1:]) if SIZES[hand] <= room)
    short = [hand for hand in fitting if cards_short(cards, hand, jokers_wild) == 1]
    # A fifth of a kind could only be a Joker.
    return tuple(hand for hand in short if jokers_wild or hand != "five-of-a-kind")


def _toward(naturals: Sequence[Card], hand: Hand) -> int:
    """The most of these cards that could stand in one such hand."""
    if sets := _SETS.get(hand):
        alike: dict[int, int] = {}
        for card in naturals:
            alike[card.rank] = alike.get(card.rank, 0) + 1
        return sum(map(min, sets, sorted(alike.values(), reverse=True)))
    groups: dict[Suit | None, int] = {None: 0}
    for card in naturals:
        group = None if hand == "straight" else card.suit
        groups[group] = groups.get(group, 0) | RANK_BITS[card]
    if hand == "flush":
        return max([(ranks >> 2).bit_count() for ranks in groups.values()])
    if hand == "royal-flush":
        return max([(ranks & RUNS[-1]).bit_count() for ranks in groups.values()])
    return max(map(longest_run, groups.values()))


@lru_cache(maxsize=32_768)
def longest_run(ranks: int, through: int = -1) -> int:
    """The most of `ranks` that lie in one straight, of those that pass `through` a rank."""
    return max([(ranks & run).bit_count() for run in RUNS if run & through])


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
