"""The cards (B5), and the ways in which people write them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Literal

from veil.core.refusal import Refusal
from veil.core.words import listed, plain, quoted

Suit = Literal["hearts", "spades", "diamonds", "clubs"]
Colour = Literal["red", "black"]

SYMBOLS: dict[Suit, str] = {"hearts": "♥", "spades": "♠", "diamonds": "♦", "clubs": "♣"}
COLOURS: dict[Suit, Colour] = {
    "hearts": "red",
    "spades": "black",
    "diamonds": "red",
    "clubs": "black",
}
_INDEXES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)


class Card(StrEnum):
    """A card, equal to its notation: `Card("8H") == "8H"`. A Joker has no suit, and rank 0."""

    H2, H3, H4, H5, H6, H7, H8, H9, H10, HJ, HQ, HK, HA = (f"{i}H" for i in _INDEXES)
    S2, S3, S4, S5, S6, S7, S8, S9, S10, SJ, SQ, SK, SA = (f"{i}S" for i in _INDEXES)
    D2, D3, D4, D5, D6, D7, D8, D9, D10, DJ, DQ, DK, DA = (f"{i}D" for i in _INDEXES)
    C2, C3, C4, C5, C6, C7, C8, C9, C10, CJ, CQ, CK, CA = (f"{i}C" for i in _INDEXES)
    RED_JOKER = "RJ"
    BLACK_JOKER = "BJ"
    SECOND_RED_JOKER = "RJ2"
    SECOND_BLACK_JOKER = "BJ2"

    def __init__(self, code: str) -> None:
        self.suit: Suit | None = next((s for s in SYMBOLS if s[0] == code[-1].lower()), None)
        self.is_joker = self.suit is None
        if self.suit is None:
            self.colour: Colour = "red" if code[0] == "R" else "black"
            self.rank, self.corner = 0, ""
            second = "Second " if code.endswith("2") else ""
            self.label = self.spoken = f"{second}{self.colour.title()} Joker"
        else:
            self.colour = COLOURS[self.suit]
            self.corner = code[:-1]
            self.rank = _INDEXES.index(self.corner) + 2
            self.label = self.corner + SYMBOLS[self.suit]
            self.spoken = f"{_RANK_WORDS[self.rank - 2]} of {self.suit}"


def deck_with(jokers: int) -> tuple[Card, ...]:
    return tuple(Card)[: 52 + jokers]


DECK = deck_with(2)

_RANKS = {word: i for i, name in zip(_INDEXES, _RANK_WORDS, strict=True) for word in (i, name)}
_RANKS = {word.lower(): index for word, index in _RANKS.items()} | {"t": "10", "deuce": "2"}
_SUITS = {
    word: suit[0].upper()
    for (suit, symbol), hollow in zip(SYMBOLS.items(), "♡♤♢♧", strict=True)
    for word in (suit, suit[:-1], suit[0], symbol, hollow)
}
_SEPARATORS = re.compile(r"""(?:[\s,;/|+&.'"\[\]\ufe0e\ufe0f]|\band\b|\bthe\b)*""")
_CARD = re.compile(
    r"(?P<second>(?:second|2nd|other)[\s_-]*(?:red|black)[\s_-]*joker|[rb]j2(?![^\s,;]))"
    r"|(?P<joker>(?:red|black)[\s_-]*joker|joker[\s(_-]*(?:red|black)\)?|[rb]j)"
    rf"|(?P<rank>{'|'.join(sorted(_RANKS, key=len, reverse=True))})[\s_-]*(?:of[\s_-]*)?"
    rf"(?P<suit>{'|'.join(sorted(_SUITS, key=len, reverse=True))})"
)
MAX_CARDS_TEXT = 2_000


@lru_cache(maxsize=1024)
def parse_cards(text: str) -> tuple[Card, ...]:
    """Reads `8H 4C`, `8♥, ts`, `10 of hearts` or `red joker`. No card may come twice."""
    if len(text) > MAX_CARDS_TEXT:
        raise Refusal(f"A list of cards holds at most {MAX_CARDS_TEXT:,} characters.", "cards")
    rest = plain(text)
    cards: list[Card] = []
    while rest := _SEPARATORS.sub("", rest, count=1):
        match = _CARD.match(rest)
        if match is None:
            raise _unreadable(re.split(r"[\s,;]", rest)[0])
        if second := match["second"]:
            card = Card("BJ2" if "b" in second else "RJ2")
        elif joker := match["joker"]:
            card = Card("BJ" if "b" in joker else "RJ")
        else:
            card = Card(_RANKS[match["rank"]] + _SUITS[match["suit"]])
        if card in cards:
            raise Refusal(f"{card.label} is named twice, and the deck has only one.", "cards")
        cards.append(card)
        rest = rest[match.end() :]
    return tuple(cards)


def _unreadable(word: str) -> Refusal:
    if word.startswith("joker"):
        return Refusal("Say which Joker it is: RJ for the red one or BJ for the black.", "cards")
    return Refusal(f"{quoted(word)} is not a card; write one as 8H, 10♠ or red joker.", "cards")


def labels(cards: Iterable[Card]) -> str:
    return listed(card.label for card in cards)
