"""Cards that an effect takes from a Baize: discarded, passed to a friend, or stolen (G3)."""

from typing import assert_never

from veil.core.log import Line, Result
from veil.core.pieces.cards import Card, labels
from veil.core.play import Occasion
from veil.core.words import Name
from veil.games.beyond.checks.deck import deck_of, moved, without
from veil.games.beyond.hands.baize import least_useful, spent, usefulness
from veil.games.beyond.model.effects import Which
from veil.games.beyond.model.state import Event, Play, State, Stolen, foe_named, with_character
from veil.games.beyond.model.traits import rules_for


class CardsLost(Event, frozen=True):
    character: Name
    cards: tuple[Card, ...]
    thief: str = ""
    """The foe that holds them until it is gone."""
    passed: bool = False
    """They go by way of the discards to a friend, whose line tells of it."""

    def apply(self, state: State) -> State:
        if not self.thief:
            return spent(state, self.character, self.cards)
        loser = state.characters[self.character]
        stolen = (*loser.stolen, *(Stolen(card, self.thief) for card in self.cards))
        return with_character(
            state, loser.name, baize=without(loser.baize, self.cards), stolen=stolen
        )

    def tell(self, state: State) -> Line | None:
        text = f"{self.character} discards {labels(self.cards)}."
        if self.thief:
            text = f"{self.thief} steals {labels(self.cards)} from {self.character}'s Baize."
        result = Result(self.thief, self.character)
        return (
            None
            if self.passed
            else Line(text, "fail", ("G3",), self.cards, kind="status", result=result)
        )


class StolenCardsFreed(Event, frozen=True):
    """They go to the discards, from which their owner takes them if the thief has fallen."""

    character: Name
    cards: tuple[Card, ...]

    def apply(self, state: State) -> State:
        held = state.characters[self.character].stolen
        rest = tuple([each for each in held if each.card not in self.cards])
        return with_character(
            moved(state, self.character, discarded=self.cards), self.character, stolen=rest
        )


class CardsReceived(Event, frozen=True):
    """Particular cards, out of the taker's deck or discards."""

    character: Name
    cards: tuple[Card, ...]
    room: int
    """How many of them the Baize has room for."""
    giver: str = ""

    def apply(self, state: State) -> State:
        taker = state.characters[self.character]
        return with_character(
            moved(state, taker.name, self.cards),
            taker.name,
            baize=(*taker.baize, *self.cards[: self.room]),
            surplus=(*taker.surplus, *self.cards[self.room :]),
        )

    def tell(self, state: State) -> Line:
        text = f"{self.character} takes back {labels(self.cards)}."
        if self.giver not in ("", self.character):
            text = f"{self.giver} passes {labels(self.cards)} to {self.character}."
        result = Result(self.character)
        return Line(text, rules=("G3",), cards=self.cards, kind="keep", result=result)


def chosen_cards(play: Play, name: str, count: int, which: Which) -> tuple[Card, ...]:
    character = play.state.characters[name]
    left, rank = character.baize, rules_for(play.state, character).rank
    for _ in range(min(count, len(left))):
        match which:
            case "worst":
                card = least_useful(left)
            case "best":
                card = max([(usefulness(each, left), rank(each), each) for each in left])[2]
            case "highest":
                card = max(left, key=rank)
            case "lowest":
                card = min(left, key=lambda each: (each.is_joker, rank(each)))
            case "random":
                card = play.chance.pick(left)
            case _:
                assert_never(which)
        left = without(left, (card,))
    return without(character.baize, left)


def lose_cards(play: Play, name: str, cards: tuple[Card, ...], thief: str = "") -> None:
    if cards:
        play.emit(CardsLost(name, cards, thief))
        play.notice(Occasion("lose-card", name, thief, cards=cards))


def take_cards(play: Play, name: str, cards: tuple[Card, ...], giver: str = "") -> None:
    """With a deck each, a passed card stands for its twin in the taker's deck, if that is free."""
    deck, taker = deck_of(play.state, name), play.state.characters[name]
    size = rules_for(play.state, taker).baize_size
    if size and (free := tuple([c for c in cards if c in deck.discards or c in deck.cards])):
        play.emit(CardsReceived(name, free, max(size - len(taker.baize), 0), giver))


def pass_cards(play: Play, giver: str, taker: str, cards: tuple[Card, ...]) -> None:
    if cards and giver != taker:
        play.emit(CardsLost(giver, cards, passed=True))
        take_cards(play, taker, cards, giver)


def free_stolen(play: Play, escaped: bool = False) -> None:
    """A thief that falls gives its cards back. One that has `escaped` leaves them discarded."""
    for name, character in play.state.characters.items():
        if not character.stolen:
            continue
        freed = [each.card for each in character.stolen if not foe_named(play.state, each.foe)]
        if freed:
            play.emit(StolenCardsFreed(name, tuple(freed)))
            if not escaped:
                take_cards(play, name, tuple(freed))


EVENTS = (CardsLost, StolenCardsFreed, CardsReceived)
