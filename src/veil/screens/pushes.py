"""What a table page is sent: the regions whose HTML has changed, and the new lines of the log."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup, escape

from veil.screens.feeds import Feed
from veil.screens.regions import regions
from veil.screens.rendering import Piece, html_of, macros
from veil.screens.screen import Earlier, Screen
from veil.tables.log.lines import Logged
from veil.tables.sitting import Sitting

_HERE = Markup("<here>")
"""No text of a user's can pass for this, as all of that is escaped."""


def read_folds(listed: str) -> frozenset[str]:
    """The open folds, as a page names them. An id that fits no fold opens nothing."""
    return frozenset(listed[:4096].split(","))


def log_html(lines: Sequence[Logged], here: str) -> str:
    """Built once for all who read the same lines, and then given the reader's own links."""
    html = html_of([(macros("pieces.html").lines, lines, _HERE)]) if lines else ""
    return html.replace(_HERE, escape(here))


class PageFeed(Feed):
    def __init__(self, sitting: Sitting, unfolded: frozenset[str] = frozenset()) -> None:
        super().__init__(sitting)
        self._unfolded = unfolded
        self._earlier = Earlier()
        self._built: dict[str, tuple[list[Piece], str]] = {}
        self._here = Screen(sitting).here

    def unfold(self, ids: frozenset[str]) -> None:
        """The page empties a fold as it shuts, so that one must be sent afresh if it reopens."""
        shut, self._unfolded = self._unfolded - ids, ids
        self._parts = {id: html for id, html in self._parts.items() if id not in shut}

    def parts(self) -> dict[str, Any]:
        sitting = self.sitting
        # One for each seat, however many sets of folds its pages open before the next move.
        laid: dict[frozenset[str], dict[str, list[Piece]]] = sitting.remembered(
            ("regions", sitting.seat.id, self._here, sitting.table.presence.seats), dict
        )
        if self._unfolded not in laid:
            laid.clear()
            laid[self._unfolded] = regions(Screen(sitting, self._unfolded, self._earlier))
        before, self._built = self._built, {}
        for id, pieces in laid[self._unfolded].items():
            was = before.get(id)
            self._built[id] = pieces, was[1] if was and was[0] == pieces else html_of(pieces)
        return {id: html for id, (_, html) in self._built.items()}

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        log = {"reset": reset, "html": log_html(lines, self._here)}
        return {"seq": self.sitting.seq, "regions": changed, "log": log}
