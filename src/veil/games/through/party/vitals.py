"""Hit points and pools as they rise and fall, for characters and foes alike."""

from typing import Literal

from msgspec.structs import replace

from veil.core.log import Kind, Line, Result
from veil.core.pieces.dice import Die
from veil.core.words import counted, joined
from veil.games.through.model.state import (
    Combatant,
    Event,
    Play,
    State,
    changed,
    get,
    put,
)
from veil.games.through.present.wording import dice_words, hp_result, secret
from veil.games.through.triggers.noticing import notice

PoolName = Literal["stamina", "magic", "flask"]


def hp_left(who: Combatant, hp: int) -> str:
    return f"{max(hp, 0)} of {who.profile.max_hp} hp"


class Harmed(Event, frozen=True):
    who: str
    amount: int
    cause: str = ""
    dice: tuple[Die, ...] = ()
    kneeling: int = 0
    """The part of it that kneeling added."""

    def apply(self, state: State) -> State:
        who = get(state, self.who)
        return put(state, replace(who, hp=max(who.hp - self.amount, 0)))

    def tell(self, state: State) -> Line:
        who = get(state, self.who)
        text = joined([f"{who.name} takes {self.amount} damage", self.cause], " from ")
        if self.kneeling:
            text += f", {self.kneeling} of it for kneeling"
        truth = f"{text}, leaving {hp_left(who, who.hp - self.amount)}."
        rules = ("T9",) if self.kneeling else ()
        result = hp_result(who, self.amount, who.hp - self.amount, using=self.cause)
        line = Line(truth, "fail", rules, dice=self.dice, kind="harm", result=result)
        return secret(who, f"{text}.", line)


class Slain(Event, frozen=True):
    """Whatever did it has told the table already."""

    who: str

    def apply(self, state: State) -> State:
        return put(state, replace(get(state, self.who), hp=0))


class Healed(Event, frozen=True):
    who: str
    amount: int
    cause: str = ""
    dice: tuple[Die, ...] = ()

    def apply(self, state: State) -> State:
        who = get(state, self.who)
        return put(state, replace(who, hp=min(who.hp + self.amount, who.profile.max_hp)))

    def tell(self, state: State) -> Line:
        who = get(state, self.who)
        # What a hidden foe gains would tell how near it was to whole.
        gained = self.amount if who.hidden else min(self.amount, who.profile.max_hp - who.hp)
        fully = self.amount > who.profile.max_hp and not (self.dice or who.hidden)
        amount = "fully" if fully else self.amount
        text = joined([f"{who.name} heals {amount}", self.cause], " from ")
        truth = f"{text}, to {hp_left(who, get(self.apply(state), who.name).hp)}."
        result = hp_result(who, gained, who.hp + gained, using=self.cause)
        kind: Kind = "heal" if gained else "bookkeeping"
        line = Line(truth, "pass", dice=self.dice, kind=kind, result=result)
        return secret(who, f"{text}.", line)


class PoolChanged(Event, frozen=True):
    who: str
    pool: PoolName
    by: int

    def apply(self, state: State) -> State:
        held = getattr(get(state, self.who), self.pool)
        return changed(state, self.who, **{self.pool: max(held + self.by, 0)})

    def tell(self, state: State) -> Line | None:
        who = get(state, self.who)
        left = getattr(get(self.apply(state), self.who), self.pool)
        moved = abs(left - getattr(who, self.pool))
        if not (moved or who.hidden):
            return None
        flask = self.pool == "flask"
        amount = counted(moved, "sip") if flask else dice_words(moved, self.pool.title())
        verb = "regains" if self.by > 0 else "loses"
        text = f"{who.name} {verb} {self.pool.title()}."
        result = Result(target=who.name, using=self.pool)
        if not who.hidden:
            result = replace(result, amount=moved if self.by > 0 else -moved, left=left)
        truth = Line(f"{who.name} {verb} {amount}, and has {left}.", kind="status", result=result)
        return secret(who, text, truth)


def heal(
    play: Play, name: str, amount: int, cause: str, dice: tuple[Die, ...] = (), by: str = ""
) -> None:
    before = get(play.state, name).hp
    play.emit(Healed(name, amount, cause, dice))
    if gained := get(play.state, name).hp - before:
        notice(play, "healed", name, "" if by == name else by, amount=gained)


EVENTS = (Harmed, Slain, Healed, PoolChanged)
