"""Resting, and coming round (B25)."""

from veil.core.log import Line
from veil.core.play import Occasion
from veil.core.refusal import Refusal
from veil.games.beyond.model.state import (
    Command,
    Event,
    Play,
    State,
    in_the_fray,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.grit import change_grit
from veil.games.beyond.party.statuses import end_statuses
from veil.kit.triggers.firing import end_span


class Rested(Event, frozen=True):
    def tell(self, state: State) -> Line:
        return Line("The party rests.", rules=("B25",), kind="rest")


def rest(play: Play) -> None:
    play.emit(Rested())
    end_statuses(play, "check", "round", "conflict", "rest")
    for name, character in play.state.characters.items():
        change_grit(play, name, rules_for(play.state, character).grit)
    end_span(play, "rest")
    play.notice(Occasion("rest"))


def come_round(play: Play) -> None:
    """B25: a story could not go on with nobody to make its Checks."""
    if play.state.conflict is None and not in_the_fray(play.state):
        for name in play.state.characters:
            change_grit(play, name, 1)


class Rest(Command, frozen=True):
    PURPOSE = "rest"

    def check(self, play: Play) -> None:
        play.require_gm("let the party rest")
        if play.state.conflict:
            raise Refusal("Nobody can rest in a conflict.")

    def perform(self, play: Play) -> None:
        rest(play)


COMMANDS = (Rest,)
EVENTS = (Rested,)
