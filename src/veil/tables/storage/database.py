"""Opening a database, and bringing it up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
import sqlalchemy as sql
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from veil.core.refusal import Refusal

if TYPE_CHECKING:
    import psycopg

MIGRATIONS = Path(__file__).with_name("migrations")
LOCK_SECONDS = 3
"""How long a move waits for a locked database before its player is told."""
_MIGRATION_LOCK = 0x7665696C
_EXAMPLES = "write one as sqlite:///veil.db or postgresql://user@host/veil"


def file_url(path: Path) -> sql.URL:
    return sql.URL.create("sqlite", database=str(path))


def read_url(written: str | None) -> sql.URL:
    if not written:
        return file_url(platformdirs.user_data_path("veil", appauthor=False) / "veil.db")
    try:
        url = sql.make_url(written.strip())
    except (sql.exc.ArgumentError, ValueError):
        raise Refusal(f"The database is not given as a URL; {_EXAMPLES}.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise Refusal(f"Veil runs on SQLite or PostgreSQL, not {url.drivername}; {_EXAMPLES}.")
    if url.host or url.database in (None, "", ":memory:"):
        raise Refusal("A SQLite database needs a file, as in sqlite:///veil.db.")
    return file_url(Path(str(url.database)).expanduser())


def file_of(url: sql.URL) -> Path | None:
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def named(url: sql.URL) -> str:
    """For people, and without the password."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}))


def cause_of(error: BaseException) -> str:
    error = getattr(error, "orig", None) or error
    cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return cause.splitlines()[0].rstrip(".")


@contextmanager
def refusing(what: str) -> Iterator[None]:
    try:
        yield
    except (sql.exc.SQLAlchemyError, sqlite3.Error, OSError) as error:
        raise Refusal(f"{what}: {cause_of(error)}.") from None


def connect(url: sql.URL) -> sql.Engine:
    """An engine that has not yet looked at, or changed, the database."""
    if file_of(url):
        options = {"timeout": LOCK_SECONDS, "isolation_level": None}
        engine = sql.create_engine(url, connect_args=options, hide_parameters=True)
        sql.event.listen(engine, "connect", _prepare_sqlite)
        # The driver would begin only at the first write, and reads need one snapshot too.
        sql.event.listen(engine, "begin", _begin_sqlite)
        return engine
    patience = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "15000"}
    url = url.update_query_dict({k: v for k, v in patience.items() if k not in url.query})
    url = url.update_query_dict({"client_encoding": "utf8"})
    try:
        engine = sql.create_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        raise Refusal(
            "PostgreSQL needs Veil's postgres extra: pip install '.[postgres]'."
        ) from None
    sql.event.listen(engine, "connect", _prepare_postgres)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON")


def _begin_sqlite(connection: sql.Connection) -> None:
    driver = connection.connection.driver_connection
    assert driver is not None
    try:
        driver.execute("BEGIN")
    except sqlite3.Error as error:
        raise sql.exc.OperationalError("BEGIN", None, error) from error


def _prepare_postgres(connection: "psycopg.Connection", _: object) -> None:
    connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
    connection.commit()


def open_database(url: sql.URL) -> sql.Engine:
    """Creates or migrates it. One from a newer Veil is refused before anything is written."""
    path = file_of(url)
    with refusing(f"The database {named(url)} cannot be opened"):
        if path and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
        engine = connect(url)
        try:
            if not path:
                _require_unicode(engine)
            _migrate(engine)
            if path:
                with closing(engine.raw_connection()) as connection:
                    connection.cursor().execute("PRAGMA journal_mode=WAL").fetchall()
        except BaseException:
            engine.dispose()
            raise
    return engine


def _require_unicode(engine: sql.Engine) -> None:
    with engine.connect() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    # SQL_ASCII keeps whatever bytes it is given, so UTF-8 comes back as it went in.
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise Refusal(
            f"The database {named(engine.url)} is in {encoding}, and names and cards need UTF-8;"
            " make one with createdb --encoding UTF8 --locale C --template template0."
        )


def checkpoint(engine: sql.Engine) -> None:
    """Moves SQLite's -wal file into the database's own, as far as it can without waiting."""
    if file_of(engine.url):
        with refusing("The database cannot be tidied"), closing(engine.raw_connection()) as raw:
            raw.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def revision_of(connection: sql.Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _migrate(engine: sql.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    path = file_of(engine.url)
    with engine.begin() as connection:
        if not path:
            # Servers that start together take turns.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        revision = revision_of(connection)
        if revision == scripts.get_current_head():
            return
        if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
            raise Refusal(
                f"The database {named(engine.url)} is from a newer Veil, and was left untouched;"
                " upgrade Veil to open it."
            )
        if path and sql.inspect(connection).get_table_names():
            copy_file(path, beside(path, "before-upgrade"))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def beside(path: Path, occasion: str) -> Path:
    """A free name for a safety copy."""
    stem = f"{path.stem}-{occasion}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (f"{stem}-{n}.db" if n else f"{stem}.db" for n in range(1_000))
    return next(free for name in names if not (free := path.with_name(name)).exists())


def copy_file(source: Path, target: Path) -> None:
    """One consistent moment of a SQLite file that may be in use, as a single file."""
    target.touch(0o600)
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        # Reading first fails on a lock, where the backup itself would wait for ever.
        old.execute("BEGIN")
        old.execute("SELECT count(*) FROM sqlite_master").fetchall()
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")
