"""Long play at a table: one stored slice at a time, and no more of it in a view than fits."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.adventure.automatic.bots import bot_in
from veil.adventure.automatic.pauses import PlayOn
from veil.adventure.play import is_bot
from veil.core.budget import DICE_SHOWN
from veil.core.refusal import Refusal
from veil.tables import limits
from veil.tables.commands import throws
from veil.tables.commands.undo import is_sequel
from veil.tables.log.lines import Logged
from veil.tables.play import TablePlay, is_writing, tag_of
from veil.tables.saves.codec import codec_of
from veil.tables.storage.protocol import StoredTable

_LEFT_OUT = "Earlier lines are in the history."


def may_think(play: TablePlay) -> bool:
    """Whether a planner is at the table, whose thought must keep out of other tables' way."""
    referee = play.referee
    party = referee.party(play.state.game)
    return bool(referee.stand_ins) or any(
        is_bot(m.seat) and bot_in(m.seat) == "planner" for m in party
    )


def play_slice(play: TablePlay) -> None:
    asked = any(throw.command.get("type") == tag_of(PlayOn) for throw in play.state.throws)
    if asked or play.state.game.pause != "more":
        raise Refusal("Play has been stopped, or waits for real cards or dice.")
    # The seat may owe dice of its own, which must not hold up the bots.
    throws.attempt(play, play.seat, PlayOn())
    throws.review(play)


def widen_undo(stored_table: StoredTable, play: TablePlay) -> None:
    """An undo of a slice takes back the whole run, and the move that set it off."""
    if play.latest is None or not is_sequel(play.latest):
        return
    for entry in stored_table.backwards(play.latest.seq):
        if entry.kind == "move" and not is_writing(codec_of(play.referee).events(entry)):
            play.sequels.append(play.latest)
            play.latest = entry
            if not is_sequel(entry):
                return


def fitted(lines: Sequence[Logged]) -> list[Logged]:
    """The latest of these lines that a view holds."""
    kept: list[Logged] = []
    room = limits.VIEW_CHARACTERS
    for line in reversed(lines):
        room -= len(line.text)
        if room < 0 or len(kept) == limits.VIEW_LINES:
            kept.append(Logged(line.seq, line.at, _LEFT_OUT, "plain"))
            break
        kept.append(replace(line, dice=()) if len(line.dice) > DICE_SHOWN else line)
    return kept[::-1]
