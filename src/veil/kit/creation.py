"""How characters come to the table, from a sheet or ready-made, and how they leave it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic

from veil.core.content.emblems import Emblem
from veil.core.log import Line
from veil.core.offers import Field, Form, Option
from veil.core.play import AnyCommand, Command, Play
from veil.core.purposes import Subject
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Name, find, slug
from veil.kit.model import L, S
from veil.kit.party import require_room


def _require_player(play: Play[S, L]) -> None:
    if play.seat.role == "watcher":
        raise Forbidden("A watcher cannot create a character.")


@contextmanager
def checking_sheet(play: Play[S, L], name: str) -> Iterator[None]:
    """Surrounds a game's own check of a new sheet, whose refusals then name the command's field."""
    _require_player(play)
    require_room(play.state.names, name)
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.sentence, f"sheet.{refusal.field or 'progress'}") from None


class TakeReadyMade(Command[Play[S, L]], Generic[S, L], frozen=True):
    PURPOSE = "ready-made"
    character: Name

    def check(self, play: Play[S, L]) -> None:
        _require_player(play)
        sheet = find(play.library.characters, self.character, "ready-made character", "character")
        require_room(play.state.names, sheet.name, "character")


class RemoveCharacter(Command[Play[S, L]], Generic[S, L], frozen=True):
    PURPOSE = "dismiss"
    character: Name

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def leaver(self, play: Play[S, L]) -> str:
        return find(play.state.characters, self.character, "character", "character").name

    def check(self, play: Play[S, L]) -> None:
        play.require_gm("remove a character")
        self.leaver(play)


def leaving_line(name: str) -> Line:
    return Line(f"{name} leaves the game.", "ruling", kind="bookkeeping")


def ready_made_option(
    name: str, command: AnyCommand, hint: str, emblem: Emblem | None = None
) -> Option:
    return Option(
        f"Play {name}",
        command,
        "Ready-made",
        hint,
        weight="main",
        subject=Subject(actor=name),
        emblem=emblem or "wanderer",
    )


def new_character_form(game: str, fields: tuple[Field, ...], first: bool) -> Form:
    """`fields` are the game's own, which follow the name."""
    return Form(
        "create-character",
        "Make your own character" if first else "Make another character",
        {"type": "create_character", "sheet": {"game": game}},
        (Field("sheet.name", "What is your character called?"), *fields),
        "Take a seat",
        "Party",
        weight="main" if first else "plain",
        stepwise=True,
        purpose="create",
    )


def removal_form(name: str, hint: str = "") -> Form:
    return Form(
        f"remove-{slug(name)}",
        "Remove from the game",
        {"type": "remove_character", "character": name},
        (),
        f"Remove {name}",
        hint=hint,
        about=name,
        weight="risky",
        purpose="dismiss",
        subject=Subject(target=name),
    )
