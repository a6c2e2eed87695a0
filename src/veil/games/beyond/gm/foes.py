"""The GM's foes: bringing them in, keeping them out of sight, and overruling their numbers."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, NewName, Text, find
from veil.games.beyond.conflict.rounds import bring_in, end_conflict
from veil.games.beyond.conflict.wounds import without_foe, wound
from veil.games.beyond.model.attributes import Tested
from veil.games.beyond.model.content import MAX_WOUNDS, Foe, FoeAttack, Harm, Library
from veil.games.beyond.model.state import (
    Command,
    Conflict,
    Event,
    Opponent,
    Play,
    Prepared,
    State,
    conflict_of,
    with_foe,
)
from veil.kit.foes import muster
from veil.kit.foes.muster import Ending
from veil.kit.party import numbered, require_places


class FoesPrepared(Event, frozen=True):
    name: Name
    prepared: Prepared | None = None
    """None takes them off the list."""

    def apply(self, state: State) -> State:
        rest = {name: each for name, each in state.prepared.items() if name != self.name}
        return replace(state, prepared=rest | ({self.name: self.prepared} if self.prepared else {}))

    def tell(self, state: State) -> Line:
        if self.prepared:
            return muster.waiting_line(self.name)
        text = f"No longer waiting out of sight: {self.name}."
        return Line(text, "note", only=(), kind="bookkeeping")


def _require_party(state: State) -> None:
    if not state.characters:
        raise Refusal("A conflict needs at least one character.")


class _Muster(muster.Muster[State, Library, Foe], frozen=True):
    def require_party(self, state: State) -> None:
        _require_party(state)

    def keep(self, play: Play, kind: Foe) -> None:
        [name] = numbered(kind.name, play.state.prepared)
        play.emit(FoesPrepared(name, Prepared(kind, self.count, self.hidden, self.surprised)))

    def send_in(self, play: Play, foes: list[Foe]) -> None:
        bring_in(play, foes, self.hidden, self.surprised)


class AddFoes(_Muster, frozen=True):
    """`count` of each of the pack's `foes`. It begins a conflict, or joins the one under way."""

    foes: muster.Picked

    def kinds(self, library: Library) -> list[Foe]:
        return muster.picked(library.foes, self.foes)


class MakeUpFoe(_Muster, frozen=True):
    name: NewName
    wounds: Annotated[int, Meta(ge=1, le=999)] = 2
    harm: Harm = 2
    attacks: Annotated[int, Meta(ge=0, le=9)] = 1
    resisted_by: Tested = "health"
    red_black: bool = False
    text: Text = ""

    def made_up(self, library: Library) -> tuple[str, Foe]:
        return "foes", self.kinds(library)[0]

    def kinds(self, library: Library) -> list[Foe]:
        blow = FoeAttack(resisted_by=self.resisted_by, red_black=self.red_black)
        rank: Literal["minion", "elite", "boss"] = (
            "minion" if self.wounds < 5 else "elite" if self.wounds < 15 else "boss"
        )
        foe = Foe(name=self.name, text=self.text, rank=rank, wounds=self.wounds, harm=self.harm)
        return [replace(foe, attacks=(blow,) * self.attacks)]


class _OfBand(Command, frozen=True):
    PURPOSE = "muster"
    prepared: Name

    def subject(self) -> Subject:
        return Subject(using=self.prepared)

    def band(self, play: Play) -> str:
        play.require_gm("handle the foes who wait out of sight")
        names = {name: name for name in play.state.prepared}
        return find(names, self.prepared, "prepared foe", "prepared")


class SendInFoes(_OfBand, frozen=True):
    def check(self, play: Play) -> None:
        group = play.state.prepared[self.band(play)]
        _require_party(play.state)
        require_places(play.state, group.count)

    def perform(self, play: Play) -> None:
        group = play.state.prepared[name := self.band(play)]
        play.emit(FoesPrepared(name))
        bring_in(play, [group.foe] * group.count, group.hidden, group.surprised)


