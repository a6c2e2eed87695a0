"""The real server, when what it stands on gives way."""

import resource

import pytest
import sqlalchemy as sql

from tests.api.seats import answer, heard, refusal, table
from tests.hosting.kills import survive_kills
from tests.serving import Server
from tests.tables.room import Room, texts

CHECK = {"character": "Brann", "attribute": "health"}


@pytest.mark.sampled
def test_nothing_acknowledged_is_lost_to_sigkill(tmp_path, database):
    assert survive_kills(Server(tmp_path, database=database), kills=2, seed=1) > 20


def test_a_spent_stack_and_a_half_made_decision_survive_sigkill(tmp_path):
    with Server(tmp_path) as server, server.client() as http:
        seats = gm, player = table(http, players=1)
        held = player.view()["characters"][0]["baize"]
        low = [card for card in ("2C", "3C", "4C", "5C", "6C", "7C", "8C") if card not in held]
        failing = {"character": "Brann", "attribute": "sense"}
        player.do("check", **failing, cards=" ".join(low[:2]))
        player.do("stack_the_deck", character="Brann")
        gm.take()
        player.do("check", **failing, cards=" ".join(low[2:4]))
        before = [seat.view() for seat in seats]
        server.restart()
        assert [seat.view() for seat in seats] == before
        assert before[1]["prompt"] and "Stack" in refusal(
            player.send("stack_the_deck", character="Brann")
        )


def test_a_disk_that_takes_no_more_refuses_the_move_until_there_is_room(tmp_path):
    with Server(tmp_path) as server, server.client() as http:
        gm, player = table(http, players=1)
        before = player.view()
        limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        with gm.live() as live:
            heard(live, '"seq"')
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4_096, limit[1]))
            assert "not saved" in refusal(player.send("check", key="k", **CHECK), 503)
            assert "not saved" in refusal(http.post("/api/tables", json={"game": "beyond"}), 503)
            assert player.view()["deck"] == before["deck"]
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)
            seq = player.do("check", key="k", **CHECK)
            assert heard(live, '"drawn"')["view"]["deck"] == player.view()["deck"]
        server.restart()
        assert seq == player.view()["seq"] == before["seq"] + 1


def test_a_full_database_says_so(tmp_path):
    with Room(f"sqlite:///{tmp_path / 'veil.db'}") as room:
        (gm,), engine = room.table("beyond", players=0), room.hall.store.engine

        def no_more_pages(connection, *_):
            connection.execute("PRAGMA max_page_count = 1")

        sql.event.listen(engine, "checkout", no_more_pages)
        assert "disk is full" in room.refused(gm, "say", text="x" * 20_000).sentence
        sql.event.remove(engine, "checkout", no_more_pages)
        engine.dispose()
        room.do(gm, "say", text="y" * 20_000)
        assert texts(gm)[1:] == ["y" * 20_000]


def test_play_goes_on_when_postgresql_comes_back(tmp_path, postgres):
    with Server(tmp_path, database=postgres.new_database()) as server, server.client() as http:
        gm, player = table(http, players=1)
        before = player.view()
        with gm.live() as live:
            heard(live, '"seq"')
            postgres.stop()
            try:
                for _ in range(2):
                    assert "not saved" in refusal(player.send("check", key="k", **CHECK), 503)
                refusal(http.get("/healthz"), 503)
            finally:
                postgres.start()
            assert player.do("check", key="k", **CHECK) == before["seq"] + 1
            assert heard(live, '"drawn"')["view"]["deck"] == player.view()["deck"]
        answer(http.get("/healthz"))
        assert "Traceback" not in server.output
