"""A whole table as one JSON file. An import is believed only as far as it can be replayed."""

import re
from bisect import bisect_left
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.adventure.state import GameState
from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME, MAX_TEXT, one_line, slug
from veil.tables import limits
from veil.tables.commands import offers, throws
from veil.tables.log.lines import LogReader
from veil.tables.notebook.records import SavedNotebook
from veil.tables.notebook.saving import check_notebook, saved_notebook
from veil.tables.packs.editions import Edition, pack_digest
from veil.tables.play import TablePlay
from veil.tables.saves.codec import codec_of
from veil.tables.saves.growth import IMPORT_PACKS
from veil.tables.saves.loading import MISFIT, beginning, edition_of, replay
from veil.tables.saves.records import Chair, Charter, Draw, Entry, Seating, TableState
from veil.tables.storage.protocol import StoredTable
from veil.tables.tape import deck_of

VERSION = 1
_LINE_CHARACTERS = 10 * MAX_TEXT
"""A line can quote several texts."""
_SNAPSHOT_EVERY = 1_000
_REPLAYS_PER_ENTRY = 50
"""An undo replays the writing that it passes over, which must not make an import endless."""


class Export(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    format: Literal["veil-table"]
    version: Literal[1]
    table: Charter
    seats: Annotated[list[Chair], Meta(min_length=1, max_length=limits.SEATS)]
    packs: dict[str, Source]
    entries: Annotated[list[Entry], Meta(min_length=1)]
    notebook: SavedNotebook | None = None


class _Label(Struct):
    format: str = ""
    version: int = 0


def export(stored_table: StoredTable) -> bytes:
    seats, packs = (
        list(stored_table.seating().chairs.values()),
        dict(sorted(stored_table.packs().items())),
    )
    log, notebook = list(stored_table.everything()), saved_notebook(stored_table)
    saved = Export("veil-table", 1, stored_table.charter(), seats, packs, log, notebook)
    return msgspec.json.encode(saved)


def read_export(file: bytes) -> tuple[Export, dict[int, TableState[GameState]]]:
    """The checked table, and snapshots of it by `seq`."""
    saved = _decode(file.removeprefix(BOM_UTF8))
    _check_frame(saved)
    with _blaming("its beginning"):
        edition = edition_of(saved.table, saved.table.packs, saved.packs)
        if edition.referee.about.id != saved.table.game:
            raise Refusal("Its game is misspelt.")
        state = beginning(saved.table, edition)
    past = _Past(saved, edition, state)
    snapshots: dict[int, TableState[GameState]] = {}
    for seq, entry in enumerate(saved.entries, 1):
        with _blaming(f"entry {seq:,}"):
            _check_entry(entry, seq)
            events = codec_of(edition.referee).events(entry)
            if bool(events) != (entry.kind == "move"):
                raise Refusal("Only a move has events, and every move does.")
            entry = replace(entry, events=msgspec.Raw(msgspec.json.encode(events)))
            saved.entries[seq - 1] = entry
            past.take(entry)
            if past.is_settled and seq % _SNAPSHOT_EVERY == 0:
                snapshots[seq] = past.state
    state = past.state
    with _blaming("its end"):
        last = edition_of(saved.table, state.packs, saved.packs).with_own(state.made)
        last_move = saved.entries[state.last_move - 1] if state.last_move else None
        _show_to_everyone(saved, last, state, last_move)
    return saved, snapshots | {len(saved.entries): state}


class _Past:
    """An export's entries so far. Undo can lay any earlier state bare, so each is checked."""

    def __init__(self, saved: Export, edition: Edition, state: TableState[GameState]) -> None:
        self.state = state
        self._saved = saved
        self._edition = edition
        self._packs = state.packs
        self._commands: list[Entry] = []
        """Those that stand."""
        self._moves: list[Entry] = []
        self._doomed = {entry.undoes for entry in saved.entries}
        self._before: dict[int, TableState[GameState]] = {}
        """The state before each standing move that a later entry undoes."""
        self._spare_replays = _REPLAYS_PER_ENTRY * len(saved.entries)

    @property
    def is_settled(self) -> bool:
        return not self._before

    def take(self, entry: Entry) -> None:
        if entry.revises and (entry.kind != "fixed" or entry.unsays >= entry.seq):
            raise Refusal("It takes back what it cannot.")
        if entry.undoes:
            self._undo(entry)
        elif entry.can_be_undone:
            self._commands.append(entry)
        if entry.kind == "move":
            self._play(entry)

    def _play(self, move: Entry) -> None:
        self._moves.append(move)
        if move.seq in self._doomed:
            self._before[move.seq] = self.state
        self.state = replay(self._edition, self.state, move)
        if self.state.packs != self._packs:
            self._packs = self.state.packs
            self._edition = edition_of(self._saved.table, self._packs, self._saved.packs)
        self._edition.referee.verify(self.state.game)

    def _undo(self, marker: Entry) -> None:
        place = bisect_left(self._commands, marker.undoes, key=attrgetter("seq"))
        taken = self._commands.pop(place)
        if taken.kind == "move":
            in_turn = taken.seq >= self.state.last_move
        else:
            in_turn = place == len(self._commands) or taken.seq == marker.unsays
        if taken.seq != marker.undoes or not in_turn:
            raise Refusal("It undoes something other than the latest command.")
        if taken.kind == "move":
            place = bisect_left(self._moves, taken.seq, key=attrgetter("seq"))
            writing = self._moves[place + 1 :]
            del self._moves[place:]
            self._spare_replays -= len(writing)
            if self._spare_replays < 0:
                raise Refusal("It undoes far more than any table could have.")
            self.state = self._before.pop(taken.seq)
            for move in writing:
                self._play(move)


def _decode(file: bytes) -> Export:
    try:
        label = msgspec.json.decode(file, type=_Label)
        if label.format != "veil-table":
            raise Refusal("This file is not a table exported from Veil.", "file")
        if label.version > VERSION:
            raise Refusal("This table is from a newer Veil; upgrade Veil to import it.", "file")
        return msgspec.json.decode(file, type=Export)
    except msgspec.ValidationError as error:
        cause = one_line(str(error))[:300]
        raise Refusal(f"This file is not a whole table from Veil: {cause}.", "file") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = "is cut off before its end" if "truncated" in str(error) else "is not JSON in UTF-8"
        raise Refusal(f"This file {cause}; export the table again.", "file") from None
    except RecursionError:
        raise Refusal("This file is nested far more deeply than any table.", "file") from None


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except MISFIT as error:
        told = isinstance(error, Refusal | msgspec.DecodeError)
        cause = one_line(str(error))[:300] if told else "it does not follow from what came before"
        cause = re.sub(r"^[A-Z](?=[a-z]* )", lambda first: first[0].lower(), cause).rstrip(".")
        raise Refusal(
            f"This table cannot be imported because of {part}: {cause}.", "file"
        ) from None


def _check_frame(saved: Export) -> None:
    with _blaming("its seats"):
        hosts = [chair.role for chair in saved.seats if chair.host]
        gms = [chair for chair in saved.seats if chair.role == "gm" and not chair.host]
        if gms or hosts != ["player" if saved.table.automatic else "gm"]:
            raise Refusal("A table has one host, who is its GM if it has one.")
        ids = {chair.id for chair in saved.seats} - {"auto"}
        if not len(ids) == len({slug(chair.name) for chair in saved.seats}) == len(saved.seats):
            raise Refusal("Each seat needs its own id and name.")
    with _blaming("its names"):
        names = [saved.table.name, *(chair.name for chair in saved.seats)]
        if any(name != one_line(name) for name in names):
            raise Refusal("A name is one tidy line.")
    with _blaming("its notebook"):
        check_notebook(saved.notebook or SavedNotebook(), len(saved.entries))
    with _blaming("its packs"):
        if len(saved.packs) > IMPORT_PACKS:
            raise Refusal(f"It holds more than {IMPORT_PACKS} of them.")
        for digest, source in saved.packs.items():
            if digest != pack_digest(source):
                raise Refusal(f"“{source.name}” was changed after the export.")


def _check_entry(entry: Entry, seq: int) -> None:
    if entry.seq != seq:
        raise Refusal("Entries are missing or out of order.")
    for line in entry.lines:
        if max(len(line.text), len(line.gm_text)) > _LINE_CHARACTERS:
            raise Refusal(f"A line holds at most {_LINE_CHARACTERS:,} characters.")
        words = [*(line.only or ()), *line.rules]
        if len(line.speaker) > 3 * MAX_NAME or not all(map(_is_word, words)):
            raise Refusal("A line names a speaker, reader or rule that cannot be.")
    if not all(map(_is_possible, entry.draws)):
        raise Refusal("It holds a draw or roll that cannot be.")


def _is_word(text: str) -> bool:
    return 0 < len(text) <= 2 * MAX_NAME and text.isprintable()


def _is_possible(draw: Draw) -> bool:
    if draw.faces:
        return not draw.cards and max(draw.faces) <= draw.sides
    cards = set(draw.cards)
    return 0 < len(cards) == len(draw.cards) and (draw.entered or cards <= set(deck_of(draw.deck)))


def _show_to_everyone(
    saved: Export, edition: Edition, state: TableState[GameState], last_move: Entry | None
) -> None:
    """What cannot be put on a screen is refused now, not met in play."""
    referee, seating = edition.referee, Seating({chair.id: chair for chair in saved.seats})
    if codec_of(referee).state.decode(msgspec.json.encode(state)) != state:
        raise Refusal("The game would not be saved as it stands.")
    if len(state.throws) > limits.OPEN_THROWS:
        raise Refusal("Too many draws and rolls are waiting to be entered.")
    referee.waiting(state.game)
    for chair in saved.seats:
        play = TablePlay(0, state, seating, chair.seat, edition, Chance(0))
        reader = LogReader(play.seat, tuple(referee.forgotten(state.game)))
        options = [offers.with_odds(play, o) for o in offers.options(play, last_move, reader)]
        offered = offers.prompt(play), options, offers.forms(play)
        msgspec.json.encode([referee.view(state.game, play.seat), *offered])
    throws.review(play)
