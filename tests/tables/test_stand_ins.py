"""Nobody who has walked away holds up a table."""

import pytest

from tests.tables.room import GAMES, Room, as_json, texts
from veil.core.refusal import Forbidden

FOES = {"beyond": {"name": "Ox", "wounds": 40}, "through": {"name": "Ox", "hp": 300}}
TOLL = """game = "beyond"
statuses.marked = { name = "Marked", add = { charisma = -1 } }
foes.gnat = { name = "Gnat", wounds = 1, harm = 0 }
[adventures.toll]
name = "The Toll"
start = "gate"
[adventures.toll.scenes.gate]
name = "The gate"
text = "Someone must sign."
[[adventures.toll.scenes.gate.choices]]
label = "Sign"
then = { to = "yard", effects = [{ do = "give-status", status = "marked", to = "self" }] }
[adventures.toll.scenes.yard]
name = "The yard"
text = "A gnat."
fight.foes = [{ foe = "gnat" }]
fight.won = { to = "road", effects = [{ do = "cure", status = "marked", to = "self" }] }
fight.lost = { to = "road" }
[adventures.toll.scenes.road]
name = "The road"
text = "Free."
ending = "won"
"""


def offers(sitting, type):
    offered = [*(sitting.prompt.options if sitting.prompt else ()), *sitting.options]
    return [each for each in (as_json(o.command) for o in offered) if each["type"] == type]


def waiting_for_brann(room, game):
    """A long fight that waits for Brann alone, whose player is away."""
    gm, absent, present = room.table(game)
    room.connect(gm)
    room.connect(present)
    room.do(gm, "make_up_foe", **FOES[game])
    room.settle([gm, present])
    assert gm.waiting == ["Brann"]
    return gm, absent, present


def play_rounds(room, seats, moves=8):
    for _ in range(moves):
        room.take(next(seat for seat in seats if seat.prompt))


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_stands_in_until_the_player_is_back(room, game):
    gm, absent, present = waiting_for_brann(room, game)
    command = {"type": "stand_in", "character": "Brann"}
    assert offers(present, "stand_in") == offers(gm, "stand_in") == [command]
    room.do(present, "stand_in", character="brann")
    play_rounds(room, [gm, present], 4)
    assert "Round 2" in texts(gm) and "Brann" not in gm.waiting
    assert room.refused(gm, "stand_in", character="Brann").sentence == "A bot already plays Brann."

    room.connect(absent)
    assert texts(gm)[-1] == "Player 1 is back, and takes over Brann from the bot."
    room.settle([gm, present])
    assert gm.waiting == ["Brann"] and absent.prompt and not offers(present, "stand_in")
    assert "is at the table" in room.refused(present, "stand_in", character="Brann").sentence
    room.leave(absent)
    assert offers(present, "stand_in") == [command]


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_stands_in_for_a_seat_that_was_removed(room, game):
    gm, absent, present = waiting_for_brann(room, game)
    room.do(gm, "remove_seat", seat=absent.seat.id)
    room.attempt(present, offers(present, "stand_in")[0])
    assert "Brann" not in gm.waiting
    room.do(gm, "hand_over", character="Brann", to=present.seat.id)
    assert not gm.stand_ins


@pytest.mark.parametrize("game", GAMES)
def test_a_stand_in_lets_veil_throw_the_real_dice_that_were_waited_for(room, game):
    gm, absent, present = waiting_for_brann(room, game)
    room.do(absent, "use_real_dice")
    while not gm.table.now.state.throws:
        play_rounds(room, [absent, gm, present], 1)
    room.do(present, "stand_in", character="Brann")
    play_rounds(room, [gm, present], 4)
    assert not gm.table.now.state.throws and "Brann" not in gm.waiting


@pytest.mark.parametrize("game", GAMES)
def test_undo_takes_back_a_stand_in_and_its_moves_but_never_a_return(room, game):
    gm, absent, present = waiting_for_brann(room, game)
    before = gm.state
    room.do(present, "stand_in", character="Brann")
    room.attempt(gm, offers(gm, "undo")[0])
    assert gm.state == before and not gm.stand_ins

    room.do(present, "stand_in", character="Brann")
    room.do(gm, "set_table", odds=False)
    room.connect(absent)
    room.leave(absent)
    room.do(gm, "undo")
    assert gm.settings.odds and not gm.stand_ins
    room.do(gm, "undo")
    assert gm.state == before
    assert room.run(room.hall.import_(room.run(gm.export()))).state == before


