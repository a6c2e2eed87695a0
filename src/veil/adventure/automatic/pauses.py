"""Play that needs no person: its slices, its limit, and the ways on when it has stopped."""

from msgspec.structs import replace

from veil.adventure.play import AUTOMATIC_GM, AdventureCommand, AdventurePlay
from veil.adventure.state import AdventureEvent, AdventureState, GameState, Pause
from veil.core.budget import Budget
from veil.core.log import Line
from veil.core.offers import Option, Prompt
from veil.core.refusal import Refusal

SLICE_MOVES = 50
SLICE_EVENTS = 1_000
SLICE_DICE = 5_000
SLICE_STEPS = 300
"""Of the planner's thought. The decision that passes it is finished."""
MAX_SLICES = 40
"""In a row, with no person's move among them. Past it lies a fight that cannot end."""

WAY_ON = "Way on"
"""The group of options that a page shows beside whatever the table is waiting for."""

HALTS: dict[Pause, str] = {
    "stopped": "Bots and standing orders are stopped.",
    "endless": "Play has gone on by itself for a long time with no end in sight, so it is paused.",
    "overrun": "The next move sets off more events or dice than one command may, so it is paused.",
}


class Slice(Budget):
    @property
    def pausing(self) -> bool:
        return self.events >= SLICE_EVENTS or self.dice >= SLICE_DICE


class Halted(Budget):
    """A person's move counts, and whatever follows from it is left to a later slice."""

    @property
    def pausing(self) -> bool:
        return True


class PauseChanged(AdventureEvent, frozen=True):
    pause: Pause = ""
    slices: int = 0

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        return replace(state, pause=self.pause, slices=self.slices)

    def tell(self, state: AdventureState[GameState]) -> Line | None:
        if self.pause in HALTS:
            return Line(HALTS[self.pause], "ruling", kind="bookkeeping")
        return Line("Play goes on.", "ruling", kind="bookkeeping") if state.pause in HALTS else None


class PlayOn(AdventureCommand, frozen=True):
    """Lets bots and standing orders make whatever moves are theirs."""

    PURPOSE = "unattended"

    def check(self, play: AdventurePlay) -> None:
        play.seat.require_player()

    def perform(self, play: AdventurePlay) -> None:
        if play.state.pause in HALTS:
            play.emit(PauseChanged())
        play.budget = Slice(play.chance)


class StopPlay(AdventureCommand, frozen=True):
    """Stops bots and standing orders that are in the middle of a long run."""

    PURPOSE = "unattended"

    def check(self, play: AdventurePlay) -> None:
        play.seat.require_player()
        if play.state.pause != "more":
            raise Refusal("Nothing is playing by itself now.")

    def perform(self, play: AdventurePlay) -> None:
        play.emit(PauseChanged("stopped"))


class BreakOff(AdventureCommand, frozen=True):
    """Ends a paused fight as if the party had fled."""

    PURPOSE = "unattended"

    def check(self, play: AdventurePlay) -> None:
        play.seat.require_player()
        if not play.automatic:
            play.require_gm("break off a fight")
        if play.state.pause not in HALTS or not play.game.fighting(play.state.play):
            raise Refusal("Only a fight that is paused can be broken off.")

    def perform(self, play: AdventurePlay) -> None:
        play.emit(PauseChanged())
        play.move(AUTOMATIC_GM, play.game.retreat)


COMMANDS = (PlayOn, StopPlay, BreakOff)
EVENTS = (PauseChanged,)
STOP = Option("Stop the bots", StopPlay(), WAY_ON, "Standing orders stop too. Nothing is lost.")


def prompt(play: AdventurePlay) -> Prompt:
    options = [Option("Play on", PlayOn(), weight="main")]
    if play.allows(BreakOff()):
        hint = "It ends as if the party had fled."
        options.append(Option("Break off the fight", BreakOff(), hint=hint, weight="risky"))
    # More of the same is a poor suggestion for what has shown that it will not end.
    if play.state.pause != "stopped":
        options.reverse()
    return Prompt(HALTS[play.state.pause], tuple(options), title="Paused")