class ForgetFoes(_OfBand, frozen=True):
    def check(self, play: Play) -> None:
        self.band(play)

    def perform(self, play: Play) -> None:
        play.emit(FoesPrepared(self.band(play)))


def _conflict(play: Play, deed: str) -> Conflict:
    play.require_gm(deed)
    if play.state.conflict is None:
        raise Refusal("There is no conflict under way.")
    return play.state.conflict


def gm_foe(play: Play, name: str, deed: str) -> Opponent:
    """The foe to whom the GM does `deed`."""
    return find(_conflict(play, deed).foes, name, "foe standing", "foe")


class FoeOverruled(Event, frozen=True):
    foe: Name
    wounds: int
    harm: int
    hidden: bool

    def apply(self, state: State) -> State:
        old = conflict_of(state).foes[self.foe]
        numbers = {"wounds": self.wounds, "most": max(old.most, self.wounds)}
        foe = replace(old.foe, harm=self.harm)
        return with_foe(state, self.foe, foe=foe, hidden=self.hidden, **numbers)

    def tell(self, state: State) -> Line:
        was_hidden = conflict_of(state).foes[self.foe].hidden
        text = f"The GM rules that {self.foe} has {self.wounds} Wounds left, and Harm {self.harm}."
        if not self.hidden:
            return Line(text, "ruling", kind="bookkeeping")
        if was_hidden:
            return Line(text, "ruling", only=(), kind="bookkeeping")
        return Line(
            f"The GM hides the numbers of {self.foe}.", "ruling", gm_text=text, kind="bookkeeping"
        )


class _OfFoe(Command, frozen=True):
    foe: Name

    def subject(self) -> Subject:
        return Subject(target=self.foe)


class OverruleFoe(_OfFoe, frozen=True):
    PURPOSE = "overrule"
    wounds: Annotated[int, Meta(ge=1, le=MAX_WOUNDS)] | None = None
    harm: Harm | None = None
    hidden: bool | None = None

    def check(self, play: Play) -> None:
        gm_foe(play, self.foe, "change a foe")

    def perform(self, play: Play) -> None:
        old = find(conflict_of(play.state).foes, self.foe, "foe")
        harm = old.foe.harm if self.harm is None else self.harm
        hidden = old.hidden if self.hidden is None else self.hidden
        play.emit(FoeOverruled(old.name, self.wounds or old.wounds, harm, hidden))


class WoundFoe(_OfFoe, frozen=True):
    """For a trap, a fall or a clever plan. The foe takes them as it would take any wounds."""

    PURPOSE = "harm"
    wounds: Annotated[int, Meta(ge=1, le=MAX_WOUNDS)]

    def check(self, play: Play) -> None:
        gm_foe(play, self.foe, "deal damage")

    def perform(self, play: Play) -> None:
        wound(play, [find(conflict_of(play.state).foes, self.foe, "foe").name], self.wounds, "")


class FoeRemoved(Event, frozen=True):
    foe: Name

    def apply(self, state: State) -> State:
        return without_foe(state, self.foe)

    def tell(self, state: State) -> Line:
        return Line(f"The GM takes {self.foe} out of the conflict.", "ruling", kind="bookkeeping")


class RemoveFoe(_OfFoe, frozen=True):
    PURPOSE = "muster"

    def check(self, play: Play) -> None:
        gm_foe(play, self.foe, "remove a foe")

    def perform(self, play: Play) -> None:
        play.emit(FoeRemoved(find(conflict_of(play.state).foes, self.foe, "foe").name))


class EndConflict(Command, frozen=True):
    PURPOSE = "muster"
    result: Ending = "won"

    def check(self, play: Play) -> None:
        _conflict(play, "end a conflict")

    def perform(self, play: Play) -> None:
        end_conflict(play, self.result, ruled=True)


COMMANDS = (
    AddFoes,
    MakeUpFoe,
    SendInFoes,
    ForgetFoes,
    OverruleFoe,
    WoundFoe,
    RemoveFoe,
    EndConflict,
)
EVENTS = (FoesPrepared, FoeOverruled, FoeRemoved)
