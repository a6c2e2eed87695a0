"""Writing pages, showing them, and ticking clocks. None of it is a move, so no undo reaches it."""

import time
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.adventure.state import AdventureState, GameState
from veil.core.content.pictures import PictureId
from veil.core.content.stories.pages import FORMER_TITLES, PageKind, Segments
from veil.core.log import Line, Result
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Name, NewName, Text, likeness, listed, quoted, titled
from veil.kit.editing.merging import merged
from veil.tables import limits
from veil.tables.notebook.markup import pages_named
from veil.tables.notebook.reader import reader_of
from veil.tables.notebook.records import (
    Clock,
    Filled,
    Page,
    Version,
)
from veil.tables.play import TableCommand, TablePlay
from veil.tables.saves.records import Seq
from veil.tables.storage.protocol import StoredTable

SPELL_SECONDS = 600
"""For this long, what one seat types goes into one version."""
_GREAT_CUT = 40
"""Characters. A save that loses more of them keeps what it replaces as a version."""


class NotebookCommand(TableCommand, frozen=True):
    PURPOSE = "notebook"

    @property
    def recalls(self) -> bool:
        return False

    def recall(self, stored_table: StoredTable, play: TablePlay) -> None:
        """Puts into `play` what is not held in memory, before `check`."""


class PictureCommand(NotebookCommand, frozen=True):
    """One that can put a picture where others will see it."""

    def _recall_picture(self, stored_table: StoredTable, play: TablePlay, id: str | None) -> None:
        if id and (picture := stored_table.picture(id)):
            seen = id in reader_of(play.notebook, play.seat).pictures
            play.has_picture = seen or play.seat.is_gm or play.seat.id in picture.seats

    def _require_picture(self, play: TablePlay, id: str | None, present: str) -> None:
        if id and id != present and not play.has_picture:
            raise Refusal("There is no such picture at this table; upload it first.", "picture")


class PageCommand(NotebookCommand, frozen=True):
    page: Name

    def check(self, play: TablePlay) -> None:
        self._kept(play)

    def _kept(self, play: TablePlay) -> Page:
        """A player is told the same of another's secret page as of one that is not there."""
        page = play.notebook.pages.get(self.page)
        if page and page.is_kept_by(play.seat):
            return page
        if play.seat.is_gm:
            raise Refusal(f"There is no page with the id {quoted(self.page)}.", "page")
        raise Forbidden("Only a page's writer, or the GM, can do that.", "page")

    def _kept_or_new(self, play: TablePlay) -> Page:
        if self.page in play.notebook.pages:
            return self._kept(play)
        title = titled(self.page).strip()[: len(self.page)] or "Untitled"
        return Page(self.page, play.seat.id, Version(0, title, play.seat.id, 0))


def _put(play: TablePlay, page: Page, noticed: bool = True) -> None:
    """Readers learn nothing of what is not `noticed`, even by the order of their pages."""
    require_room(play, page)
    changed = play.notebook.revision + 1 if noticed else page.changed
    play.notebook = play.notebook.with_pages(replace(page, changed=changed))
    play.fixed = True


def require_room(play: TablePlay, page: Page) -> None:
    pages, was = play.notebook.pages.values(), play.notebook.pages.get(page.id)
    way = "erase some from its bin"
    if was is None and len(pages) >= limits.PAGES:
        raise Refusal(f"A notebook holds at most {limits.PAGES:,} pages; {way}.")
    own = sum(each.owner == page.owner for each in pages)
    if was is None and not play.seat.host and own >= limits.PAGES_PER_PLAYER:
        raise Refusal(f"A player keeps at most {limits.PAGES_PER_PLAYER:,} pages; {way}.")
    growth = page.size - (was.size if was else 0)
    if growth > 0 and sum(each.size for each in pages) + growth > limits.NOTEBOOK_CHARACTERS:
        raise Refusal(f"A notebook holds at most {limits.NOTEBOOK_CHARACTERS:,} characters; {way}.")
    running = [p for p in pages if p.clock and not p.removed and p.owner == page.owner]
    if page.clock and not page.removed and was not in running and len(running) >= limits.CLOCKS:
        raise Refusal(f"A seat runs at most {limits.CLOCKS} clocks; put one in the bin.")


