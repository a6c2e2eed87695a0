"""T28: why maneuvers cannot keep a mighty foe down."""

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.games.through.fight.foes.plans import breakable
from veil.games.through.model.state import (
    Combatant,
    Event,
    Foe,
    Pick,
    Play,
    State,
    changed,
    fight_of,
    put,
)


class Rallied(Event, frozen=True):
    """A foe finds the dice for its blow."""

    foe: str
    stamina: int

    def apply(self, state: State) -> State:
        return changed(state, self.foe, stamina=self.stamina)

    def tell(self, state: State) -> Line | None:
        foe = state.foes[self.foe]
        if foe.making:
            return None
        text = f"{self.foe} is mighty, and finds a Stamina die for its blow."
        return Line(text, rules=("T28",), only=() if foe.hidden else None, kind="bookkeeping")


class Learned(Event, frozen=True):
    foe: str
    maneuver: str

    def apply(self, state: State) -> State:
        return put(state, replace(state.foes[self.foe], wary=self.maneuver))


class Shrugged(Event, frozen=True):
    foe: str
    who: str
    maneuver: str

    def apply(self, state: State) -> State:
        return put(state, replace(state.foes[self.foe], wary=""))

    def tell(self, state: State) -> Line:
        text = f"{self.foe} has seen that before, and {self.who}'s {self.maneuver} fails."
        result = Result(self.who, self.foe, self.maneuver, "fail")
        return Line(text, "fail", ("T28",), kind="maneuver", result=result)


class Unbalanced(Event, frozen=True):
    foe: str
    breaks_at: int

    def apply(self, state: State) -> State:
        return put(state, replace(state.foes[self.foe], breaks_at=self.breaks_at))


def shrugs_off(play: Play, pick: Pick, struck: Combatant) -> bool:
    """The same maneuver does not work on a mighty foe twice running."""
    if not (isinstance(struck, Foe) and struck.kind.mighty) or pick.choice == "described":
        return False
    ready = struck.wary == pick.choice
    play.emit(
        Shrugged(struck.name, pick.who, pick.choice) if ready else Learned(struck.name, pick.choice)
    )
    return ready


def shove_force(state: State, foe: Foe) -> int:
    """T27: the damage that a shove counts as, against a wind-up."""
    fight = fight_of(state)
    if not breakable(fight, foe):
        return 0
    if foe.kind.mighty:
        return foe.kind.moves[foe.plan.move].poise // 2
    return foe.hp - foe.breaks_at


def unbalance(play: Play, name: str) -> None:
    foe = play.state.foes.get(name)
    if foe and (force := shove_force(play.state, foe)):
        play.emit(Unbalanced(name, foe.breaks_at + force))


EVENTS = (Rallied, Learned, Shrugged, Unbalanced)
