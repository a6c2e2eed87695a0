"""A table in memory. Nothing here changes until its store has it."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from veil.adventure.automatic.pauses import PlayOn
from veil.core.chance import Chance
from veil.core.memo import Earlier
from veil.core.play import AnyCommand
from veil.core.refusal import Refusal
from veil.tables import keys, pace
from veil.tables.commands import making, stand_ins, throws
from veil.tables.commands.setup import PackCommand
from veil.tables.commands.undo import SLICE, Revision
from veil.tables.notebook.commands import NotebookCommand
from veil.tables.notebook.notebook import Notebook
from veil.tables.notebook.records import Picture
from veil.tables.play import TableCommand, TablePlay, tag_of
from veil.tables.presence import Presence
from veil.tables.refusals import Missing, Stranger, Unavailable, no_table
from veil.tables.saves.codec import codec_of
from veil.tables.saves.growth import Growth
from veil.tables.saves.loading import MISFIT, SNAPSHOT_EVERY, Loaded, load, replay
from veil.tables.saves.records import Chair, Entry, Seating
from veil.tables.storage.protocol import Change, Conflict, StoredTable, TableStore

T = TypeVar("T")

_ATTEMPTS = 50
_NO_SEAT = "This link opens no seat at the table; ask the GM for a new one."


class Table:
    def __init__(self, id: str, now: Loaded, store: TableStore, chance: Chance) -> None:
        self.id = id
        self.now = now
        self._store = store
        self.presence = Presence()
        self.gone = False
        self.stale = False
        """The database may hold what this does not."""
        self.loads = 0
        """Counts rebuilds, after which screens need their whole log again."""
        self.memo: dict[object, Any] = {}
        """Views and offers, worked out once until the game or the seating changes."""
        self.earlier = Earlier()
        """What outlasts most moves."""
        self._growth = Growth()
        self._playing_on = False
        self._chance = chance
        self._turn = asyncio.Lock()
        self._studying = asyncio.Lock()
        self.uploading = asyncio.Lock()

    def chair(self, token: str) -> Chair:
        if self.gone:
            raise no_table()
        seat = self.now.seating.keys.get(keys.digest(token))
        if seat is None:
            raise Stranger(_NO_SEAT)
        return self.now.seating.chairs[seat]

    def play(self, chair: Chair) -> TablePlay:
        now = self.now
        return TablePlay(
            now.seq + 1,
            now.state,
            now.seating,
            chair.seat,
            now.edition,
            self._chance,
            now.charter.packs,
            self.presence.seats,
            now.notebook,
        )

    async def read(self, query: Callable[[StoredTable], T]) -> T:
        return await self._store.read(self.id, query)

    async def study(self, query: Callable[[StoredTable], T]) -> T:
        """A read of the whole log. A table makes one at a time, so that others get their turn."""
        async with self._studying:
            return await self._store.study(self.id, query)

    async def compute(self, work: Callable[[], T]) -> T:
        return await self._store.compute(work)

    async def put_picture(self, picture: Picture) -> None:
        try:
            await self._store.put_picture(self.id, picture)
        except Conflict:
            raise no_table() from None

    async def drop_picture(self, id: str) -> None:
        await self._store.drop_picture(self.id, id)

    async def perform(self, token: str, command: AnyCommand, key: str = "") -> int:
        """The `seq` of the stored command, or of the seat's earlier one with the same key."""
        seat = self.chair(token).id
        request = keys.digest(f"{seat} {key}")[:32] if key else None
        returning = not isinstance(command, stand_ins.StandIn | PlayOn)
        if returning:
            await self._take_over(seat)
        if command.made_up(self.now.edition.referee.library):
            await self._keep_made_up(token, command)

        async def decide() -> TablePlay:
            play = self.play(self.chair(token))
            if isinstance(command, Revision):
                await self.read(partial(command.recall, play=play))
                await self.read(partial(pace.widen_undo, play=play))
            if isinstance(command, NotebookCommand) and command.recalls:
                await self.read(partial(command.recall, play=play))
            if isinstance(command, PackCommand) or pace.may_think(play):
                await self._store.compute(partial(_decide, play, command))
            else:
                _decide(play, command)
            return play

        seq = await self._commit(tag_of(command), decide, request)
        if returning and self._store.shared:
            # Saving may have brought the first news of a stand-in from another server.
            await self._take_over(seat)
        await self._play_on(seat)
        if self._growth.is_due(self.now.edition.packs):
            # The command is saved, whatever becomes of the warning.
            with suppress(Refusal):
                await self._weigh()
        return seq

    async def _keep_made_up(self, token: str, command: AnyCommand) -> None:
        """An entry of its own, so that it stays when the move is undone."""

        async def decide() -> TablePlay:
            play = self.play(self.chair(token))
            await self._store.compute(partial(making.keep_made_up, play, command))
            return play

        # The move gives its own refusals, and goes ahead even if the pack is full.
        with suppress(Refusal):
            await self._commit(tag_of(making.WriteEntry), decide)

    def has_waited_for(self, seat: str) -> bool:
        """Whether a seat that connects may have something to take up."""
        return bool(self.now.state.game.pause == "more" or self._is_stood_in_for(seat))

    async def welcome(self, seat: str) -> None:
        await self._take_over(seat)
        await self._play_on(seat)

    def _is_stood_in_for(self, seat: str) -> bool:
        chair = self.now.seating.chairs.get(seat)
        return bool(self.now.state.absences and chair and stand_ins.stood_in(self.play(chair)))

    async def _take_over(self, seat: str) -> None:
        if self._is_stood_in_for(seat):
            # Two screens can open at once, and the second finds nothing to take over.
            with suppress(Refusal):
                await self._commit("come_back", partial(self._act, seat, stand_ins.welcome_back))

    async def _play_on(self, seat: str) -> None:
        """Stores long play a slice at a time. Any table, and any seat, can move in between."""
        if self._playing_on:
            return
        self._playing_on = True
        try:
            # What is stored stays, and the next command or connection goes on from there.
            with suppress(Refusal):
                while self.now.state.game.pause == "more":
                    await self._commit(SLICE, partial(self._act, seat, pace.play_slice))
        finally:
            self._playing_on = False

    async def _act(self, seat: str, act: Callable[[TablePlay], None]) -> TablePlay:
        seating = self.now.seating
        play = self.play(seating.chairs.get(seat, seating.host))
        if pace.may_think(play):
            await self._store.compute(partial(act, play))
        else:
            act(play)
        return play

    async def _weigh(self) -> None:
        async with self._turn:
            now = self.now
            grown = await self.read(lambda s: self._growth.measure(s, now.seq, now.edition.packs))
        if grown:
            await self.arrange("warn_of_size", None, self._growth.warn)

    async def arrange(
        self,
        deed: str,
        token: str | None,
        act: Callable[[TablePlay], None],
        request: str | None = None,
    ) -> int:
        """A change of seats or keys, by a seat or, with no token, on the table's own authority."""

        async def decide() -> TablePlay:
            play = self.play(self.now.seating.host if token is None else self.chair(token))
            act(play)
            return play

        return await self._commit(deed, decide, request)

    async def _commit(
        self, deed: str, decide: Callable[[], Awaitable[TablePlay]], request: str | None = None
    ) -> int:
        async with self._turn:
            for attempt in range(_ATTEMPTS):
                if self.stale:
                    await self._catch_up()
                try:
                    return await self._save(deed, await decide(), request)
                except (Refusal, Conflict) as error:
                    if isinstance(error, Unavailable | Stranger | Missing):
                        raise
                    # A resend is often refused, as its first sending has already had its effect.
                    if request and (
                        seq := await self.read(lambda stored_table: stored_table.seq_of(request))
                    ):
                        return seq
                    if isinstance(error, Refusal) and not await self._was_behind():
                        raise
                # Another server moved first. The pause keeps the two from staying in step.
                await asyncio.sleep(random.SystemRandom().uniform(0, 0.002 * attempt))
        raise Unavailable("That was not saved, as the table is too busy; try again.")

    async def _was_behind(self) -> bool:
        """Catches up with other servers, whose moves may be what a refused command follows."""
        before = self.now.seq, self.now.notebook.revision
        if self._store.shared:
            await self._catch_up()
        return (self.now.seq, self.now.notebook.revision) != before

    async def _save(self, deed: str, play: TablePlay, request: str | None) -> int:
        now, entry = self.now, play.finish(deed)
        notebook = play.notebook if play.notebook is now.notebook else play.notebook.revised()
        rewriting = None if notebook is now.notebook else notebook.since(now.notebook)
        codec_of(play.referee).require_readable(entry)
        snapshot = not entry.revises and entry.seq - now.snapshot_seq >= SNAPSHOT_EVERY
        change = Change(
            self.id,
            entry,
            request,
            play.seating if play.seating is not now.seating else None,
            play.state if snapshot else None,
            play.library.sources if play.library.packs != now.edition.packs else {},
            rewinds=play.latest is not None and play.latest.kind == "move",
            rewriting=rewriting,
        )
        try:
            if rewriting and play.unlogged:
                await self._store.rewrite(self.id, rewriting)
            else:
                await self._store.save(_with_sequels(change, play) if play.sequels else [change])
        except BaseException:
            self.stale = True
            raise
        self._take_in(notebook)
        if play.unlogged:
            return now.seq
        if entry.revises:
            self.stale = True
            try:
                await self._catch_up()
            except Unavailable:
                return entry.seq  # It is saved, and the next request rebuilds the table.
        else:
            if play.state is not now.state or change.seating:
                self.memo = {}
            now.state, now.seating, now.edition = play.state, play.seating, play.library
            now.snapshot_seq = entry.seq if snapshot else now.snapshot_seq
            self._append(entry)
            self.presence.wake()
        return entry.seq

    def _take_in(self, notebook: Notebook) -> None:
        if notebook is not self.now.notebook:
            self.now.notebook, self.memo = notebook, {}
            self.presence.wake()

    def _append(self, entry: Entry) -> None:
        self.now.seq = entry.seq
        self.now.tail.add(entry)
        self._growth.add(entry)
        if entry.seq == self.now.state.last_move:
            self.now.last_move = entry

    async def refresh(self) -> None:
        """Takes in what other servers, or `veil recover`, have stored."""
        async with self._turn:
            await self._catch_up()

    async def _catch_up(self) -> None:
        def news(stored_table: StoredTable) -> tuple[Notebook, tuple[Seating, list[Entry]] | None]:
            notebook = self.now.notebook
            if stored_table.revision() != notebook.revision:
                notebook = stored_table.notebook()
            if stored_table.head() == self.now.seq:
                return notebook, None
            return notebook, (stored_table.seating(), list(stored_table.everything(self.now.seq)))

        try:
            notebook, found = await self.read(news)
            self._take_in(notebook)
            if found:
                if not self._follow(*found):
                    self.now = await self.read(load)
                    self.loads += 1
                self.memo = {}
                self.presence.wake()
        except Missing:
            self._close()
            raise
        self.stale = False

    def _follow(self, seating: Seating, entries: list[Entry]) -> bool:
        """False, with nothing changed, when the entries call for a rebuild."""
        now, state = self.now, self.now.state
        if not entries or any(entry.revises for entry in entries):
            return False
        try:
            for move in (entry for entry in entries if entry.kind == "move"):
                state = replay(now.edition, state, move)
        except MISFIT:
            return False
        if state.packs != now.state.packs or state.made is not now.state.made:
            return False
        now.state, now.seating = state, seating
        for entry in entries:
            self._append(entry)
        return True

    async def delete(self) -> None:
        async with self._turn:
            try:
                await self._store.delete(self.id)
            except Conflict:
                raise Unavailable("The table was not deleted; try again.") from None
            self._close()

    def _close(self) -> None:
        self.gone = True
        self.presence.wake()


def _with_sequels(undo: Change, play: TablePlay) -> list[Change]:
    """One marker for each move that an undo takes back, newest first. Only the first is told."""
    markers: list[Change] = []
    for place, move in enumerate([*play.sequels, play.latest]):
        assert move is not None
        marker = replace(undo.entry, seq=undo.entry.seq + place, undoes=move.seq)
        silent = Change(undo.table, replace(marker, lines=()), rewinds=True)
        markers.append(silent if markers else replace(undo, entry=marker))
    return markers


def _decide(play: TablePlay, command: AnyCommand) -> None:
    play.seat.require_player()
    if isinstance(command, TableCommand):
        command.check(play)
        command.perform(play)
    else:
        throws.run(play, command)
    if play.events:
        throws.review(play)
