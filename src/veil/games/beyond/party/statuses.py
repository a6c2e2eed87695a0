"""How a character or a foe gains a status, and how it ends (B4)."""

from collections.abc import Iterable

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.play import Occasion
from veil.core.words import Name, listed
from veil.games.beyond.model.content import (
    MAX_STATUSES,
    Borne,
    Lasts,
    Status,
)
from veil.games.beyond.model.state import (
    Event,
    Play,
    State,
    foe_named,
    with_character,
    with_foe,
)
from veil.games.beyond.present.wording import lasting, modifiers


def statuses_of(state: State, bearer: str) -> tuple[Borne, ...]:
    found = state.characters.get(bearer) or foe_named(state, bearer)
    return found.statuses if found else ()


def _with_statuses(state: State, bearer: str, statuses: Iterable[Borne]) -> State:
    change = with_character if bearer in state.characters else with_foe
    return change(state, bearer, statuses=tuple(statuses))


class StatusGained(Event, frozen=True):
    bearer: Name
    borne: Borne
    ruled: bool = False

    def apply(self, state: State) -> State:
        others = [each for each in statuses_of(state, self.bearer) if each.id != self.borne.id]
        return _with_statuses(state, self.bearer, [*others, self.borne][-MAX_STATUSES:])

    def tell(self, state: State) -> Line:
        status = self.borne.status
        subject = f"The GM makes {self.bearer}" if self.ruled else f"{self.bearer} is"
        lead = ": " if self.bearer in state.characters else ". Against it: "
        bends = lead + "; ".join(modifiers(status)) if status.set or status.add else ""
        text = f"{subject} {status.name} {lasting(status, self.borne.left)}{bends}."
        return Line(
            text,
            "ruling" if self.ruled else "plain",
            ("B4",),
            kind="status",
            result=Result(target=self.bearer, using=status.name),
        )


class StatusAged(Event, frozen=True):
    """With none `left`, it ends."""

    bearer: Name
    id: str
    left: int = 0
    ruled: bool = False

    def apply(self, state: State) -> State:
        aged = [
            replace(each, left=self.left) if each.id == self.id else each
            for each in statuses_of(state, self.bearer)
        ]
        return _with_statuses(state, self.bearer, (each for each in aged if each.left > 0))

    def tell(self, state: State) -> Line | None:
        names = [each.status.name for each in statuses_of(state, self.bearer) if each.id == self.id]
        text = f"{self.bearer} is no longer {listed(names)}."
        result = Result(target=self.bearer, using=listed(names), left=self.left)
        if self.ruled:
            return Line(f"The GM rules that {text}", "ruling", kind="status", result=result)
        return None if self.left else Line(text, kind="status", result=result)


def give_status(play: Play, bearer: str, id: str, status: Status, ruled: bool = False) -> None:
    play.emit(StatusGained(bearer, Borne(id=id, status=status, left=status.times), ruled))
    play.notice(Occasion("gain-status", bearer, values={"harmful": int(status.harmful)}))


def age_statuses(play: Play, bearer: str, lasts: Lasts) -> None:
    for each in statuses_of(play.state, bearer):
        if each.status.lasts == lasts:
            play.emit(StatusAged(bearer, each.id, each.left - 1))


def end_statuses(play: Play, *lasts: Lasts) -> None:
    for character in play.state.characters.values():
        for each in character.statuses:
            if each.status.lasts in lasts:
                play.emit(StatusAged(character.name, each.id))


EVENTS = (StatusGained, StatusAged)
