"""What changed for one screen since it was last sent anything."""

from itertools import zip_longest
from typing import Any

import msgspec

from veil.screens import views
from veil.tables.log.lines import Logged
from veil.tables.pace import fitted
from veil.tables.sitting import Sitting

_encode = msgspec.json.Encoder().encode
_UNSENT = object()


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
        changed = {id: part for id, part in parts.items() if sent.get(id, _UNSENT) != part}
        # An undo or a forgetting changes lines that the screen already has.
        edition = sitting.table.loads, sitting.forgotten
        fresh = now.tail.since(self._seq) if edition == self._edition else None
        lines = sitting.log() if fresh is None else fitted(sitting.reader.lines(fresh))
        self._parts, self._seq, self._edition = parts, now.seq, edition
        if not (changed or lines or fresh is None):
            return None
        return _encode(self.message(changed, lines, reset=fresh is None)).decode()

    def parts(self) -> dict[str, Any]:
        raise NotImplementedError

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        raise NotImplementedError


class ScriptFeed(Feed):
    def __init__(self, sitting: Sitting, offers: bool) -> None:
        super().__init__(sitting)
        self._offers = offers
        self._characters: list[object] = []

    def parts(self) -> dict[str, Any]:
        sitting = self.sitting
        key = "shared", sitting.seat.role, sitting.table.presence.seats
        shared = sitting.remembered(key, lambda: views.shared_parts(sitting))
        parts = shared | {"prompt": sitting.prompt}
        if self._offers:
            parts |= {"options": sitting.options, "forms": sitting.forms}
        return parts

    def message(self, changed: dict[str, Any], lines: list[Logged], reset: bool) -> object:
        if party := changed.get("characters"):
            # Characters are most of a view, and a move seldom changes more than one.
            pairs = zip_longest(party, self._characters[: len(party)])
            changed["characters"] = [
                None if now is was or now == was else now for now, was in pairs
            ]
        self._characters = self._parts["characters"]
        return {"seq": self.sitting.seq, "view": changed, "log": {"reset": reset, "lines": lines}}
