"""The GM's foes: bringing them in, keeping them out of sight, and overruling their numbers."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from veil.core.content.scenes import Surprise
from veil.core.log import Line
from veil.core.offers import Choice, Field, Form, Option
from veil.core.refusal import Refusal
from veil.core.words import Name, NewName, Text, find, slug
from veil.games.beyond.checks.calls import TESTED_CHOICES
from veil.games.beyond.conflict.rounds import Result, bring_in, end_conflict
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
from veil.games.beyond.party.changes import without_foe
from veil.games.beyond.present.wording import foe_numbers
from veil.kit.party import MAX_PARTY, MUSTER_FIELDS, numbered

MAX_PREPARED = 30


class FoesPrepared(Event, frozen=True):
    name: Name
    prepared: Prepared | None = None
    """None takes them off the list."""

    def apply(self, state: State) -> State:
        rest = {name: each for name, each in state.prepared.items() if name != self.name}
        return replace(state, prepared=rest | ({self.name: self.prepared} if self.prepared else {}))

    def tell(self, state: State) -> Line:
        news = "Waiting out of sight" if self.prepared else "No longer waiting out of sight"
        return Line(f"{news}: {self.name}.", "note", only=())


def _require_stage(play: Play, count: int) -> None:
    if not play.state.characters:
        raise Refusal("A conflict needs at least one character.")
    present = len(play.state.conflict.foes) if play.state.conflict else 0
    if len(play.state.characters) + present + count > MAX_PARTY:
        raise Refusal(f"A table holds at most {MAX_PARTY} characters and foes.", "count")


class _Muster(Command, frozen=True, kw_only=True):
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    hidden: bool = False
    prepare: bool = False
    """Keeps them out of sight for later."""
    surprised: Surprise = "nobody"

    def kinds(self, library: Library) -> list[Foe]:
        raise NotImplementedError

    def check(self, play: Play) -> None:
        play.require_gm("bring in foes")
        kinds = self.kinds(play.library)
        if not self.prepare:
            _require_stage(play, len(kinds) * self.count)
        elif len(play.state.prepared) + len(kinds) > MAX_PREPARED:
            raise Refusal(f"At most {MAX_PREPARED} groups of foes can wait out of sight.")

    def perform(self, play: Play) -> None:
        kinds = self.kinds(play.library)
        if not self.prepare:
            foes = [foe for foe in kinds for _ in range(self.count)]
            bring_in(play, foes, self.hidden, self.surprised)
            return
        for foe in kinds:
            [name] = numbered(foe.name, play.state.prepared)
            play.emit(FoesPrepared(name, Prepared(foe, self.count, self.hidden, self.surprised)))


class AddFoes(_Muster, frozen=True):
    """`count` of each of the pack's `foes`. It begins a conflict, or joins the one under way."""

    foes: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_PARTY)]

    def kinds(self, library: Library) -> list[Foe]:
        known = {foe.name: foe for foe in library.foes.values()} | library.foes
        return [find(known, word, "foe", "foes") for word in self.foes]


class MakeUpFoe(_Muster, frozen=True):
    name: NewName
    wounds: Annotated[int, Meta(ge=1, le=999)] = 2
    harm: Harm = 2
    attacks: Annotated[int, Meta(ge=0, le=9)] = 1
    resisted_by: Tested = "health"
    red_black: bool = False
    text: Text = ""

    def kinds(self, library: Library) -> list[Foe]:
        blow = FoeAttack(resisted_by=self.resisted_by, red_black=self.red_black)
        rank: Literal["minion", "elite", "boss"] = (
            "minion" if self.wounds < 5 else "elite" if self.wounds < 15 else "boss"
        )
        foe = Foe(name=self.name, text=self.text, rank=rank, wounds=self.wounds, harm=self.harm)
        return [replace(foe, attacks=(blow,) * self.attacks)]


class SendInFoes(Command, frozen=True):
    prepared: Name

    def check(self, play: Play) -> None:
        play.require_gm("bring in foes")
        _require_stage(play, play.state.prepared[_prepared(play, self.prepared)].count)

    def perform(self, play: Play) -> None:
        group = play.state.prepared[name := _prepared(play, self.prepared)]
        play.emit(FoesPrepared(name))
        bring_in(play, [group.foe] * group.count, group.hidden, group.surprised)


class ForgetFoes(Command, frozen=True):
    prepared: Name

    def check(self, play: Play) -> None:
        play.require_gm("put foes away")
        _prepared(play, self.prepared)

    def perform(self, play: Play) -> None:
        play.emit(FoesPrepared(_prepared(play, self.prepared)))


def _prepared(play: Play, word: str) -> str:
    return find({name: name for name in play.state.prepared}, word, "prepared foe", "prepared")


def _conflict(play: Play, deed: str) -> Conflict:
    play.require_gm(deed)
    if play.state.conflict is None:
        raise Refusal("There is no conflict under way.")
    return play.state.conflict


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
            return Line(text, "ruling")
        if was_hidden:
            return Line(text, "ruling", only=())
        return Line(f"The GM hides the numbers of {self.foe}.", "ruling", gm_text=text)


