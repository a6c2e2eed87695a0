"""A seat at a table: all that it may see and do. Pages and the API reach a table only by this."""

import base64
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.referee import GameView, Referee, RefereeView, StoryView
from veil.adventure.state import AdventureState, GameState
from veil.core.content.rules import Rules
from veil.core.game import About, Member
from veil.core.offers import Form, Odds, Option, Prompt
from veil.core.play import Role, Seat
from veil.core.refusal import Forbidden
from veil.tables import keys, pace
from veil.tables.commands import offers, seats, throws
from veil.tables.commands.setup import AddPack
from veil.tables.log.fairness import Fairness, fairness
from veil.tables.log.history import Page, page
from veil.tables.log.lines import Logged, LogReader
from veil.tables.log.markdown import Session, written_up
from veil.tables.log.recaps import Recap, recaps
from veil.tables.log.retelling import retold
from veil.tables.notebook.reader import NotebookReader, reader_of
from veil.tables.notebook.records import Version
from veil.tables.play import TablePlay
from veil.tables.saves import exports
from veil.tables.saves.codec import codec_of
from veil.tables.saves.records import Seating, Settings
from veil.tables.table import Table

T = TypeVar("T")

_PUBLIC = Seat("", "Anyone", "watcher")


class SeatView(Struct, frozen=True):
    id: str
    name: str
    role: Role
    host: bool
    real_dice: bool
    connected: bool
    linked: bool
    """False after an import, until the seat is issued a link."""
    characters: tuple[str, ...]


def _seat_views(
    seating: Seating, connected: frozenset[str], owners: list[tuple[str, str]]
) -> list[SeatView]:
    linked = set(seating.keys.values())
    return [
        SeatView(
            *(id, chair.name, chair.role, chair.host, chair.real_dice),
            *(id in connected, id in linked),
            tuple(name for name, seat in owners if seat == id),
        )
        for id, chair in seating.chairs.items()
    ]


def _upload_in(written: object) -> bytes:
    """The bytes of the file in an `add_pack` that has been read, if it gave any."""
    parts = written.values() if isinstance(written, dict) else ()
    files = (each for each in parts if isinstance(each, dict) and "base64" in each)
    return next((base64.b64decode(file["base64"]) for file in files), b"")


