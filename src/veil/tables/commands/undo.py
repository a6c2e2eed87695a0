"""Taking a command back. The log gains a marker, and the table is rebuilt without the command."""

from msgspec.structs import replace

from veil.adventure.automatic.pauses import StopPlay
from veil.core.log import Line
from veil.core.offers import Option
from veil.core.refusal import Refusal
from veil.core.words import one_line, titled
from veil.tables.log.lines import LogReader
from veil.tables.play import TableCommand, TablePlay, tag_of
from veil.tables.saves.records import EVERYONE, Entry, Seq
from veil.tables.storage.protocol import StoredTable

SLICE = "bots_play"
"""The deed of an entry that goes on with what an earlier move set off."""

_WHOLE_RUN = "All that played by itself, and the move that set it off"


def is_sequel(entry: Entry) -> bool:
    return entry.deed in (SLICE, tag_of(StopPlay))


class Revision(TableCommand, frozen=True):
    """A command about an earlier entry, which has to be fetched from the log."""

    PURPOSE = "undo"

    def recall(self, stored_table: StoredTable, play: TablePlay) -> None:
        """Puts that entry into `play`, before `check`."""
        raise NotImplementedError


class Undo(Revision, frozen=True):
    """Takes back the latest command that stands, talk included.

    With `move`, it passes over talk and writing, and takes back that move if it is the latest.
    """

    move: Seq = 0

    def recall(self, stored_table: StoredTable, play: TablePlay) -> None:
        if not self.move:
            play.latest = stored_table.latest_command()
            if play.latest and not play.latest.can_be_undone:
                earlier = stored_table.backwards(play.latest.seq)
                play.latest = next((each for each in earlier if each.can_be_undone), None)
        elif self.move == play.state.last_move:
            play.latest = stored_table.entry(self.move)
        elif (latest := stored_table.latest_move()) and latest.seq == self.move:
            play.latest = latest if latest.can_be_undone else None

    def check(self, play: TablePlay) -> None:
        play.require_gm("undo")
        if play.latest is None and self.move:
            raise Refusal("That is no longer the latest move, so nothing was taken back.")
        if play.latest is None:
            raise Refusal("There is nothing left to undo.")

    def perform(self, play: TablePlay) -> None:
        assert play.latest is not None
        # Quoting the entry would keep alive the very words that are being taken back.
        chair = play.seating.chairs.get(play.latest.seat)
        whose = "their own" if play.latest.seat == play.seat.id else "a player's"
        if chair and not chair.host:
            whose = f"{chair.name}'s"
        what = "message"
        if play.latest.kind == "move" or play.latest.draws:
            what = "move" if play.latest.kind == "move" else "roll"
        text = f"Undo: the GM took back {whose} latest {what}."
        if play.latest.readers != EVERYONE:
            line = Line("Undo: the GM took back something out of sight.", "ruling", gm_text=text)
        else:
            line = Line(text, "ruling")
        play.lines.append(replace(line, kind="bookkeeping"))
        play.fixed = True


def option(move: Entry, reader: LogReader) -> Option:
    lines = reader.lines([move])
    told = one_line(lines[0].text[:400]) if lines else titled(move.deed)
    if is_sequel(move):
        told = _WHOLE_RUN
    brief = told if len(told) <= 60 else told[:59].rstrip() + "…"
    return Option(f"Undo: {brief}", Undo(move.seq), "Undo", "Everyone sees that you did.")
