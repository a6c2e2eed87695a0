"""G4: the GM changes what a foe means to do, or hides it."""

from msgspec.structs import replace

from veil.core.content.foe_moves import PLAIN
from veil.core.log import Line
from veil.core.refusal import Refusal
from veil.core.words import Name, find, find_id, slug
from veil.games.beyond.conflict.intents import sweeps
from veil.games.beyond.conflict.planning import FoesPlanned, breaking_point, threats, with_targets
from veil.games.beyond.gm.foes import gm_foe
from veil.games.beyond.model.content import Library
from veil.games.beyond.model.state import (
    Event,
    Opponent,
    Play,
    State,
    conflict_of,
    in_the_fray,
    with_foe,
)
from veil.kit.foes.intents import IntentChange, IntentHiding, changed_line, hiding_line


def _foe(play: Play, name: str) -> Opponent:
    return gm_foe(play, name, "handle a foe's intent")


class IntentChanged(Event, frozen=True):
    """The new plan follows."""

    foe: Name

    def tell(self, state: State) -> Line:
        return changed_line(self.foe, conflict_of(state).foes[self.foe].plan.hidden)


class ChangeIntent(IntentChange[State, Library], frozen=True):
    def _move(self, foe: Opponent) -> str:
        if self.move is None:
            return "" if foe.broken else foe.plan.move
        if slug(self.move) == PLAIN and PLAIN not in foe.foe.moves:
            return ""
        return find_id(foe.foe.moves, self.move, f"move of {foe.name}'s", "move")

    def _target(self, play: Play) -> str | None:
        standing = {each.name: each.name for each in in_the_fray(play.state)}
        return self.target and find(standing, self.target, "character in the fray", "target")

    def check(self, play: Play) -> None:
        foe = _foe(play, self.foe)
        if conflict_of(play.state).phase != "party":
            raise Refusal("The foes are attacking; change an intent once the next round begins.")
        self._move(foe)
        self._target(play)

    def perform(self, play: Play) -> None:
        foe, conflict = _foe(play, self.foe), conflict_of(play.state)
        move, plan, levels = self._move(foe), foe.plan, {}
        if move != plan.move or foe.broken or not plan.targets:
            if move != plan.move or foe.broken:
                winding_up = bool(move and foe.foe.moves[move].wind_up)
                plan = replace(plan, move=move, winding_up=winding_up)
                levels = {foe.name: breaking_point(play.state, foe, move)} if winding_up else {}
            standing = {each.name: each.grit for each in in_the_fray(play.state)}
            plan = with_targets(play, foe, plan, standing, threats(conflict, foe.name))
        if target := self._target(play):
            once = sweeps(replace(foe, plan=plan, broken=False))
            plan = replace(plan, targets=(target,) * (1 if once else len(plan.targets)))
        play.emit(IntentChanged(foe.name))
        play.emit(FoesPlanned({foe.name: plan}, levels))


class IntentHidden(Event, frozen=True):
    foe: Name
    hidden: bool

    def apply(self, state: State) -> State:
        plan = conflict_of(state).foes[self.foe].plan
        return with_foe(state, self.foe, plan=replace(plan, hidden=self.hidden))

    def tell(self, state: State) -> Line:
        return hiding_line(self.foe, self.hidden)


class HideIntent(IntentHiding[State, Library], frozen=True):
    def check(self, play: Play) -> None:
        _foe(play, self.foe)

    def perform(self, play: Play) -> None:
        play.emit(IntentHidden(_foe(play, self.foe).name, self.hidden))


COMMANDS = (ChangeIntent, HideIntent)
EVENTS = (IntentChanged, IntentHidden)
