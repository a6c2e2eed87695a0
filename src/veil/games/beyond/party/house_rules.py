"""Changing the house rules (G1), which can change whose deck is drawn from (B10)."""

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.pieces.cards import DECK, Card
from veil.core.refusal import Refusal
from veil.games.beyond.checks.deck import without
from veil.games.beyond.model.content import Library
from veil.games.beyond.model.state import (
    SHARED,
    Deck,
    Event,
    Play,
    State,
    with_character,
)
from veil.kit.house_rules import ChooseHouseRules


class DecksChanged(Event, frozen=True):
    """The table moves between one deck and a deck each."""

    shared: bool
    baizes: dict[str, tuple[Card, ...]] = {}

    def apply(self, state: State) -> State:
        for name, baize in self.baizes.items():
            state = with_character(state, name, baize=baize)
        held = [card for baize in self.baizes.values() for card in baize]
        owners = {SHARED: tuple(held)} if self.shared else self.baizes
        return replace(state, decks={key: Deck(without(DECK, out)) for key, out in owners.items()})

    def tell(self, state: State) -> Line:
        text = "Each character takes a fresh deck, less the cards in their Baize."
        if self.shared:
            text = "The table takes one fresh deck; a card held twice stays with its first holder."
        return Line(text, rules=("B10",), kind="bookkeeping")


class SetHouseRules(ChooseHouseRules[State, Library], frozen=True):
    def check(self, play: Play) -> None:
        super().check(play)
        drawing = any(each.undecided for each in play.state.characters.values())
        if drawing and self.chosen(play, play.state.rules).decks != play.state.rules.decks:
            raise Refusal("The decks can change once every draw has been decided.", "rules.decks")

    def perform(self, play: Play) -> None:
        before = play.state.rules.decks
        super().perform(play)
        if play.state.rules.decks != before:
            held: list[Card] = []
            baizes = {}
            for name, character in play.state.characters.items():
                baizes[name] = without(character.baize, held)
                held += baizes[name]
            play.emit(DecksChanged(play.state.rules.decks == "shared", baizes))


COMMANDS = (SetHouseRules,)
EVENTS = (DecksChanged,)
