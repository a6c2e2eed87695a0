"""Trying out what a table has made: by bots, at a scratch table and in the Lab."""

import html
import re

import pytest

from tests.adventure import low_road
from tests.api.seats import Seat, refusal, table
from tests.tables.pictures import plain
from tests.tables.room import GAMES
from veil.games import open_game

HALF = {
    "name": "The Mill",
    "start": "gate",
    "scenes": {
        "gate": {
            "name": "Gate",
            "text": "A gate.",
            "choices": [{"label": "In", "then": {"to": "yard"}}],
        },
        "yard": {
            "name": "Yard",
            "text": "A yard.",
            "choices": [{"label": to, "then": {"to": to}} for to in ("well", "cellar", "home")],
        },
        "well": {"name": "Well", "text": "No way out."},
        "home": {"name": "Home", "text": "Safe.", "ending": "won"},
    },
}


def ask(seat, path, **body):
    page = f"/t/{seat.table}/{seat.id}"
    return seat.http.post(page + path, json=body, headers=seat.bearer)


def words(reply):
    assert reply.is_success, reply.text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", reply.text)).split())


def scratch(host, **body):
    reply = ask(host, "/scratch", **body)
    assert reply.is_success, reply.text
    *_, id, seat = reply.json()["link"].split("/")
    return Seat(host.http, id, {"seat": seat, "token": reply.cookies[f"veil-{id}-{seat}"]})


@pytest.mark.parametrize("game", GAMES)
def test_a_half_written_adventure_is_tried_from_any_scene_but_not_begun(http, game):
    gm, player = table(http, game, players=1)
    seq = gm.do("write_entry", section="adventures", entry=HALF, unfinished=True)
    refusal(gm.send("begin_adventure", adventure="the-mill"))

    first = scratch(gm, adventure="the-mill", scene="yard")
    assert first.view()["story"]["name"] == "Yard"
    assert [each["name"] for each in first.view()["characters"]] == ["Brann"]
    first.take()
    first.take()
    assert first.view()["story"]["text"] == "Nothing has been written from here on."

    second = scratch(gm, adventure="the-mill")
    assert (second.table, second.view()["story"]["name"]) == (first.table, "Gate")
    assert len(http.cookies) == 1
    assert (gm.view()["seq"], player.view()["story"]) == (seq, None)


@pytest.mark.parametrize("game", GAMES)
def test_any_scene_of_a_starter_adventure_opens_with_no_party(http, game):
    [gm] = table(http, game, players=0)
    id, adventure = next(iter(open_game(game).library.adventures.items()))
    key, scene = next((key, each) for key, each in adventure.scenes.items() if each.fight)
    assert scratch(gm, adventure=id, scene=key).view()["story"]["name"] == scene.name
    assert "no scene" in refusal(ask(gm, "/scratch", adventure=id, scene="nowhere"))


def test_a_scratch_table_is_replaced_even_after_its_host_took_a_new_link(http):
    [gm] = table(http, players=0)
    first = scratch(gm, adventure="morning-stakes")
    assert first.post(f"/seats/{first.id}/link").is_success
    assert scratch(gm, adventure="morning-stakes").view()["story"]


def test_a_scratch_table_shows_the_pictures_of_its_scenes(http):
    [gm] = table(http, players=0)
    id = http.post(f"{gm.path}/pictures", content=plain(1), headers=gm.bearer).json()["id"]
    scenes = HALF["scenes"] | {"gate": HALF["scenes"]["gate"] | {"picture": id}}
    gm.do("write_entry", section="adventures", entry=HALF | {"scenes": scenes}, unfinished=True)
    tried = scratch(gm, adventure="the-mill")
    assert tried.view()["story"]["picture"] == id
    assert tried.get(f"/pictures/{id}").content == gm.get(f"/pictures/{id}").content


