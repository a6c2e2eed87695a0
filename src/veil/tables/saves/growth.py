"""Warning a table before its export grows past what an import takes."""

import msgspec

from veil.core.log import Line
from veil.tables import limits
from veil.tables.play import TablePlay
from veil.tables.saves.records import Entry
from veil.tables.storage.protocol import StoredTable

IMPORT_PACKS = 10 * limits.PACKS
"""An export holds every pack that its table has had, as undo can bring any of them back."""
_WARN_AT = (80, 85, 90, 95, 100)
"""In percent of the limit."""


class Growth:
    """Lives as long as its table is in memory, so each evening brings its own warning."""

    def __init__(self) -> None:
        self._seq = 0
        self._packs: tuple[str, ...] = ()
        self._entry_bytes = 0
        self._unmeasured = 0
        self._percent = 0
        self._warned = 0

    def add(self, entry: Entry) -> None:
        self._unmeasured += len(msgspec.json.encode(entry))

    def is_due(self, packs: tuple[str, ...]) -> bool:
        return packs != self._packs or self._unmeasured > limits.IMPORT_BYTES // 200

    def measure(self, stored_table: StoredTable, seq: int, packs: tuple[str, ...]) -> bool:
        """Whether the table has passed a mark of which it has not been warned."""
        pack_bytes = stored_table.pack_bytes()
        # In an export, a comma follows each entry.
        self._entry_bytes += stored_table.entry_bytes(self._seq, seq) + seq - self._seq
        self._seq, self._packs, self._unmeasured = seq, packs, 0
        # An export holds pictures in Base64.
        pictures = sum(upload.size for upload in stored_table.uploads()) * 4 // 3
        pages = len(msgspec.json.encode(list(stored_table.notebook().pages.values())))
        size = self._entry_bytes + sum(pack_bytes) + pictures + pages
        self._percent = max(
            100 * size // limits.IMPORT_BYTES, 100 * len(pack_bytes) // IMPORT_PACKS
        )
        return any(self._warned < mark <= self._percent for mark in _WARN_AT)

    def warn(self, play: TablePlay) -> None:
        most = f"{limits.IMPORT_BYTES / 1e6:g} MB, or {IMPORT_PACKS} uploads of packs"
        if self._percent < 100:
            news = f"This table is at {self._percent}% of the size that an import takes ({most})."
        else:
            news = f"This table has reached the limit on the size of an import ({most})."
        advice = (
            "Past that size, play goes on and the server's backups keep it, but its export cannot"
            " be imported. To stay free to move it, bring the sheets to a new table."
        )
        play.lines.append(Line(f"{news} {advice}", "ruling", kind="bookkeeping"))
        play.fixed = True
        self._warned = self._percent
