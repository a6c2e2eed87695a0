"""What changed for one screen since it was last sent anything."""

from typing import Any

import msgspec

from veil.tables.log import Logged
from veil.tables.sitting import Sitting
from veil.web import regions, views

_encode = msgspec.json.Encoder().encode


class Feed:
    """Remembers what one screen has been sent."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._parts: dict[str, Any] = {}
        self._seq = 0
        self._edition: object = None

    def update(self) -> str | None:
        sitting = self.sitting
        sitting.renew()
        parts, sent, now = self.parts(), self._parts, sitting.table.now
        changed = {id: part for id, part in parts.items() if id not in sent or sent[id] != part}
        # An undo or a forgetting changes lines that the screen already has.
        edition = sitting.table.loads, sitting.forgotten
        fresh = now.tail.since(self._seq) if edition == self._edition else None
        lines = sitting.log() if fresh is None else sitting.reader.lines(fresh)
        self._parts, self._seq, self._edition = parts, now.seq, edition
        if not (changed or lines or fresh is None):
            return None
        return _encode(self.message(changed, lines, reset=fresh is None)).decode()

    def parts(self) -> dict[str, Any]:
        raise NotImplementedError

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        raise NotImplementedError


class PageFeed(Feed):
    def parts(self) -> dict[str, Any]:
        return regions.regions(self.sitting)

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        html = regions.log_html(self.sitting, lines) if lines else ""
        return {"seq": self.sitting.seq, "regions": changed, "log": {"reset": reset, "html": html}}


class ScriptFeed(Feed):
    def __init__(self, sitting: Sitting, offers: bool) -> None:
        super().__init__(sitting)
        self._offers = offers

    def parts(self) -> dict[str, Any]:
        sitting = self.sitting
        key = "encoded", sitting.seat.role, sitting.table.presence.seats
        parts = sitting.remembered(key, self._shared) | {"prompt": sitting.prompt}
        if self._offers:
            parts |= {"options": sitting.options, "forms": sitting.forms}
        return parts

    def _shared(self) -> dict[str, Any]:
        parts = views.shared_parts(self.sitting)
        return {key: msgspec.Raw(_encode(part)) for key, part in parts.items()}

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        return {"seq": self.sitting.seq, "view": changed, "log": {"reset": reset, "lines": lines}}
