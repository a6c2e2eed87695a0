"""What the notebook puts on the table: a shown page, clocks, voices, and where things stood."""

from collections.abc import Callable

from msgspec import Struct

from veil.screens.notebook.leaves import Heading, heading, leaf, seat_address
from veil.screens.rendering import Piece, macros
from veil.tables.notebook.commands import scene_of
from veil.tables.notebook.records import Page
from veil.tables.sitting import Sitting

_PARTS = macros("notebook.html")


class Fixtures(Struct, frozen=True):
    """What no move changes."""

    clocks: list[Piece]
    voices: list[Piece]
    is_staged: bool


class TableNotebook:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._now, self._seat, self._reader = sitting.table.now, sitting.seat, sitting.notebook

    def _between_writings(self, part: str, work: Callable[[], list[Piece]]) -> list[Piece]:
        """So that a move costs the same however long the notebook is."""
        now, key = self._now, (part, self._reader, self._sitting.prefix)
        # Holding the seating, whose names are shown, keeps its id from passing to another.
        return now.notebook.remembered((key, id(now.seating)), lambda: (work(), now.seating))[0]

    def _headings(self, pages: list[Page]) -> list[Heading]:
        return [heading(self._sitting, page) for page in pages]

    def on_stage(self, crowded: bool, begins: str) -> list[Piece]:
        """A fight or an ending needs the room, so a page shown then lasts until the next move.

        `begins` is the heading of a session that the last move began.
        """
        page = self._reader.staged
        fresh = page is not None and page.staged > self._now.state.last_move
        if (
            page
            and page.scene == scene_of(self._sitting.state)
            and (fresh or not (crowded or begins))
        ):
            return self._between_writings("staged", lambda: [self._staged(page)])
        return [self._where_things_stood(begins)] if begins else []

    def _staged(self, page: Page) -> Piece:
        clears = self._seat.host or page.owner == self._seat.id
        return _PARTS.staged, leaf(self._sitting, page), page.staged, clears

    def _where_things_stood(self, begins: str) -> Piece:
        running = [page for page in self._on_table() if page.clock and not page.clock.is_full]
        pinned = [page for page in self._reader.pinned if not page.clock and self._is_in_play(page)]
        shown = self._headings(running), self._headings(pinned), seat_address(self._sitting)
        return _PARTS.where_things_stood, self._now.state.last_move, begins, *shown

    def _is_in_play(self, page: Page) -> bool:
        """The GM's table does not fill with what players keep to themselves."""
        return bool(page.shown or page.shown_to or page.owner == self._seat.id)

    def _on_table(self) -> list[Page]:
        return list(filter(self._is_in_play, self._reader.clocks))

    def fixtures(self) -> Fixtures:
        return Fixtures(self._clocks(), self._voices(), self._reader.staged is not None)

    def _clocks(self) -> list[Piece]:
        def lay() -> list[Piece]:
            shown = self._headings(self._on_table())
            return [(_PARTS.clocks, shown)] if shown else []

        return self._between_writings("clocks", lay)

    def _voices(self) -> list[Piece]:
        """Whom the GM can speak as."""

        def lay() -> list[Piece]:
            own = (page for page in self._reader.pages if page.owner == self._seat.id)
            people = sorted({page.title for page in own if page.kind == "person"}, key=str.casefold)
            return [(_PARTS.voices, self._seat.name, people)] if people else []

        return self._between_writings("voices", lay) if self._seat.is_gm else []
