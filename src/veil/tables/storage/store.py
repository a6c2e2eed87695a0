"""Every query. These block, so the event loop calls them in threads."""

import logging
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from itertools import chain, islice

import msgspec
import sqlalchemy as sql
from msgspec.structs import astuple
from sqlalchemy.dialects import postgresql, sqlite

from veil.adventure.state import GameState
from veil.core.content.files import Source
from veil.core.content.rules import to_save
from veil.games import all_games
from veil.tables.keys import digest
from veil.tables.log.lines import RECENT
from veil.tables.notebook.notebook import Rewriting
from veil.tables.notebook.records import Picture
from veil.tables.refusals import Damaged, Unavailable, no_table
from veil.tables.saves.records import EVERYONE, Charter, Entry, Seating, TableState, read_entry
from veil.tables.storage.database import cause_of
from veil.tables.storage.notebooks import SqlNotebook
from veil.tables.storage.protocol import DAMAGED, Change, Conflict, Founding, StoredTable
from veil.tables.storage.schema import entries, packs, snapshots, table_packs, tables

logger = logging.getLogger("veil")

CHANNEL = "veil"
_DEFAULTS = {id: to_save(game.empty_library.RULES()) for id, game in all_games().items()}
RELEASE = f"{version('veil')} {digest(repr(_DEFAULTS))[:12]}"
"""A snapshot leaves out default rule values, so it is read only under the same defaults."""
_CHUNK = 500
_ROWS_AT_ONCE = 100
_Row = tuple[str, int, str | None, str, str, bool, str]


def _text(record: object) -> str:
    return msgspec.json.encode(record).decode()


def _row(table: str, entry: Entry, request: str | None, undone: bool) -> _Row:
    return table, entry.seq, request, entry.kind, entry.readers, undone, _text(entry)


def _snapshot(table: str, seq: int, state: TableState[GameState]) -> dict[str, object]:
    return {"table_id": table, "seq": seq, "release": RELEASE, "body": _text(state)}


def _trouble(error: sql.exc.SQLAlchemyError) -> str:
    """The cause for a player. The details, which can name hosts and files, go to the log."""
    cause = cause_of(error)
    logger.error("The database failed: %s.", cause)
    if "full" in cause or "space" in cause:
        return "the server's disk is full"
    if "lock" in cause:
        return "the database is locked"
    if "I/O" in cause or "readonly" in cause or "read-only" in cause:
        return "the server cannot write to its disk"
    return "the database did not answer"


