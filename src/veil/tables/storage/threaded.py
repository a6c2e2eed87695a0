"""The database as a `TableStore`. Moves that arrive during one sync to disk share the next."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from veil.tables.notebook.notebook import Rewriting
from veil.tables.notebook.records import Picture
from veil.tables.storage.protocol import Change, Conflict, Founding, StoredTable
from veil.tables.storage.store import Store

T = TypeVar("T")


class ThreadedStore:
    def __init__(self, store: Store) -> None:
        self.shared = store.shared
        self._store = store
        self._writer = ThreadPoolExecutor(1, "writer")
        self._student = ThreadPoolExecutor(1, "study")
        self._waiting: list[tuple[Sequence[Change], asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    def _query(self, table: str, query: Callable[[StoredTable], T]) -> T:
        with self._store.reading(table) as stored_table:
            return query(stored_table)

    async def read(self, table: str, query: Callable[[StoredTable], T]) -> T:
        return await asyncio.to_thread(self._query, table, query)

    async def study(self, table: str, query: Callable[[StoredTable], T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._student, self._query, table, query)

    async def compute(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def create(self, founding: Founding) -> None:
        await self.in_turn(lambda: self._store.create(founding))

    async def delete(self, table: str) -> None:
        await self.in_turn(lambda: self._store.delete(table))

    async def rewrite(self, table: str, change: Rewriting) -> None:
        await self.in_turn(lambda: self._store.rewrite(table, change))

    async def put_picture(self, table: str, picture: Picture) -> None:
        await self.in_turn(lambda: self._store.put_picture(table, picture))

    async def drop_picture(self, table: str, id: str) -> None:
        await self.in_turn(lambda: self._store.drop_picture(table, id))

    async def in_turn(self, write: Callable[[], None]) -> None:
        """A long write. Moves queue behind it, where a second writer would time them out."""
        await asyncio.get_running_loop().run_in_executor(self._writer, write)

    async def save(self, changes: Sequence[Change]) -> None:
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((changes, saved))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        await saved

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            # One order of tables on every server keeps their transactions from deadlocking.
            batch, self._waiting = sorted(self._waiting, key=lambda each: each[0][0].table), []
            saves = [changes for changes, _ in batch]
            errors = await loop.run_in_executor(self._writer, self._write, saves)
            for (_, saved), error in zip(batch, errors, strict=True):
                if saved.cancelled():
                    continue
                if error:
                    saved.set_exception(error)
                else:
                    saved.set_result(None)
        self._draining = None

    def _write(self, saves: Sequence[Sequence[Change]]) -> list[Exception | None]:
        try:
            self._store.save([change for changes in saves for change in changes])
        except Exception as error:
            if isinstance(error, Conflict) and len(saves) > 1:
                return [self._write([changes])[0] for changes in saves]
            return [error] * len(saves)
        return [None] * len(saves)

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._writer.shutdown()
        self._student.shutdown(wait=False)
