"""A character's description, which all can read, and notes, which are private."""

from typing import ClassVar

from veil.core.log import Line
from veil.core.offers import Field, Form
from veil.core.play import Command, Event, Play
from veil.core.purposes import Subject
from veil.core.words import Name, Text, find, slug
from veil.kit.editing.merging import merged
from veil.kit.model import Character, Library, State
from veil.kit.party import with_character


def _with_writing(state: State, name: str, **texts: str) -> State:
    """The making of a character can be undone after someone has written about them."""
    return with_character(state, name, **texts) if name in state.characters else state


class Described(Event[State], frozen=True):
    writing: ClassVar[bool] = True
    character: Name
    text: Text = ""

    def apply(self, state: State) -> State:
        return _with_writing(state, self.character, text=self.text)

    def tell(self, state: State) -> Line:
        return Line(f"{self.character} has a new description.", kind="bookkeeping")


class NotesWritten(Event[State], frozen=True):
    writing: ClassVar[bool] = True
    character: Name
    notes: Text

    def apply(self, state: State) -> State:
        return _with_writing(state, self.character, notes=self.notes)

    def tell(self, state: State) -> Line:
        text, owner = f"{self.character}'s notes were saved.", state.characters[self.character].seat
        return Line(text, "note", only=(owner,), kind="bookkeeping")


class _Write(Command[Play[State, Library]], frozen=True):
    PURPOSE = "describe"
    character: Name

    def subject(self) -> Subject:
        return Subject(actor=self.character)

    def written(self, who: Character) -> Event[State]:
        raise NotImplementedError

    def _event(self, play: Play[State, Library]) -> Event[State]:
        who = find(play.state.characters, self.character, "character", "character")
        play.require_owner(who.name, who.seat, or_gm=True)
        return self.written(who)

    def check(self, play: Play[State, Library]) -> None:
        self._event(play)

    def perform(self, play: Play[State, Library]) -> None:
        play.emit(self._event(play))


class Describe(_Write, frozen=True):
    """Given `was`, the text that the writer began from, it keeps what others saved meanwhile."""

    text: Text = ""
    was: Text | None = None

    def written(self, who: Character) -> Described:
        was = who.text if self.was is None else self.was
        return Described(who.name, merged(was, who.text, self.text, "text"))


class WriteNotes(_Write, frozen=True):
    """Private notes, which reach their owner through `notes_form` and stay out of views.

    Given `was`, the notes that the writer began from, it keeps what others saved meanwhile.
    """

    notes: Text = ""
    was: Text | None = None

    def written(self, who: Character) -> NotesWritten:
        was = who.notes if self.was is None else self.was
        return NotesWritten(who.name, merged(was, who.notes, self.notes, "notes"))


def _form(id: str, command: str, name: str, field: Field) -> Form:
    return Form(
        f"{id}-{slug(name)}",
        field.label,
        {"type": command, "character": name},
        (field,),
        "Save",
        about=name,
        purpose="describe",
        subject=Subject(actor=name),
    )


def description_form(name: str, text: str) -> Form:
    hint = "Everyone at the table can read this."
    field = Field("text", "Description", "prose", text, hint, required=False, base="was")
    return _form("describe", "describe", name, field)


def notes_form(name: str, notes: str) -> Form:
    hint = "Only this character's player and the GM can read these."
    field = Field("notes", "Notes", "prose", notes, hint, required=False, base="was")
    return _form("notes", "write_notes", name, field)


COMMANDS = (Describe, WriteNotes)
EVENTS = (Described, NotesWritten)