def test_a_stand_in_outlasts_a_restart_and_ends_with_its_players_next_command(tmp_path):
    database = f"sqlite:///{tmp_path / 'veil.db'}"
    with Room(database) as room:
        seats = waiting_for_brann(room, "through")
        room.do(seats[0], "stand_in", character="Brann")
    with Room(database) as room:
        gm, absent, present = map(room.sit, seats)
        play_rounds(room, [gm, present], 4)
        assert gm.stand_ins == {"Brann"} and "Brann" not in gm.waiting
        room.do(absent, "say", text="Sorry!")
        assert not gm.stand_ins


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.usefixtures("hasty_planner")
def test_a_guest_plays_to_an_ending_and_begins_again_once_the_host_has_left(room, game):
    host, guest = room.table(game, players=1, gm=False)
    room.take(host)
    room.connect(host)
    room.connect(guest)
    assert not offers(guest, "begin_adventure")
    room.leave(host)
    assert isinstance(room.refused(guest, "set_table", odds=False), Forbidden)
    room.run(guest.perform(offers(guest, "begin_adventure")[0]))
    for _ in range(3_000):
        if guest.story.ending and not guest.waiting:
            break
        if guest.prompt:
            room.take(guest)
        else:
            room.run(guest.perform(offers(guest, "stand_in")[0]))
    assert guest.story.ending and guest.stand_ins
    assert offers(guest, "begin_adventure") or offers(guest, "take_ready_made")


def test_a_seat_removed_after_its_player_came_back_and_left_again_holds_nobody_up(room):
    gm, absent, present = waiting_for_brann(room, "through")
    room.do(present, "stand_in", character="Brann")
    room.connect(absent)
    room.leave(absent)
    room.settle([gm, present])
    room.do(gm, "remove_seat", seat=absent.seat.id)
    assert gm.waiting == ["Brann"] and not gm.stand_ins
    room.run(present.perform(offers(present, "stand_in")[0]))
    assert "Brann" not in gm.waiting


def test_a_character_who_is_handed_back_comes_without_the_old_stand_in(room):
    gm, absent, present = waiting_for_brann(room, "through")
    room.do(present, "stand_in", character="Brann")
    room.do(gm, "hand_over", character="Brann", to=present.seat.id)
    room.do(gm, "hand_over", character="Brann", to=absent.seat.id)
    room.settle([gm, present])
    assert gm.waiting == ["Brann"] and not gm.stand_ins and offers(present, "stand_in")
    assert room.run(room.hall.import_(room.run(gm.export()))).state == gm.state


@pytest.mark.parametrize("game", GAMES)
def test_a_stand_in_is_sent_on_the_story_checks_that_it_does_best(room, game):
    host, guest = room.table(game, players=1, gm=False)
    room.take(host)
    (character,) = host.seats[0].characters
    room.connect(guest)
    room.do(guest, "stand_in", character=character)
    room.run(guest.perform(offers(guest, "begin_adventure")[0]))

    def sends(option):
        return option.purpose == "choose" and option.odds and character in option.label

    while not (sent := list(filter(sends, guest.prompt.options))):
        assert not guest.story.ending
        room.take(guest)
    step = guest.state.step
    room.run(guest.perform(as_json(sent[0].command)))
    assert guest.state.step > step and character not in guest.waiting and guest.prompt


def test_an_outcome_that_can_fall_only_on_someone_away_holds_nobody_up(room):
    host, absent = room.table("beyond", players=1, gm=False)
    room.do(host, "add_pack", file={"name": "toll.toml", "text": TOLL})
    room.take(host)
    room.do(host, "begin_adventure", adventure="toll")
    room.do(absent, "choose_in_scene", choice=1, character="Brann")
    room.do(host, "face_scene_fight")
    while host.state.play.conflict:
        room.take(next(seat for seat in (host, absent) if seat.prompt))
    room.connect(host)
    assert host.waiting == ["Brann"] and not host.prompt
    room.run(host.perform(offers(host, "stand_in")[0]))
    assert host.story.ending == "won" and not host.state.play.characters["Brann"].statuses


BOMBS = {
    "beyond": 'effects = [{ do = "wound", amount = 40 }]',
    "through": 'aim = "foe"\nuse = [{ do = "harm", amount = "300" }]',
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("patience", [0, 16], ids=["by habit", "by thought"])
def test_a_stand_in_leaves_alone_what_would_be_used_up(room, game, patience, monkeypatch):
    monkeypatch.setattr("veil.adventure.automatic.bots.PATIENCE", patience)
    gm, _, present = waiting_for_brann(room, game)
    text = f'game = "{game}"\n[items.bomb]\nname = "Bomb"\n{BOMBS[game]}'
    room.do(gm, "add_pack", file={"name": "bomb.toml", "text": text})
    room.do(gm, "give_item", character="Brann", item="bomb")
    room.do(present, "stand_in", character="Brann")
    play_rounds(room, [gm, present], 4)
    assert "Round 2" in texts(gm)
    assert len([text for text in texts(gm) if "Bomb" in text]) == 1
