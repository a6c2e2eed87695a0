"""Cards that were won with the Baize already full: each takes a place or is let go (B16)."""

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.offers import Option, Prompt
from veil.core.pieces.cards import Card
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.games.beyond.checks.deck import moved, without
from veil.games.beyond.checks.judging import capital
from veil.games.beyond.hands.baize import improves, kept, least_useful, makes, usefulness
from veil.games.beyond.model.state import (
    Character,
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
            return Line(f"{self.character} lets {self.card.label} go.", rules=("B16",))
        text = f"{self.character} keeps {kept(self.card, self.discarded)}."
        return Line(text, rules=("B16",), cards=(self.card,))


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


def surplus_prompt(state: State, character: Character) -> Prompt:
    name, baize, wild = character.name, character.baize, rules_for(state, character).jokers_wild
    card = max(character.surplus, key=lambda each: usefulness(each, baize))
    first = least_useful(baize, card) if baize else None
    options = []
    for discard in sorted(baize, key=lambda each: each != first):
        label, hint = f"Keep {kept(card, discard)}", capital(makes(character, card, discard, wild))
        options.append(Option(label, MakeRoom(name, card, discard), hint=hint))
    let_go = Option(f"Let {card.label} go", MakeRoom(name, card))
    options.insert(len(options) if first and improves(baize, card) else 0, let_go)
    options[0] = replace(options[0], weight="main")
    text = f"The Baize is full. Is {card.label} worth a place in it?"
    return Prompt(
        text, tuple(options), title=f"{name}: a card too many", cards=(card,), rules=("B16",)
    )


COMMANDS = (MakeRoom,)
EVENTS = (RoomMade,)