class Store:
    def __init__(self, engine: sql.Engine) -> None:
        self.engine = engine
        self.shared = engine.dialect.name == "postgresql"
        self.server = secrets.token_hex(8)
        """Tells this server's notices from those of others."""
        self._reader = (
            engine.execution_options(isolation_level="REPEATABLE READ") if self.shared else engine
        )

    @contextmanager
    def _connected(self) -> Iterator[sql.Connection]:
        try:
            with self._reader.connect() as connection:
                yield connection
        except sql.exc.SQLAlchemyError as error:
            sentence = f"Veil cannot read its tables, as {_trouble(error)}; a move is not saved."
            raise Unavailable(sentence) from error

    @contextmanager
    def reading(self, table: str) -> Iterator[StoredTable]:
        """One consistent moment of a table."""
        with self._connected() as connection:
            try:
                yield _SqlTable(connection, table)
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                logger.error("Table %s is damaged: %s", table, error)
                raise Damaged(DAMAGED) from error

    def ping(self) -> None:
        with self._connected() as connection:
            connection.execute(sql.select(tables.c.id).limit(1)).all()

    def heads(self, ids: Sequence[str] | None = None) -> dict[str, int]:
        """The latest `seq` of those tables that exist, or of all."""
        head = sql.select(sql.func.max(entries.c.seq)).where(entries.c.table_id == tables.c.id)
        query = sql.select(tables.c.id, head.scalar_subquery())
        queries = [query]
        if ids is not None:
            chunks = (ids[start : start + _CHUNK] for start in range(0, len(ids), _CHUNK))
            queries = [query.where(tables.c.id.in_(chunk)) for chunk in chunks]
        with self._connected() as connection:
            return {id: seq or 0 for each in queries for id, seq in connection.execute(each)}

    @contextmanager
    def _writing(self) -> Iterator[sql.Connection]:
        committing = False
        try:
            with self.engine.begin() as connection:
                yield connection
                committing = True
        except sql.exc.IntegrityError as error:
            raise Conflict from error
        except sql.exc.SQLAlchemyError as error:
            trouble = _trouble(error)
            if committing and getattr(error, "connection_invalidated", False):
                sentence = "The database went away while saving; see the log before you try again."
            else:
                sentence = f"That was not saved, as {trouble}; nothing changed, so try again."
            raise Unavailable(sentence) from error

    def save(self, changes: Sequence[Change]) -> None:
        """All of them in one transaction, which is on disk when this returns."""
        with self._writing() as connection:
            rows = [_row(c.table, c.entry, c.request, False) for c in changes]
            self._add_entries(connection, rows)
            for change in changes:
                self._save_beside(connection, change)
            self._tell(connection, [change.table for change in changes])

    def _add_entries(self, connection: sql.Connection, rows: Iterable[_Row]) -> None:
        """One statement for many, as a driver hands the interpreter back and forth for each."""
        marks = f"({', '.join(['%s' if self.shared else '?'] * len(entries.c))})"
        rest = iter(rows)
        while chunk := list(islice(rest, _ROWS_AT_ONCE)):
            statement = _ADD_ENTRIES + ", ".join([marks] * len(chunk))
            connection.exec_driver_sql(statement, tuple(chain.from_iterable(chunk)))

    def _save_beside(self, connection: sql.Connection, change: Change) -> None:
        table, entry = change.table, change.entry
        if change.seating:
            row = tables.update().where(tables.c.id == table)
            connection.execute(row.values(seating=_text(change.seating)))
        if entry.undoes:
            row = entries.update().where(entries.c.table_id == table, entries.c.seq == entry.undoes)
            connection.execute(row.values(undone=True))
        if entry.unsays:
            self._erase_words(connection, table, entry.unsays)
        if change.rewinds:
            later = snapshots.c.table_id == table, snapshots.c.seq >= entry.undoes
            connection.execute(snapshots.delete().where(*later))
        if change.snapshot:
            connection.execute(snapshots.insert(), _snapshot(table, entry.seq, change.snapshot))
        if change.rewriting:
            SqlNotebook(connection, table).rewrite(change.rewriting)
        self._keep(connection, table, change.packs)

    def _erase_words(self, connection: sql.Connection, table: str, seq: int) -> None:
        if said := _SqlTable(connection, table).entry(seq):
            left = said.without_words()
            row = entries.update().where(entries.c.table_id == table, entries.c.seq == seq)
            connection.execute(row.values(body=_text(left), readers=left.readers))

    def _keep(self, connection: sql.Connection, table: str, sources: Mapping[str, Source]) -> None:
        if not sources:
            return
        insert = postgresql.insert if self.shared else sqlite.insert
        bodies = [{"digest": id, "body": _text(sources[id])} for id in sorted(sources)]
        connection.execute(insert(packs).on_conflict_do_nothing(), bodies)
        links = [{"table_id": table, "digest": id} for id in sorted(sources)]
        connection.execute(insert(table_packs).on_conflict_do_nothing(), links)

    def create(self, founding: Founding) -> None:
        table, charter, seating, sources, log, states, notebook = astuple(founding)
        undone = {entry.undoes for entry in log}
        rows = (_row(table, entry, None, entry.seq in undone) for entry in log)
        with self._writing() as connection:
            row = {"id": table, "charter": _text(charter), "seating": _text(seating)}
            connection.execute(tables.insert(), row)
            self._keep(connection, table, sources)
            self._add_entries(connection, rows)
            for seq, state in states.items():
                connection.execute(snapshots.insert(), _snapshot(table, seq, state))
            SqlNotebook(connection, table).fill(notebook)

    def rewrite(self, table: str, change: Rewriting) -> None:
        with self._writing() as connection:
            SqlNotebook(connection, table).rewrite(change)
            self._tell(connection, [table])

    def put_picture(self, table: str, picture: Picture) -> None:
        with self._writing() as connection:
            SqlNotebook(connection, table).put_picture(picture)

    def drop_picture(self, table: str, id: str) -> None:
        with self._writing() as connection:
            SqlNotebook(connection, table).drop_picture(id)

    def delete(self, table: str) -> None:
        with self._writing() as connection:
            connection.execute(tables.delete().where(tables.c.id == table))
            used = sql.exists().where(table_packs.c.digest == packs.c.digest)
            connection.execute(packs.delete().where(~used))
            self._tell(connection, [table])

    def _tell(self, connection: sql.Connection, changed: Sequence[str]) -> None:
        if self.shared:
            notices = [f"{self.server} changed {table}" for table in changed]
            connection.execute(_NOTIFY, {"notices": notices})

    def announce(self, notices: Sequence[str]) -> None:
        with self._writing() as connection:
            connection.execute(_NOTIFY, {"notices": [f"{self.server} {n}" for n in notices]})


_ADD_ENTRIES = "INSERT INTO entries (table_id, seq, request, kind, readers, undone, body) VALUES "
_NOTIFY = sql.text(f"SELECT pg_notify('{CHANNEL}', n) FROM unnest(CAST(:notices AS text[])) n")


