"""Reading the commands, events and snapshots of one game's tables."""

import logging
import operator
from codecs import BOM_UTF8
from collections.abc import Iterable
from functools import reduce

import msgspec

from veil.adventure.referee import Referee
from veil.core.content.reading import read
from veil.core.play import AnyCommand, AnyEvent
from veil.core.refusal import Refusal
from veil.tables import limits
from veil.tables.commands import making, seats, setup, stand_ins, talk, throws, undo, unsay
from veil.tables.notebook import commands as notebook
from veil.tables.notebook import portraits
from veil.tables.play import tag_of
from veil.tables.saves.records import Entry, TableState, read_entry

logger = logging.getLogger("veil")

TABLE_COMMANDS: tuple[type[AnyCommand], ...] = (
    *(talk.Say, talk.Whisper, talk.Note, throws.RollDice, undo.Undo, unsay.Unsay),
    *(seats.RenameSeat, seats.RemoveSeat, seats.UseRealDice, seats.HandOver, stand_ins.StandIn),
    *(setup.SetTable, setup.AddPack, setup.RemovePack, throws.EnterThrow, throws.LeaveToVeil),
    making.WriteEntry,
    *(*notebook.COMMANDS, portraits.SetPortrait),
)
TABLE_EVENTS = (
    making.EntryWritten,
    portraits.PortraitSet,
    setup.TableSet,
    setup.PackAdded,
    setup.PackReplaced,
    setup.PackRemoved,
    throws.ThrowAsked,
    throws.ThrowClosed,
    stand_ins.BotStoodIn,
    stand_ins.StandInEnded,
)


def _union(kinds: Iterable[type]) -> type:
    return reduce(operator.or_, kinds)


class Codec:
    def __init__(self, referee: Referee) -> None:
        self.commands = {tag_of(kind): kind for kind in (*TABLE_COMMANDS, *referee.commands)}
        self._any_command = _union(self.commands.values())
        self._rules = referee.library.RULES
        events, state = _union((*TABLE_EVENTS, *referee.events)), referee.game.state_type
        self._events = msgspec.json.Decoder(list[events])  # type: ignore[valid-type]
        self.state = msgspec.json.Decoder(TableState[state])  # type: ignore[valid-type]

    def command(self, written: object) -> AnyCommand:
        if not isinstance(written, dict):
            raise Refusal('A command is a JSON object, as in {"type": "say", "text": "Hello"}.')
        tag = written.get("type")
        # Going straight to a well-spelt type saves searching the union for it.
        kind = self.commands.get(tag) if isinstance(tag, str) else None
        return read(given(written), kind or self._any_command, self._rules)

    def events(self, entry: Entry) -> list[AnyEvent]:
        return self._events.decode(entry.events)

    def require_readable(self, entry: Entry) -> None:
        """Bounds are checked on reading alone, and one entry past them would close its table."""
        try:
            self.events(read_entry(msgspec.json.encode(entry)))
        except msgspec.ValidationError as error:
            logger.error("A %s could not have been read back: %s", entry.deed, error)
            raise Refusal("That would take a number or a text past what Veil can save.") from None


_codecs: dict[str, Codec] = {}


def codec_of(referee: Referee) -> Codec:
    if referee.about.id not in _codecs:
        _codecs[referee.about.id] = Codec(referee)
    return _codecs[referee.about.id]


def given(written: object) -> object:
    """Scripts often send null for what they leave out."""
    if not isinstance(written, dict):
        return written
    return {name: value for name, value in written.items() if value is not None}


def parse_json(body: bytes) -> object:
    too_deep = f"JSON is nested at most {limits.NESTING} deep."
    try:
        value = msgspec.json.decode(body.removeprefix(BOM_UTF8))
    except RecursionError:
        raise Refusal(too_deep) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal(f"The request is not valid JSON in UTF-8: {error}.") from None
    if body.count(b"[") + body.count(b"{") > limits.NESTING:
        level = [value]
        for _ in range(limits.NESTING):
            level = [inner for each in level for inner in _containers_in(each)]
        if level:
            raise Refusal(too_deep)
    return value


def _containers_in(value: object) -> list[object]:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [each for each in inside if isinstance(each, dict | list)]
