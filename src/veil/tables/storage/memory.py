"""Tables kept in memory, for play with no database and no thread. An export takes one away."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from msgspec import json

from veil.core.content.files import Source
from veil.tables import limits
from veil.tables.notebook.notebook import Notebook, Rewriting
from veil.tables.notebook.records import Picture, Upload, Version
from veil.tables.refusals import no_table
from veil.tables.saves.records import Charter, Entry, Seating
from veil.tables.storage.protocol import Change, Conflict, Founding, StoredTable

T = TypeVar("T")


class MemoryStore:
    shared = False

    def __init__(self) -> None:
        self._tables: dict[str, _MemoryTable] = {}

    async def read(self, table: str, query: Callable[[StoredTable], T]) -> T:
        if table not in self._tables:
            raise no_table()
        return query(self._tables[table])

    study = read

    async def compute(self, work: Callable[[], T]) -> T:
        return work()

    async def create(self, founding: Founding) -> None:
        if founding.table in self._tables:
            raise Conflict
        self.put(founding, founding.notebook.revision)

    def put(self, founding: Founding, revision: int) -> None:
        """In place of any table of its id. `revision` is its notebook's."""
        self._tables[founding.table] = _MemoryTable(founding, revision)

    async def save(self, changes: Sequence[Change]) -> None:
        table = self._tables.get(changes[0].table)
        if table is None or changes[0].entry.seq != table.head() + 1:
            raise Conflict
        if any(change.request and table.seq_of(change.request) for change in changes):
            raise Conflict
        if changes[0].rewriting:
            table.rewrite(changes[0].rewriting)
        for change in changes:
            table.take(change)

    def _existing(self, table: str) -> "_MemoryTable":
        if table not in self._tables:
            raise Conflict
        return self._tables[table]

    async def rewrite(self, table: str, change: Rewriting) -> None:
        self._existing(table).rewrite(change)

    async def put_picture(self, table: str, picture: Picture) -> None:
        self._existing(table).pictures[picture.id] = picture

    async def drop_picture(self, table: str, id: str) -> None:
        self._existing(table).pictures.pop(id, None)

    async def delete(self, table: str) -> None:
        self._tables.pop(table, None)


class _MemoryTable:
    def __init__(self, founding: Founding, revision: int) -> None:
        self._charter, self._seating = founding.charter, founding.seating
        self._packs, self._log = dict(founding.packs), list(founding.log)
        self._undone = {entry.undoes for entry in founding.log}
        self._snapshots = dict(founding.snapshots)
        self._requests: dict[str, int] = {}
        saved = founding.notebook
        self._notebook = Notebook(saved.pages, revision)
        self._versions = {page: list(earlier) for page, earlier in saved.versions.items()}
        self.pictures = {picture.id: picture for picture in saved.pictures}

    def rewrite(self, change: Rewriting) -> None:
        if change.revision != self.revision() + 1:
            raise Conflict
        kept = [page for page in self._notebook.pages.values() if page.id not in change.erased]
        self._notebook = Notebook([*kept, *change.pages], change.revision)
        for page, latest in change.superseded.items():
            self._versions[page] = [latest, *self.versions(page)][: limits.VERSIONS]
        for page in change.erased:
            self._versions.pop(page, None)

    def take(self, change: Change) -> None:
        entry = change.entry
        self._log.append(entry)
        self._undone.add(entry.undoes)
        self._seating = change.seating or self._seating
        self._packs.update(change.packs)
        if change.request:
            self._requests[change.request] = entry.seq
        if said := self.entry(entry.unsays):
            self._log[said.seq - 1] = said.without_words()
        if change.rewinds:
            self._snapshots = {at: s for at, s in self._snapshots.items() if at < entry.undoes}
        if change.snapshot:
            self._snapshots[entry.seq] = change.snapshot

    def charter(self) -> Charter:
        return self._charter

    def seating(self) -> Seating:
        return self._seating

    def packs(self) -> dict[str, Source]:
        return dict(self._packs)

    def head(self) -> int:
        return len(self._log)

    def count(self, after: int) -> int:
        return len(self._log[after:])

    def entry_bytes(self, after: int, through: int) -> int:
        return sum(len(json.encode(entry)) for entry in self._log[after:through])

    def pack_bytes(self) -> list[int]:
        return [len(json.encode(source)) for source in self._packs.values()]

    def snapshot(self) -> tuple[int, str] | None:
        seq = max(self._snapshots, default=0)
        return (seq, json.encode(self._snapshots[seq]).decode()) if seq else None

    def seq_of(self, request: str) -> int | None:
        return self._requests.get(request)

    def _stands(self, entry: Entry) -> bool:
        return entry.seq not in self._undone

    def everything(self, after: int = 0) -> Iterator[Entry]:
        return iter(self._log[after:])

    def moves(self, after: int) -> Iterator[Entry]:
        return (each for each in self._log[after:] if each.kind == "move" and self._stands(each))

    def not_undone(self) -> Iterator[Entry]:
        return filter(self._stands, self._log)

    def backwards(self, before: int) -> Iterator[Entry]:
        return filter(self._stands, reversed(self._log[: before - 1]))

    def entry(self, seq: int) -> Entry | None:
        return self._log[seq - 1] if 0 < seq <= len(self._log) else None

    def standing_entry(self, seq: int) -> Entry | None:
        return None if seq in self._undone else self.entry(seq)

    def latest_move(self) -> Entry | None:
        return next((e for e in self.backwards(self.head() + 1) if e.kind == "move"), None)

    def latest_command(self) -> Entry | None:
        return next((e for e in self.backwards(self.head() + 1) if e.kind != "fixed"), None)

    def tail(self) -> list[Entry]:
        return [entry for entry in self.not_undone() if entry.lines]

    def revision(self) -> int:
        return self._notebook.revision

    def notebook(self) -> Notebook:
        return self._notebook

    def versions(self, page: str) -> list[Version]:
        return list(self._versions.get(page, ()))

    def uploads(self) -> list[Upload]:
        return [Upload(id, p.seats, len(p.content)) for id, p in sorted(self.pictures.items())]

    def picture(self, id: str) -> Picture | None:
        return self.pictures.get(id)
