"""Grouped commits: moves that arrive during one sync to disk share the next."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from veil.tables.storage.store import Change, Conflict, Store


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def save(self, change: Change) -> None:
        """Returns once it is on disk."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        await saved

    async def in_turn(self, write: Callable[[], None]) -> None:
        """A long write. Moves queue behind it, where a second writer would time them out."""
        await asyncio.get_running_loop().run_in_executor(self._thread, write)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            # One order of tables on every server keeps their transactions from deadlocking.
            batch, self._waiting = sorted(self._waiting, key=lambda each: each[0].table), []
            changes = [change for change, _ in batch]
            errors = await loop.run_in_executor(self._thread, self._write, changes)
            for (_, saved), error in zip(batch, errors, strict=True):
                if saved.cancelled():
                    continue
                if error:
                    saved.set_exception(error)
                else:
                    saved.set_result(None)
        self._draining = None

    def _write(self, changes: Sequence[Change]) -> list[Exception | None]:
        try:
            self._store.save(changes)
        except Exception as error:
            if isinstance(error, Conflict) and len(changes) > 1:
                return [self._write([change])[0] for change in changes]
            return [error] * len(changes)
        return [None] * len(changes)

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._thread.shutdown()
