"""What a script can count on."""

import json
import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest

from tests.api.seats import Seat, answer, close_code, heard, host_of, refusal, table
from tests.tables.room import GAMES, all_cards, sheet

CHECK = {"character": "Brann", "attribute": "health"}


def test_a_check_in_beyond_from_the_draw_to_the_decision(http):
    gm, player = table(http, players=1)
    seen = player.view()
    assert seen["deck"] == {"remaining": 51, "discards": [], "drawn": []}
    assert len(seen["characters"][0]["baize"]) == 3 and seen["prompt"] is None
    assert {"type": "check", **CHECK} in [option["command"] for option in seen["options"]]

    seq = player.do("check", **CHECK)
    seen = player.view()
    assert seen["seq"] == seen["log"][-1]["seq"] == seq and seen["deck"]["remaining"] == 49
    assert seen["prompt"]["text"] and gm.view()["prompt"] is None
    assert player.take() == seq + 1
    assert gm.view()["deck"] == {"remaining": 49, "discards": seen["deck"]["drawn"], "drawn": []}


def test_six_deaths_in_through_by_damage_and_first_options_alone(http):
    gm, player = table(http, "through", players=1)
    for deaths in range(6):
        (hero,) = player.view()["characters"]
        assert hero["hp"] > 0 and not hero["gone"]
        assert (hero["humanity"], len(hero["memories"])) == (5 - deaths, 5 - deaths)
        assert len(hero["compulsions"]) == deaths
        gm.do("damage", character="Brann", amount=99)
        while owing := [seat for seat in (gm, player) if seat.view()["prompt"]]:
            owing[0].take()
    assert gm.view()["characters"][0]["gone"]


def test_house_rules_and_real_cards_are_chosen_with_the_table(http):
    rules = {"decks": "personal", "jokers_wild": "false"}
    gm, player = table(http, players=1, rules=rules, real_cards=False)
    assert gm.view()["table"]["rules"] == {"decks": "personal", "jokers_wild": False}
    assert "does not allow" in refusal(player.send("check", **CHECK, cards="8H 4C"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": "x"}, "Game is missing"),
        ({"game": "beyon"}, "did you mean “beyond”"),
        ({"game": "beyond", "name": " "}, "Name cannot be empty"),
        ({"game": "beyond", "rules": {"check_cards": "worst"}}, "best or sum"),
        ({"game": "beyond", "rules": {"clash": "melee"}}, "“clash” is not known"),
        ({"game": "beyond", "real_card": False}, "did you mean “real_cards”"),
        ([], "not a list"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(http, body, cause):
    assert cause in refusal(http.post("/api/tables", json=body))


def test_requests_are_taken_as_scripts_send_them(http):
    body = {"game": "Beyond the Veil", "name": "x", "rules": None, "real_cards": "no"}
    as_a_form = {"Content-Type": "application/x-www-form-urlencoded"}
    content = json.dumps(body).encode("utf-8-sig")
    gm = host_of(http, http.post("/api/tables/", content=content, headers=as_a_form))
    assert gm.view()["table"]["real_cards"] is False
    gm.bearer = {"authorization": f"bearer  {gm.token}"}
    gm.do("Create Character", sheet=sheet("beyond", "Brann"))
    gm.do("check", character=" brann", attribute="HEALTH", cards=None)
    chunks = iter([b'{"type": "say", ', b'"text": "In parts"}'])
    answer(http.post(f"{gm.path}/commands", content=chunks, headers=gm.bearer))
    assert gm.texts()[-1] == "In parts"
    assert http.head("/healthz").status_code == 200


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"type": "say", "text": "\xff"}', "not valid JSON"),
        (b'{"type": "say", "text": "\\ud800"}', "not valid JSON"),
        (b'"say"', "A command is a JSON object"),
        (b"{}", "needs “type”"),
        (b'{"type": "chek"}', "did you mean “check”"),
        (b'{"type": "say"}', "Text is missing"),
        (b'{"type": "say", "text": ["a"]}', "must be text"),
        (b'{"type": "check", "character": "Bran", "attribute": "health"}', "did you mean “Brann”"),
    ],
)
def test_a_bad_command_gets_one_sentence_and_changes_nothing(http, content, cause):
    _, player = table(http, players=1)
    before = player.view()
    reply = http.post(f"{player.path}/commands", content=content, headers=player.bearer)
    assert cause in refusal(reply) and player.view() == before


def test_wrong_addresses_under_api_are_refused_in_json_even_to_a_browser(http):
    http.headers["Accept"] = "text/html"
    refusal(http.get("/api/nothing"), 404)
    refusal(http.put("/api/tables"), 405)
    refusal(http.get("/api/tables/nothing"), 401)
    refusal(http.get("/api/tables/%00", headers={"Authorization": "Bearer x"}), 404)
    refusal(http.post(f"/api/tables/{'a' * 12}/seats", json={"invite": "x", "name": "x"}), 404)


