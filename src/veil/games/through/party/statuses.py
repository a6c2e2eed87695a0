"""T24: statuses, for characters and foes alike: gaining them, and how they end."""

from collections.abc import Iterable

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.words import joined, listed, sentence
from veil.games.through.model.content import MAX_COUNT, MAX_STATUSES, Status
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import C, Event, Play, State, changed, fighting, get, refit
from veil.games.through.present.wording import status_words, trait_words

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
        does = trait_words(status, voice="it" if self.who in state.foes else "you")
        text = joined([text, sentence(status.text or does)], " ")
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


EVENTS = (StatusGained, StatusLifted, StatusesAged)
