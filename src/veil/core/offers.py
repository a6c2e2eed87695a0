"""What a seat can do, described so that pages, the terminal and bots need no rules."""

import copy
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from veil.core.content.emblems import Emblem
from veil.core.pieces.cards import Card
from veil.core.pieces.dice import Die
from veil.core.play import AnyCommand
from veil.core.purposes import NO_SUBJECT, Purpose, Subject

Json = Any
"""In a struct of the HTTP API, where msgspec can give no schema for `object`."""


class Odds(Struct, frozen=True):
    """An exact chance, such as `"40/53"`, and what it is the chance of: `"to pass"`."""

    chance: str
    of: str

    @property
    def percent(self) -> str:
        return percent(Fraction(self.chance))


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    whole = round(chance * 100)
    if whole in (0, 100) and chance not in (0, 1):
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


class Toll(Struct, frozen=True):
    """The harm that a move is sure to do to one foe."""

    foe: str
    amount: int
    fells: bool


class Option(Struct, frozen=True, omit_defaults=True):
    """One tap. Its command is accepted as it stands, and its label makes sense alone."""

    label: str
    command: AnyCommand
    group: str = ""
    """A heading shared with its neighbours: "Attack", "Shop", "Answer for Aldric"."""
    hint: str = ""
    about: str = ""
    """The character or foe on whose card a page shows it, if it is not for the main tray."""
    weight: Literal["main", "plain", "risky"] = "plain"
    cards: tuple[Card, ...] = ()
    dice: tuple[Die, ...] = ()
    odds: tuple[Odds, ...] = ()
    """Filled in by the table from `Game.odds`, unless the GM has switched odds off."""
    forecast: bool = False
    """Starts a fight, so the GM may ask first how it is likely to go."""
    confirm: str = ""
    """What it would cost that its label does not say. A person reads this and agrees first."""
    asks: "Field | None" = None
    """A line of text that a person gives first. The answer joins the command."""
    purpose: Purpose | None = None
    """Left out, it and `subject` are the command's own."""
    subject: Subject = NO_SUBJECT
    for_absent: bool = False
    """Made by the GM for the player of `subject.actor`, who owes a decision."""
    emblem: Emblem | None = None
    makes: str = ""
    """The hand that keeping its card would complete."""
    tolls: tuple[Toll, ...] = ()

    def __post_init__(self) -> None:
        if self.purpose is None:
            force_setattr(self, "purpose", self.command.purpose())
        if self.subject is NO_SUBJECT:
            force_setattr(self, "subject", self.command.subject())


class Choice(Struct, frozen=True, omit_defaults=True):
    label: str
    value: Json
    """An object is merged into what the command already holds at the field's name."""
    hint: str = ""
    floors: dict[str, int] = {}
    """Least values that choosing this puts on the parts of the form's spread."""
    when: dict[str, tuple[Json, ...]] = {}
    """Offered only while each earlier field named here has one of these answers."""
    emblem: Emblem | None = None

    def goes_with(self, answers: Mapping[str, object]) -> bool:
        return all(answers.get(name) in values for name, values in self.when.items())


def choices_of(names: Iterable[str]) -> tuple[Choice, ...]:
    """Each name once, as its own label."""
    return tuple(Choice(name, name) for name in dict.fromkeys(names))


class Field(Struct, frozen=True, omit_defaults=True):
    """One question. `name` is the dotted path of its answer in the command.

    - `text`, `prose`: a line, or many. An empty optional one is left out of the command.
      The `choices` of one that an option `asks` are ready answers.
    - `number`: from `low` to `high`, with − and + buttons.
    - `flag`: yes or no.
    - `choice`, `choices`: one, or several, of `choices`. A required one needs a tick, and an
      optional one can be cleared. One with no choice on offer is not asked, and is left out.
    - `spread`: a number from `low` to `high` for each of `choices`, summing to `total`.
      `notes` warns about particular spreads, keyed as `"2,2,0"`.
    - `cards`, `dice`: `total` real cards from among `choices`, or faces of a d`high`, as text.
    - `file`: an upload, as a `Source`.
    - `picture`: the id of a picture, which is uploaded first. Empty for none.
    """

    name: str
    label: str
    kind: Literal[
        "text",
        "prose",
        "number",
        "flag",
        "choice",
        "choices",
        "spread",
        "cards",
        "dice",
        "file",
        "picture",
    ] = "text"
    default: Json = None
    hint: str = ""
    required: bool = True
    choices: tuple[Choice, ...] = ()
    low: int = 0
    high: int = 0
    total: int = 0
    notes: dict[str, str] = {}
    rare: bool = False
    """Folded away under "More", so that nobody meets a wall of forms."""
    base: str = ""
    """Where the command takes the text that the writer began from, so that edits can be merged."""
    submit: str = ""
    """What the form's button says while this flag is ticked."""
    hints: tuple[Choice, ...] = ()
    """The label of the first that goes with the earlier answers takes the place of `hint`."""

    def hinted(self, answers: Mapping[str, object]) -> str:
        return next((each.label for each in self.hints if each.goes_with(answers)), self.hint)

    def offered(self, answers: Mapping[str, object]) -> tuple[Choice, ...]:
        """The choices that go with the answers so far."""
        return tuple(choice for choice in self.choices if choice.goes_with(answers))


class Form(Struct, frozen=True, omit_defaults=True):
    """A command that needs answers. `command` is the part of its JSON that is already fixed."""

    id: str
    title: str
    command: dict[str, Json]
    fields: tuple[Field, ...]
    submit: str = "Done"
    group: str = ""
    hint: str = ""
    about: str = ""
    weight: Literal["main", "plain", "risky"] = "plain"
    stepwise: bool = False
    """Asks its fields one at a time."""
    forecast: bool = False
    edits: bool = False
    """Its defaults are how things stand, so only the fields that a person touched are sent."""
    purpose: Purpose = "answer"
    subject: Subject = NO_SUBJECT
    for_absent: bool = False


def answered(form: Form, answers: Mapping[str, object]) -> dict[str, object]:
    """The form's command, with each answer at its field's path."""
    command = copy.deepcopy(form.command)
    for name, answer in answers.items():
        *parents, last = name.split(".")
        holder = command
        for key in parents:
            holder = holder.setdefault(key, {})
        holder[last] = holder.get(last, {}) | answer if isinstance(answer, dict) else answer
    return command


class Prompt(Struct, frozen=True, omit_defaults=True):
    """A decision that a seat owes. The first option is the suggestion; `form` takes own words."""

    text: str
    options: tuple[Option, ...]
    form: Form | None = None
    title: str = ""
    cards: tuple[Card, ...] = ()
    dice: tuple[Die, ...] = ()
    rules: tuple[str, ...] = ()
