"""Bringing a character in from a sheet file."""

from veil.adventure.play import AdventureCommand, AdventurePlay
from veil.core.content.files import Source
from veil.core.offers import Field, Form
from veil.core.play import AnyCommand
from veil.core.refusal import Refusal
from veil.core.words import Name, slug
from veil.games import find_game


class UploadSheet(AdventureCommand, frozen=True):
    """`name` takes the place of the sheet's own, as when someone here has it already."""

    PURPOSE = "create"

    file: Source
    name: Name | None = None

    def creation(self, play: AdventurePlay) -> AnyCommand:
        sheet, here = self.file.parse(), play.game.about
        if any(slug(key) == "game" for key in sheet):
            meant = find_game(self.file.game()).about
            if meant.id != here.id:
                raise Refusal(
                    f"{self.file.name} is a sheet for {meant.title}, "
                    f"and this table plays {here.title}."
                )
        if self.name:
            sheet = {key: part for key, part in sheet.items() if slug(key) != "name"}
            sheet["name"] = self.name
        return play.game.read_command({"type": "create_character", "sheet": sheet})

    def check(self, play: AdventurePlay) -> None:
        play.seat.require_player()
        try:
            self.creation(play).check(play.game.asking(play.state.play, play.seat))
        except Refusal as refusal:
            field = "name" if refusal.field == "sheet.name" else "file"
            raise type(refusal)(refusal.sentence, field) from None

    def perform(self, play: AdventurePlay) -> None:
        play.move(play.seat, self.creation(play))


FORM = Form(
    "upload-sheet",
    "Bring a sheet from a file",
    {"type": "upload_sheet"},
    (
        Field("file", "A character sheet", "file", hint="A .toml file, such as Veil downloads."),
        Field("name", "A new name", hint="Only if someone here has theirs.", required=False),
    ),
    "Bring in",
    "Party",
    purpose="create",
)
