"""What changed for one screen since it was last sent anything."""

from itertools import zip_longest
from typing import Any, Generic, TypeVar

import msgspec

from veil.screens import views
from veil.tables.log.lines import Logged
from veil.tables.pace import fitted
from veil.tables.saves.records import Entry
from veil.tables.sitting import Sitting

L = TypeVar("L")

_encode = msgspec.json.Encoder().encode
_UNSENT = object()


def _changed(parts: dict[str, Any], sent: dict[str, Any]) -> dict[str, Any]:
    return {id: part for id, part in parts.items() if sent.get(id, _UNSENT) != part}


def _shared_changes(parts: dict[str, Any], sent: dict[str, Any]) -> dict[str, msgspec.Raw]:
    changed = _changed(parts, sent)
    if party := changed.get("characters"):
        # Characters are most of a view, and a move seldom changes more than one.
        pairs = zip_longest(party, sent.get("characters", [])[: len(party)])
        changed["characters"] = [None if now is was or now == was else now for now, was in pairs]
    return {id: msgspec.Raw(_encode(part)) for id, part in changed.items()}


class Feed(Generic[L]):
    """Remembers what one screen has been sent. `L` is the form that its lines of the log take."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._parts: dict[str, Any] = {}
        self._seq = 0
        self._edition: object = None

    def update(self) -> str | None:
        sitting = self.sitting
        sitting.renew()
        changed, now = self.changes(), sitting.table.now
        # An undo or a forgetting changes lines that the screen already has.
        edition = sitting.table.loads, sitting.forgotten
        fresh = now.tail.since(self._seq) if edition == self._edition else None
        log = self.written(sitting.log()) if fresh is None else self._told(fresh)
        self._seq, self._edition = now.seq, edition
        if not (changed or log or fresh is None):
            return None
        return _encode(self.message(changed, log, reset=fresh is None)).decode()

    def _told(self, fresh: list[Entry]) -> L:
        """Most moves read the same to everyone, and are then written once."""
        sitting = self.sitting

        def tell() -> L:
            return self.written(fitted(sitting.reader.lines(fresh)))

        if len(fresh) == 1 and fresh[0] is sitting.table.now.last_move and fresh[0].reads_alike:
            return sitting.remembered((type(self), fresh[0].seq), tell)
        return tell()

    def changes(self) -> dict[str, Any]:
        sent, self._parts = self._parts, self.parts()
        return _changed(self._parts, sent)

    def parts(self) -> dict[str, Any]:
        raise NotImplementedError

    def written(self, lines: list[Logged]) -> L:
        """In the form that `message` takes, with nothing of this seat's own. False if none."""
        raise NotImplementedError

    def message(self, changed: dict[str, Any], log: L, reset: bool) -> object:
        raise NotImplementedError


class ScriptFeed(Feed[object]):
    def __init__(self, sitting: Sitting, offers: bool) -> None:
        super().__init__(sitting)
        self._offers = offers
        self._shared: dict[str, Any] = {}

    def changes(self) -> dict[str, Any]:
        """What seats of one role see alike is compared and encoded once for all who keep up."""
        sitting, sent = self.sitting, self._shared
        key = "shared", sitting.viewer.role, sitting.table.presence.seats
        self._shared = shared = sitting.remembered(key, lambda: views.shared_parts(sitting))
        if not sent:
            return _shared_changes(shared, sent) | super().changes()
        # Holding `sent` keeps its id from passing to another object.
        alike, _ = sitting.remembered(
            (key, id(sent)), lambda: (_shared_changes(shared, sent), sent)
        )
        return alike | super().changes()

    def parts(self) -> dict[str, Any]:
        sitting = self.sitting
        own = {"prompt": sitting.prompt, "pages": sitting.notebook.overview}
        return own | {"options": sitting.options, "forms": sitting.forms} if self._offers else own

    def written(self, lines: list[Logged]) -> object:
        return lines and msgspec.Raw(_encode(lines))

    def message(self, changed: dict[str, Any], log: object, reset: bool) -> object:
        return {"seq": self.sitting.seq, "view": changed, "log": {"reset": reset, "lines": log}}
