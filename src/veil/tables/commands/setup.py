"""A table's switches and its packs."""

from typing import Any

from msgspec.structs import replace

from veil.core.files import Source
from veil.core.log import Line
from veil.core.offers import Field, Form
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.tables.editions import pack_digest
from veil.tables.play import TableCommand, TableEvent, TablePlay
from veil.tables.records import Settings, Standing


class TableSet(TableEvent, frozen=True):
    settings: Settings

    def apply(self, state: Standing[Any]) -> Standing[Any]:
        return replace(state, settings=self.settings)

    def tell(self, state: Standing[Any]) -> Line:
        odds = "shown" if self.settings.odds else "hidden"
        real = "allowed" if self.settings.real_cards else "not allowed"
        return Line(f"Odds are {odds}, and real cards and dice are {real}.", "ruling")


class SetTable(TableCommand, frozen=True):
    """Switches the odds, or real cards and dice. What is left out stays as it is."""

    odds: bool | None = None
    real_cards: bool | None = None

    def check(self, play: TablePlay) -> None:
        play.require_host("change the table's settings")

    def perform(self, play: TablePlay) -> None:
        now = play.state.settings
        odds = now.odds if self.odds is None else self.odds
        real_cards = now.real_cards if self.real_cards is None else self.real_cards
        play.emit(TableSet(Settings(odds, real_cards)))


class PackAdded(TableEvent, frozen=True):
    name: Name
    digest: str

    def apply(self, state: Standing[Any]) -> Standing[Any]:
        others = (each for each in state.packs if each != self.digest)
        return replace(state, packs=(*others, self.digest))

    def tell(self, state: Standing[Any]) -> Line:
        # A file's name can give away what the GM has in store.
        gm_text = f"The pack {self.name} was added to this table."
        return Line("A pack was added to this table.", "ruling", gm_text=gm_text)


class AddPack(TableCommand, frozen=True):
    """Adds a pack, of which the table keeps a copy. Its entries replace those of the same id."""

    file: Source

    def check(self, play: TablePlay) -> None:
        play.require_host("add a pack")

    def perform(self, play: TablePlay) -> None:
        play.library = play.library.including(self.file)
        try:
            play.guide.verify(play.state.game)
        except Refusal as refusal:
            cause = f"{self.file.name} does not fit the game in progress: {refusal}"
            raise Refusal(cause, "file") from None
        play.emit(PackAdded(self.file.name, pack_digest(self.file)))


_ADD_PACK = Form(
    "add-pack",
    "Add a pack",
    {"type": "add_pack"},
    (
        Field(
            "file", "Pack file", "file", hint="A TOML file of classes, foes, items or adventures."
        ),
    ),
    "Add",
    "Table",
)


def forms(play: TablePlay) -> list[Form]:
    if not play.seat.host:
        return []
    now = play.state.settings
    fields = (
        Field("odds", "Show the odds of each choice", "flag", now.odds),
        Field("real_cards", "Allow real cards and dice", "flag", now.real_cards),
    )
    command = {"type": "set_table"}
    return [Form("table-settings", "Table settings", command, fields, "Save", "Table"), _ADD_PACK]
