"""Where the cards are, and how they leave the deck (B9, B10)."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.pieces.cards import Card, deck_with, labels
from veil.core.refusal import Refusal
from veil.games.beyond.model.state import SHARED, Character, Deck, Event, Play, State

_PLACE = {card: place for place, card in enumerate(Card)}
_LEFT_OUT = "not in this table's deck"
_TWINS = {Card.RED_JOKER: Card.SECOND_RED_JOKER, Card.BLACK_JOKER: Card.SECOND_BLACK_JOKER}
_TWINS |= {second: first for first, second in _TWINS.items()}


def key_of(state: State, name: str) -> str:
    return SHARED if SHARED in state.decks else name


def deck_of(state: State, name: str) -> Deck:
    return state.decks[key_of(state, name)]


def sharing(state: State, key: str) -> list[Character]:
    """The characters who draw from one deck."""
    return list(state.characters.values()) if key == SHARED else [state.characters[key]]


def without(cards: Iterable[Card], gone: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(filterfalse(frozenset(gone).__contains__, cards)) if gone else tuple(cards)


def moved(
    state: State, name: str, taken: Sequence[Card] = (), discarded: Sequence[Card] = ()
) -> State:
    """`taken` leave the character's deck or discards, and `discarded` join the discards."""
    key = key_of(state, name)
    deck = state.decks[key]
    cards = without(deck.cards, taken) if taken else deck.cards
    discards = deck.discards
    if len(deck.cards) - len(cards) < len(taken):
        discards = without(discards, taken)
    return replace(state, decks={**state.decks, key: Deck(cards, (*discards, *discarded))})


def shuffled_in(deck: Deck) -> Deck:
    return Deck(tuple(sorted((*deck.cards, *deck.discards), key=_PLACE.__getitem__)))


class Reshuffled(Event, frozen=True):
    deck: str = SHARED
    routine: bool = False
    """Happens before every Check, so it is not worth a line."""

    def apply(self, state: State) -> State:
        return replace(state, decks={**state.decks, self.deck: shuffled_in(state.decks[self.deck])})

    def tell(self, state: State) -> Line | None:
        whose = f"{self.deck}'s" if self.deck else "The"
        text = f"{whose} discards are shuffled back into the deck."
        return None if self.routine else Line(text, rules=("B10",), kind="bookkeeping")


def take(
    play: Play, name: str, count: int, why: str, afresh: bool = False, secret: bool = False
) -> tuple[Card, ...]:
    """Up to `count` cards for an event to move. A `secret` look leaves the deck untouched."""
    key, by = key_of(play.state, name), "" if secret else name
    deck = play.state.decks[key]
    piles = [shuffled_in(deck).cards] if afresh else [deck.cards, deck.discards]
    cards: list[Card] = []
    for pile in piles:
        if wanted := min(count - len(cards), len(pile)):
            for named in play.chance.cards(pile, wanted, by, why):
                # Real Jokers of one colour look alike, so either name finds the one that is there.
                card = named
                if named not in pile and named in _TWINS and _TWINS[named] in pile:
                    card = _TWINS[named]
                if card not in pile or card in cards:
                    raise _misplaced(play.state, key, card, cards, len(deck.cards) < count)
                cards.append(card)
    if deck.discards and not secret and (afresh or count > len(deck.cards)):
        play.emit(Reshuffled(key, afresh))
    return tuple(cards)


def _misplaced(state: State, key: str, card: Card, drawn: list[Card], short: bool) -> Refusal:
    deck = state.decks[key]
    if card not in deck_with(state.rules.jokers):
        return Refusal(f"{card.label} is {_LEFT_OUT}.", "cards")
    if card in drawn:
        return Refusal(f"{card.label} is named twice, and the deck has only one.", "cards")
    text = f"{card.label} is not in the deck; it is {whereabouts(state, key, card)}"
    if short and card in deck.discards:
        text += f", which are shuffled in only after {labels(deck.cards)}"
    return Refusal(f"{text}.", "cards")


def whereabouts(state: State, key: str, card: Card) -> str:
    if card not in deck_with(state.rules.jokers):
        return _LEFT_OUT
    for character in sharing(state, key):
        if card in character.baize:
            return f"in {character.name}'s Baize"
        if card in character.undecided:
            return f"in {character.name}'s undecided draw"
        for each in character.stolen:
            if each.card == card:
                return f"held by {each.foe}"
    return "in the discards" if card in state.decks[key].discards else "in the deck"


def drawn_from(state: State, key: str) -> tuple[Card, ...]:
    """The cards that are in no pile and no Baize: those that await a decision, and stolen ones."""
    party = sharing(state, key)
    stolen = [each.card for character in party for each in character.stolen]
    return (*[card for each in party for card in each.undecided], *stolen)


EVENTS = (Reshuffled,)
