import random

import pytest
from msgspec.structs import replace

from tests.tables.room import GAMES, Room, all_cards, any_command, texts, view
from veil.core.refusal import Forbidden


def everything(seats):
    return seats[0].table.now.state, [view(seat, "seq", "log") for seat in seats]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sampled
def test_any_command_followed_by_undo_restores_the_game(room, game, seed):
    rng, seats = random.Random(seed), room.table(game)
    gm, undone = seats[0], set()
    if seed == 0:
        room.do(seats[1], "use_real_dice")
    for _ in range(50):
        before, seating = everything(seats), gm.table.now.seating
        seat, command, _ = any_command(seats, rng)
        if room.attempt(seat, command) is None:
            assert everything(seats) == before
        elif command["type"] != "undo" and gm.table.now.seating is seating:
            room.do(gm, "undo")
            if (made := gm.table.now.state.made) == before[0].made:
                assert everything(seats) == before, command
            else:
                assert gm.table.now.state == replace(before[0], made=made), command
            undone.add(command["type"])
            room.attempt(seat, command)
    assert len(undone) >= 8


@pytest.mark.parametrize("game", GAMES)
def test_undo_walks_back_past_snapshots_to_the_empty_table(room, game, monkeypatch):
    monkeypatch.setattr("veil.tables.table.SNAPSHOT_EVERY", 7)
    (gm,) = room.table(game, players=0)
    empty, seats = gm.state, [gm, room.join(gm, "Ada"), room.join(gm, "Ben")]
    list(room.play(seats, random.Random(1), 40))
    assert gm.state != empty and gm.table.now.snapshot_seq > 20
    while room.attempt(gm, {"type": "undo"}):
        pass
    assert gm.state == empty
    assert room.refused(gm, "undo").sentence == "There is nothing left to undo."
    with Room(room.database) as restarted:
        assert restarted.sit(gm).state == empty


def test_the_54_cards_survive_play_undo_sessions_and_imports(room):
    rng, seats = random.Random(5), room.table("beyond", players=3)
    for _ in range(4):
        for _ in room.play(seats, rng, 25):
            if rng.random() < 0.15:
                room.attempt(seats[0], {"type": "undo"})
            seen = view(seats[0])
            assert seen["deck"] is None or all_cards(seen) == 54
        room.attempt(seats[0], {"type": "set_house_rules", "rules": {"decks": "shared"}})
        room.attempt(seats[0], {"type": "end_session"})
        room.do(seats[0], "begin_session")
        gm = room.run(room.hall.import_(room.run(seats[0].export())))
        seats = [gm, *(room.run(gm.issue_link(seat.seat.id)) for seat in seats[1:])]
        assert all_cards(view(gm)) == 54


def test_only_the_gm_undoes_in_sight_of_all_and_a_redraw_is_fresh(room):
    gm, player, other = room.table("beyond")
    draws = set()
    for _ in range(6):
        room.do(player, "check", character="Brann", attribute="health")
        draws.add(player.prompt.cards)
        assert isinstance(room.refused(player, "undo"), Forbidden)
        room.do(gm, "undo")
    assert len(draws) >= 5
    assert texts(other)[-6:] == ["Undo: the GM took back Player 1's latest move."] * 6


def test_undoing_a_whisper_tells_others_nothing_of_it(room):
    gm, player, other = room.table("beyond")
    room.do(player, "whisper", to="GM", text="I palm the key")
    room.do(gm, "undo")
    assert texts(gm)[-1] == "Undo: the GM took back Player 1's latest message."
    assert texts(other)[-1] == "Undo: the GM took back something out of sight."


def test_nobody_undoes_at_a_table_with_no_gm(room):
    host, _ = room.table("beyond", players=1, gm=False)
    assert isinstance(room.refused(host, "undo"), Forbidden)


def test_undo_takes_back_talk_but_the_offered_one_passes_over_it(room):
    gm, player, _ = room.table("beyond")
    room.do(player, "check", character="Brann", attribute="health")
    room.do(player, "say", text="Wait, wrong one")
    room.do(player, "say", text="Something rude")
    room.do(gm, "undo")
    assert "Something rude" not in texts(player) and player.prompt
    (offered,) = [option.command for option in gm.options if option.group == "Undo"]
    room.do(gm, "undo", move=offered.move)
    assert "Wait, wrong one" in texts(player) and not player.prompt
    assert "no longer the latest" in room.refused(gm, "undo", move=offered.move).sentence