def _reword(play: TablePlay, page: Page, words: Version, typing: bool) -> None:
    old, now = page.words, int(time.time())
    cut = max(len(old.text) - len(words.text), len(old.notes) - len(words.notes)) > _GREAT_CUT
    emptied = any(
        was and not left for was, left in ((old.text, words.text), (old.notes, words.notes))
    )
    same_spell = typing and old.by == play.seat.id and now - old.at < SPELL_SECONDS
    goes_on = same_spell and not (cut or emptied) and old.picture in ("", words.picture)
    if not old.number or (words != old and not goes_on):
        words = replace(words, number=old.number + 1, by=play.seat.id, at=now)
    former = page.former_titles
    if words.title != old.title and _is_linked(play, old.title):
        former = tuple(dict.fromkeys([old.title, *former]))[:FORMER_TITLES]
    public = (words.title, words.text, words.picture) != (old.title, old.text, old.picture)
    _put(play, replace(page, words=words, former_titles=former), public or not old.number)


def _is_linked(play: TablePlay, title: str) -> bool:
    texts = (t for p in play.notebook.pages.values() for t in (p.words.text, p.words.notes))
    return any(likeness(name) == likeness(title) for text in texts for name in pages_named(text))


def _joined(base: str | None, stored: str, written: str | None, field: str) -> str:
    if written is None:
        return stored
    return written if base is None else merged(base, stored, written, field)


def _tell(play: TablePlay, page: Page, text: str) -> None:
    only = None if page.shown else (page.owner, *page.shown_to)
    about = Result(target=page.id, using=page.title, great=bool(page.clock and page.clock.is_full))
    play.lines.append(Line(text, only=only, kind="clock" if page.clock else "page", result=about))


class WritePage(PageCommand, PictureCommand, frozen=True):
    """Makes a page, which is secret, or changes what is given of one.

    With `base_text` or `base_notes`, the words that the writer began from, what others have
    saved meanwhile is kept too. Such saves, within one version, add nothing to the log.
    """

    title: NewName | None = None
    text: Text | None = None
    notes: Text | None = None
    picture: PictureId | None = None
    kind: PageKind | None = None
    base_text: Text | None = None
    base_notes: Text | None = None

    @property
    def recalls(self) -> bool:
        return bool(self.picture)

    def recall(self, stored_table: StoredTable, play: TablePlay) -> None:
        self._recall_picture(stored_table, play, self.picture)

    def check(self, play: TablePlay) -> None:
        if self.notes is not None:
            play.require_gm("write the GM's part of a page")
        self._require_picture(play, self.picture, self._kept_or_new(play).words.picture)

    def perform(self, play: TablePlay) -> None:
        page = self._kept_or_new(play)
        old = page.words
        # A page that was erased meanwhile has no edit to keep.
        base_text, base_notes = (self.base_text, self.base_notes) if old.number else (None, None)
        words = replace(
            old,
            title=self.title or old.title,
            text=_joined(base_text, old.text, self.text, "text"),
            notes=_joined(base_notes, old.notes, self.notes, "notes"),
            picture=old.picture if self.picture is None else self.picture,
        )
        typing = self.base_text is not None or self.base_notes is not None
        # Words that reach a page in the bin, as from a tab left open, must not lie there unseen.
        _reword(play, replace(page, kind=self.kind or page.kind, removed=False), words, typing)
        play.unlogged = typing and play.notebook.pages[page.id].words.number == old.number


class RestorePage(PageCommand, frozen=True):
    """Brings a page back from the bin or, with `version`, gives it its earlier words again."""

    version: Seq = 0

    @property
    def recalls(self) -> bool:
        return bool(self.version)

    def recall(self, stored_table: StoredTable, play: TablePlay) -> None:
        earlier = stored_table.versions(self.page)
        play.version = next((each for each in earlier if each.number == self.version), None)

    def check(self, play: TablePlay) -> None:
        self._kept(play)
        if self.version and play.version is None:
            raise Refusal("That version of the page is no longer kept.", "version")

    def perform(self, play: TablePlay) -> None:
        page = self._kept(play)
        old, wanted = page.words, play.version or page.words
        notes = wanted.notes if play.seat.is_gm else old.notes
        words = replace(wanted, number=old.number, by=old.by, at=old.at, notes=notes)
        _reword(play, replace(page, removed=False), words, typing=False)


