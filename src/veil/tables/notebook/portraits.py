"""A character's own picture, which the stage shows in place of their emblem."""

from msgspec.structs import replace

from veil.adventure.state import GameState
from veil.core.content.pictures import PictureId
from veil.core.log import Line
from veil.core.refusal import Forbidden
from veil.core.words import Name
from veil.tables.notebook.commands import PictureCommand
from veil.tables.play import TableEvent, TablePlay
from veil.tables.saves.records import TableState
from veil.tables.storage.protocol import StoredTable


class PortraitSet(TableEvent, frozen=True):
    writing = True

    character: Name
    picture: PictureId

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        return replace(state, portraits=state.portraits | {self.character: self.picture})

    def tell(self, state: TableState[GameState]) -> Line:
        has = "has a new" if self.picture else "no longer has a"
        return Line(f"{self.character} {has} portrait.", kind="bookkeeping")


class SetPortrait(PictureCommand, frozen=True):
    """Gives a character a picture that everyone sees or, with none, takes it away."""

    character: Name
    picture: PictureId = ""

    @property
    def recalls(self) -> bool:
        return bool(self.picture)

    def recall(self, stored_table: StoredTable, play: TablePlay) -> None:
        self._recall_picture(stored_table, play, self.picture)

    def _name(self, play: TablePlay) -> str:
        member = play.member(self.character)
        if member.seat != play.seat.id and not play.seat.host:
            raise Forbidden(f"{member.name} belongs to another seat.")
        return member.name

    def check(self, play: TablePlay) -> None:
        self._require_picture(play, self.picture, play.state.portraits.get(self._name(play), ""))

    def perform(self, play: TablePlay) -> None:
        play.emit(PortraitSet(self._name(play), self.picture))
