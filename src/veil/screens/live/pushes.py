"""What a table page is sent: the regions whose HTML has changed, and the new lines of the log."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from veil.core.memo import Earlier
from veil.screens.compiling import escaped
from veil.screens.live.feeds import Feed
from veil.screens.live.parts import Page
from veil.screens.regions import PARTS
from veil.screens.rendering import html_of, macros
from veil.screens.screen import Screen
from veil.tables.log.lines import Logged
from veil.tables.sitting import Sitting

_HERE = Markup("<here>")
"""No text of a user's can pass for this, as all of that is escaped."""


def read_folds(listed: str) -> frozenset[str]:
    """The open folds, as a page names them. An id that fits no fold opens nothing."""
    return frozenset(listed[:4096].split(",")) - {""}


def _for_anyone(lines: Sequence[Logged]) -> str:
    return html_of([(macros("pieces.html").lines, lines, _HERE)]) if lines else ""


def log_html(lines: Sequence[Logged], here: str) -> str:
    """Built once for all who read the same lines, and then given the reader's own links."""
    return _for_anyone(lines).replace(_HERE, escaped(here))


class PageFeed(Feed[str]):
    def __init__(self, sitting: Sitting, unfolded: frozenset[str] = frozenset()) -> None:
        super().__init__(sitting)
        self._unfolded = unfolded
        self._earlier = Earlier()
        self._page = Page(PARTS)
        self._here = escaped(Screen(sitting).here)
        self._replaced: dict[str, str | None] = {}

    def unfold(self, ids: frozenset[str]) -> None:
        """The page empties a fold as it shuts, so that one must be sent afresh if it reopens."""
        shut, self._unfolded = self._unfolded - ids, ids
        self._parts = {id: html for id, html in self._parts.items() if id not in shut}

    def changes(self) -> dict[str, Any]:
        """Play goes to and fro, so None stands for what a region held before its last change."""
        sent, replaced, changed = self._parts, self._replaced, super().changes()
        for id, html in changed.items():
            if replaced.get(id) == html:
                changed[id] = None
            replaced[id] = sent.get(id)
        return changed

    def parts(self) -> dict[str, Any]:
        return self._page.regions(Screen(self.sitting, self._unfolded, self._earlier))

    def written(self, lines: list[Logged]) -> str:
        return _for_anyone(lines)

    def message(self, changed: dict[str, Any], log: str, reset: bool) -> object:
        own = {"reset": reset, "html": log.replace(_HERE, self._here)}
        return {"seq": self.sitting.seq, "regions": changed, "log": own}
