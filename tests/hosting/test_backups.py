"""`veil backup`, `restore` and `recover`, and the upgrade of a database."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sql
from click.testing import CliRunner

from tests.tables.room import Room, texts, view
from veil.cli import veil as cli
from veil.core.refusal import Refusal
from veil.tables.refusals import Stranger
from veil.tables.storage import database as databases


def veil(*arguments):
    """In a thread of its own, as a command may start an event loop."""
    words = list(map(str, arguments))
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(CliRunner().invoke, cli, words, catch_exceptions=False).result()
    assert result.exit_code == 0, result.output
    return result.output


def played(database):
    with Room(database) as room:
        gm, player = room.table("beyond", players=1)
        room.do(player, "check", character="Brann", attribute="health")
        return gm


def reopened(database, seat):
    with Room(database) as room:
        return view(room.sit(seat))


def test_a_backup_made_in_mid_play_holds_all_that_came_before_it(room, tmp_path):
    gm, _ = room.table("beyond", players=1)
    file, said = tmp_path / "backup.db", 0
    before = room.do(gm, "say", text="Line 0")
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(veil, "backup", file, "--database", room.database)
        while not backup.done():
            room.do(gm, "say", text=f"Line {(said := said + 1)}")
    assert backup.result() == f"Backed up 1 table to {file}.\n" and said
    assert file.stat().st_mode & 0o077 == 0
    copy = reopened(f"sqlite:///{file}", gm)
    assert copy["seq"] >= before and copy["log"][-1]["text"] == f"Line {copy['seq'] - before}"
    with pytest.raises(Refusal, match="already exists"):
        veil("backup", file, "--database", room.database)


def test_restore_never_overwrites_unasked_and_keeps_what_it_replaces(database, tmp_path):
    file = tmp_path / "backup.db"
    old = played(f"sqlite:///{file}")
    assert "Restored 1 table" in veil("restore", file, "--database", database)
    assert reopened(database, old) == view(old)

    new = played(database)
    with pytest.raises(Refusal, match="add --replace"):
        veil("restore", file, "--database", database)
    with Room(database) as room:
        room.do(room.sit(old), "say", text="After the backup")
        with pytest.raises(Refusal, match="A server is using"):
            veil("restore", file, "--database", database, "--replace")
    assert reopened(database, new) == view(new)

    veil("restore", file, "--database", database, "--replace")
    assert reopened(database, old) == view(old)
    (kept,) = tmp_path.glob("*-replaced-*.db")
    assert reopened(f"sqlite:///{kept}", new) == view(new)


@pytest.mark.parametrize("kind", ["missing", "text", "empty", "foreign", "cut off"])
def test_what_is_no_backup_is_not_restored(tmp_path, kind):
    target, file = tmp_path / "veil.db", tmp_path / "backup.db"
    played(f"sqlite:///{target}")
    before = target.read_bytes()
    if kind == "foreign":
        with closing(sqlite3.connect(file)) as foreign:
            foreign.execute("CREATE TABLE recipes (name)")
    elif kind != "missing":
        file.write_bytes({"text": b"Dear diary" * 99, "empty": b""}.get(kind, before[:-9_000]))
    with pytest.raises(Refusal, match=r"backup\.db"):
        veil("restore", file, "--database", f"sqlite:///{target}", "--replace")
    assert target.read_bytes() == before


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration with this body to Veil's own."""

    def add(body):
        folder = shutil.copytree(databases.MIGRATIONS, tmp_path / "migrations")
        latest = max(path.name[:4] for path in (folder / "versions").glob("*.py"))
        (folder / "versions" / "9999_next.py").write_text(
            f'from alembic import op\nrevision, down_revision = "9999", "{latest}"\n'
            f'def upgrade():\n    op.execute("CREATE TABLE novelty (id int)")\n    {body}\n'
        )
        monkeypatch.setattr(databases, "MIGRATIONS", folder)

    return add


def has_novelty(database):
    engine = databases.connect(databases.read_url(database))
    found = sql.inspect(engine).has_table("novelty")
    engine.dispose()
    return found


def test_an_upgrade_runs_at_start_up_and_an_older_veil_then_leaves_it_untouched(
    database, tmp_path, next_release, monkeypatch
):
    gm = played(database)
    next_release("pass")
    assert reopened(database, gm) == view(gm) and has_novelty(database)
    monkeypatch.undo()
    files = {path: path.read_bytes() for path in tmp_path.glob("veil*")}
    with pytest.raises(Refusal, match="from a newer Veil"):
        veil("serve", "--port", 0, "--database", database)
    assert {path: path.read_bytes() for path in tmp_path.glob("veil*")} == files
    if database.startswith("sqlite"):
        (copy,) = tmp_path.glob("veil-before-upgrade-*.db")
        assert reopened(f"sqlite:///{copy}", gm) == view(gm)


def test_an_upgrade_that_fails_changes_nothing(database, next_release, monkeypatch):
    gm = played(database)
    next_release('op.execute("DROP TABLE nothing_so_named")')
    with pytest.raises(Refusal, match="cannot be opened"):
        reopened(database, gm)
    monkeypatch.undo()
    assert not has_novelty(database) and reopened(database, gm) == view(gm)


def test_whoever_runs_the_server_can_recover_a_gms_link_while_it_runs(room):
    gm, player = room.table("beyond", players=1)
    assert f"{gm.table_id} " in veil("recover", "--database", room.database)
    options = "--database", room.database, "--base-url", "https://club.example/veil/"
    link = veil("recover", "the lantern", *options).splitlines()[-1]
    door, token = link.split("#")
    assert door == f"https://club.example/veil/t/{gm.table_id}/link"
    assert room.run(room.hall.sit(gm.table_id, token)).seat == gm.seat
    with pytest.raises(Stranger):
        room.sit(gm)
    assert texts(player)[-1] == "GM has a new personal link."
    with pytest.raises(Refusal, match="did you mean “The Lantern”"):
        veil("recover", "the lantren", *options)
