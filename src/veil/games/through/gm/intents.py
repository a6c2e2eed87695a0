"""G4: the GM changes what a foe means to do, or hides it."""

from msgspec.structs import replace

from veil.core.content.foe_moves import PLAIN
from veil.core.log import Line
from veil.core.refusal import Refusal
from veil.core.words import find
from veil.games.through.fight.declaring import ActionDeclared, ActionTakenBack
from veil.games.through.fight.foes.foe_moves import FoePlanned, breaking_point
from veil.games.through.fight.foes.plans import foes_actions
from veil.games.through.model.content import Library
from veil.games.through.model.state import Event, Foe, Play, State, fight_of, put
from veil.kit.foes.intents import IntentChange, IntentHiding, changed_line, hiding_line


class IntentChanged(FoePlanned, frozen=True):
    def tell(self, state: State) -> Line:
        return changed_line(self.foe, self.plan.hidden)


class IntentHidden(Event, frozen=True):
    foe: str
    hidden: bool

    def apply(self, state: State) -> State:
        foe = state.foes[self.foe]
        return put(state, replace(foe, plan=replace(foe.plan, hidden=self.hidden)))

    def tell(self, state: State) -> Line:
        return hiding_line(self.foe, self.hidden)


def _foe(play: Play, name: str, deed: str) -> Foe:
    play.require_gm(deed)
    return find(play.state.foes, name, "foe standing", "foe")


class ChangeIntent(IntentChange[State, Library], frozen=True):
    def _changed(self, play: Play) -> IntentChanged:
        foe, fight = _foe(play, self.foe, "change what a foe means to do"), fight_of(play.state)
        if fight.queue is not None:
            raise Refusal("This round's actions are already under way.")
        plan = foe.plan if foe.planned == fight.round else replace(foe.plan, targets=())
        breaks_at, moves = foe.breaks_at, foe.kind.moves
        if self.move is not None:
            ids = {PLAIN: "", **{m.name: id for id, m in moves.items()}, **{id: id for id in moves}}
            if (id := ids.get(self.move)) is None:
                id = find(ids, self.move, f"move of {foe.name}", "move")
            if id != plan.move:
                plan = replace(plan, move=id, winding_up=bool(id and moves[id].wind_up))
                breaks_at = breaking_point(fight, foe, plan)
        if self.target is not None:
            party = {name: name for name in fight.party}
            target = find(party, self.target, "character in the fight", "target")
            plan = replace(plan, targets=(target,))
        return IntentChanged(foe.name, plan, breaks_at)

    def check(self, play: Play) -> None:
        self._changed(play)

    def perform(self, play: Play) -> None:
        changed = self._changed(play)
        if any(action.who == changed.foe for action in fight_of(play.state).declared):
            play.emit(ActionTakenBack(changed.foe))
        play.emit(changed)
        state, fight = play.state, fight_of(play.state)
        # For a foe played by hand, naming one of its moves is the GM's answer for the round.
        if state.foes[changed.foe].orders.attack == "ask" and changed.plan.move:
            actions = foes_actions(state, fight, fight.round)
            play.emit(ActionDeclared(next(each for each in actions if each.who == changed.foe)))


class HideIntent(IntentHiding[State, Library], frozen=True):
    def check(self, play: Play) -> None:
        _foe(play, self.foe, "hide what a foe means to do")

    def perform(self, play: Play) -> None:
        play.emit(IntentHidden(find(play.state.foes, self.foe, "foe").name, self.hidden))


COMMANDS = (ChangeIntent, HideIntent)
EVENTS = (IntentChanged, IntentHidden)