class _SqlTable(SqlNotebook):
    def __init__(self, connection: sql.Connection, table: str) -> None:
        super().__init__(connection, table)
        self._own = entries.c.table_id == table

    def _column(self, column: sql.Column[str]) -> str:
        body = self._run(sql.select(column).where(tables.c.id == self._table)).scalar()
        if body is None:
            raise no_table()
        return body

    def charter(self) -> Charter:
        return msgspec.json.decode(self._column(tables.c.charter), type=Charter)

    def seating(self) -> Seating:
        return msgspec.json.decode(self._column(tables.c.seating), type=Seating)

    def packs(self) -> dict[str, Source]:
        query = sql.select(packs).join(table_packs).where(table_packs.c.table_id == self._table)
        return {id: msgspec.json.decode(body, type=Source) for id, body in self._run(query)}

    def head(self) -> int:
        return self._run(sql.select(sql.func.max(entries.c.seq)).where(self._own)).scalar() or 0

    def count(self, after: int) -> int:
        query = sql.select(sql.func.count()).where(self._own, entries.c.seq > after)
        return self._run(query).scalar_one()

    def entry_bytes(self, after: int, through: int) -> int:
        size = sql.func.coalesce(sql.func.sum(self._bytes(entries.c.body)), 0)
        within = entries.c.seq > after, entries.c.seq <= through
        return int(self._run(sql.select(size).where(self._own, *within)).scalar_one())

    def pack_bytes(self) -> list[int]:
        """Of each pack that the table has ever had."""
        query = sql.select(self._bytes(packs.c.body)).select_from(packs.join(table_packs))
        return list(self._run(query.where(table_packs.c.table_id == self._table)).scalars())

    def _bytes(self, text: sql.Column[str]) -> sql.ColumnElement[int]:
        if self._dialect == "postgresql":
            return sql.func.octet_length(text)
        return sql.func.length(sql.cast(text, sql.LargeBinary))

    def snapshot(self) -> tuple[int, str] | None:
        own = snapshots.c.table_id == self._table, snapshots.c.release == RELEASE
        query = sql.select(snapshots.c.seq, snapshots.c.body).where(*own)
        row = self._run(query.order_by(snapshots.c.seq.desc()).limit(1)).first()
        return (row.seq, row.body) if row else None

    def seq_of(self, request: str) -> int | None:
        query = sql.select(entries.c.seq).where(self._own, entries.c.request == request)
        return self._run(query).scalar()

    def _entries(
        self, *where: sql.ColumnElement[bool], backwards: bool = False, chunk: int = _CHUNK
    ) -> Iterator[Entry]:
        seq = entries.c.seq
        query = sql.select(seq, entries.c.body).where(self._own, *where)
        rest = query = query.order_by(seq.desc() if backwards else seq).limit(chunk)
        while True:
            rows = self._run(rest).all()
            yield from (read_entry(body) for _, body in rows)
            if len(rows) < chunk:
                return
            rest = query.where(seq < rows[-1].seq if backwards else seq > rows[-1].seq)

    def everything(self, after: int = 0) -> Iterator[Entry]:
        return self._entries(entries.c.seq > after)

    def moves(self, after: int) -> Iterator[Entry]:
        return self._entries(entries.c.seq > after, entries.c.kind == "move", ~entries.c.undone)

    def not_undone(self) -> Iterator[Entry]:
        return self._entries(~entries.c.undone)

    def backwards(self, before: int) -> Iterator[Entry]:
        return self._entries(entries.c.seq < before, ~entries.c.undone, backwards=True)

    def entry(self, seq: int) -> Entry | None:
        return next(self._entries(entries.c.seq == seq), None)

    def standing_entry(self, seq: int) -> Entry | None:
        return next(self._entries(entries.c.seq == seq, ~entries.c.undone), None)

    def latest_move(self) -> Entry | None:
        stands = entries.c.kind == "move", ~entries.c.undone
        return next(self._entries(*stands, backwards=True, chunk=1), None)

    def latest_command(self) -> Entry | None:
        stands = entries.c.kind != "fixed", ~entries.c.undone
        return next(self._entries(*stands, backwards=True, chunk=1), None)

    def tail(self) -> list[Entry]:
        """The latest entries of each audience, back to the oldest public one that a view shows."""
        seq, readers, stands = entries.c.seq, entries.c.readers, (self._own, ~entries.c.undone)
        public = sql.select(seq).where(*stands, readers == EVERYONE).order_by(seq.desc())
        oldest = self._run(public.offset(RECENT - 1).limit(1)).scalar() or 0
        place = sql.func.row_number().over(partition_by=readers, order_by=seq.desc()).label("place")
        ranked = sql.select(seq, place).where(*stands, seq >= oldest, readers != "").subquery()
        return list(
            self._entries(seq.in_(sql.select(ranked.c.seq).where(ranked.c.place <= RECENT)))
        )
