"""The cards that a character holds (B16), and the hands in them (B20)."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from veil.core.log import Line, Result
from veil.core.pieces.cards import Card, labels
from veil.core.pieces.poker import (
    PLACES,
    RANK_BITS,
    Hand,
    hands_in,
    longest_run,
    ways,
)
from veil.core.words import Name, counted
from veil.games.beyond.checks.deck import moved, take, without
from veil.games.beyond.model.state import Event, Play, State, with_character
from veil.games.beyond.model.traits import rules_for

_TOWARD_FLUSH = (0, 0, 10, 30, 80, 400)
_TOWARD_STRAIGHT = (0, 0, 0, 5, 40, 400)
"""What a card is worth as one of so many toward a five-card hand. A pair's card is worth 100."""


@lru_cache(maxsize=8192)
def playable(baize: tuple[Card, ...], jokers_wild: bool) -> dict[Hand, tuple[Card, ...]]:
    """Each hand in the Baize, best first, with the cards that pay for it most cheaply."""
    return {hand: cheapest(baize, hand, jokers_wild) for hand in hands_in(baize, jokers_wild)}


@lru_cache(maxsize=8192)
def cheapest(baize: tuple[Card, ...], hand: Hand, jokers_wild: bool) -> tuple[Card, ...]:
    """The cards that pay for `hand` at least loss, or none if the Baize does not hold it."""
    if hand == "high-card" and baize:
        return (least_useful(baize, jokers_wild=jokers_wild),)
    found = ways(baize, hand, jokers_wild)
    if hand != "pair":
        return next(found, ())
    # The lowest pair may be part of something better.
    whole, spends = frozenset(baize), list(found)
    plain = [each for each in spends if not any(card.is_joker for card in each)] or spends[:1]
    return max(plain, key=lambda each: _held(whole.difference(each), jokers_wild), default=())


def usefulness(card: Card, cards: Sequence[Card]) -> int:
    """A rough guess at what `card` adds to the others. It only orders suggestions."""
    if card.is_joker:
        return 1000
    alike = suited = wild = 0
    rank, suit, ranks = card.rank, card.suit, RANK_BITS[card]
    for other in cards:
        if other is card:
            continue
        if (its := other.suit) is None:
            wild += 1
            continue
        ranks |= RANK_BITS[other]
        if its == suit:
            suited += 1
        elif other.rank == rank:
            alike += 1
    run = longest_run(ranks, RANK_BITS[card])
    flush, straight = min(suited + 1 + wild, 5), min(run + wild, 5)
    return 100 * alike + _TOWARD_FLUSH[flush] + _TOWARD_STRAIGHT[straight]


@lru_cache(maxsize=4096)
def least_useful(baize: tuple[Card, ...], *coming: Card, jokers_wild: bool = True) -> Card:
    """Of the cards whose loss leaves the best hands, the one that seems to promise least."""
    cards = (*baize, *coming)
    whole = frozenset(cards)
    hands = _held(whole, jokers_wild)
    left: dict[Card, tuple[int, ...]] = {}
    for card in sorted(baize, key=lambda card: (usefulness(card, cards), card.rank)):
        left[card] = _held(whole - {card}, jokers_wild)
        if left[card] == hands:
            return card
    return max(left, key=left.__getitem__)


def _held(cards: Collection[Card], jokers_wild: bool) -> tuple[int, ...]:
    """Each hand's place in `HANDS`, best first, so that two sets of cards compare."""
    return _places(hands_in(cards, jokers_wild))


@cache
def _places(hands: tuple[Hand, ...]) -> tuple[int, ...]:
    return tuple(PLACES[hand] for hand in hands)


def improves(baize: tuple[Card, ...], card: Card, jokers_wild: bool = True) -> bool:
    """Whether `card` seems worth a place in a full Baize, and breaks no hand but for a better."""
    cards, discard = (*baize, card), least_useful(baize, card, jokers_wild=jokers_wild)
    before = _held(frozenset(baize), jokers_wild)
    after = _held(frozenset(cards) - {discard}, jokers_wild)
    if after != before:
        return after > before
    return usefulness(card, cards) > usefulness(discard, cards)


def kept(card: Card, discard: Card | None) -> str:
    return card.label + (f" in place of {discard.label}" if discard else "")


class Dealt(Event, frozen=True):
    character: Name
    cards: tuple[Card, ...]
    surplus: tuple[Card, ...] = ()
    """Those for which the Baize had no room."""

    def apply(self, state: State) -> State:
        character = state.characters[self.character]
        return with_character(
            moved(state, self.character, (*self.cards, *self.surplus)),
            self.character,
            baize=(*character.baize, *self.cards),
            surplus=(*character.surplus, *self.surplus),
        )

    def tell(self, state: State) -> Line:
        cards = (*self.cards, *self.surplus)
        where = ", more than the Baize holds" if self.surplus else " to the Baize"
        return Line(
            f"{self.character} draws {labels(cards)}{where}.",
            rules=("B16",),
            cards=cards,
            kind="keep",
            result=Result(self.character),
        )


class Spilled(Event, frozen=True):
    character: Name
    cards: tuple[Card, ...]

    def apply(self, state: State) -> State:
        return spent(state, self.character, self.cards)

    def tell(self, state: State) -> Line:
        text = f"{self.character}'s Baize has no room for {labels(self.cards)}."
        return Line(text, rules=("B16",), cards=self.cards, kind="bookkeeping")


class Overflowed(Event, frozen=True):
    """The Baize has lost a place, so these wait outside it for their holder's choice (B16)."""

    character: Name
    cards: tuple[Card, ...]

    def apply(self, state: State) -> State:
        character = state.characters[self.character]
        baize, surplus = without(character.baize, self.cards), (*character.surplus, *self.cards)
        return with_character(state, self.character, baize=baize, surplus=surplus)

    def tell(self, state: State) -> Line:
        extra = counted(len(self.cards), "card")
        text = f"{self.character}'s Baize has shrunk, and they must choose {extra} to let go."
        return Line(text, rules=("B16",), kind="bookkeeping")


def shrink(play: Play, name: str, size: int) -> None:
    """The least useful cards are only the suggestion. With no place left there is no choice."""
    baize = staying = play.state.characters[name].baize
    while len(staying) > size:
        staying = without(staying, (least_useful(staying),))
    play.emit(Overflowed(name, without(baize, staying)) if size else Spilled(name, baize))


def spent(state: State, name: str, cards: Sequence[Card]) -> State:
    baize = without(state.characters[name].baize, cards)
    return with_character(moved(state, name, discarded=cards), name, baize=baize)


def deal(play: Play, name: str, count: int) -> None:
    character = play.state.characters[name]
    size = rules_for(play.state, character).baize_size
    room = max(size - len(character.baize), 0)
    if size and (cards := take(play, name, count, f"{name}'s Baize")):
        play.emit(Dealt(name, cards[:room], cards[room:]))


def deal_for_session(play: Play, name: str) -> None:
    """B18."""
    rules = rules_for(play.state, play.state.characters[name])
    deal(play, name, min(rules.session_cards, rules.baize_size))


EVENTS = (Dealt, Spilled, Overflowed)
