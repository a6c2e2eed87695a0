"""Two real servers on one PostgreSQL database."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.seats import answer, close_code, heard, refusal, table
from tests.serving import Server, wait_until
from tests.tables.room import Room, all_cards, texts
from veil.tables import hall
from veil.tables.refusals import Stranger


@pytest.fixture(scope="module")
def both(postgres, tmp_path_factory):
    """They start together on an empty database, so they race to set it up too."""
    database, folder = postgres.new_database(), tmp_path_factory.mktemp("servers")
    servers = [Server(folder / name, database=database) for name in ("here", "there")]
    try:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(Server.start, servers))
        with servers[0].client() as here, servers[1].client() as there:
            yield here, there
    finally:
        for server in servers:
            server.stop()
    assert not any("Traceback" in server.output for server in servers)


def test_racing_on_one_table_loses_and_doubles_nothing(both):
    gm, *players = table(both[0], players=6)
    names = [each["name"] for each in gm.view()["characters"]]

    def play(number):
        seat, name = players[number].at(both[number % 2]), names[number]
        seqs = [seat.do("check", character=name, attribute="sense")]
        return seqs + [seat.do("say", text=f"{name} {count}") for count in range(15)]

    first = gm.view()["seq"] + 1
    with ThreadPoolExecutor(6) as pool:
        seqs = [seq for each in pool.map(play, range(6)) for seq in each]
    assert sorted(seqs) == list(range(first, first + 96))
    assert sorted(gm.said()) == sorted(f"{name} {count}" for name in names for count in range(15))
    here, there = (gm.at(http).view() for http in both)
    assert here == there and len(set(here["deck"]["drawn"])) == 12 and all_cards(here) == 54


def test_one_key_sent_to_both_at_once_acts_once(both):
    (gm,) = table(both[0], players=0)
    with ThreadPoolExecutor(2) as pool:
        for key in "abcdefgh":
            sent = [pool.submit(gm.at(http).do, "say", key=key, text=key) for http in both]
            assert sent[0].result() == sent[1].result()
    assert gm.said() == list("abcdefgh")


def test_a_screen_on_one_follows_moves_seats_and_deletion_on_the_other(both):
    gm, first, second = table(both[0])
    with first.at(both[1]).live() as live, second.at(both[1]).live() as removed:
        heard(live, '"seq"'), heard(removed, '"seq"')
        wait_until(
            lambda: [seat["connected"] for seat in gm.view()["seats"]] == [False, True, True]
        )
        first.do("check", character="Brann", attribute="health")
        assert heard(live, '"drawn"')["view"]["deck"] == gm.view()["deck"]
        gm.do("undo")
        assert heard(live, "Undo:")["view"]["deck"]["drawn"] == []
        gm.do("remove_seat", seat=second.id)
        refusal(second.at(both[1]).get(), 401)
        assert close_code(removed) == 4404
        answer(both[0].delete(gm.path, headers=gm.bearer))
        assert close_code(live) == 4404


def test_notices_alone_carry_a_move_and_are_heard_again_after_a_lost_connection(
    postgres, monkeypatch
):
    monkeypatch.setattr(hall, "SWEEP_SECONDS", 3_600)
    database = postgres.new_database()
    with Room(database) as here, Room(database) as there:
        (gm,) = here.table("beyond", players=0)
        watching = there.sit(gm)

        def arrives(text):
            here.do(gm, "say", text=text)
            wait_until(lambda: there.idle() or text in texts(watching), what=text)

        for number in range(3):
            arrives(f"Before {number}")
        postgres.stop()
        postgres.start()
        for number in range(3):
            arrives(f"After {number}")


def test_a_move_on_a_server_that_has_not_heard_the_news_follows_on_from_it(postgres, monkeypatch):
    monkeypatch.setattr(hall, "SWEEP_SECONDS", 3_600)
    monkeypatch.setattr(hall.Hall, "_heard", lambda *_: None)
    database = postgres.new_database()
    with Room(database) as here, Room(database) as there:
        gm, player = here.table("beyond", players=1)
        behind = there.sit(player)
        wait_until(lambda: there.idle() or not there.hall._chores)
        here.do(player, "check", character="Brann", attribute="health")
        assert behind.seq < gm.seq
        assert there.do(behind, "accept", character="Brann") == gm.seq + 1
        here.do(gm, "remove_seat", seat=player.seat.id)
        with pytest.raises(Stranger):
            there.do(behind, "say", text="Still here?")