def test_six_checks_at_once_give_twelve_different_cards(http):
    gm, *players = table(http, players=6)
    names = [each["name"] for each in gm.view()["characters"]]

    def check(seat, name):
        return seat.do("check", character=name, attribute="sense")

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(check, players, names))) == 6
    assert len(set(gm.view()["deck"]["drawn"])) == 12 and all_cards(gm.view()) == 54


def test_one_tap_acts_once(http):
    gm, player, other = table(http)
    with ThreadPoolExecutor(6) as pool:
        (seq,) = set(pool.map(lambda _: player.do("check", key="tap", **CHECK), range(6)))
    assert len(gm.view()["deck"]["drawn"]) == 2
    player.take()
    assert player.do("check", key="tap", **CHECK) == seq
    assert gm.view()["deck"]["drawn"] == [] and gm.view()["seq"] == seq + 1
    gm.do("undo", key="back")
    gm.do("undo", key="back")
    assert len(gm.view()["deck"]["drawn"]) == 2
    assert other.do("say", key="tap", text="Keys belong to their seat") == seq + 3


def test_a_refused_command_does_not_use_up_its_key(http):
    _, player = table(http, players=1)
    refusal(player.send("say", key="k", text=""))
    player.do("say", key="k", text="Second try")
    assert player.texts()[-1] == "Second try"


@pytest.mark.parametrize("game", GAMES)
def test_an_import_keeps_the_seats_and_the_gm_issues_new_links(http, game):
    gm, player = table(http, game, players=1)
    saved = answer(gm.get("/export"))
    host = host_of(http, http.post("/api/tables/import", json=saved))
    assert answer(host.get("/export")) == saved and host.table != gm.table
    again = Seat(http, host.table, answer(host.post(f"/seats/{player.id}/link")))
    assert again.view()["options"] == player.view()["options"]
    assert host.join("Newcomer").view()["characters"] == player.view()["characters"]
    assert "cut off" in refusal(http.post("/api/tables/import", content=json.dumps(saved)[:-9]))


@pytest.mark.parametrize("name", ["Źdźbło", "李雷", "ليلى", '<b>"Bob"</b>\r\nX: y'])
def test_downloads_are_named_in_any_script(http, name):
    (gm,) = table(http, players=0, name=name)
    gm.do("create_character", sheet=sheet("beyond", name))
    tidy = gm.view()["characters"][0]["name"]
    file = http.get(f"/files/{gm.table}/sheet", params={"character": tidy}, headers=gm.bearer)
    assert tomllib.loads(file.text) == answer(gm.get("/sheet", character=tidy))
    recap = http.get(f"/files/{gm.table}/recap", headers=gm.bearer)
    assert recap.text == answer(gm.get("/recap"))["markdown"]
    for reply in (file, recap, gm.get("/export")):
        pattern = r"attachment; filename=\"[\w.-]+\"; filename\*=UTF-8''(\S+)"
        named = unquote(re.fullmatch(pattern, reply.headers["content-disposition"], re.ASCII)[1])
        assert named.startswith(name if name.isalpha() else "b-Bob-b- X- y")


def test_pushes_add_up_to_the_view(http):
    gm, player, other = table(http)
    with other.live("?offers=1") as live:
        seen, log = {}, []
        for move in (
            lambda: gm.do("say", text="Begin"),
            lambda: player.do("check", **CHECK),
            lambda: gm.do("undo"),
            lambda: gm.do("call_for_check", attribute="sense"),
            other.take,
            lambda: gm.do("remove_character", character="Brann"),
            lambda: gm.do("undo"),
        ):
            seq, push = move(), {"seq": 0}
            while push["seq"] < seq:
                push = heard(live, '"seq"')
                for place, character in enumerate(party := push["view"].get("characters", [])):
                    party[place] = character or seen["characters"][place]
                seen |= push["view"]
                log = push["log"]["lines"] if push["log"]["reset"] else log + push["log"]["lines"]
            assert seen | {"seq": seq, "seat": other.id, "log": log} == other.view()


def test_everyone_sees_who_is_connected(http):
    gm, player = table(http, players=1)
    with gm.live() as live:
        heard(live, '"connected":false')
        with player.page_feed():
            assert [s["connected"] for s in heard(live, '"seats"')["view"]["seats"]] == [True, True]
        assert [s["connected"] for s in heard(live, '"seats"')["view"]["seats"]] == [True, False]


def test_a_deleted_table_is_gone_for_everyone(http):
    gm, player = table(http, players=1)
    with player.live() as live:
        heard(live, '"seq"')
        answer(http.delete(gm.path, headers=gm.bearer))
        assert close_code(live) == 4404
    refusal(player.get(), 404)
