"""A table as a browser keeps it: the parts of an export, by name, so that a move adds one.

This is a stored format. Every part is JSON:

| `format` | `VERSION` |
| `stamp` | When it was last written, in milliseconds, or `DELETED` |
| `label` | A `Label` |
| `table`, `seats`, `notebook` | As in an export |
| `pack DIGEST`, `entry SEQ` | One of an export's packs, and one of its entries |
| `revision` | The notebook's |
| `snapshot` | `[seq, state]` or null. It is a cache. |
"""

from collections.abc import Iterable, Mapping

from msgspec import Raw, Struct, json

from veil.core.content.files import Source
from veil.tables import keys
from veil.tables.notebook.records import SavedNotebook
from veil.tables.notebook.saving import saved_notebook
from veil.tables.refusals import Damaged
from veil.tables.saves.loading import MISFIT
from veil.tables.saves.records import Chair, Charter, Entry, read_entry
from veil.tables.storage.protocol import Change, Founding, StoredTable

VERSION = 1
DELETED = -1
TOKEN = "whoever holds this browser"
"""The host's. A save that never leaves its browser has nobody to keep out."""
UNREADABLE = (
    "This save cannot be read. If a newer version of the game has played it, reload the page."
)

Parts = dict[str, str]


class Label(Struct, frozen=True):
    """What a list of saves shows, without opening any."""

    game: str
    title: str
    """Of the published game that began it."""
    version: str
    name: str
    whereabouts: str = ""
    site: str = ""
    """The path of the published game in which it was last played, if that was noted."""


def text(value: object) -> str:
    return json.encode(value).decode()


def whole(stored: StoredTable) -> Parts:
    return {
        "format": text(VERSION),
        "table": text(stored.charter()),
        **_seats(stored),
        **_packs(stored.packs()),
        **_entries(stored.everything()),
        **notebook(stored),
        **_snapshot(stored),
    }


def changed(stored: StoredTable, change: Change) -> Parts:
    """The parts that differ, now that `stored` has taken the change."""
    touched = stored.entry(change.entry.seq), stored.entry(change.entry.unsays)
    parts = _entries(filter(None, touched)) | _packs(change.packs)
    if change.seating:
        parts |= _seats(stored)
    if change.rewriting:
        parts |= notebook(stored)
    if change.snapshot or change.rewinds:
        parts |= _snapshot(stored)
    return parts


def notebook(stored: StoredTable) -> Parts:
    saved = saved_notebook(stored) or SavedNotebook()
    return {"notebook": text(saved), "revision": text(stored.revision())}


def _seats(stored: StoredTable) -> Parts:
    return {"seats": text(list(stored.seating().chairs.values()))}


def _packs(sources: Mapping[str, Source]) -> Parts:
    return {f"pack {digest}": text(source) for digest, source in sources.items()}


def _entries(entries: Iterable[Entry]) -> Parts:
    return {f"entry {entry.seq}": text(entry) for entry in entries}


def _snapshot(stored: StoredTable) -> Parts:
    latest = stored.snapshot()
    return {"snapshot": text(latest and (latest[0], Raw(latest[1])))}


def read(table: str, parts: Parts) -> tuple[Founding, int]:
    """The table, and its notebook's revision."""
    try:
        if int(parts["format"]) > VERSION:
            raise Damaged(UNREADABLE)
        return _founding(table, parts), int(parts["revision"])
    except MISFIT as error:
        raise Damaged(UNREADABLE) from error


def _founding(table: str, parts: Parts) -> Founding:
    def of_kind(kind: str) -> dict[str, str]:
        named = ((name.partition(" "), part) for name, part in parts.items())
        return {id: part for (first, _, id), part in named if first == kind}

    entries = of_kind("entry")
    snapshot = json.decode(parts["snapshot"], type=tuple[int, Raw] | None)
    return Founding(
        table,
        json.decode(parts["table"], type=Charter),
        keys.seated(json.decode(parts["seats"], type=list[Chair]), TOKEN),
        {digest: json.decode(part, type=Source) for digest, part in of_kind("pack").items()},
        [read_entry(entries[str(seq + 1)]) for seq in range(len(entries))],
        dict([snapshot] if snapshot else []),
        json.decode(parts["notebook"], type=SavedNotebook),
    )
