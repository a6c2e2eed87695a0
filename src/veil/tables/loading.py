"""Rebuilding a table from what is stored: its latest snapshot, and the moves since then."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from veil.core.files import Source
from veil.core.refusal import Refusal
from veil.core.rules import as_saved
from veil.tables.codec import codec_of
from veil.tables.editions import Edition, open_edition
from veil.tables.log import Tail
from veil.tables.play import evolve, is_writing
from veil.tables.records import Charter, Entry, Seating, Standing
from veil.tables.refusals import Damaged
from veil.tables.storage.store import DAMAGED, Shelf, Store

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
    standing: Standing[Any]
    seq: int
    snapshot_seq: int
    tail: Tail
    last_move: Entry | None


def edition_of(charter: Charter, packs: Iterable[str], sources: Mapping[str, Source]) -> Edition:
    return open_edition(charter.game, [sources[digest] for digest in packs], charter.automatic)


def beginning(charter: Charter, edition: Edition) -> Standing[Any]:
    rules = as_saved(edition.guide.library.RULES, charter.rules)
    return Standing(edition.guide.start(rules), charter.settings, charter.packs)


def replay(edition: Edition, standing: Standing[Any], move: Entry) -> Standing[Any]:
    events = codec_of(edition.guide).events(move)
    for event in events:
        standing = evolve(edition.guide, standing, event)
    return standing if is_writing(events) else replace(standing, last_move=move.seq)


def load(store: Store, table: str) -> Loaded:
    with store.reading(table) as shelf:
        charter, seating, sources = shelf.charter(), shelf.seating(), shelf.packs()
        try:
            return _rebuild(shelf, charter, seating, sources)
        except MISFIT as error:
            logger.error("Table %s is damaged: %r", table, error)
            raise Damaged(DAMAGED) from error


def _rebuild(
    shelf: Shelf, charter: Charter, seating: Seating, sources: Mapping[str, Source]
) -> Loaded:
    edition = edition_of(charter, charter.packs, sources)
    start, standing = _snapshot(shelf, edition) or (0, beginning(charter, edition))
    seq = shelf.head()
    if not seq or shelf.count(after=start) != seq - start:
        raise LookupError("entries are missing from its log")
    for move in shelf.moves(after=start):
        standing = replay(edition, standing, move)
    edition = edition_of(charter, standing.packs, sources)
    tail, last_move = Tail(shelf.tail(), seq), shelf.entry(standing.last_move)
    return Loaded(charter, seating, edition, standing, seq, start, tail, last_move)


def _snapshot(shelf: Shelf, edition: Edition) -> tuple[int, Standing[Any]] | None:
    if stored := shelf.snapshot():
        try:
            standing = codec_of(edition.guide).standing.decode(stored[1])
            edition.guide.verify(standing.game)
        except MISFIT:
            return None
        return stored[0], standing
    return None
