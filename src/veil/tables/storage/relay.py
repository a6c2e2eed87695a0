"""Hearing the other servers on one PostgreSQL database, through LISTEN and NOTIFY."""

import threading
from collections.abc import Callable

from veil.tables.storage.store import CHANNEL, Store

APPLICATION = "veil-server"


class Relay(threading.Thread):
    """Calls `heard` with the words of each notice, and with none whenever some may be lost.

    It is a thread because psycopg's async side does not run on Windows' default event loop.
    """

    def __init__(self, store: Store, heard: Callable[[list[str]], object]) -> None:
        super().__init__(name="relay", daemon=True)
        self._store = store
        self._heard = heard
        self._stopping = threading.Event()

    def run(self) -> None:
        import psycopg

        engine = self._store.engine
        _, options = engine.dialect.create_connect_args(engine.url)
        options = {**options, "autocommit": True, "application_name": APPLICATION}
        while not self._stopping.is_set():
            try:
                with psycopg.connect(**options) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    self._heard([])
                    while not self._stopping.is_set():
                        for notice in connection.notifies(timeout=0.25):
                            if not notice.payload.startswith(self._store.server):
                                self._heard(notice.payload.split())
            except psycopg.Error:
                self._stopping.wait(0.5)

    def stop(self) -> None:
        self._stopping.set()
        self.join(10)
