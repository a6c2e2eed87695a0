"""Cards that were won with the Baize already full: each takes a place or is let go (B16)."""

from veil.core.log import Line, Result
from veil.core.pieces.cards import Card
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.games.beyond.checks.deck import moved, without
from veil.games.beyond.hands.baize import kept
from veil.games.beyond.model.state import (
    CharacterCommand,
    Event,
    Play,
    State,
    with_character,
)
from veil.games.beyond.model.traits import rules_for


class RoomMade(Event, frozen=True):
    character: Name
    card: Card
    discarded: Card | None = None
    """One from the Baize, or `card` itself, or none if a place has come free."""

    def apply(self, state: State) -> State:
        character = state.characters[self.character]
        gone = (self.discarded,) if self.discarded else ()
        return with_character(
            moved(state, self.character, discarded=gone),
            self.character,
            baize=without((*character.baize, self.card), gone),
            surplus=without(character.surplus, (self.card,)),
        )

    def tell(self, state: State) -> Line:
        if self.discarded == self.card:
            return Line(
                f"{self.character} lets {self.card.label} go.", rules=("B16",), kind="bookkeeping"
            )
        text = f"{self.character} keeps {kept(self.card, self.discarded)}."
        return Line(
            text, rules=("B16",), cards=(self.card,), kind="keep", result=Result(self.character)
        )


class MakeRoom(CharacterCommand, frozen=True):
    """Keeps `card` in place of `discard`. With no `discard`, it lets `card` go."""

    card: Card
    discard: Card | None = None

    def purpose(self) -> Purpose:
        return "keep" if self.discard else "accept"

    def subject(self) -> Subject:
        return Subject(self.character, cards=(self.card,), discard=self.discard)

    def check(self, play: Play) -> None:
        character = self.own(play)
        if self.card not in character.surplus:
            cause = f"{self.card.label} is not waiting for a place in {character.name}'s Baize."
            raise Refusal(cause, "card")
        if self.discard and self.discard not in character.baize:
            raise Refusal(f"{self.discard.label} is not in {character.name}'s Baize.", "discard")

    def perform(self, play: Play) -> None:
        play.emit(RoomMade(self.who(play).name, self.card, self.discard or self.card))


def place_surplus(play: Play, name: str) -> None:
    """Nobody is asked to make room that is already there."""
    while (character := play.state.characters[name]).surplus:
        if len(character.baize) >= rules_for(play.state, character).baize_size:
            return
        play.emit(RoomMade(name, character.surplus[0]))


COMMANDS = (MakeRoom,)
EVENTS = (RoomMade,)
