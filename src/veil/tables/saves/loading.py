"""Rebuilding a table from what is stored: its latest snapshot, and the moves since then."""

import logging
from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.state import GameState
from veil.core.content.files import Source
from veil.core.content.rules import as_saved
from veil.core.refusal import Refusal
from veil.tables.log.lines import Tail
from veil.tables.notebook.notebook import Notebook
from veil.tables.packs.editions import Edition, open_edition
from veil.tables.play import evolve, is_writing
from veil.tables.refusals import Damaged
from veil.tables.saves.codec import codec_of
from veil.tables.saves.records import Charter, Entry, Seating, TableState
from veil.tables.storage.protocol import DAMAGED, StoredTable

logger = logging.getLogger("veil")

SNAPSHOT_EVERY = 100

MISFIT = (
    *(Refusal, msgspec.DecodeError, ArithmeticError, AssertionError, AttributeError),
    *(LookupError, RuntimeError, StopIteration, TypeError, ValueError),
)
"""Events trust the state that they meet, so a wrong one can fail in any of these ways."""


class Loaded(Struct):
    charter: Charter
    seating: Seating
    edition: Edition
    state: TableState[GameState]
    seq: int
    snapshot_seq: int
    tail: Tail
    last_move: Entry | None
    notebook: Notebook


def edition_of(charter: Charter, packs: Iterable[str], sources: Mapping[str, Source]) -> Edition:
    return open_edition(charter.game, [sources[digest] for digest in packs], charter.automatic)


def beginning(charter: Charter, edition: Edition) -> TableState[GameState]:
    rules = as_saved(edition.referee.library.RULES, charter.rules)
    return TableState(edition.referee.start(rules), charter.settings, charter.packs)


def replay(edition: Edition, state: TableState[GameState], move: Entry) -> TableState[GameState]:
    events = codec_of(edition.referee).events(move)
    for event in events:
        state = evolve(edition.referee, state, event)
    return state if is_writing(events) else replace(state, last_move=move.seq)


def load(stored_table: StoredTable) -> Loaded:
    charter, seating, sources = stored_table.charter(), stored_table.seating(), stored_table.packs()
    try:
        return _rebuild(stored_table, charter, seating, sources)
    except MISFIT as error:
        logger.error("The table %r is damaged: %r", charter.name, error)
        raise Damaged(DAMAGED) from error


def _rebuild(
    stored_table: StoredTable, charter: Charter, seating: Seating, sources: Mapping[str, Source]
) -> Loaded:
    edition = edition_of(charter, charter.packs, sources)
    start, state = _snapshot(stored_table, edition) or (0, beginning(charter, edition))
    seq = stored_table.head()
    if not seq or stored_table.count(after=start) != seq - start:
        raise LookupError("entries are missing from its log")
    for move in stored_table.moves(after=start):
        state = replay(edition, state, move)
    edition = edition_of(charter, state.packs, sources).with_own(state.made)
    tail, last_move = Tail(stored_table.tail(), seq), stored_table.entry(state.last_move)
    return Loaded(
        charter, seating, edition, state, seq, start, tail, last_move, stored_table.notebook()
    )


def _snapshot(
    stored_table: StoredTable, edition: Edition
) -> tuple[int, TableState[GameState]] | None:
    if stored := stored_table.snapshot():
        try:
            state = codec_of(edition.referee).state.decode(stored[1])
            edition.referee.verify(state.game)
        except MISFIT:
            return None
        return stored[0], state
    return None
