"""Random tables and encounters at a table: who may use them, and who learns of them."""

import json

import pytest

from tests.tables.room import GAMES, texts, view
from veil.core.refusal import Forbidden
from veil.lab.simulation.forecast import forecast

WEATHER = {"name": "Weather", "roll": "d6", "entries": ["1-3 rain", "4-5 fog", "6 clear"]}


def write(room, host, section, entry):
    room.do(host, "write_entry", section=section, entry=entry)


def send(room, seat, type, **fields):
    """Takes an offered command whole, with its `type` among the keywords."""
    room.do(seat, type, **fields)


def ambush(host, name="Ambush"):
    host.renew()
    one, other = list(host.referee.library.foes)[:2]
    return {
        "name": name,
        "foes": [{"foe": one, "count": 1, "each": True}, {"foe": other, "count": 3}],
    }


@pytest.mark.parametrize("game", GAMES)
def test_a_table_is_the_gms_alone_until_it_is_opened(room, game):
    gm, player, other = room.table(game)
    write(room, gm, "tables", {"name": "Traitors", "entries": ["the cook"]})
    real, absent = (room.refused(player, "roll_table", table=id) for id in ("traitors", "traitor"))
    assert isinstance(real, Forbidden)
    assert real.sentence == absent.sentence
    room.do(gm, "roll_table", table="traitors", secret=True)
    assert texts(gm)[-1] == "GM secretly rolls on Traitors: the cook"
    assert "raitors" not in json.dumps([view(player), texts(player)])

    write(room, gm, "tables", {"name": "Omens", "entries": ["a crow"], "open": True})
    room.do(player, "roll_table", table="Omens")
    assert texts(other)[-1] == "Player 1 rolls on Omens: a crow"
    room.do(player, "roll_table", table="omens", secret=True)
    assert "secretly" in texts(gm)[-1]
    assert "secretly" not in texts(other)[-1]


@pytest.mark.parametrize("game", GAMES)
def test_with_no_gm_only_the_host_rolls_any_table(room, game):
    host, guest = room.table(game, 1, gm=False)
    write(room, host, "tables", WEATHER)
    assert isinstance(room.refused(guest, "roll_table", table="weather"), Forbidden)
    room.do(host, "roll_table", table="weather")
    assert texts(host)[-1].partition("Weather: ")[2] in ("rain", "fog", "clear")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("who", [0, 1])
def test_real_dice_are_asked_for_by_each_table_that_is_called(room, game, who):
    seats = room.table(game, 1)
    write(room, seats[0], "tables", WEATHER)
    days = {"name": "Days", "roll": "d66", "entries": ["11-26 calm", "31-66 [[weather]] all day"]}
    write(room, seats[0], "tables", days | {"open": True})
    room.do(seats[who], "use_real_dice")
    room.do(seats[who], "roll_table", table="days")
    for faces in ("3 1", "5"):
        asked = view(seats[who])["prompt"]["form"]["command"]
        send(room, seats[who], **asked, dice=faces)
    assert texts(seats[1])[-1].endswith("rolls 31 on Days: fog all day (Entered by hand.)")


def test_beyonds_rules_draw_on_a_table_with_ranges(room):
    gm, player = room.table("beyond", 1)
    for id in ("boons", "dire-results"):
        entry = {"name": id, "roll": "d6", "entries": ["1-6 A [[d1+6]]th bell rings."]}
        room.do(gm, "write_entry", section="tables", id=id, entry=entry)
    room.do(gm, "call_for_check", attribute="health", red_black=True)
    while prompt := view(player)["prompt"]:
        send(room, player, **prompt["options"][0]["command"])
    told = " ".join(texts(gm))
    assert "A 7th bell rings." in told
    assert "1-6" not in told


@pytest.mark.parametrize("game", GAMES)
def test_an_encounter_is_secret_until_one_button_sends_in_all_of_it(room, game):
    gm, player, _ = room.table(game)
    write(room, gm, "encounters", ambush(gm))
    assert "mbush" not in json.dumps([view(player), texts(player)])
    [offer] = [each for each in view(gm)["options"] if each["label"] == "Send in Ambush"]
    assert ("×2" in offer["hint"], "×3" in offer["hint"], offer["forecast"]) == (True, True, True)

    command = gm.referee.read_command(offer["command"])
    assert "The party wins" in forecast(gm.referee.library, gm.state, gm.seat, command)[0]
    assert not gm.referee.game.fighting(gm.state.play)

    send(room, gm, **offer["command"])
    gm.renew()
    assert len(gm.state.play.names) == 2 + 5
    room.do(gm, "undo")
    gm.renew()
    assert not gm.referee.game.fighting(gm.state.play)


def test_many_encounters_are_picked_from_a_list(room):
    gm, _ = room.table("through", 1)
    for number in range(7):
        write(room, gm, "encounters", ambush(gm, f"Ambush {number}"))
    seen = view(gm)
    assert not any("Ambush" in each["label"] for each in seen["options"])
    [form] = [each for each in seen["forms"] if each["id"] == "encounter"]
    send(room, gm, **form["command"], encounter=form["fields"][0]["choices"][6]["value"])
    gm.renew()
    assert len(gm.state.play.names) == 1 + 4


def test_an_encounter_that_is_too_large_sends_in_nobody(room):
    gm, _ = room.table("beyond", 1)
    horde = [{"foe": ambush(gm)["foes"][0]["foe"], "count": 20}] * 4
    write(room, gm, "encounters", {"name": "Horde", "foes": horde})
    assert "at most 60" in room.refused(gm, "start_encounter", encounter="horde").sentence
