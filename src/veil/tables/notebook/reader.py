"""A notebook as one seat reads it. All that is listed, found, linked or counted comes from here."""

from functools import lru_cache

from msgspec import Struct

from veil.core.content.stories.pages import PageKind
from veil.core.memo import once
from veil.core.play import Seat
from veil.core.words import likeness
from veil.tables import limits
from veil.tables.log import history
from veil.tables.log.lines import without
from veil.tables.notebook.markup import pages_named
from veil.tables.notebook.notebook import Notebook
from veil.tables.notebook.records import Clock, Page
from veil.tables.refusals import Missing

_WHOLE_IN_A_VIEW = 20


class PageView(Struct, frozen=True, omit_defaults=True):
    id: str
    title: str
    text: str | None = None
    """Markdown. A long list of pages leaves it out."""
    notes: str = ""
    picture: str = ""
    kind: PageKind = "note"
    clock: Clock | None = None
    owner: str = ""
    pinned: bool = False
    shown: bool = False
    shown_to: tuple[str, ...] = ()
    """Only its writer and the GM are told."""


def no_page() -> Missing:
    return Missing("There is no such page in your notebook.", "page")


searchable = lru_cache(maxsize=4 * limits.PAGES)(history.searchable)
"""Every search reads every page again."""


def reader_of(notebook: Notebook, seat: Seat, forgotten: tuple[str, ...] = ()) -> "NotebookReader":
    key = seat.id, seat.role, forgotten
    return notebook.remembered(key, lambda: NotebookReader(notebook, seat, forgotten))


class NotebookReader:
    def __init__(self, notebook: Notebook, seat: Seat, forgotten: tuple[str, ...]) -> None:
        self.seat = seat
        self._notebook = notebook
        self._forgotten = forgotten

    def as_read(self, text: str) -> str:
        """Without the memories that have been lost (T7), as in the log."""
        return without(self._forgotten, text) if self._forgotten else text

    @once
    def pages(self) -> list[Page]:
        """Those that changed last come first."""
        read = [page for page in self._notebook.pages.values() if page.is_read_by(self.seat)]
        return sorted(read, key=lambda page: (-page.changed, page.id))

    @once
    def bin(self) -> list[Page]:
        pages = self._notebook.pages.values()
        return [page for page in pages if page.removed and page.is_kept_by(self.seat)]

    @once
    def clocks(self) -> list[Page]:
        """In an order that no tick disturbs."""
        return sorted((page for page in self.pages if page.clock), key=lambda p: (p.title, p.id))

    @once
    def pinned(self) -> list[Page]:
        return sorted((p for p in self.pages if p.pinned), key=lambda p: (p.title, p.id))

    @once
    def staged(self) -> Page | None:
        return max((p for p in self.pages if p.staged), key=lambda p: p.staged, default=None)

    @once
    def pictures(self) -> frozenset[str]:
        return frozenset(page.words.picture for page in self.pages)

    def get(self, id: str) -> Page | None:
        page = self._notebook.pages.get(id)
        return page if page and page.is_read_by(self.seat) else None

    def page(self, id: str) -> Page:
        if page := self.get(id):
            return page
        raise no_page()

    def notes(self, page: Page) -> str:
        return page.words.notes if self.seat.is_gm else ""

    @once
    def _names(self) -> dict[str, list[Page]]:
        """The likeliest meaning of a name comes first."""
        names: dict[str, list[Page]] = {}
        titles = [(page.title, page) for page in self.pages]
        former = [(title, page) for page in self.pages for title in page.former_titles]
        for name, page in [*titles, *((page.id, page) for page in self.pages), *former]:
            names.setdefault(likeness(name), []).append(page)
        return names

    def linked(self, name: str, source: Page) -> Page | None:
        """Of pages that share a title, a writer means their own."""
        exact = [page for page in self.pages if page.words.title == name]
        alike = exact or self._names.get(likeness(name), [])
        return next((p for p in alike if p.owner == source.owner), alike[0] if alike else None)

    def links_to(self, target: Page) -> list[Page]:
        names = set(map(likeness, (target.id, target.title, *target.former_titles)))
        return [
            page
            for page in self.pages
            if page is not target
            and any(
                likeness(name) in names and self.linked(name, page) is target
                for text in (page.words.text, self.notes(page))
                for name in pages_named(text)
            )
        ]

    def search(self, typed: str) -> list[Page]:
        """Those that hold every word. Any with them all in its title comes first."""
        words, titled, others = set(searchable(typed).split()), [], []
        for page in self.pages:
            title = searchable(self.as_read(page.title))
            missing = [word for word in words if word not in title]
            if not missing:
                titled.append(page)
                continue
            text = searchable(self.as_read(page.words.text))
            notes = searchable(self.as_read(self.notes(page)))
            if all(word in text or word in notes for word in missing):
                others.append(page)
        return [*titled, *others]

    def _for_editing(self, page: Page, text: str) -> str:
        """Whoever may write a page back gets it whole, or saving would erase what is masked."""
        return text if page.is_kept_by(self.seat) else self.as_read(text)

    def view(self, page: Page) -> PageView:
        title, text = self._for_editing(page, page.title), self._for_editing(page, page.words.text)
        return PageView(
            *(page.id, title, text, self.notes(page), page.words.picture),
            *(page.kind, page.clock, page.owner, page.pinned, page.shown),
            page.shown_to if page.is_kept_by(self.seat) else (),
        )

    @once
    def overview(self) -> list[PageView]:
        """For a seat's view, which must stay small: most pages have only an id and a title."""
        return [
            self.view(page)
            if place < _WHOLE_IN_A_VIEW or page.clock or page is self.staged
            else PageView(page.id, self._for_editing(page, page.title))
            for place, page in enumerate(self.pages)
        ]
