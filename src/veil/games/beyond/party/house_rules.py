"""Changing the house rules (G1), which can change whose deck is drawn from (B10)."""

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.pieces.cards import Card, deck_with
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
    """The table moves between one deck and a deck each, or to another number of Jokers."""

    shared: bool
    baizes: dict[str, tuple[Card, ...]] = {}

    def apply(self, state: State) -> State:
        for name, baize in self.baizes.items():
            state = with_character(state, name, baize=baize)
        held = [card for baize in self.baizes.values() for card in baize]
        owners = {SHARED: tuple(held)} if self.shared else self.baizes
        whole = deck_with(state.rules.jokers)
        return replace(state, decks={key: Deck(without(whole, out)) for key, out in owners.items()})

    def tell(self, state: State) -> Line:
        text = "Each character takes a fresh deck, less the cards in their Baize."
        if self.shared:
            text = "The table takes one fresh deck; a card held twice stays with its first holder."
        return Line(text, rules=("B10",), kind="bookkeeping")


class SetHouseRules(ChooseHouseRules[State, Library], frozen=True):
    def check(self, play: Play) -> None:
        super().check(play)
        old, party = play.state.rules, play.state.characters.values()
        new = self.chosen(play, old)
        if (new.decks, new.jokers) == (old.decks, old.jokers):
            return
        field = "rules.jokers" if new.decks == old.decks else "rules.decks"
        if any(each.undecided for each in party):
            raise Refusal("The decks can change once every draw has been decided.", field)
        if any(each.stolen for each in party):
            raise Refusal("The decks can change once no foe holds a stolen card.", field)

    def perform(self, play: Play) -> None:
        old = play.state.rules
        super().perform(play)
        new = play.state.rules
        if (new.decks, new.jokers) != (old.decks, old.jokers):
            shared, baizes = new.decks == "shared", {}
            gone = list(without(Card, deck_with(new.jokers)))
            for name, character in play.state.characters.items():
                baizes[name] = without(character.baize, gone)
                if shared:
                    gone += baizes[name]
            play.emit(DecksChanged(shared, baizes))


COMMANDS = (SetHouseRules,)
EVENTS = (DecksChanged,)