class Sitting:
    prefix = ""
    public_url = ""
    """Where this seat's browser reaches the server. The web layer fills both in."""

    def __init__(self, table: Table, token: str) -> None:
        self.table = table
        self.token = token
        self.table_id = table.id
        self._sit()

    def _sit(self) -> None:
        self._chair = self.table.chair(self.token)
        self._seating, self.seat = self.table.now.seating, self._chair.seat

    def renew(self) -> None:
        """Takes in a new name, or refuses if the seat, its link or the table is gone."""
        if self.table.now.seating is not self._seating or self.table.gone:
            self._sit()

    @property
    def name(self) -> str:
        return self.table.now.charter.name

    @property
    def seq(self) -> int:
        return self.table.now.seq

    @property
    def referee(self) -> Referee:
        return self.table.now.edition.referee

    @property
    def about(self) -> About:
        return self.referee.about

    @property
    def automatic(self) -> bool:
        return self.table.now.charter.automatic

    @property
    def state(self) -> AdventureState[GameState]:
        """Everything, secrets included: for working from, and never for showing."""
        return self.table.now.state.game

    @property
    def rules(self) -> Rules:
        return self.referee.rules(self.state)

    @property
    def settings(self) -> Settings:
        return self.table.now.state.settings

    @property
    def packs(self) -> list[str]:
        """The names of the pack files, which only the host is shown."""
        sources = self.table.now.edition.sources.values()
        return [source.name for source in sources] if self.seat.host else []

    @property
    def invite(self) -> str:
        return keys.invite_of(self.token, self.table.now.seating) if self.seat.host else ""

    def remembered(self, key: object, work: Callable[[], T]) -> T:
        """`work()`, done once for all seats until the game or the seating changes."""
        memo = self.table.memo
        if key not in memo:
            memo[key] = work()
        known: T = memo[key]
        return known

    @property
    def viewer(self) -> Seat:
        """Whose view this seat is shown. With no secrets about, one does for the whole table."""
        secrets = self.remembered("secrets", lambda: self.referee.has_secrets(self.state))
        return self.seat if secrets else _PUBLIC

    def _view(self) -> RefereeView:
        viewer = self.viewer
        return self.remembered(viewer.role, lambda: self.referee.view(self.state, viewer))

    @property
    def game(self) -> GameView:
        return self._view().game

    @property
    def story(self) -> StoryView | None:
        return self._view().story

    @property
    def party(self) -> Sequence[Member]:
        return self.remembered("party", lambda: self.referee.party(self.state))

    @property
    def seats(self) -> list[SeatView]:
        return self.remembered(self.table.presence.seats, self._seats)

    def _seats(self) -> list[SeatView]:
        """The very same list while it holds, which spares every screen comparing it."""
        table, owners = self.table, [(each.name, each.seat) for each in self.party]
        grounds = table.now.seating, table.presence.seats, owners
        return table.earlier.unless_changed("seats", grounds, lambda: _seat_views(*grounds))

    @property
    def waiting(self) -> list[str]:
        return self.remembered("waiting", self._waiting)

    def _waiting(self) -> list[str]:
        return throws.waiting(self._play())

    def _play(self) -> TablePlay:
        return self.table.play(self._chair)

    def _offered(self, kind: str, work: Callable[[], T]) -> T:
        """What a seat may do depends on who is away."""
        return self.remembered((kind, self.seat.id, self.table.presence.seats), work)

    @property
    def _asking(self) -> TablePlay:
        """A play in which nothing is ever done."""
        return self._offered("play", self._play)

    @property
    def stand_ins(self) -> frozenset[str]:
        """The characters whom a bot plays until their players are back."""
        key = "stand-ins", self.table.presence.seats
        return self.remembered(key, lambda: self._play().referee.stand_ins)

    @property
    def prompt(self) -> Prompt | None:
        return self._offered("prompt", lambda: offers.prompt(self._asking))

    @property
    def options(self) -> list[Option]:
        return self._offered(
            "options", lambda: [offers.with_odds(self._asking, each) for each in self.bare_options]
        )

    def odds(self, options: Iterable[Option]) -> list[tuple[Odds, ...]]:
        play = self._asking
        return [offers.odds(play, each) for each in options]

    @property
    def bare_options(self) -> list[Option]:
        """Without their odds."""
        return self._offered(
            "bare options",
            lambda: offers.options(self._play(), self.table.now.last_move, self.reader),
        )

    @property
    def forms(self) -> list[Form]:
        return self._offered("forms", lambda: offers.forms(self._play()))

    @property
    def forgotten(self) -> tuple[str, ...]:
        return self.remembered("forgotten", lambda: tuple(self.referee.forgotten(self.state)))

    @property
    def reader(self) -> LogReader:
        return LogReader(self.seat, self.forgotten)

    @property
    def notebook(self) -> NotebookReader:
        return reader_of(self.table.now.notebook, self.seat, self.forgotten)

    async def versions(self, id: str) -> list[Version]:
        """A player gets none of the GM's part, nor a version in which nothing else changed."""
        page = self.notebook.page(id)
        if not page.is_kept_by(self.seat):
            raise Forbidden("Only a page's writer, or the GM, can read its earlier versions.")
        earlier = await self.table.read(lambda stored_table: stored_table.versions(id))
        if self.seat.is_gm:
            return earlier
        told = [(each.title, each.text, each.picture) for each in (page.words, *earlier)]
        return [replace(v, notes="") for n, v in enumerate(earlier) if told[n] != told[n + 1]]

    @property
    def portraits(self) -> dict[str, str]:
        """The picture of each character who has one."""
        given = self.table.now.state.portraits
        party = (member.name for member in self.referee.party(self.state)) if given else ()
        return {name: given[name] for name in party if given.get(name)}

    def log(self) -> list[Logged]:
        return pace.fitted(self.reader.latest(reversed(self.table.now.tail.entries)))

    async def history(self, before: int = 0, search: str = "", tone: str = "") -> Page:
        reader, end = self.reader, self.seq + 1
        end = min(before, end) if before > 0 else end
        return await self.table.study(
            lambda stored_table: page(stored_table.backwards(end), reader, search, tone)
        )

    async def recaps(self) -> list[Recap]:
        """They hold what a watcher may read, whoever asks, so that they can be posted."""
        reader, chairs = LogReader(_PUBLIC, self.forgotten), self.table.now.seating.chairs
        cast = {id: chair.name for id, chair in chairs.items() if self.automatic}
        return await self.table.study(lambda stored: recaps(retold(stored), reader, cast))

    async def sessions(self) -> list[Session]:
        return [written_up(self.name, recap) for recap in await self.recaps()]

    async def fairness(self) -> Fairness:
        return await self.table.study(
            lambda stored_table: fairness(stored_table.everything(), self.seat.is_gm)
        )

    def sheet(self, character: str) -> dict[str, object]:
        member = self._play().member(character)
        if member.seat != self.seat.id and not self.seat.host:
            raise Forbidden(f"{member.name} belongs to another seat.")
        return self.referee.sheet(self.state, member.name)

    async def perform(self, written: object, key: str = "") -> int:
        command = codec_of(self.referee).command(written)
        if isinstance(command, AddPack) and self.seat.host and (zipped := _upload_in(written)):
            from veil.tables.packs.workbench import Workbench  # It is built on this class.

            command = await Workbench(self).with_enclosures(command, zipped)
        return await self.table.perform(self.token, command, key)

    async def export(self) -> bytes:
        self._play().require_host("export the table")
        return await self.table.study(exports.export)

    async def delete(self) -> None:
        self._play().require_host("delete the table")
        await self.table.delete()

    async def issue_link(self, seat: str) -> "Sitting":
        token = keys.new_token()
        await self.table.arrange(
            "issue_link", self.token, lambda p: seats.issue_link(p, seat, token)
        )
        return Sitting(self.table, token)

    async def issue_invite(self) -> str:
        await self.table.arrange(
            "issue_invite", self.token, lambda play: seats.issue_invite(play, self.token)
        )
        return self.invite

    async def add_watcher(self, name: str) -> "Sitting":
        seat, token = keys.new_seat_id(), keys.new_token()

        def add(play: TablePlay) -> None:
            play.require_host("give out a watch-only link")
            seats.seat_newcomer(play, seat, name, "watcher", token)

        await self.table.arrange("add_watcher", self.token, add)
        return Sitting(self.table, token)