@pytest.mark.parametrize("fallen", ["unwritten", "well"])
def test_a_draft_ends_when_everyone_falls_though_it_has_no_ending_for_that(http, fallen):
    gm, _ = table(http, players=1)
    gm.do("write_entry", section="adventures", entry=HALF | {"draft": True, "fallen": fallen})
    gm.do("begin_adventure", adventure="the-mill", scene="gate")
    gm.do("remove_character", character="Brann")
    assert gm.view()["story"]["ending"] == "lost"


def test_a_sound_journey_can_be_begun_though_it_is_marked_as_a_draft(http):
    gm, _ = table(http, players=1)
    heading = "[journeys.low-road]"
    before, after = low_road.text_of("beyond").split(heading)
    gm.do("add_pack", file={"name": "road.toml", "text": f"{before}{heading}\ndraft = true{after}"})
    gm.do("begin_adventure", adventure="low-road")
    assert gm.view()["story"]["journey"]


def test_bots_report_where_they_went(http):
    gm, _ = table(http, "through", players=1)
    gm.do("write_entry", section="adventures", entry=HALF, unfinished=True)
    told = words(ask(gm, "/rehearsal", adventure="the-mill", scene="yard"))
    assert "Gate Start 0%" in told
    assert "Yard 100%" in told
    won, loose = (int(re.search(each, told)[1]) for each in (r"wins (\d+)%", r"(\d+)% of runs"))
    assert abs(won + loose - 100) <= 1
    assert 0 < won < loose


def test_a_journey_lists_its_acts_and_is_tried_out(http):
    gm, _ = table(http, "through", players=1)
    gm.do("add_pack", file={"name": "low-road.toml", "text": low_road.text_of("through")})
    page = f"/t/{gm.table}/{gm.id}/workshop/entry?section=journeys&id=low-road"
    assert "part=acts.1" in http.get(page, headers=gm.cookie).text
    assert scratch(gm, adventure="low-road").view()["story"]["journey"]
    assert scratch(gm, adventure="low-road", scene="king").view()["story"]["name"] == "The king"


def test_bots_report_where_a_journey_is_lost(http):
    gm, _ = table(http, "beyond", players=1)
    text = low_road.text_of("beyond").replace('"empty-coat"', '"the-house", count = 4')
    gm.do("add_pack", file={"name": "low-road.toml", "text": text})
    told = words(ask(gm, "/rehearsal", adventure="low-road"))
    assert "wins 0%" in told
    stops = re.findall(r"The (\w+) \((\d+) of the (\d+) that came there\)", told)
    assert len(stops) == 3
    assert all(name in ("rats", "eels", "crows", "toads") and a == b for name, a, b in stops)


def test_a_draft_in_a_file_loads_and_says_why_it_cannot_be_begun(http):
    gm, _ = table(http, players=1)
    gm.do("write_entry", section="adventures", entry=HALF | {"draft": True})
    assert "half written" in refusal(gm.send("begin_adventure", adventure="the-mill"))
    assert "The Mill" not in str(gm.view()["options"])


def test_the_lab_takes_a_tables_own_pack_and_rules(http):
    [gm] = table(http, players=0, rules={"target": 13})
    gm.do("write_entry", section="foes", entry={"name": "Mill wight", "wounds": 1, "harm": 1})
    path = f"/t/{gm.table}/{gm.id}/lab/fight"
    blank = http.get(path, headers=gm.cookie).text
    assert re.search(r'name="rule.target" value="13"', blank)
    fight = {"go": 1, "party": "hob", "foe.mill-wight": 1}
    assert "against Mill wight" in words(http.get(path, params=fight, headers=gm.cookie))
    assert "Mill wight" not in http.get("/lab/beyond/fight").text


@pytest.mark.parametrize(
    ("content", "named"),
    [(b'game = "through"', "This pack is for"), (b"\xff\xfe", "not UTF-8"), (b"[", "not valid")],
)
def test_the_lab_names_what_is_wrong_with_an_upload(http, content, named):
    reply = http.post("/lab/beyond/fight", files={"file": ("mine.toml", content)})
    assert (reply.status_code, named in reply.text) == (400, True)