def test_undo_leaves_seats_and_links_alone(room):
    gm, player, _ = room.table("beyond")
    room.do(player, "say", text="Hello")
    room.do(gm, "remove_seat", seat="Player 2")
    room.do(gm, "undo")
    assert [seat.name for seat in gm.seats] == ["GM", "Player 1"]
    assert "Hello" not in texts(gm)


def test_an_undone_pack_takes_its_content_with_it(room):
    (gm,) = room.table("beyond", players=0)
    pack = 'game = "beyond"\n[foes.moth]\nname = "Moth"\nwounds = 2\nharm = 1\n'
    room.do(gm, "add_pack", file={"name": "moth.toml", "text": pack})
    assert "moth" in gm.referee.library.foes
    room.do(gm, "undo")
    assert "moth" not in gm.referee.library.foes


def offered_undo(room, gm):
    (offered,) = [option.command for option in gm.options if option.group == "Undo"]
    room.do(gm, "undo", move=offered.move)


@pytest.mark.parametrize("game", GAMES)
def test_the_offered_undo_passes_over_writing_and_the_export_imports(room, game, monkeypatch):
    monkeypatch.setattr("veil.tables.table.SNAPSHOT_EVERY", 2)
    gm, player, _ = room.table(game)
    unhurt = view(gm)["characters"][0]
    room.do(gm, "damage", character="Brann", amount=1)
    room.do(player, "write_notes", character="Brann", notes="The key is false")
    room.do(gm, "damage", character="Brann", amount=1)
    room.do(player, "write_journal", text="We bled")
    room.do(player, "describe", character="Brann", text="Tall")
    offered_undo(room, gm)
    offered_undo(room, gm)
    assert view(gm)["characters"][0] == unhurt | {"text": "Tall"}
    assert gm.state.play.characters["Brann"].notes == "The key is false"
    assert "Player 1 writes: We bled" in texts(gm)
    imported = room.run(room.hall.import_(room.run(gm.export())))
    assert imported.table.now.state == gm.table.now.state
    room.do(imported, "undo")
    assert view(imported)["characters"][0] == unhurt
    assert room.run(room.hall.import_(room.run(imported.export()))).state == imported.state


@pytest.mark.parametrize("game", GAMES)
def test_a_character_can_be_unmade_after_being_written_about(room, game):
    gm, player = room.table(game, players=1)
    room.do(player, "write_notes", character="Brann", notes="The key is false")
    offered_undo(room, gm)
    assert view(gm)["characters"] == []
    assert room.run(room.hall.import_(room.run(gm.export()))).state == gm.state


def test_the_latest_writing_can_still_be_undone_by_its_number(room):
    gm, player, _ = room.table("beyond")
    first = room.do(player, "write_notes", character="Brann", notes="One")
    second = room.do(player, "write_notes", character="Brann", notes="Two")
    assert "no longer the latest" in room.refused(gm, "undo", move=first).sentence
    room.do(gm, "undo", move=second)
    assert gm.state.play.characters["Brann"].notes == "One"


@pytest.mark.parametrize("game", GAMES)
def test_any_mix_of_writing_undoing_and_unsaying_imports_as_it_stands(room, game, monkeypatch):
    monkeypatch.setattr("veil.tables.table.SNAPSHOT_EVERY", 5)
    rng, seats = random.Random(3), room.table(game)
    gm, done = seats[0], set()
    for _ in room.play(seats, rng, 100):
        command = rng.choice(
            [
                {"type": "write_notes", "character": "Brann", "notes": f"At {gm.seq}"},
                {"type": rng.choice(["say", "write_journal"]), "text": f"At {gm.seq}"},
                {"type": "undo", "move": rng.choice([0, gm.table.now.state.last_move])},
                {"type": "unsay", "seq": rng.choice(gm.log()[-6:]).seq},
            ]
        )
        if room.attempt(gm, command):
            done.add(command["type"])
    assert done == {"write_notes", "say", "write_journal", "undo", "unsay"}
    imported = room.run(room.hall.import_(room.run(gm.export())))
    assert imported.table.now.state == gm.table.now.state
    assert texts(imported) == texts(gm)
