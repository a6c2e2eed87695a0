"""All the tables of one server. A table is in memory only while it is in use."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from weakref import WeakValueDictionary

from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.refusal import Refusal
from veil.tables import keys, limits, opening
from veil.tables.commands import seats
from veil.tables.play import TablePlay
from veil.tables.refusals import Missing, Stranger, TooMany, Unavailable, no_table
from veil.tables.saves.loading import load
from veil.tables.saves.records import Settings
from veil.tables.sitting import Sitting
from veil.tables.storage.database import checkpoint
from veil.tables.storage.protocol import Conflict, Founding
from veil.tables.storage.relay import Relay
from veil.tables.storage.store import Store
from veil.tables.storage.threaded import ThreadedStore
from veil.tables.table import Table

IDLE_SECONDS = 60.0
SWEEP_SECONDS = 5.0
POLL_SECONDS = 8.0
"""For how long a page that asks for news over HTTP counts as connected."""


class Hall:
    def __init__(self, store: Store, chance: Chance | None = None) -> None:
        self.store = store
        self._chance = chance or Chance()
        self._threaded = ThreadedStore(store)
        # Weak, so that a table which a request or a screen still holds is never opened twice.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._used: dict[Table, float] = {}
        self._opening: dict[str, asyncio.Task[Table]] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self._importing = asyncio.Lock()
        self._announcing = asyncio.Lock()
        self._screens = 0
        self._polls: dict[str, asyncio.Task[None]] = {}

    def __len__(self) -> int:
        return len(self._open)

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Hall"]:
        loop = asyncio.get_running_loop()
        relay = Relay(self.store, lambda words: loop.call_soon_threadsafe(self._heard, words))
        if self.store.shared:
            relay.start()
        sweeper = asyncio.create_task(self._keep_sweeping())
        try:
            yield self
        finally:
            for task in (sweeper, *self._polls.values()):
                task.cancel()
            await asyncio.gather(*self._polls.values(), return_exceptions=True)
            if self.store.shared:
                await asyncio.to_thread(relay.stop)
            await asyncio.gather(sweeper, *self._chores, return_exceptions=True)
            await self._threaded.close()
            self.store.engine.dispose()

    async def table(self, id: str, moving: bool = False) -> Table:
        """A move need not look for news first, as it cannot be saved on top of any."""
        table = self._open.get(id)
        if table is None:
            if not keys.is_table_id(id):
                raise no_table()
            if id not in self._opening:
                self._opening[id] = asyncio.create_task(self._load(id))
            table = await asyncio.shield(self._opening[id])
        elif table.gone:
            raise no_table()
        elif table.stale or (self.store.shared and not moving):
            # A notice can lag behind a client that has just moved on another server.
            await self._refresh(table)
        self._used[table] = time.monotonic()
        return table

    async def _refresh(self, table: Table) -> None:
        try:
            await table.refresh()
        except Unavailable:
            if table.stale:
                raise

    async def _load(self, id: str) -> Table:
        try:
            loaded = await self._threaded.read(id, load)
        finally:
            del self._opening[id]
        self._open[id] = table = Table(id, loaded, self._threaded, self._chance)
        if self.store.shared:
            self._chore(self._announce([], f"who {id}"))
            self._chore(table.refresh())
        return table

    async def sit(self, id: str, token: str, moving: bool = False) -> Sitting:
        table = await self.table(id, moving)
        try:
            return Sitting(table, token)
        except Stranger:
            await table.refresh()  # The link may have just come from `veil recover`.
            return Sitting(table, token)

    async def create(
        self,
        game: str,
        name: str,
        *,
        player: str = "",
        gm: bool = True,
        rules: Mapping[str, object] = {},
        settings: Settings | None = None,
        packs: Sequence[Source] = (),
        token: str = "",
    ) -> Sitting:
        """A repeat with the same `token`, which is the host's, finds the same table."""
        token = token or keys.new_token()
        chosen = game, name, player, gm, rules, settings, packs
        return await self._set_up(await asyncio.to_thread(opening.afresh, token, *chosen), token)

    async def import_(self, file: bytes, token: str = "") -> Sitting:
        token = token or keys.new_token()
        async with self._importing:
            founding = await asyncio.to_thread(opening.from_export, token, file)
            return await self._set_up(founding, token)

    async def _set_up(self, founding: Founding, token: str) -> Sitting:
        id = founding.table
        try:
            await self._threaded.create(founding)
        except Conflict:
            with suppress(Missing):
                return await self.sit(id, token)
            raise Unavailable("The table was not saved; try again.") from None
        if (deleted := self._open.get(id)) and deleted.gone:
            del self._open[id]
        return await self.sit(id, token)

    async def invited(self, id: str, invite: str) -> Table:
        table = await self.table(id)
        if keys.digest(invite) != table.now.seating.invite:
            await table.refresh()  # `veil recover` may have just changed it.
        return table

    async def join(
        self, id: str, invite: str, name: str, token: str = "", exact_name: bool = False
    ) -> Sitting:
        """A repeat with the same `token` finds the same seat."""
        table, token = await self.invited(id, invite), token or keys.new_token()

        def join(play: TablePlay) -> None:
            keys.require_invite(play.seating, invite.strip().lower())
            if exact_name:
                seats.require_unseated(play.seating, name)
            seats.seat_newcomer(play, keys.new_seat_id(), name, "player", token)

        await table.arrange("join", None, join, keys.digest(f"join {token}")[:32])
        return await self.sit(id, token)

    async def recover(self, id: str) -> Sitting:
        """A new link for the host, for whoever runs the server to hand on."""
        table, token = await self.table(id), keys.new_token()
        await table.arrange("issue_link", None, lambda p: seats.issue_link(p, p.seat.id, token))
        return Sitting(table, token)

    @contextmanager
    def screen(self, sitting: Sitting) -> Iterator[asyncio.Event]:
        """Counts the seat as connected. The bell rings whenever its table may look different."""
        table, presence, seat = sitting.table, sitting.table.presence, sitting.seat.id
        if self._screens >= limits.CONNECTIONS:
            raise TooMany(f"This server holds at most {limits.CONNECTIONS:,} live connections.")
        if list(presence.screens.values()).count(seat) >= limits.CONNECTIONS_PER_SEAT:
            most = limits.CONNECTIONS_PER_SEAT
            raise TooMany(f"A seat has at most {most} screens open; close one of them.")
        bell = asyncio.Event()
        presence.screens[bell] = seat
        self._count(table, +1)
        if table.has_waited_for(seat):
            self._chore(table.welcome(seat))
        try:
            yield bell
        finally:
            del presence.screens[bell]
            self._count(table, -1)

    def polled(self, sitting: Sitting) -> None:
        """A page with no socket has asked for news, and so is a screen for a little longer."""
        screen, token = ExitStack(), sitting.token
        screen.enter_context(self.screen(sitting))
        if earlier := self._polls.get(token):
            earlier.cancel()

        def leave(waited: asyncio.Task[None]) -> None:
            screen.close()
            if self._polls.get(token) is waited:
                del self._polls[token]

        self._polls[token] = asyncio.create_task(asyncio.sleep(POLL_SECONDS))
        self._polls[token].add_done_callback(leave)

    def _count(self, table: Table, screens: int) -> None:
        self._screens += screens
        self._used[table] = time.monotonic()
        table.presence.recount()
        if self.store.shared:
            self._chore(self._announce([table]))

    async def _announce(self, tables: Sequence[Table], *notices: str) -> None:
        async with self._announcing:
            here = (" ".join(["here", t.id, *set(t.presence.screens.values())]) for t in tables)
            await asyncio.to_thread(self.store.announce, [*here, *notices])

    def _heard(self, words: list[str]) -> None:
        match words:
            case []:
                self._chore(self.sweep())
            case [server, news, id, *seats] if table := self._open.get(id):
                if news == "changed":
                    self._chore(table.refresh())
                elif news == "here":
                    table.presence.hear(server, seats)
                elif table.presence.screens:
                    self._chore(self._announce([table]))

    def _chore(self, work: Awaitable[None]) -> None:
        async def quietly() -> None:
            # The store has logged the cause, and the next sweep tries again.
            with suppress(Refusal):
                await work

        task = asyncio.create_task(quietly())
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            with suppress(Refusal):
                await self.sweep()
                # People back up a game by copying its one file.
                await self._threaded.in_turn(lambda: checkpoint(self.store.engine))

    async def sweep(self) -> None:
        """Lets idle tables go, and catches any change of which no notice came."""
        since = time.monotonic() - IDLE_SECONDS
        self._used = {t: at for t, at in self._used.items() if at > since and not t.gone}
        tables = [table for table in self._open.values() if not table.gone]
        if not tables:
            return
        heads = await asyncio.to_thread(self.store.heads, [table.id for table in tables])
        for table in tables:
            table.presence.recount()
            if table.stale or table.id not in heads or heads[table.id] > table.now.seq:
                self._chore(table.refresh())
        if self.store.shared and (watched := [t for t in tables if t.presence.screens]):
            await self._announce(watched)
