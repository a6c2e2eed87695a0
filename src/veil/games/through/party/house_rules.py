"""G1: changing the house rules, and bringing everyone under them."""

from msgspec.structs import replace

from veil.games.through.model.content import Library
from veil.games.through.model.state import Event, Play, State, refit
from veil.kit.house_rules import ChooseHouseRules


class Refitted(Event, frozen=True):
    """Everyone is brought under the house rules that have just changed."""

    def apply(self, state: State) -> State:
        party = {name: refit(who, state.rules) for name, who in state.characters.items()}
        foes = {name: refit(foe, state.rules) for name, foe in state.foes.items()}
        return replace(state, characters=party, foes=foes)


class SetHouseRules(ChooseHouseRules[State, Library], frozen=True):
    def perform(self, play: Play) -> None:
        super().perform(play)
        play.emit(Refitted())


COMMANDS = (SetHouseRules,)
EVENTS = (Refitted,)
