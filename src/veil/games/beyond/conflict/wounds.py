"""Wounding foes, and their fall (B22)."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.log import Kind, Line, Result
from veil.core.play import Occasion
from veil.core.words import Name, counted, listed
from veil.games.beyond.model.state import (
    Event,
    Play,
    State,
    conflict_of,
    with_conflict,
    with_foe,
)
from veil.games.beyond.model.traits import causes_for
from veil.games.beyond.present.wording import because


def without_foe(state: State, name: str) -> State:
    conflict = conflict_of(state)
    foes = {other: foe for other, foe in conflict.foes.items() if other != name}
    return with_conflict(state, foes=foes, blows=tuple(b for b in conflict.blows if b.foe != name))


def _wounded(state: State, name: str, wounds: int) -> State:
    left = conflict_of(state).foes[name].wounds - wounds
    return with_foe(state, name, wounds=left) if left > 0 else without_foe(state, name)


class AllWounded(Event, frozen=True):
    wounds: int

    def apply(self, state: State) -> State:
        for name in conflict_of(state).foes:
            state = _wounded(state, name, self.wounds)
        return state

    def tell(self, state: State) -> Line:
        foes = conflict_of(state).foes
        fallen = [name for name, foe in foes.items() if foe.wounds <= self.wounds]
        text = f"Every foe takes {counted(self.wounds, 'wound')}"
        if len(fallen) == len(foes):
            text += ", and falls"
        elif fallen:
            text += f". {listed(fallen)} {'fall' if fallen[1:] else 'falls'}"
        boss = next((name for name in fallen if foes[name].is_known_boss), "")
        result = Result(target=boss, amount=self.wounds, great=bool(boss))
        return Line(f"{text}.", "pass", ("B22",), kind="fall" if fallen else "harm", result=result)


class Wounded(Event, frozen=True):
    foe: Name
    wounds: int
    attacker: str = ""

    def apply(self, state: State) -> State:
        return _wounded(state, self.foe, self.wounds)

    def tell(self, state: State) -> Line:
        foe = conflict_of(state).foes[self.foe]
        attacker, left = state.characters.get(self.attacker), foe.wounds - self.wounds
        bent = ("weapon_wounds", "extra_wounds")
        causes = (
            {c: 0 for v in bent for c in causes_for(v, state, attacker, foe)} if attacker else {}
        )
        text = f"{self.foe} takes {counted(self.wounds, 'wound')}{because(tuple(causes))}"
        text += f": {left} of {foe.most} left." if left > 0 else ", and falls."
        kind: Kind = "harm" if left > 0 else "fall"
        result = Result(self.attacker, self.foe, great=left <= 0 and foe.is_known_boss)
        if not foe.hidden:
            result = replace(result, amount=self.wounds, left=max(left, 0), most=foe.most)
            return Line(text, "pass", ("B22",), kind=kind, result=result)
        seen = f"{self.foe} is hit{'' if left > 0 else ', and falls'}."
        return Line(seen, "pass", ("B22",), gm_text=text, kind=kind, result=result)


class FoeMended(Event, frozen=True):
    foe: Name
    wounds: int
    """How many it can now take."""

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, wounds=self.wounds)

    def tell(self, state: State) -> Line:
        foe = conflict_of(state).foes[self.foe]
        step = self.wounds - foe.wounds
        text = f"{self.foe} mends {counted(step, 'wound')}: {self.wounds} of {foe.most} left."
        if foe.hidden:
            return Line(
                f"{self.foe} mends.", gm_text=text, kind="heal", result=Result(target=self.foe)
            )
        result = Result(target=self.foe, amount=step, left=self.wounds, most=foe.most)
        return Line(text, kind="heal", result=result)


def wound(play: Play, names: Sequence[str], wounds: int, by: str, by_attack: bool = False) -> None:
    """`names` are one foe, or all of them."""
    before = play.state
    attacker = by if by_attack else ""
    play.emit(AllWounded(wounds) if names[1:] else Wounded(names[0], wounds, attacker))
    for name in names:
        fell = name not in conflict_of(play.state).foes
        play.notice(Occasion("wounded", name, by, {"amount": wounds}), before)
        if fell:
            play.notice(Occasion("fall", name, by), before)
        if fell and by in before.characters:
            play.notice(Occasion("slay", by, name))


def mend(play: Play, name: str, wounds: int) -> None:
    foe = conflict_of(play.state).foes[name]
    if step := min(wounds, foe.most - foe.wounds):
        play.emit(FoeMended(name, foe.wounds + step))
        play.notice(Occasion("healed", name, values={"amount": step}))


EVENTS = (Wounded, AllWounded, FoeMended)
