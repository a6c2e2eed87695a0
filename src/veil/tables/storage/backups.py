"""Backups. One is always a single SQLite file, whichever database it came from or goes to."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import sqlalchemy as sql

from veil.core.refusal import Refusal
from veil.tables.storage import schema
from veil.tables.storage.database import (
    beside,
    connect,
    copy_file,
    file_of,
    file_url,
    named,
    open_database,
    refusing,
    revision_of,
)
from veil.tables.storage.relay import APPLICATION

_IN_USE = "A server is using that database; stop it before you restore."


def back_up(url: sql.URL, target: Path) -> int:
    """Works while games run, and returns the number of tables."""
    source = file_of(url)
    if source and not source.is_file():
        raise Refusal(f"There is no database at {source} to back up.")
    if target.exists():
        raise Refusal(f"{target} already exists; choose another name for the backup.")
    # Only a finished backup ever bears the name.
    with (
        refusing(f"{named(url)} cannot be backed up to {target}"),
        tempfile.TemporaryDirectory(dir=target.parent) as folder,
    ):
        draft = Path(folder) / "backup.db"
        if source:
            copy_file(source, draft)
        else:
            _copy_rows(url, file_url(draft))
        count = _checked(draft, named(url))
        draft.replace(target)
    return count


def restore(backup: Path, url: sql.URL, replace: bool) -> tuple[int, Path | None]:
    """Returns the number of tables, and where those that it replaced were put."""
    if not backup.is_file():
        raise Refusal(f"There is no backup at {backup}.")
    target = file_of(url)
    with refusing(f"{backup} cannot be restored"):
        if target:
            target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent if target else None) as folder:
            draft = Path(folder) / "restored.db"
            copy_file(backup, draft)
            count = _checked(draft, str(backup))
            try:
                open_database(file_url(draft)).dispose()
            except Refusal as refusal:
                raise Refusal(refusal.sentence.replace(str(draft), str(backup))) from None
            if target:
                return count, _replace_file(draft, target, replace)
            return count, _replace_rows(draft, url, replace, beside(backup, "replaced"))


def _checked(path: Path, name: str) -> int:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
        if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise Refusal(f"{name} is damaged.")
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not {"tables", "alembic_version"} <= names:
            raise Refusal(f"{name} is not a database of Veil's.")
        return int(connection.execute("SELECT count(*) FROM tables").fetchone()[0])


def _occupied(name: object) -> Refusal:
    return Refusal(f"{name} already holds data; add --replace to put the backup in its place.")


def _replace_file(draft: Path, target: Path, replace: bool) -> Path | None:
    kept = None
    if target.exists():
        if not replace:
            raise _occupied(target)
        try:
            # Leaving WAL mode fails while any other program has the file open.
            with closing(sqlite3.connect(target, timeout=1)) as connection:
                connection.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(_IN_USE) from None
        kept = target.rename(beside(target, "replaced"))
    # A journal left by a crash would be played into the restored file.
    for suffix in ("-wal", "-shm", "-journal"):
        if (journal := Path(f"{target}{suffix}")).exists():
            journal.rename(f"{kept or beside(target, 'replaced')}{suffix}")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    return kept


def _replace_rows(draft: Path, url: sql.URL, replace: bool, keep_at: Path) -> Path | None:
    engine = open_database(url)
    with engine.connect() as connection:
        occupied = connection.execute(sql.select(schema.tables).limit(1)).first()
        servers = sql.text(
            "SELECT count(*) FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = :name"
        )
        in_use = connection.execute(servers, {"name": APPLICATION}).scalar()
    engine.dispose()
    if occupied and not replace:
        raise _occupied(named(url))
    if in_use:
        raise Refusal(_IN_USE)
    if occupied:
        back_up(url, keep_at)
    _copy_rows(file_url(draft), url)
    return keep_at if occupied else None


def _copy_rows(source_url: sql.URL, target_url: sql.URL) -> None:
    source, target = connect(source_url), open_database(target_url)
    try:
        with source.connect() as old, target.begin() as new:
            if not file_of(source_url):
                old.execution_options(isolation_level="REPEATABLE READ")
            if revision_of(old) != revision_of(new):
                raise Refusal(f"{named(source_url)} is not a database of this release of Veil.")
            for table in reversed(schema.metadata.sorted_tables):
                new.execute(table.delete())
            for table in schema.metadata.sorted_tables:
                rows = old.execute(sql.select(table).execution_options(yield_per=1_000))
                for chunk in rows.mappings().partitions():
                    new.execute(table.insert(), [dict(row) for row in chunk])
    finally:
        source.dispose()
        target.dispose()
