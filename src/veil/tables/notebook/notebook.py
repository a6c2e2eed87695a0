"""A table's pages in memory, and how one notebook differs from the last."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct

from veil.tables.notebook.records import Page, Version

T = TypeVar("T")


class Rewriting(Struct, frozen=True):
    """What a store must do to a notebook that stands at the revision before this one."""

    revision: int
    pages: tuple[Page, ...]
    erased: tuple[str, ...]
    superseded: Mapping[str, Version]


class Notebook:
    """Never changed: writing gives a new one. So what is worked out from it outlasts any move."""

    def __init__(self, pages: Iterable[Page] = (), revision: int = 0) -> None:
        self.pages = {page.id: page for page in pages}
        self.revision = revision
        self._memo: dict[object, Any] = {}

    def remembered(self, key: object, work: Callable[[], T]) -> T:
        if key not in self._memo:
            self._memo[key] = work()
        known: T = self._memo[key]
        return known

    def with_pages(self, *pages: Page) -> "Notebook":
        return Notebook([*self.pages.values(), *pages], self.revision)

    def without(self, id: str) -> "Notebook":
        return Notebook((page for page in self.pages.values() if page.id != id), self.revision)

    def revised(self) -> "Notebook":
        return Notebook(self.pages.values(), self.revision + 1)

    def since(self, before: "Notebook") -> Rewriting:
        old = before.pages
        pages = tuple(page for id, page in self.pages.items() if page is not old.get(id))
        superseded = {
            page.id: old[page.id].words
            for page in pages
            if page.id in old and old[page.id].words.number != page.words.number
        }
        return Rewriting(self.revision, pages, tuple(old.keys() - self.pages.keys()), superseded)
