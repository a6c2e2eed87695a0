"""What both games do alike with their characters and house rules.

These ask only that a state has `rules`, and `characters` by name, each with `seat`, `text`
and `notes`.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from veil.core.content.packs import HouseRuleSet
from veil.core.content.rules import (
    Rules,
    RuleValue,
    Value,
    as_saved,
    describe,
    house_rules,
    read_rules,
    to_save,
)
from veil.core.log import Line
from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form
from veil.core.play import Command, Event, Play
from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME, Name, Text, find, likeness, listed, require_visible, slug
from veil.kit.merging import merged

MAX_PARTY = 60
MUSTER_FIELDS = (
    Field("count", "How many", "number", 1, low=1, high=20),
    Field("hidden", "Hide their numbers", "flag", False, required=False),
    Field(
        "prepare",
        "Keep them out of sight for later",
        "flag",
        False,
        required=False,
        submit="Keep for later",
    ),
)
"""What either game asks about foes who are brought in."""


def with_character(state: Any, name: str, **changes: Any) -> Any:
    changed = replace(state.characters[name], **changes)
    return replace(state, characters={**state.characters, name: changed})


def require_room(names: Iterable[str], name: str, field: str = "sheet.name") -> None:
    """Characters are known by name, so each needs their own."""
    require_visible(name, field)
    taken = {likeness(each): each for each in names}
    if twin := taken.get(likeness(name)):
        raise Refusal(f"Someone called {twin} is already here; choose another name.", field)
    if len(taken) >= MAX_PARTY:
        raise Refusal(f"A table holds at most {MAX_PARTY} characters and foes.", field)


def numbered(name: str, names: Iterable[str], count: int = 1) -> list[str]:
    """Free names for `count` newcomers: `Ghoul`, or else `Ghoul 1`, `Ghoul 2` and so on."""
    taken = {likeness(each) for each in names}
    stem = name[: MAX_NAME - 4]
    if count == 1 and likeness(name) not in taken and likeness(f"{stem} 1") not in taken:
        return [name]
    first = 2 if likeness(name) in taken else 1
    free = (f"{stem} {n}" for n in range(first, first + count + len(taken)))
    return [each for each in free if likeness(each) not in taken][:count]


class HandedOver(Event[Any], frozen=True):
    """Emitted by the table, which knows the seats."""

    character: Name
    seat: str
    player: str

    def apply(self, state: Any) -> Any:
        return with_character(state, self.character, seat=self.seat)

    def tell(self, state: Any) -> Line:
        return Line(f"{self.character} is now played by {self.player}.", "ruling")


def _owned(play: Play[Any, Any], name: str) -> str:
    """The proper name of a character whom this seat may write for."""
    character = find(play.state.characters, name, "character", "character")
    play.require_owner(character.name, character.seat, or_gm=True)
    return str(character.name)


def _with_writing(state: Any, name: str, **texts: str) -> Any:
    """The making of a character can be undone after someone has written about them."""
    return with_character(state, name, **texts) if name in state.characters else state


class Described(Event[Any], frozen=True):
    writing: ClassVar[bool] = True
    character: Name
    text: Text = ""

    def apply(self, state: Any) -> Any:
        return _with_writing(state, self.character, text=self.text)

    def tell(self, state: Any) -> Line:
        return Line(f"{self.character} has a new description.")


class Describe(Command[Play[Any, Any]], frozen=True):
    """Given `was`, the text that the writer began from, it keeps what others saved meanwhile."""

    character: Name
    text: Text = ""
    was: Text | None = None

    def _written(self, play: Play[Any, Any]) -> str:
        now = play.state.characters[_owned(play, self.character)].text
        return self.text if self.was is None else merged(self.was, now, self.text, "text")

    def check(self, play: Play[Any, Any]) -> None:
        self._written(play)

    def perform(self, play: Play[Any, Any]) -> None:
        play.emit(Described(_owned(play, self.character), self._written(play)))


def description_form(name: str, text: str) -> Form:
    hint = "Everyone at the table can read this."
    field = Field("text", "Description", "prose", text, hint, required=False, base="was")
    command = {"type": "describe", "character": name}
    return Form(f"describe-{slug(name)}", "Description", command, (field,), "Save", about=name)


class NotesWritten(Event[Any], frozen=True):
    writing: ClassVar[bool] = True
    character: Name
    notes: Text

    def apply(self, state: Any) -> Any:
        return _with_writing(state, self.character, notes=self.notes)

    def tell(self, state: Any) -> Line:
        owner = state.characters[self.character].seat
        return Line(f"{self.character}'s notes were saved.", "note", only=(owner,))


class WriteNotes(Command[Play[Any, Any]], frozen=True):
    """Private notes, which reach their owner through `notes_form` and stay out of views.

    Given `was`, the notes that the writer began from, it keeps what others saved meanwhile.
    """

    character: Name
    notes: Text = ""
    was: Text | None = None

    def _written(self, play: Play[Any, Any]) -> str:
        now = play.state.characters[_owned(play, self.character)].notes
        return self.notes if self.was is None else merged(self.was, now, self.notes, "notes")

    def check(self, play: Play[Any, Any]) -> None:
        self._written(play)

    def perform(self, play: Play[Any, Any]) -> None:
        play.emit(NotesWritten(_owned(play, self.character), self._written(play)))


def new_character_form(game: str, fields: tuple[Field, ...], first: bool) -> Form:
    return Form(
        "create-character",
        "Make your own character" if first else "Make another character",
        {"type": "create_character", "sheet": {"game": game}},
        fields,
        "Take a seat",
        "Party",
        weight="main" if first else "plain",
        stepwise=True,
    )


def notes_form(name: str, notes: str) -> Form:
    hint = "Only this character's player and the GM can read these."
    field = Field("notes", "Notes", "prose", notes, hint, required=False, base="was")
    command = {"type": "write_notes", "character": name}
    return Form(f"notes-{slug(name)}", "Notes", command, (field,), "Save", about=name)


class HouseRulesChanged(Event[Any], frozen=True):
    values: dict[str, Value]

    def apply(self, state: Any) -> Any:
        kind = type(state.rules)
        return replace(state, rules=read_rules(kind(), as_saved(kind, self.values)))

    def tell(self, state: Any) -> Line:
        rules: Rules = self.apply(state).rules
        known, changed = describe(type(rules)), house_rules(rules)
        changes = [f"“{known[n].label}: {known[n].words(v)}”" for n, v in changed.items()]
        text = f"The house rules are now {listed(changes)}." if changes else "No house rules apply."
        return Line(text, "ruling", tuple(dict.fromkeys(known[n].number for n in changed)))


class ChooseHouseRules(Command[Play[Any, Any]], frozen=True):
    """Changes `rules`, starting from a pack's `named` set if one is given.

    Each game subclasses this as `SetHouseRules`, to mend what a change leaves out of bounds.
    """

    rules: Annotated[dict[str, Value], Meta(max_length=200)] = {}
    named: Text = ""

    def chosen(self, play: Play[Any, Any]) -> Any:
        base = play.state.rules
        if self.named:
            named = find(play.library.house_rules, self.named, "set of house rules", "named")
            base = read_rules(type(base)(), named.set)
        try:
            return read_rules(base, self.rules)
        except Refusal as refusal:
            raise Refusal(refusal.sentence, f"rules.{refusal.field}") from None

    def check(self, play: Play[Any, Any]) -> None:
        play.require_host("change the house rules")
        self.chosen(play)

    def perform(self, play: Play[Any, Any]) -> None:
        play.emit(HouseRulesChanged(to_save(self.chosen(play))))


def rule_fields(rules: Rules) -> tuple[Field, ...]:
    return tuple(_rule_field(v, getattr(rules, v.name)) for v in describe(type(rules)).values())


def _rule_field(value: RuleValue, now: Value) -> Field:
    hint = f"Rule {value.number}, {value.origin}. Default: {value.words(value.default)}."
    field = Field(f"rules.{value.name}", value.label, "flag", now, hint, rare=not value.featured)
    if value.choices:
        choices = tuple(Choice(words, each) for each, words in value.choices)
        return replace(field, kind="choice", choices=choices)
    if value.low is not None and value.high is not None:
        return replace(field, kind="number", low=value.low, high=value.high)
    return field


@by_identity
def house_rule_forms(rules: Rules, sets: Mapping[str, HouseRuleSet]) -> tuple[Form, ...]:
    command = {"type": "set_house_rules"}
    choices = tuple(Choice(each.name, id, each.text) for id, each in sets.items())
    named = Field("named", "Play under", "choice", choices=choices)
    fields = rule_fields(rules)
    forms = [Form("house-rules", "House rules", command, fields, "Save", "Table", edits=True)]
    if choices:
        forms.append(Form("rule-sets", "A set of house rules", command, (named,), "Use", "Table"))
    return tuple(forms)
