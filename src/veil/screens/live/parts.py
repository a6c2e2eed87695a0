"""A page is laid out in parts, and a part is laid out again only when what it read has changed.

A part is a function of the screen alone. Each fact that it reads there, or in the screen's view,
is noted. While those facts are equal its HTML holds, for this seat or for any other. A method of
the screen equals none of the next screen's, so a part that calls one is laid out on every move.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import cast

from msgspec import Struct

from veil.screens.live.layout import Layout, Part
from veil.screens.rendering import Piece, html_of
from veil.screens.screen import Screen

_SHARED = 3
"""Ways of laying out one part that a table offers to its other pages, such as one for each role."""
_OWN = frozenset(("seat", "offers", "playing", "priced", "odds"))

_reader = lru_cache(maxsize=1024)(attrgetter)


class _Watched:
    """Stands for a screen or its view, and notes each fact that is read, by its dotted name."""

    def __init__(self, source: object, prefix: str, noted: dict[str, None]) -> None:
        self.watching = source, prefix, noted

    def __getattribute__(self, name: str) -> object:
        source, prefix, noted = object.__getattribute__(self, "watching")
        if name == "view":
            # Some of the view changes with every move.
            return _Watched(source.view, "view.", noted)
        noted[prefix + name] = None
        return getattr(source, name)


class _Laid(Struct, frozen=True):
    read: Callable[[Screen], object]
    facts: object
    """What `read` gave for the screen that this was laid out for."""
    is_own: bool
    unfolded: frozenset[str]
    pieces: dict[str, list[Piece]]
    html: dict[str, str]
    inner: "Page | None"


def _lay(part: Part, screen: Screen, before: _Laid | None) -> _Laid:
    noted: dict[str, None] = {"unfolded": None}
    watched = cast(Screen, _Watched(screen, "", noted))
    layout = Layout(watched, screen.unfolded)
    part(layout, watched)
    html = {
        id: before.html[id] if before and before.pieces.get(id) == pieces else html_of(pieces)
        for id, pieces in layout.regions.items()
    }
    read, is_own = _reader(*noted), not _OWN.isdisjoint(noted)
    inner = Page(layout.inner) if layout.inner else None
    return _Laid(read, read(screen), is_own, screen.unfolded, layout.regions, html, inner)


class Page:
    """The parts of one page, with the folds that it has open."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._latest: dict[Part, _Laid | None] = dict.fromkeys(parts)
        # Play goes to and fro between a decision and none, so the one before often holds again.
        self._previous: dict[Part, _Laid] = {}

    def regions(self, screen: Screen) -> dict[str, str]:
        """The HTML of each, by the id of the element that it fills."""
        found: dict[str, str] = {}
        for part, laid in self._latest.items():
            if laid is None or laid.read(screen) != laid.facts:
                laid = self._renew(part, screen, laid)
            found |= laid.html
            if laid.inner:
                found |= laid.inner.regions(screen)
        return found

    def _renew(self, part: Part, screen: Screen, outdated: _Laid | None) -> _Laid:
        by_others: list[_Laid] = screen.laid_out.get(part, [])
        for laid in (self._previous.get(part), *by_others):
            # An open fold may have read facts that are dear, and that this page has no use for.
            if laid and laid.unfolded == screen.unfolded and laid.read(screen) == laid.facts:
                break
        else:
            laid = _lay(part, screen, outdated)
            # What rests on the seat is of no use to the others.
            if len(by_others) < _SHARED and not laid.is_own:
                screen.laid_out[part] = [*by_others, laid]
        if outdated:
            self._previous[part] = outdated
        self._latest[part] = laid
        return laid
