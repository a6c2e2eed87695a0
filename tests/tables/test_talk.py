"""What is meant to be secret is never said aloud, and what was said can be taken back."""

import pytest

from tests.tables.room import Room, sheet, texts
from veil.core.log import Line
from veil.core.play import Seat
from veil.core.refusal import Forbidden
from veil.tables.log.lines import LogReader
from veil.tables.saves.records import Entry

OBEYED = [
    *("/note: poison", "/ note poison", "/NOTE, poison", "//note poison", "\\note poison"),
    *("／ｎｏｔｅ：poison", "\u200b/note poison", "\u200e /note\npoison", "./note poison"),
    *("!note poison", "/note:poison", "/w: Player 1 poison", "/ w Player 1: poison"),
    *("/w Player 1:poison", "/w @Player 1, poison", "/w “Player 1” poison", "/w brann poison"),
]
REFUSED = [
    *("/notes poison", "/nöte poison", "/шепот poison", "/2d6 poison", "/-note poison"),
    *("/wPlayer 1 poison", "/gm poison", "/w_ poison", "Hello\n/note poison", "/w poison"),
    *("/: poison", '/w "Nobody" poison', "/w :", "/no\u200bte poison"),
]


def test_what_looks_like_a_command_is_obeyed_or_refused_and_never_said(room):
    gm, _, other = room.table("beyond")
    before = texts(other)
    for typed in OBEYED:
        room.do(gm, "say", text=typed)
        assert (gm.log()[-1].text, gm.log()[-1].secret) == ("poison", True), typed
    for typed in REFUSED:
        assert room.refused(gm, "say", text=typed).field == "text"
    assert texts(other) == before


def test_talk_that_only_holds_a_slash_is_said(room):
    gm, player, _ = room.table("beyond")
    for typed in ("and/or", "\\o/", "/", "/:)", "!!! run", "Type /roll 2d6", "w/ Ana", "1/2"):
        room.do(gm, "say", text=typed)
        assert texts(player)[-1] == typed


def test_a_whisper_that_can_be_read_in_two_ways_asks(room):
    (gm,) = room.table("beyond", players=0)
    ana, second = room.join(gm, "Ana"), room.join(gm, "Ana 2")
    for typed in ("/w Ana 2 guards follow you", "/w Ana 2, maybe 3", "/w Ana 2:30 it is"):
        asked = room.refused(gm, "say", text=typed).sentence
        assert '/w "Ana" or /w "Ana 2"' in asked
    for typed, hearer, other, heard in (
        ('/w "Ana" 2 guards', ana, second, "2 guards"),
        ("/w Ana: 2 wolves", ana, second, "2 wolves"),
        ("/w Ana 3 bats", ana, second, "3 bats"),
        ('/w "Ana 2" run', second, ana, "run"),
        ("/w Ana 2: hide", second, ana, "hide"),
    ):
        room.do(gm, "say", text=typed)
        assert texts(hearer)[-1] == heard and heard not in texts(other)


def test_a_whisper_asks_between_a_seat_and_anothers_character_of_that_name(room):
    gm, player, _ = room.table("beyond")
    namesake = room.join(gm, "Brann")
    assert "Brann or Brann (Player 1)?" in room.refused(gm, "say", text="/w Brann run").sentence
    room.do(gm, "say", text='/w "Brann" run')
    assert "run" in texts(namesake) and "run" not in texts(player)


def test_a_whisper_goes_by_one_word_of_a_characters_name_if_only_one_bears_it(room):
    gm, first, second = room.table("beyond")
    room.do(first, "create_character", sheet=sheet("beyond", "Hob Marrable the Old"))
    room.do(second, "create_character", sheet=sheet("beyond", "Old Tom"))
    for name, hearer in (("hob", first), ("Marrable,", first), ("Old Tom", second)):
        room.do(gm, "say", text=f"/w {name} run")
        assert (gm.log()[-1].speaker, texts(gm)[-1]) == (f"GM to {hearer.seat.name}", "run")
    for typed in ("/w Old run", "/w the door opens"):
        room.refused(gm, "say", text=typed)


