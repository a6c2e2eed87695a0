"""The cards that a character holds (B16), and the hands in them (B20)."""

from collections.abc import Sequence
from functools import lru_cache

from veil.beyond.deck import moved, take, without
from veil.beyond.state import Character, Event, Play, State, with_character
from veil.beyond.traits import known_abilities, rules_for
from veil.core.cards import Card, labels
from veil.core.log import Line
from veil.core.poker import HANDS, Hand, ways
from veil.core.words import Name


@lru_cache(maxsize=8192)
def playable(baize: tuple[Card, ...], jokers_wild: bool) -> dict[Hand, tuple[Card, ...]]:
    """Each hand in the Baize, best first, with the cards that pay for it most cheaply."""
    hands = {hand: next(ways(baize, hand, jokers_wild), ()) for hand in reversed(HANDS)}
    if baize:
        hands["high-card"] = (least_useful(baize),)
    return {hand: cards for hand, cards in hands.items() if cards}


def usefulness(card: Card, cards: Sequence[Card]) -> int:
    """A rough guess at what `card` adds to the others. It only orders suggestions."""
    if card.is_joker:
        return 1000
    others = [other for other in cards if other != card and not other.is_joker]
    alike = sum(other.rank == card.rank for other in others)
    suited = sum(other.suit == card.suit for other in others)
    return 100 * alike + 10 * suited * suited


def least_useful(cards: Sequence[Card]) -> Card:
    return min(cards, key=lambda card: (usefulness(card, cards), card.rank))


def opens(character: Character, baize: tuple[Card, ...], jokers_wild: bool) -> list[str]:
    """The abilities that `baize` would pay for, and the present one does not."""
    new = playable(baize, jokers_wild).keys() - playable(character.baize, jokers_wild).keys()
    return [ability.name for ability in known_abilities(character) if ability.hand in new]


class Dealt(Event, frozen=True):
    character: Name
    cards: tuple[Card, ...]

    def apply(self, state: State) -> State:
        baize = (*state.characters[self.character].baize, *self.cards)
        return with_character(moved(state, self.character, self.cards), self.character, baize=baize)

    def tell(self, state: State) -> Line:
        text = f"{self.character} draws {labels(self.cards)} to the Baize."
        return Line(text, rules=("B16",), cards=self.cards)


class Spilled(Event, frozen=True):
    character: Name
    cards: tuple[Card, ...]

    def apply(self, state: State) -> State:
        return spent(state, self.character, self.cards)

    def tell(self, state: State) -> Line:
        text = f"{self.character}'s Baize has no room for {labels(self.cards)}."
        return Line(text, rules=("B16",), cards=self.cards)


def spent(state: State, name: str, cards: Sequence[Card]) -> State:
    baize = without(state.characters[name].baize, cards)
    return with_character(moved(state, name, discarded=cards), name, baize=baize)


def deal(play: Play, name: str, count: int) -> None:
    """As many of `count` cards as the Baize has room for."""
    character = play.state.characters[name]
    room = rules_for(play.state, character).baize_size - len(character.baize)
    if min(count, room) > 0 and (cards := take(play, name, min(count, room), f"{name}'s Baize")):
        play.emit(Dealt(name, cards))


EVENTS = (Dealt, Spilled)
