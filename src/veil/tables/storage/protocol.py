"""All that a table asks of wherever it is kept. Nothing here needs a database or a thread."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

from msgspec import Raw, Struct

from veil.adventure.state import GameState
from veil.core.content.files import Source
from veil.tables.notebook.notebook import Notebook, Rewriting
from veil.tables.notebook.records import Picture, SavedNotebook, Upload, Version
from veil.tables.saves.records import Charter, Entry, Seating, TableState

T = TypeVar("T")

DAMAGED = "This table's save is damaged, and whoever runs the server can restore it from a backup."


class Conflict(Exception):
    """The entry's number, its request or the revision is taken, or its table is gone."""


class Founding(Struct, frozen=True):
    """A table as it is first stored: newly opened, or imported with its whole log."""

    table: str
    charter: Charter
    seating: Seating
    packs: Mapping[str, Source]
    log: Sequence[Entry]
    snapshots: Mapping[int, TableState[GameState] | Raw] = {}
    """A store only ever turns them into JSON, so they may be that already."""
    notebook: SavedNotebook = SavedNotebook()


class Change(Struct, frozen=True):
    """One entry, and all that is saved with it or not at all."""

    table: str
    entry: Entry
    request: str | None = None
    seating: Seating | None = None
    snapshot: TableState[GameState] | None = None
    packs: Mapping[str, Source] = {}
    rewinds: bool = False
    """It undoes a move, which later snapshots include."""
    rewriting: Rewriting | None = None


class StoredTable(Protocol):
    """One consistent moment of a table. An entry stands unless it has been undone."""

    def charter(self) -> Charter:
        """Raises `Missing` if there is no such table, as `seating` does."""

    def seating(self) -> Seating: ...

    def packs(self) -> dict[str, Source]:
        """Every pack that the table has ever had, by its digest."""

    def head(self) -> int:
        """The latest `seq`, or 0."""

    def count(self, after: int) -> int: ...

    def entry_bytes(self, after: int, through: int) -> int: ...

    def pack_bytes(self) -> list[int]: ...

    def snapshot(self) -> tuple[int, str] | None:
        """The latest `seq` whose state is kept, and that state as JSON."""

    def seq_of(self, request: str) -> int | None: ...

    def everything(self, after: int = 0) -> Iterator[Entry]: ...

    def moves(self, after: int) -> Iterator[Entry]:
        """Those that stand."""

    def not_undone(self) -> Iterator[Entry]: ...

    def backwards(self, before: int) -> Iterator[Entry]:
        """Those that stand, newest first."""

    def entry(self, seq: int) -> Entry | None: ...

    def standing_entry(self, seq: int) -> Entry | None: ...

    def latest_move(self) -> Entry | None: ...

    def latest_command(self) -> Entry | None:
        """The latest move or talk that stands."""

    def tail(self) -> list[Entry]:
        """At least the standing entries that any seat's view shows, oldest first."""

    def revision(self) -> int:
        """Of its notebook."""

    def notebook(self) -> Notebook: ...

    def versions(self, page: str) -> list[Version]:
        """The earlier ones, newest first."""

    def uploads(self) -> list[Upload]: ...

    def picture(self, id: str) -> Picture | None: ...


class TableStore(Protocol):
    """A write is durable when it returns, and raises `Conflict` or `Unavailable` if it is not."""

    shared: bool
    """Whether others write to it in the ordinary course of play."""

    async def read(self, table: str, query: Callable[[StoredTable], T]) -> T: ...

    async def study(self, table: str, query: Callable[[StoredTable], T]) -> T:
        """A read of the whole log, which must not hold up moves."""

    async def compute(self, work: Callable[[], T]) -> T:
        """Slow work, such as reading packs, done out of other tables' way where that can be."""

    async def create(self, founding: Founding) -> None: ...

    async def save(self, changes: Sequence[Change]) -> None:
        """All of them or none. They belong to one table."""

    async def rewrite(self, table: str, change: Rewriting) -> None:
        """A change of pages that needs no entry."""

    async def put_picture(self, table: str, picture: Picture) -> None: ...

    async def drop_picture(self, table: str, id: str) -> None: ...

    async def delete(self, table: str) -> None: ...
