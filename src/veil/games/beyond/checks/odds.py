"""The exact chance of passing a Check, from any deck, found by asking `judge` itself."""

from collections import Counter
from collections.abc import Collection, Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

from veil.core.pieces.cards import Card
from veil.games.beyond.checks.judging import AS_DRAFTED, judge
from veil.games.beyond.model.attributes import SUITS, Attribute
from veil.games.beyond.model.rules import Rules

Mix = tuple[int, ...]
"""How many cards of each kind a draw holds."""

_BITS = {card: 1 << place for place, card in enumerate(Card)}


def pass_chance(
    deck: Collection[Card],
    attribute: Attribute,
    bonus: int = 0,
    red_black: bool = False,
    rules: Rules = AS_DRAFTED,
    discards: Collection[Card] = (),
) -> Fraction:
    """`discards` matter when they would be shuffled in before or during the draw (B10)."""
    sure, deck, unknown = next_draw(deck, discards, rules)
    kinds, passing = _passing(attribute, bonus, red_black, rules, len(sure) + unknown)
    return _share(
        passing,
        _stock(kinds, tuple(deck)),
        _stock(kinds, tuple(sure)) if sure else (0,) * len(kinds),
        unknown,
    )


def next_draw(
    deck: Collection[Card], discards: Collection[Card], rules: Rules
) -> tuple[Collection[Card], Collection[Card], int]:
    """B10: the cards that are sure to come, the pile that the rest come from, and their number."""
    sure: Collection[Card] = ()
    if rules.reshuffle == "every-check":
        deck = (*deck, *discards)
    elif len(deck) < rules.cards_drawn:
        sure, deck = deck, discards
    return sure, deck, min(rules.cards_drawn - len(sure), len(deck))


def _stock(kinds: tuple[int, ...], cards: tuple[Card, ...]) -> Mix:
    held = _bits_of(cards)
    return tuple([(kind & held).bit_count() for kind in kinds])


@lru_cache(maxsize=1024)
def _bits_of(cards: tuple[Card, ...]) -> int:
    """A set of cards as one number. Every Check on offer counts the same deck."""
    return sum(map(_BITS.__getitem__, cards))


@lru_cache(maxsize=8192)
def _share(passing: tuple[Mix, ...], deck: Mix, sure: Mix, unknown: int) -> Fraction:
    total = 0
    for mix in passing:
        ways = 1
        for wanted, left, held in zip(mix, deck, sure, strict=True):
            if wanted != held:
                ways *= comb(left, wanted - held) if wanted > held else 0
        total += ways
    return Fraction(total, comb(sum(deck), unknown))


@lru_cache(maxsize=4096)
def _passing(
    attribute: Attribute, bonus: int, red_black: bool, rules: Rules, drawn: int
) -> tuple[tuple[int, ...], tuple[Mix, ...]]:
    """The cards sorted into kinds that this Check cannot tell apart, and the mixes that pass."""
    sorting: dict[Hashable, list[Card]] = {}
    for card in Card:
        sorting.setdefault(_kind(card, attribute, bonus, red_black, rules), []).append(card)
    kinds = list(sorting.values())
    passing = []
    for choice in combinations_with_replacement(range(len(kinds)), drawn):
        counts = Counter(choice)
        cards = [card for kind, count in counts.items() for card in kinds[kind][:count]]
        if len(cards) == drawn and judge(cards, attribute, bonus, red_black, rules).passed:
            passing.append(tuple(counts[kind] for kind in range(len(kinds))))
    return tuple(_bits_of(tuple(kind)) for kind in kinds), tuple(passing)


def _kind(card: Card, attribute: Attribute, bonus: int, red_black: bool, rules: Rules) -> Hashable:
    alone = judge((card,), attribute, bonus, red_black, rules)
    if alone.passed or not alone.counted:
        return alone.passed
    lends_suit = rules.suit_bonus == "check" and card.suit == SUITS[attribute]
    if rules.check_cards == "sum":
        return alone.total, lends_suit
    borrows = rules.suit_bonus == "check" and alone.total + rules.suit_worth >= alone.target
    return "short", lends_suit, borrows and not lends_suit
