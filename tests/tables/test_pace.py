"""No table can hold up the rest, and play that needs nobody never stops without a word."""

import asyncio

import msgspec
import pytest

from tests.tables.room import GAMES, Room, as_json, texts, view
from veil.adventure.automatic import pauses
from veil.core import budget
from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.play import Event, Play, Seat
from veil.core.refusal import Forbidden
from veil.tables import limits

CHOIR = Source(
    "choir.toml",
    """game = "through"
[spells.flood]
name = "Flood"
effects = [{ do = "heal", amount = "1000d6", to = "party" }]
[foes.choir]
name = "Choir"
hp = 500
stamina = 0
magic = 9
set = { magic_returns = 6 }
spells = ["flood"]
orders = { attack = 0, contest = 0, cast = 1 }
""",
)
TWENTY = {"type": "add_foes", "foes": ["choir"], "count": 20}
UNHURT = {"beyond": {}, "through": {"clash_damage": 0}}
WALLS = {
    "beyond": "wounds = 99\nharm = 0",
    "through": "hp = 500\nset = { damage_bonus = -10 }\norders = { attack = 0, contest = 0 }",
}


def hands_off(room):
    gm, player = room.table("through", players=1, packs=[CHOIR])
    room.do(player, "leave_orders", character="Brann", orders={"attack": 0, "contest": 0})
    return gm, player


def labels(sitting):
    return [option.label for option in sitting.prompt.options]


def test_a_chain_of_events_or_of_rolls_ends_at_its_budget():
    play = Play(None, Seat("gm", "GM"), None, Chance(0))
    with pytest.raises(budget.OverBudget, match="20,000 events"):
        while True:
            play.emit(Event())
    play = Play(None, play.seat, None, play.chance)
    with pytest.raises(budget.OverBudget, match="50,000 dice"):
        while True:
            play.chance.dice(1_000, 6)
            play.emit(Event())
    assert len(play.events) == 50


def test_a_heavy_fight_is_stored_in_slices_shown_in_part_and_undone_whole(room):
    gm, player = hands_off(room)
    before, seq = gm.state, room.run(gm.perform(TWENTY))
    assert player.prompt and texts(gm)[-1] == "Round 10"
    slices = room.run(gm.table.read(lambda stored_table: list(stored_table.everything(seq - 1))))
    assert len(slices) > 20
    for entry in slices:
        assert sum(len(draw.faces) for draw in entry.draws) < pauses.SLICE_DICE + 1_100
    assert len(gm.log()) == limits.VIEW_LINES + 1 and "in the history" in texts(gm)[0]
    assert len(msgspec.json.encode(view(gm))) < 500_000
    assert room.run(room.hall.import_(room.run(gm.export()))).state == gm.state

    undo = next(option for option in gm.options if option.command.PURPOSE == "undo")
    assert undo.label == "Undo: All that played by itself, and the move that set it off"
    room.run(gm.perform(as_json(undo.command)))
    assert gm.state == before
    assert sum(text.startswith("Undo") for text in texts(gm)) == 1
    assert room.run(room.hall.import_(room.run(gm.export()))).state == before


def test_long_play_lets_other_tables_move_and_can_be_stopped(room):
    gm, player = hands_off(room)
    (other,) = room.table("beyond", players=0)
    before = gm.state

    async def meanwhile():
        fight = asyncio.create_task(gm.perform(TWENTY))
        while pauses.STOP not in player.options:
            await asyncio.sleep(0)
        await other.perform({"type": "say", "text": "Still here."})
        await player.perform(as_json(pauses.STOP.command))
        await fight

    room.run(meanwhile())
    assert texts(player)[-1] == "Bots and standing orders are stopped."
    assert labels(player) == ["Play on"] and labels(gm) == ["Play on", "Break off the fight"]
    assert isinstance(room.refused(player, "break_off"), Forbidden)
    queue = gm.state.play.fight.queue
    room.do(gm, "write_notes", character="Brann", notes="Run.")
    assert gm.state.play.fight.queue == queue and gm.state.pause == "stopped"
    room.do(gm, "undo")
    room.do(gm, "undo")
    assert gm.state == before


def test_long_play_that_a_restart_cut_short_goes_on_when_someone_is_back(tmp_path):
    database = f"sqlite:///{tmp_path / 'veil.db'}"
    with Room(database) as room:
        gm, player = hands_off(room)

        async def cut_short():
            fight = asyncio.create_task(gm.perform(TWENTY))
            while not gm.state.pause:
                await asyncio.sleep(0)
            fight.cancel()

        room.run(cut_short())
    with Room(database) as room:
        player = room.sit(player)
        assert player.state.pause == "more"
        room.connect(player)
        assert player.prompt and texts(player)[-1] == "Round 10"


def test_away_from_a_table_the_referee_plays_every_slice_in_one_call(room):
    gm, _ = hands_off(room)
    command = gm.referee.read_command(TWENTY)
    state = gm.referee.decide(gm.state, gm.seat, command, Chance(1)).state
    assert (state.pause, state.play.fight.round) == ("", 10)
    cut = gm.table.play(gm.table.now.seating.host).referee.decide(
        gm.state, gm.seat, command, Chance(1)
    )
    assert cut.state.pause == "more"
    note = gm.referee.read_command({"type": "write_notes", "character": "Brann", "notes": "Run."})
    assert gm.referee.decide(cut.state, gm.seat, note, Chance(1)).state.play.fight.round == 10


def wall(game):
    text = f"""game = "{game}"
[foes.wall]
name = "Wall"
{WALLS[game]}
[adventures.siege]
name = "Siege"
start = "gate"
[adventures.siege.scenes.gate]
name = "Gate"
text = "A wall."
[adventures.siege.scenes.gate.fight]
foes = [{{ foe = "wall", count = 10 }}]
won = {{ to = "home" }}
lost = {{ to = "home" }}
[adventures.siege.scenes.home]
name = "Home"
text = "Home."
ending = "lost"
"""
    return Source("wall.toml", text)


@pytest.mark.parametrize("game", GAMES)
def test_bots_say_when_a_fight_will_not_end_and_a_player_can_break_it_off(room, game, monkeypatch):
    monkeypatch.setattr("veil.adventure.automatic.unattended.MAX_SLICES", 3)
    host, guest = room.table(game, players=1, gm=False, packs=[wall(game)], rules=UNHURT[game])
    room.do(host, "begin_adventure", adventure="siege")
    room.take(guest)
    room.do(host, "stand_in", character="Brann")
    assert "no end in sight" in texts(host)[-1]
    seq = host.seq
    room.do(host, "play_on")
    assert host.seq == seq + 3 and labels(host) == ["Break off the fight", "Play on"]
    room.take(host)
    assert host.story.ending == "lost" and not host.state.pause


def test_a_move_past_the_budget_is_refused_and_a_bots_is_paused(room, monkeypatch):
    gm, _ = hands_off(room)
    monkeypatch.setattr(budget, "MAX_DICE", 2_000)
    refusal = room.refused(gm, "add_foes", foes=["choir"], count=20)
    assert refusal.sentence == "That rolls more than the 2,000 dice of one command."
    room.do(gm, "leave_orders", character="Brann", orders={"attack": "ask"})
    room.run(gm.perform(TWENTY))
    room.do(gm, "stand_in", character="Brann")
    assert "more events or dice" in texts(gm)[-1] and labels(gm)[0] == "Break off the fight"
