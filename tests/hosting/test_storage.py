"""Each of these runs on SQLite and on PostgreSQL."""

import asyncio
import random

import pytest
import sqlalchemy as sql
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.tables.room import GAMES, Room, texts, view
from veil.core.refusal import Refusal
from veil.tables.commands.setup import PackAdded
from veil.tables.refusals import Damaged, Missing, Unavailable
from veil.tables.storage import database as databases
from veil.tables.storage import schema

CHECK = {"character": "Brann", "attribute": "health"}


def execute(room, statement):
    with room.hall.store.engine.begin() as connection:
        result = connection.execute(sql.text(statement))
        return result.scalar() if result.returns_rows else None


@pytest.mark.parametrize("game", GAMES)
def test_a_restart_gives_the_same_table_with_its_snapshots_or_without(room, game, monkeypatch):
    monkeypatch.setattr("veil.tables.table.SNAPSHOT_EVERY", 9)
    seats = room.table(game)
    list(room.play(seats, random.Random(2), 40))
    assert execute(room, "SELECT count(*) FROM snapshots") > 2
    for harm in ("SELECT 1", "UPDATE snapshots SET body = '{'", "DELETE FROM snapshots"):
        execute(room, harm)
        with Room(room.database) as restarted:
            assert [view(restarted.sit(seat)) for seat in seats] == list(map(view, seats))


def test_the_migrations_build_the_schema_that_the_queries_expect(room):
    with room.hall.store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_any_text_is_stored_as_it_is(room):
    gm, _ = room.table("beyond", players=1)
    text = "a\x00b '; DROP TABLE entries; -- %s :name \\ 😀 ليلى"
    room.do(gm, "say", key=text, text=text)
    with Room(room.database) as restarted:
        assert texts(restarted.sit(gm))[-1] == text
        assert restarted.do(restarted.sit(gm), "say", key=text, text=text) == gm.seq


def test_what_could_not_be_read_back_is_never_stored(room):
    (gm,) = room.table("beyond", players=0)
    overlong = PackAdded("x" * 81, gm.table.now.state.packs[0])
    with pytest.raises(Refusal, match="past what Veil can save"):
        room.run(gm.table.arrange("add_pack", gm.token, lambda play: play.emit(overlong)))
    with Room(room.database) as restarted:
        assert restarted.sit(gm).seq == gm.seq == 1


def test_a_resend_among_grouped_commits_spoils_no_other(room):
    hosts = [room.table("beyond", players=0)[0] for _ in range(4)]
    first = room.do(hosts[1], "say", key="k", text="Once")

    async def together():
        return await asyncio.gather(
            *(h.perform({"type": "say", "text": "Once"}, "k") for h in hosts)
        )

    assert room.run(together()) == [first] * 4
    assert [texts(host).count("Once") for host in hosts] == [1] * 4


def test_a_locked_database_refuses_the_move_until_the_lock_is_gone(database, monkeypatch):
    monkeypatch.setattr(databases, "LOCK_SECONDS", 0.1)
    with Room(database) as room:
        gm, player = room.table("beyond", players=1)
        before, store = view(player), room.hall.store
        with store.engine.begin() as other:
            lock = "LOCK entries IN EXCLUSIVE MODE" if store.shared else "DELETE FROM snapshots"
            other.exec_driver_sql(lock)
            refusal = room.refused(player, "check", key="k", **CHECK)
            assert isinstance(refusal, Unavailable)
            assert refusal.sentence.startswith("That was not saved, as the database is locked")
            assert view(room.sit(player)) == before
        assert room.do(player, "check", key="k", **CHECK) == before["seq"] + 1
        assert len(view(gm)["deck"]["drawn"]) == 2


def test_a_move_is_saved_whole_or_not_at_all(room):
    gm, player = room.table("beyond", players=1)
    room.do(player, "check", **CHECK)
    before = view(gm)
    # An undo writes its entry, marks another, and only then reaches the snapshots.
    execute(room, "ALTER TABLE snapshots RENAME TO elsewhere")
    assert "not saved" in room.refused(gm, "undo").sentence
    execute(room, "ALTER TABLE elsewhere RENAME TO snapshots")
    with Room(room.database) as restarted:
        assert view(restarted.sit(gm)) == view(room.sit(gm)) == before


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE entries SET body = 'torn' WHERE seq = 3 AND table_id = '{}'",
        "UPDATE entries SET body = replace(body, 'Brann', 'B') WHERE seq = 4 AND table_id = '{}'",
        "DELETE FROM entries WHERE seq = 3 AND table_id = '{}'",
        "DELETE FROM entries WHERE table_id = '{}'",
        "DELETE FROM table_packs WHERE table_id = '{}'",
        "UPDATE tables SET charter = '[]' WHERE id = '{}'",
    ],
)
def test_one_damaged_table_does_not_stop_the_others(room, harm):
    (_, harmed), (_, sound) = (room.table("beyond", players=1) for _ in range(2))
    room.do(harmed, "check", **CHECK)
    execute(room, harm.format(harmed.table_id))
    with Room(room.database) as restarted:
        with pytest.raises(Damaged, match="restore it from a backup"):
            restarted.sit(harmed)
        assert restarted.do(restarted.sit(sound), "check", **CHECK) == sound.seq + 1


def test_a_deleted_table_leaves_nothing_behind_and_takes_nothing_shared(room):
    first, second = (room.table("beyond", players=1)[0] for _ in range(2))
    room.run(first.delete())
    with Room(room.database) as restarted:
        with pytest.raises(Missing):
            restarted.sit(first)
        assert view(restarted.sit(second)) == view(second)
    room.run(second.delete())
    assert {execute(room, f"SELECT count(*) FROM {name}") for name in schema.metadata.tables} == {0}


def test_two_halls_that_write_to_one_table_lose_and_double_nothing(room):
    gm, player = room.table("beyond", players=1)
    with Room(room.database) as other:
        there = other.sit(player)
        for number in range(5):
            room.do(gm, "say", text=f"Here {number}")
            other.do(there, "say", text=f"There {number}")
        seq = room.do(player, "check", key="k", **CHECK)
        assert other.do(there, "check", key="k", **CHECK) == seq
        room.do(gm, "undo")
        other.do(there, "say", text="Last")
        said = [f"{where} {number}" for number in range(5) for where in ("Here", "There")]
        assert texts(there)[-12:-2] == said and view(there)["deck"]["drawn"] == []
