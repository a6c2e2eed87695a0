"""Tables in memory, each change of which the browser keeps before it counts.

Tabs share a save as servers share a database: a write names the stamp that it follows, and one
that has been overtaken is decided again. If the browser keeps nothing, play goes on in memory.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Literal, Protocol, TypeVar

from msgspec import json

from veil.publish.playable import saves
from veil.publish.playable.saves import Label, Parts
from veil.tables.notebook.notebook import Rewriting
from veil.tables.refusals import Unavailable
from veil.tables.storage.memory import MemoryStore
from veil.tables.storage.protocol import Change, Conflict, Founding, StoredTable

T = TypeVar("T")


class Storage(Protocol):
    """The browser's storage: `static/play/storage.js`. Where it refuses, it reads as empty."""

    async def stamp(self, table: str) -> int:
        """0 if it has no such table."""

    async def parts(self, table: str) -> str:
        """A JSON object of them, by name."""

    async def named(self, name: str) -> str:
        """A JSON object of every table's part of that name, by table."""

    async def write(
        self, table: str, follows: int, parts: str
    ) -> Literal["kept", "overtaken", "refused"]: ...

    async def erase(self, table: str, stamp: int) -> bool:
        """Leaves only the stamp."""

    def warn(self, unsaved: bool) -> None:
        """Tells the player whether any move is in memory alone."""


class BrowserStore(MemoryStore):
    shared = True

    def __init__(self, storage: Storage) -> None:
        super().__init__()
        self._storage = storage
        self._stamps: dict[str, int] = {}
        self._labels: dict[str, Label] = {}
        self._unsaved: dict[str, Parts] = {}
        """What the browser has refused. It is offered again with the next write."""
        self._turn = asyncio.Lock()

    async def read(self, table: str, query: Callable[[StoredTable], T]) -> T:
        async with self._turn:
            await self._catch_up(table)
        return await super().read(table, query)

    study = read

    async def compute(self, work: Callable[[], T]) -> T:
        # There is one thread, so what has happened is sent to the page before bots think on.
        await asyncio.sleep(0)
        return work()

    async def _catch_up(self, table: str) -> None:
        if table in self._unsaved:
            return
        stamp = await self._storage.stamp(table)
        if stamp == self._stamps.get(table, 0):
            return
        if stamp == saves.DELETED:
            await self._forget(table)
        elif stamp == 0:
            # The browser's storage was cleared under a game in progress.
            self._stamps[table] = 0
            await self._keep_whole(table)
        else:
            parts = json.decode(await self._storage.parts(table), type=Parts)
            self.put(*saves.read(table, parts))
            self._stamps[table] = int(parts["stamp"])
            self._labels[table] = json.decode(parts["label"], type=Label)

    async def _keep_whole(self, table: str) -> None:
        parts = await super().read(table, saves.whole)
        await self._keep(table, parts | {"label": saves.text(self._labels[table])})

    async def _keep(self, table: str, parts: Parts) -> None:
        follows = self._stamps.get(table, 0)
        stamp = max(follows + 1, int(time.time() * 1000))
        parts = self._unsaved.get(table, {}) | parts | {"stamp": saves.text(stamp)}
        outcome = await self._storage.write(table, follows, saves.text(parts))
        if outcome == "kept":
            self._stamps[table] = stamp
            self._unsaved.pop(table, None)
        elif outcome == "overtaken" and table not in self._unsaved:
            raise Conflict
        else:
            self._unsaved[table] = parts
        self._storage.warn(bool(self._unsaved))

    async def found(self, founding: Founding, label: Label) -> None:
        async with self._turn:
            await self.create(founding)
            self._labels[founding.table] = label
            await self._keep_whole(founding.table)

    async def save(self, changes: Sequence[Change]) -> None:
        def parts(stored: StoredTable) -> Parts:
            return {n: part for each in changes for n, part in saves.changed(stored, each).items()}

        table = changes[0].table
        async with self._turn:
            # Memory must not run ahead of a save that it may have to write out whole.
            await self._catch_up(table)
            await super().save(changes)
            await self._keep(table, await super().read(table, parts))

    async def rewrite(self, table: str, change: Rewriting) -> None:
        async with self._turn:
            await self._catch_up(table)
            await super().rewrite(table, change)
            await self._keep(table, await super().read(table, saves.notebook))

    def label(self, table: str) -> Label:
        return self._labels[table]

    async def relabel(self, table: str, label: Label) -> None:
        async with self._turn:
            if self._labels.get(table, label) != label:
                self._labels[table] = label
                await self._keep(table, {"label": saves.text(label)})

    async def labels(self) -> dict[str, Label]:
        """Of every save, the last played first."""
        stamps = json.decode(await self._storage.named("stamp"), type=Parts)
        kept = json.decode(await self._storage.named("label"), type=Parts)
        latest = sorted(kept, key=lambda table: -int(stamps.get(table, 0)))
        return {table: self._labels[table] for table in self._unsaved} | {
            table: json.decode(kept[table], type=Label) for table in latest
        }

    async def delete(self, table: str) -> None:
        async with self._turn:
            if not await self._storage.erase(table, saves.DELETED) and self._stamps.get(table):
                raise Unavailable("The browser did not let go of the save; try again.")
            await self._forget(table)

    async def _forget(self, table: str) -> None:
        await super().delete(table)
        for by_table in (self._stamps, self._labels, self._unsaved):
            by_table.pop(table, None)
        self._storage.warn(bool(self._unsaved))