class OverruleFoe(Command, frozen=True):
    foe: Name
    wounds: Annotated[int, Meta(ge=1, le=MAX_WOUNDS)] | None = None
    harm: Harm | None = None
    hidden: bool | None = None

    def check(self, play: Play) -> None:
        find(_conflict(play, "change a foe").foes, self.foe, "foe standing", "foe")

    def perform(self, play: Play) -> None:
        old = find(conflict_of(play.state).foes, self.foe, "foe")
        harm = old.foe.harm if self.harm is None else self.harm
        hidden = old.hidden if self.hidden is None else self.hidden
        play.emit(FoeOverruled(old.name, self.wounds or old.wounds, harm, hidden))


class FoeRemoved(Event, frozen=True):
    foe: Name

    def apply(self, state: State) -> State:
        return without_foe(state, self.foe)

    def tell(self, state: State) -> Line:
        return Line(f"The GM takes {self.foe} out of the conflict.", "ruling")


class RemoveFoe(Command, frozen=True):
    foe: Name

    def check(self, play: Play) -> None:
        find(_conflict(play, "remove a foe").foes, self.foe, "foe standing", "foe")

    def perform(self, play: Play) -> None:
        play.emit(FoeRemoved(find(conflict_of(play.state).foes, self.foe, "foe").name))


class EndConflict(Command, frozen=True):
    result: Result = "won"

    def check(self, play: Play) -> None:
        _conflict(play, "end a conflict")

    def perform(self, play: Play) -> None:
        end_conflict(play, self.result, ruled=True)


def foe_options(play: Play) -> Iterator[Option]:
    conflict = play.state.conflict
    for name, group in play.state.prepared.items():
        label = name if group.count == 1 else f"{name} ×{group.count}"
        if play.allows(send := SendInFoes(name)):
            hint = foe_numbers(group.foe)
            yield Option(f"Send in {label}", send, "Foes", hint, forecast=conflict is None)
        yield Option(f"Put away {label}", ForgetFoes(name), "Foes")
    for name in conflict.foes if conflict else ():
        yield Option(f"Remove {name}", RemoveFoe(name), about=name, weight="risky")


_SURPRISES = (
    Choice("Nobody", "nobody"),
    Choice("The party", "party", "If these foes begin the conflict, they attack first."),
    Choice("The foes", "foes", "They lose their first round of attacks."),
)
_MUSTER = (
    *MUSTER_FIELDS,
    Field("surprised", "Who is surprised", "choice", "nobody", choices=_SURPRISES, rare=True),
)
_MADE_UP = (
    Field("name", "Name"),
    Field(
        "wounds", "Wounds", "number", 2, "A minion has 2, an elite 6, a boss 20.", low=1, high=999
    ),
    Field("harm", "Harm", "number", 2, "A minion does 2, an elite 3, a boss 4.", high=999),
    Field("attacks", "Attacks a round", "number", 1, high=9),
    Field("resisted_by", "Resisted with", "choice", "health", choices=TESTED_CHOICES),
    Field("red_black", "Defences are Red/Black", "flag", False, required=False, rare=True),
    *_MUSTER,
)
_RESULTS = (Choice("Won", "won"), Choice("Lost", "lost"), Choice("Fled", "fled"))
_END = Form(
    "end-conflict",
    "End the conflict",
    {"type": "end_conflict"},
    (Field("result", "The party has", "choice", "won", choices=_RESULTS),),
    "End it",
    "Foes",
)


def muster_forms(library: Library, fighting: bool) -> Iterator[Form]:
    submit, forecast = "Add" if fighting else "Start the conflict", not fighting
    if library.foes:
        kinds = tuple(Choice(foe.name, id, foe_numbers(foe)) for id, foe in library.foes.items())
        fields = (Field("foes", "Foes", "choices", choices=kinds), *_MUSTER)
        title = "Add foes" if fighting else "Start a conflict"
        yield Form(
            "add-foes", title, {"type": "add_foes"}, fields, submit, "Foes", forecast=forecast
        )
    command = {"type": "make_up_foe"}
    yield Form("make-up-foe", "Make up a foe", command, _MADE_UP, submit, "Foes", forecast=forecast)
    if fighting:
        yield _END


def overrule_form(foe: Opponent) -> Form:
    fields = (
        Field("wounds", "Wounds left", "number", foe.wounds, low=1, high=MAX_WOUNDS),
        Field("harm", "Harm", "number", foe.foe.harm, high=999),
        Field("hidden", "Hide its numbers", "flag", foe.hidden),
    )
    command = {"type": "overrule_foe", "foe": foe.name}
    return Form(
        f"foe-{slug(foe.name)}",
        "Change numbers",
        command,
        fields,
        "Set",
        about=foe.name,
        edits=True,
    )


COMMANDS = (AddFoes, MakeUpFoe, SendInFoes, ForgetFoes, OverruleFoe, RemoveFoe, EndConflict)
EVENTS = (FoesPrepared, FoeOverruled, FoeRemoved)