def test_a_whisper_to_a_character_with_no_player_is_refused(room):
    gm, player, _ = room.table("beyond")
    room.do(player, "create_character", sheet=sheet("beyond", "Old Hob"))
    room.do(gm, "remove_seat", seat="Player 1")
    assert "No person plays" in room.refused(gm, "say", text="/w Old Hob run").sentence


@pytest.mark.parametrize("deed", ["say", "write_journal"])
@pytest.mark.parametrize("by", [0, 1])
def test_its_writer_or_the_gm_takes_a_line_out_of_every_log_search_and_recap(room, deed, by):
    seats = gm, writer, other = room.table("beyond")
    seq = room.do(writer, deed, text="The butler did it")
    room.do(other, "say", text="Oh")
    assert [seat.log()[-2].erasable for seat in seats] == [True, True, False]
    assert isinstance(room.refused(other, "unsay", seq=seq), Forbidden)
    room.do(seats[by], "unsay", seq=seq)
    room.refused(seats[by], "unsay", seq=seq)
    imported = room.run(room.hall.import_(room.run(gm.export())))
    with Room(room.database) as restarted:
        assert texts(restarted.sit(other)) == texts(other)
    for seat in (*seats, imported):
        assert "Oh" in texts(seat) and "butler" not in str(texts(seat))
        assert room.run(seat.history(search="butler")).lines == []
        assert "butler" not in room.run(seat.sessions())[0].markdown


def test_taking_back_a_whisper_tells_only_those_who_read_it(room):
    gm, writer, other = room.table("beyond")
    before = texts(other)
    room.do(writer, "unsay", seq=room.do(writer, "say", text="/w GM I steal it"))
    assert texts(gm)[-1] == "Player 1 took back a line." and texts(other) == before
    assert b"I steal it" not in room.run(gm.export())


def test_a_roll_or_a_move_cannot_be_unsaid(room):
    _, player, _ = room.table("beyond")
    for seq in (
        room.do(player, "say", text="/roll d20"),
        room.do(player, "ask_oracle"),
        room.do(player, "write_notes", character="Brann", notes="Mine"),
    ):
        room.refused(player, "unsay", seq=seq)


@pytest.mark.parametrize(
    ("memory", "written", "read"),
    [
        ("Maud", "Maud strikes, and 'Maud's axe' bites.", None),
        ("Maud of the Marsh.", "Maud of the Marsh takes 2 damage.", None),
        ("the sea", "We cross the sea.", None),
        ("莫德", "莫德来了", None),
        ("Maud", "Maud keeps a memory: “Maud.”", "Maud keeps a memory: “[forgotten].”"),
        ("She hummed as she baked.", "So she hummed as\nshe baked?", "So [forgotten]?"),
        ("母亲在灯下缝衣服。", "我记得母亲在灯下缝衣服", "我记得[forgotten]"),
    ],
)
def test_t7_only_a_quotation_of_a_lost_memory_is_blanked(memory, written, read):
    entry = Entry(1, 0, "a", "say", "talk", (Line(written),))
    (line,) = LogReader(Seat("a", "Ana"), (memory,)).lines([entry])
    assert line.text == (read or written)


def test_unsaying_a_line_that_the_game_heard_keeps_what_it_led_to(room):
    gm, player, other = room.table("through")
    room.do(gm, "give_compulsion", character="Brann", compulsion="recite")
    seq = room.do(other, "say", text="Brann, the butler did it")
    assert gm.table.now.state.last_move == seq
    heard = gm.state
    room.do(other, "unsay", seq=seq)
    assert gm.state == heard and "butler" not in str(texts(player))
    assert room.run(room.hall.import_(room.run(gm.export()))).state == heard
