"""A table's log with a kind on every line, even on those stored before lines had kinds."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.tables.play import TableEvent, evolve
from veil.tables.saves.codec import codec_of
from veil.tables.saves.loading import beginning, edition_of
from veil.tables.saves.records import Entry
from veil.tables.storage.protocol import StoredTable


def retold(stored_table: StoredTable) -> Iterator[Entry]:
    """The entries that stand. The older ones are replayed, and their events told afresh."""
    entries = stored_table.not_undone()
    charter = stored_table.charter()
    edition = edition_of(charter, charter.packs, stored_table.packs())
    referee, state = edition.referee, beginning(charter, edition)
    for entry in entries:
        if any(line.kind for line in entry.lines):
            yield entry
            break
        # People's own words come from the log alone, so that what was taken back stays erased.
        lines = list(filter(entry.says, entry.lines))
        for event in codec_of(referee).events(entry) if entry.kind == "move" else ():
            line = None if isinstance(event, TableEvent) else referee.narrate(state.game, event)
            if line and not entry.says(line):
                lines.append(line)
            state = evolve(referee, state, event)
        yield replace(entry, lines=tuple(lines))
    yield from entries
