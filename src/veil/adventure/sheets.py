"""Bringing a character in from a sheet file."""

from typing import Any

from veil.adventure.telling import StoryCommand, Telling
from veil.core.files import Source
from veil.core.offers import Field, Form
from veil.core.play import Command
from veil.core.refusal import Forbidden, Refusal


class UploadSheet(StoryCommand, frozen=True):
    file: Source

    def creation(self, telling: Telling) -> Command[Any]:
        return telling.game.read_command({"type": "create_character", "sheet": self.file.parse()})

    def check(self, play: Telling) -> None:
        if play.seat.role == "watcher":
            raise Forbidden("A watch-only link cannot act.")
        try:
            self.creation(play).check(play.game.asking(play.state.play, play.seat))
        except Refusal as refusal:
            raise type(refusal)(refusal.sentence, "file") from None

    def perform(self, play: Telling) -> None:
        play.move(play.seat, self.creation(play))


FORM = Form(
    "upload-sheet",
    "Bring a sheet from a file",
    {"type": "upload_sheet"},
    (Field("file", "A character sheet", "file", hint="A .toml file, such as Veil downloads."),),
    "Bring in",
    "Party",
)
