"""Poker hands in a Baize (B20)."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Literal, get_args

from veil.core.pieces.cards import SYMBOLS, Card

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
PLACES = {hand: place for place, hand in enumerate(HANDS)}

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
_ALIKE = {card: 1 << 8 * card.rank for card in Card}
"""Summed, these count each rank in a byte of its own, the Jokers in the lowest."""
_SUITED = {c: RANK_BITS[c] << 16 * list(SYMBOLS).index(c.suit) if c.suit else 0 for c in Card}
"""Joined, these hold each suit's ranks in 16 bits of its own."""


def holds(cards: Sequence[Card], hand: Hand, jokers_wild: bool = True) -> bool:
    """Whether `hand` can be played from among `cards`, however many they are."""
    return len(cards) >= SIZES[hand] and not cards_short(cards, hand, jokers_wild)


def cards_short(cards: Collection[Card], hand: Hand, jokers_wild: bool = True) -> int:
    """How many more of the right cards `hand` needs."""
    return shortfalls(cards, jokers_wild)[PLACES[hand]]


def shortfalls(cards: Collection[Card], jokers_wild: bool = True) -> tuple[int, ...]:
    """How many more of the right cards each of `HANDS` needs."""
    alike = suited = 0
    for card in cards:
        alike += _ALIKE[card]
        suited |= _SUITED[card]
    wild = alike & 0xFF if jokers_wild else 0
    a, b, c, d = suited & 0xFFFF, suited >> 16 & 0xFFFF, suited >> 32 & 0xFFFF, suited >> 48
    in_a_suit = _toward(a) | _toward(b) | _toward(c) | _toward(d)
    straight = _toward(a | b | c | d) >> 16 & 0xFFFF
    counts = sorted((alike >> 8).to_bytes(14, "little").translate(None, b"\0") + b"\0\0")
    return _needed(bool(cards), wild, counts[-1], counts[-2], straight, in_a_suit)


@cache
def _toward(ranks: int) -> int:
    """How many cards of one suit serve a flush, a straight flush and a royal flush.

    Each is that many ones in 16 bits of its own, so that joining the suits keeps the best.
    """
    counts = (ranks >> 2).bit_count(), longest_run(ranks), (ranks & RUNS[-1]).bit_count()
    return sum((1 << count) - 1 << 16 * place for place, count in enumerate(counts))


@cache
def _needed(
    any_card: bool, wild: int, most: int, next_most: int, straight: int, in_a_suit: int
) -> tuple[int, ...]:
    """From the most cards of one rank and of another, and the most toward each hand of five."""
    flush, run, royal = ((in_a_suit >> shift & 0xFFFF).bit_count() for shift in (0, 16, 32))
    toward = {hand: sum(map(min, sets, (most, next_most))) for hand, sets in _SETS.items()}
    toward |= {"flush": flush, "straight-flush": run, "royal-flush": royal}
    toward["straight"] = straight.bit_count()
    toward["high-card"] = int(any_card)
    return tuple([max(SIZES[hand] - toward[hand] - wild, 0) for hand in HANDS])


@lru_cache(maxsize=4096)
def one_short(cards: tuple[Card, ...], room: int, jokers_wild: bool = True) -> tuple[Hand, ...]:
    """The hands of at most `room` cards that one more card would make, best first."""
    fitting = (hand for hand in reversed(HANDS[1:]) if SIZES[hand] <= room)
    short = [hand for hand in fitting if cards_short(cards, hand, jokers_wild) == 1]
    # A fifth of a kind could only be a Joker.
    return tuple(hand for hand in short if jokers_wild or hand != "five-of-a-kind")


@lru_cache(maxsize=32_768)
def longest_run(ranks: int, through: int = -1) -> int:
    """The most of `ranks` that lie in one straight, of those that pass `through` a rank."""
    return max([(ranks & run).bit_count() for run in _runs_through(through)])


@cache
def _runs_through(ranks: int) -> tuple[int, ...]:
    return tuple(run for run in RUNS if run & ranks)


def best_hand(cards: Sequence[Card], jokers_wild: bool = True) -> Hand | None:
    return next(iter(hands_in(cards, jokers_wild)), None)


def hands_in(cards: Collection[Card], jokers_wild: bool = True) -> tuple[Hand, ...]:
    """Every hand that can be played from among `cards`, best first."""
    return _made(shortfalls(cards, jokers_wild))


@cache
def _made(short: tuple[int, ...]) -> tuple[Hand, ...]:
    return tuple(hand for hand in reversed(HANDS) if not short[PLACES[hand]])


def ways(cards: Sequence[Card], hand: Hand, jokers_wild: bool = True) -> Iterator[tuple[Card, ...]]:
    """Each set of cards that pays for `hand`. The first spares Jokers, then high cards."""
    if holds(cards, hand, jokers_wild):
        ordered = sorted(cards, key=lambda card: (card.is_joker, card.rank, card))
        spends = list(combinations(ordered, SIZES[hand]))
        if ordered[-1].is_joker:
            spends.sort(key=_jokers)
        ranks = len(_SETS[hand]) if hand in _SETS else SIZES[hand]
        for spent in spends:
            # Counting ranks rules out most, and is quicker than the whole test.
            if len({card.rank for card in spent} - {0}) <= ranks and holds(
                spent, hand, jokers_wild
            ):
                yield spent


def _jokers(cards: Sequence[Card]) -> int:
    return sum(card.is_joker for card in cards)
