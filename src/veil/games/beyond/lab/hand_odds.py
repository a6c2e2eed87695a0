"""The exact chances of poker hands. Every ranking is asked of `core.poker`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod

from veil.core.pieces.cards import DECK, SYMBOLS, Card
from veil.core.pieces.poker import HANDS, Hand, best_hand, hands_in, holds
from veil.core.refusal import Refusal
from veil.core.words import counted

FULL_HAND = 5
MAX_BEYOND_FIVE = 3
"""Cards drawn, once they and the Baize come to more than five."""

Draw = tuple[tuple[Card, ...], int]
"""Some cards, and the number of draws that poker cannot tell from them."""


def best_hands(deck: Sequence[Card] = DECK, jokers_wild: bool = True) -> dict[Hand, int]:
    """How many sets of five cards from `deck` have each hand as their best."""
    counts = dict.fromkeys(HANDS, 0)
    for cards, ways in _draws((), deck, FULL_HAND):
        if hand := best_hand(cards, jokers_wild):
            counts[hand] += ways
    return counts


def completions(
    baize: Sequence[Card], deck: Sequence[Card], drawn: int, jokers_wild: bool = True
) -> dict[Hand, Fraction]:
    """The chance that each hand can be played from `baize` and `drawn` more cards."""
    counts = dict.fromkeys(HANDS, 0)
    for cards, ways in _draws(tuple(baize), deck, drawn):
        for hand in hands_in(cards, jokers_wild):
            counts[hand] += ways
    return {hand: Fraction(count, comb(len(deck), drawn)) for hand, count in counts.items()}


def completions_by_check(
    baize: Sequence[Card], deck: Sequence[Card], drawn: int, jokers_wild: bool = True
) -> dict[Hand, Fraction]:
    """The same, when only one of a Check's `drawn` cards can be kept (B17)."""
    require_cards(deck, drawn)
    chances = {}
    for hand in HANDS:
        useless = sum(not holds((*baize, card), hand, jokers_wild) for card in deck)
        chances[hand] = 1 - Fraction(comb(useless, drawn), comb(len(deck), drawn))
    return chances


def require_cards(deck: Sequence[Card], drawn: int) -> None:
    if len(deck) < drawn:
        left = counted(len(deck), "card")
        raise Refusal(f"That leaves {left} in the deck, too few to draw {drawn}.", "without")


def _draws(held: tuple[Card, ...], deck: Sequence[Card], drawn: int) -> Iterator[Draw]:
    require_cards(deck, drawn)
    if len(held) + drawn > FULL_HAND:
        if drawn > MAX_BEYOND_FIVE:
            limit = f"at most {MAX_BEYOND_FIVE} can be drawn"
            raise Refusal(f"When the cards come to more than five, {limit}.", "draws")
        yield from (((*held, *cards), 1) for cards in combinations(deck, drawn))
        return
    jokers = [card for card in deck if card.is_joker]
    by_rank: dict[int, list[Card]] = {}
    for card in deck:
        if not card.is_joker:
            by_rank.setdefault(card.rank, []).append(card)
    for wild in range(min(len(jokers), drawn) + 1):
        for ranks in combinations_with_replacement(by_rank, drawn - wild):
            wanted = [(by_rank[rank], count) for rank, count in Counter(ranks).items()]
            for cards, ways in _suitings((*held, *jokers[:wild]), wanted):
                yield cards, ways * comb(len(jokers), wild)


def _suitings(held: tuple[Card, ...], wanted: list[tuple[list[Card], int]]) -> Iterator[Draw]:
    """Among five cards of given ranks, suits matter only in whether they all agree."""
    total = prod(comb(len(cards), count) for cards, count in wanted)
    if not wanted:
        yield held, 1
        return
    suited = []
    if all(count == 1 for _, count in wanted):
        for suit in SYMBOLS:
            drawn = tuple(card for cards, _ in wanted for card in cards if card.suit == suit)
            if len(drawn) == len(wanted) and _agree(held + drawn):
                suited.append(held + drawn)
    if suited:
        yield suited[0], len(suited)
    if total > len(suited):
        picks = product(*(combinations(cards, count) for cards, count in wanted))
        draws = (sum(pick, held) for pick in picks)
        yield next(cards for cards in draws if not _agree(cards)), total - len(suited)


def _agree(cards: Sequence[Card]) -> bool:
    return len({card.suit for card in cards} - {None}) <= 1
