"""T22: arriving somewhere, and resting at a bonfire."""

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.games.through.death.death import MAX_BANDS
from veil.games.through.model.state import Command, Event, Play, State, whole
from veil.games.through.triggers.noticing import notice
from veil.kit.triggers.firing import end_span


class Arrived(Event, frozen=True):
    place: str

    def apply(self, state: State) -> State:
        party = {
            name: replace(who, flask_recalled=who.flask_recalled or None)
            for name, who in state.characters.items()
        }
        return replace(state, characters=party, place=self.place)


class Rested(Event, frozen=True):
    bonfire: str = ""

    def apply(self, state: State) -> State:
        party = {
            name: whole(replace(who, flask_recalled=None), state.rules) if who.hp else who
            for name, who in state.characters.items()
        }
        risen = (*state.risen, *state.slain)[-MAX_BANDS:]
        return replace(state, characters=party, bonfire=self.bonfire, slain=(), risen=risen)

    def tell(self, state: State) -> Line:
        text = (
            f"The party rests at {self.bonfire or 'a bonfire'}: hit points, dice and flasks fill."
        )
        if state.slain:
            text += " Out in the dark, the ordinary dead get up again."
        return Line(text, "pass", ("T22",), kind="rest")


def rest_at(play: Play, bonfire: str) -> None:
    notice(play, "rest")
    play.emit(Rested(bonfire))
    end_span(play, "rest")


class Rest(Command, frozen=True):
    PURPOSE = "rest"
    bonfire: Name | None = None

    def check(self, play: Play) -> None:
        play.require_gm("let the party rest at a bonfire")
        if play.state.fight:
            raise Refusal("Nobody can rest during a fight.")

    def perform(self, play: Play) -> None:
        rest_at(play, self.bonfire or play.state.bonfire)


COMMANDS = (Rest,)
EVENTS = (Arrived, Rested)
