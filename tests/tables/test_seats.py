import asyncio
import gc

import pytest

from tests.tables.room import GAMES, texts, view
from veil.core.refusal import Forbidden, Refusal
from veil.tables import hall, limits
from veil.tables.refusals import Missing, Stranger, TooMany


@pytest.mark.parametrize("game", GAMES)
def test_a_removed_seats_character_stays_and_can_be_handed_over(room, game):
    gm, first, second = room.table(game)
    attribute = {"beyond": "health", "through": "luck"}[game]
    check = {"character": "Brann", "attribute": attribute}
    assert isinstance(room.refused(second, "check", **check), Forbidden)
    room.do(gm, "remove_seat", seat=first.seat.id)
    with pytest.raises(Stranger):
        room.sit(first)
    room.do(gm, "hand_over", character="brann", to="player 2")
    assert texts(second)[-1] == "Brann is now played by Player 2."
    room.do(second, "check", **check)


def test_seats_are_renamed_but_never_to_anothers_name(room):
    gm, first, second = room.table("beyond")
    room.do(first, "rename_seat", seat=first.seat.id, name="  ليلى\n")
    assert [seat["name"] for seat in view(second)["seats"]] == ["GM", "ليلى", "Player 2"]
    assert (
        "already called GM" in room.refused(first, "rename_seat", seat="ليلى", name="gm").sentence
    )
    assert room.join(gm, "GM").seat.name == "GM 2"


def test_a_new_link_or_invite_ends_the_old_one(room):
    gm, player, _ = room.table("beyond")
    again, old_invite = room.run(gm.issue_link("Player 1")), gm.invite
    assert room.sit(again).seat == player.seat
    with pytest.raises(Stranger):
        room.sit(player)
    assert room.run(gm.issue_invite()) != old_invite
    with pytest.raises(Forbidden):
        room.run(room.hall.join(gm.table_id, old_invite, "Late"))
    assert room.join(gm, "Late").seat.name == "Late"


def test_a_table_holds_only_so_many_seats_and_a_seat_so_many_screens(room, monkeypatch):
    (gm,) = room.table("beyond", players=0)
    seats = [room.join(gm, "Same name") for _ in range(limits.SEATS - 1)]
    with pytest.raises(Refusal, match="at most 50 seats"):
        room.join(gm, "One more")
    monkeypatch.setattr(limits, "CONNECTIONS_PER_SEAT", 1)
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    with room.hall.screen(gm):
        with pytest.raises(TooMany, match="A seat has"), room.hall.screen(gm):
            pass
        with room.hall.screen(seats[0]):
            assert [seat.connected for seat in gm.seats[:3]] == [True, True, False]
            with pytest.raises(TooMany, match="This server"), room.hall.screen(seats[1]):
                pass
    assert not any(seat.connected for seat in gm.seats)


def test_idle_tables_leave_memory_and_watched_ones_stay(room, monkeypatch):
    idle, watched = (room.table("beyond", players=1)[0] for _ in range(2))
    id, token, seen = idle.table_id, idle.token, view(idle)
    del idle
    room.run(room.hall.sweep())
    assert len(room.hall) == 2
    monkeypatch.setattr(hall, "IDLE_SECONDS", 0)
    gc.disable()  # They must go at once, and not when a full collection happens by.
    try:
        room.run(room.hall.sweep())
        assert len(room.hall) == 1
    finally:
        gc.enable()
    assert room.sit(watched).table is watched.table
    assert view(room.run(room.hall.sit(id, token))) == seen


def test_a_table_asked_for_twice_at_once_is_opened_once(room, monkeypatch):
    id = room.table("beyond", players=0)[0].table_id
    monkeypatch.setattr(hall, "IDLE_SECONDS", 0)
    room.run(room.hall.sweep())

    async def both():
        return await asyncio.gather(room.hall.table(id), room.hall.table(id))

    assert len(room.hall) == 0
    first, second = room.run(both())
    assert first is second
    with pytest.raises(Missing):
        room.run(room.hall.table("a" * 12))
