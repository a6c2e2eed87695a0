"""Who is connected to one table, on this server and on others."""

import asyncio
import time
from collections.abc import Iterable

HEARD_FOR = 20.0
"""Seconds for which another server's word holds. One that has died says no more."""


class Presence:
    def __init__(self) -> None:
        self.screens: dict[asyncio.Event, str] = {}
        """Each open connection's bell, and its seat."""
        self.seats: frozenset[str] = frozenset()
        self._elsewhere: dict[str, tuple[float, frozenset[str]]] = {}

    def wake(self) -> None:
        """Each screen then sends for itself, so a slow one holds up no other."""
        for bell in self.screens:
            bell.set()

    def hear(self, server: str, seats: Iterable[str]) -> None:
        self._elsewhere[server] = time.monotonic() + HEARD_FOR, frozenset(seats)
        self.recount()

    def recount(self) -> None:
        now = time.monotonic()
        self._elsewhere = {id: word for id, word in self._elsewhere.items() if word[0] > now}
        seats = frozenset(self.screens.values()).union(*(s for _, s in self._elsewhere.values()))
        if seats != self.seats:
            self.seats = seats
            self.wake()