class ShowPage(PageCommand, frozen=True):
    """Puts a page on the stage and into the notebooks of everyone, or of the seats in `to`."""

    to: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=limits.SEATS)] | None = None

    def check(self, play: TablePlay) -> None:
        if self._kept(play).removed:
            raise Refusal("That page is in the bin; bring it back first.", "page")
        for name in self.to or ():
            play.chair(name, "to")

    def perform(self, play: TablePlay) -> None:
        page = self._kept(play)
        chairs = {chair.id: chair for chair in (play.chair(name, "to") for name in self.to or ())}
        seated = [
            id for id in dict.fromkeys([*page.shown_to, *chairs]) if id in play.seating.chairs
        ]
        page = replace(page, shown=page.shown or not chairs, shown_to=tuple(seated))
        if page.clock:
            _put(play, page)
        else:
            _put(play, replace(page, staged=play.seq, scene=scene_of(play.state.game)))
        whom = f" to {listed(chair.name for chair in chairs.values())}" if chairs else ""
        told = replace(page, shown=not chairs, shown_to=tuple(chairs))
        _tell(play, told, f"{play.seat.name} shows “{page.title}”{whom}.")


class HidePage(PageCommand, frozen=True):
    """Makes a page secret again."""

    def perform(self, play: TablePlay) -> None:
        _put(play, _secret(self._kept(play)))


def _secret(page: Page) -> Page:
    return replace(page, shown=False, shown_to=(), staged=0, scene="")


class ClearStage(NotebookCommand, frozen=True):
    """Takes pages off the stage: all for the host, and otherwise one's own. They stay shown."""

    def perform(self, play: TablePlay) -> None:
        own = (p for p in play.notebook.pages.values() if play.seat.host or p.owner == play.seat.id)
        play.notebook = play.notebook.with_pages(*(replace(p, staged=0) for p in own if p.staged))
        play.fixed = True


class PinPage(PageCommand, frozen=True):
    """A pinned page is listed first, and when a session begins, for those who can read it."""

    on: bool = True

    def perform(self, play: TablePlay) -> None:
        _put(play, replace(self._kept(play), pinned=self.on), noticed=False)


class RemovePage(PageCommand, frozen=True):
    """Puts a page in the bin or, with `erase`, destroys one that is there, with its versions."""

    erase: bool = False

    def check(self, play: TablePlay) -> None:
        if not self._kept(play).removed and self.erase:
            raise Refusal("Only a page in the bin can be erased.", "erase")

    def perform(self, play: TablePlay) -> None:
        _put(play, replace(_secret(self._kept(play)), removed=True))
        if self.erase:
            play.notebook = play.notebook.without(self.page)


class SetClock(PageCommand, frozen=True):
    """Makes a clock, which is a page with segments and secret unless `shown`, or changes one.

    With no GM, whoever can see a clock can set how much of it is `filled`.
    """

    title: NewName | None = None
    segments: Segments | None = None
    filled: Filled | None = None
    shown: bool | None = None

    def _clocked(self, play: TablePlay) -> Page:
        seen = reader_of(play.notebook, play.seat).get(self.page)
        ticking = self.title is None and self.segments is None and self.shown is None
        if seen and seen.clock and ticking and play.library.automatic:
            return seen
        return self._kept(play) if ticking else self._kept_or_new(play)

    def _clock(self, page: Page) -> Clock:
        was = page.clock or Clock(6)
        segments = self.segments or was.segments
        return Clock(segments, min(was.filled, segments) if self.filled is None else self.filled)

    def check(self, play: TablePlay) -> None:
        page = self._clocked(play)
        if page.removed:
            raise Refusal("That clock is in the bin; bring it back first.", "page")
        if (clock := self._clock(page)).filled > clock.segments:
            raise Refusal(f"This clock has only {clock.segments} segments.", "filled")

    def perform(self, play: TablePlay) -> None:
        before = self._clocked(play)
        clock = self._clock(before)
        words = replace(before.words, title=self.title or before.title)
        page = before if self.shown is None else replace(_secret(before), shown=self.shown)
        _reword(play, replace(page, clock=clock, staged=0), words, typing=False)
        page = play.notebook.pages[self.page]
        if page.shown and not before.shown:
            _tell(play, page, f"{play.seat.name} shows the clock “{page.title}”.")
        elif before.clock and clock.filled != before.clock.filled:
            stands = f"stands at {clock.filled} of {clock.segments}"
            _tell(play, page, f"“{page.title}” {'is full' if clock.is_full else stands}.")


def scene_of(state: AdventureState[GameState]) -> str:
    """A shown page stays on the stage until this changes."""
    return f"{state.progress.adventure} {state.progress.scene}" if state.progress else ""


COMMANDS = WritePage, RestorePage, ShowPage, HidePage, ClearStage, PinPage, RemovePage, SetClock
