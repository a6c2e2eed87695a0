"""Taking words back. They are erased, as they may have been a secret said aloud."""

from veil.core.log import Line
from veil.core.refusal import Forbidden, Refusal
from veil.tables.commands.undo import Revision
from veil.tables.play import TablePlay
from veil.tables.saves.records import Seq
from veil.tables.storage.protocol import StoredTable


class Unsay(Revision, frozen=True):
    """Erases the chat line, whisper, GM note or journal entry at `seq`. What it led to stays."""

    seq: Seq

    def recall(self, stored_table: StoredTable, play: TablePlay) -> None:
        play.unsaid = stored_table.standing_entry(self.seq)

    def check(self, play: TablePlay) -> None:
        entry = play.unsaid
        if entry and entry.seat != play.seat.id and not play.seat.is_gm:
            raise Forbidden("Only its writer or the GM can take back a line.")
        if not (entry and any(map(entry.says, entry.lines))):
            raise Refusal("Only words that are still in the log can be taken back, and no roll.")

    def perform(self, play: TablePlay) -> None:
        entry = play.unsaid
        assert entry is not None
        if entry.kind == "talk":
            # Nothing is left of it, so a later undo must not stop there.
            play.latest = entry
        writer = play.seating.chairs.get(entry.seat)
        whose = f" of {writer.name}'s" if writer and writer.id != play.seat.id else ""
        readers = next(filter(entry.says, entry.lines)).only
        play.lines.append(
            Line(
                f"{play.seat.name} took back a line{whose}.",
                "ruling",
                only=readers,
                kind="bookkeeping",
            )
        )
        play.fixed = True
