"""Hit points, pools and statuses as they rise and fall, for characters and foes alike."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.pieces.dice import Die
from veil.core.words import counted, listed
from veil.games.through.model.content import MAX_COUNT, MAX_STATUSES, Status
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import (
    C,
    Combatant,
    Event,
    Play,
    State,
    changed,
    fighting,
    get,
    put,
    refit,
)
from veil.games.through.present.wording import (
    dice_words,
    hp_result,
    joined,
    secret,
    sentence,
    status_words,
    trait_words,
)

PoolName = Literal["stamina", "magic", "flask"]

SURPRISED = Status(name="Surprised", text="Cannot contest.", set={"can_contest": False}, rounds=1)
BARRED = Status(name="Barred", text="Cannot contest.", set={"can_contest": False})
INCAPACITATED = Status(
    name="Incapacitated",
    text="Can neither act nor contest.",
    set={"can_contest": False, "can_act": False},
)
TRIPPED = Status(
    name="Tripped", text="The roll is difficult.", set={"hindered": True}, until="roll"
)
DISARMED = Status(
    name="Disarmed", text="Fights bare-handed.", set={"unarmed": True}, until="attack"
)
RULE_STATUSES = (SURPRISED, BARRED, INCAPACITATED, TRIPPED, DISARMED)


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
        text = joined([f"{who.name} heals {self.amount}", self.cause], " from ")
        truth = f"{text}, to {hp_left(who, get(self.apply(state), who.name).hp)}."
        result = hp_result(who, self.amount, who.hp + self.amount, using=self.cause)
        line = Line(truth, "pass", dice=self.dice, kind="heal", result=result)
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


class StatusGained(Event, frozen=True):
    who: str
    status: Status
    ruled: bool = False

    def apply(self, state: State) -> State:
        others = [s for s in get(state, self.who).statuses if s.name != self.status.name]
        return changed(state, self.who, statuses=(*others, self.status)[-MAX_STATUSES:])

    def tell(self, state: State) -> Line:
        status = self.status
        opening = f"The GM rules that {self.who} is" if self.ruled else f"{self.who} is"
        text = f"{opening} {status.name} {status_words(status)}."
        text = joined([text, sentence(status.text or trait_words(status))], " ")
        return Line(
            text,
            "ruling" if self.ruled else "plain",
            ("T24",),
            kind="status",
            result=Result(target=self.who, using=status.name),
        )


class StatusLifted(Event, frozen=True):
    who: str
    status: str
    ruled: bool = False

    def apply(self, state: State) -> State:
        others = [s for s in get(state, self.who).statuses if s.name != self.status]
        return changed(state, self.who, statuses=tuple(others))

    def tell(self, state: State) -> Line:
        if self.ruled:
            return Line(
                f"The GM ends {self.status} for {self.who}.",
                "ruling",
                ("T24",),
                kind="status",
                result=Result(target=self.who, using=self.status),
            )
        return Line(
            f"{self.who} is no longer {self.status}.",
            rules=("T24",),
            kind="status",
            result=Result(target=self.who, using=self.status),
        )


class StatusesAged(Event, frozen=True):
    """Time has passed for someone outside a fight, and these are the statuses left to them."""

    who: str
    left: tuple[Status, ...]

    def apply(self, state: State) -> State:
        return changed(state, self.who, statuses=self.left)

    def tell(self, state: State) -> Line | None:
        left = {status.name for status in self.left}
        ended = [s.name for s in get(state, self.who).statuses if s.name not in left]
        if not ended:
            return None
        return Line(
            f"{self.who} is no longer {listed(ended, 'or')}.",
            rules=("T24",),
            kind="status",
            result=Result(target=self.who),
        )


class Knelt(Event, frozen=True):
    who: str

    def apply(self, state: State) -> State:
        return put(state, replace(get(state, self.who), kneeling=True))

    def tell(self, state: State) -> Line:
        extra = get(state, self.who).profile.rules.kneel_damage
        text = (
            f"Out of stamina, {self.who} sinks to one knee. Blows deal {extra} more until they act."
        )
        return Line(text, "fail", ("T9",), kind="compulsion", result=Result(self.who))


class Stood(Event, frozen=True):
    who: str

    def apply(self, state: State) -> State:
        return put(state, replace(get(state, self.who), kneeling=False))

    def tell(self, state: State) -> Line:
        return Line(f"{self.who} gets up.", rules=("T9",), kind="action", result=Result(self.who))


def counting(status: Status, rounds: int = 0) -> Status:
    """T24: a status as it is borne, lasting the rest of this round and then its whole rounds."""
    rounds = rounds or status.rounds
    return replace(status, rounds=min(rounds + 1, MAX_COUNT)) if rounds else status


def age_statuses(play: Play, names: Iterable[str], rounds: int = 1, *, whole: bool = False) -> None:
    """T24: rounds pass for those outside a fight. `whole` ones leave no part of a round over."""
    for name in names:
        borne = get(play.state, name).statuses
        if fighting(play.state, name) or not any(status.rounds for status in borne):
            continue
        # A borne status counts the round in progress among its rounds.
        spent = rounds + 1 if whole else rounds
        left = [
            replace(status, rounds=status.rounds - rounds) if status.rounds else status
            for status in borne
            if not 0 < status.rounds <= spent
        ]
        play.emit(StatusesAged(name, tuple(left)))


def outlasting(who: C, table: Rules, *ends: str) -> C:
    """`who` without the statuses that last until one of `ends`."""
    rest = tuple([status for status in who.statuses if status.until not in ends])
    return who if len(rest) == len(who.statuses) else refit(replace(who, statuses=rest), table)


def kneel_if_spent(play: Play, name: str) -> None:
    """T9, the fourth compulsion."""
    who = play.state.characters.get(name)
    if who and "kneel" in who.compulsions and who.hp and not (who.stamina or who.kneeling):
        play.emit(Knelt(name))


def kneel_warning(who: Combatant, spent: int) -> str:
    """For an offer that would spend this many Stamina dice."""
    if "kneel" in who.compulsions and 0 < who.stamina <= spent:
        return "With no Stamina left, you will kneel."
    return ""


EVENTS = (
    *(Harmed, Slain, Healed, PoolChanged),
    *(StatusGained, StatusLifted, StatusesAged, Knelt, Stood),
)
