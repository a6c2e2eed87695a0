"""The Lab page over HTTP. tests/browser has it in a browser."""

import html
import re
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import pytest

from tests.serving import Server
from veil.games import GAME_IDS
from veil.lab.questions import questions_of
from veil.web.lab import MAX_WAITING

FIGHTS = {"beyond": {"party": "hob", "foe.dealer": 1}, "through": {"party": "maud", "foe.husk": 1}}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as server, server.client() as client:
        yield client
    assert "Traceback" not in server.output, server.output


def ask(client, path, **typed):
    reply = client.get(f"/lab/{path}", params={"go": 1, **typed}, headers={"accept": "text/html"})
    answer = re.sub("<[^>]*>", " ", reply.text.partition('id="answer"')[2])
    return reply.status_code, " ".join(html.unescape(answer).split())


def test_every_exact_question_answers_as_it_stands(client):
    links = re.findall(r'href="/lab/([^"]+)"', client.get("/lab").text)
    assert len(links) == sum(len(questions_of(game)) for game in GAME_IDS)
    for link in links:
        assert client.get(f"/lab/{link}").status_code == 200
        if not link.endswith(("fight", "compare")):
            status, answer = ask(client, link)
            assert (status, "%" in answer) == (200, True), link
    assert client.get("/lab/beyond/duel").status_code == 404


def test_the_fight_on_offer_is_against_an_author_s_own_foe_or_the_starter_s_weakest(client):
    pack = 'game = "beyond"\n[foes.moth]\nname = "Moth"\nwounds = 1\nharm = 1'
    pages = (
        client.get("/lab/beyond/fight"),
        client.post("/lab/beyond/fight", files={"file": ("moth.toml", pack)}),
    )
    offered = [re.findall(r'name="foe.([\w-]+)" value="2"', each.text) for each in pages]
    assert offered == [["marsh-light"], ["moth"]]


def test_a_set_and_a_changed_rule_both_apply(client):
    assert "40/53" in ask(client, "beyond/check", bonus="0")[1]
    assert "40/53" not in ask(client, "beyond/check", bonus="0", set="tuned")[1]
    restored = {"rule.target": "9", "rule.suit_worth": "1", "rule.grit": ""}
    assert "40/53" in ask(client, "beyond/check", bonus="0", set="tuned", **restored)[1]


@pytest.mark.parametrize(
    ("path", "typed", "cause"),
    [
        ("through/roll", {"roll": "<b>9d"}, "“<b>9d”"),
        ("through/duel", {"first.hp": 9999, "second.hp": 9999}, "limit"),
        ("beyond/fight", {"party": "hob", "foe.dealer": "999999999999"}, "1 to 20 foes"),
        ("beyond/fight", {"party": "hob", "foe.dealer": "two"}, "whole number"),
        ("beyond/fight", {"foe.dealer": 1}, "party is missing"),
        ("beyond/compare", FIGHTS["beyond"], "same rules"),
    ],
)
def test_bad_input_gets_one_sentence(client, path, typed, cause):
    status, answer = ask(client, path, **typed)
    assert status == 400
    assert cause in answer


def test_a_table_and_its_forecast_go_on_while_the_lab_is_full(client):
    table = client.post("/api/tables", json={"game": "through", "name": "Busy"}).json()
    gm, path = {"authorization": f"Bearer {table['token']}"}, f"/t/{table['id']}/gm/forecast"
    commands = f"/api/tables/{table['id']}/commands"
    client.post(commands, json={"type": "add_bot", "character": "maud"}, headers=gm)
    asked = MAX_WAITING + 4
    with ThreadPoolExecutor(asked) as pool:
        replies = [
            pool.submit(ask, client, "through/fight", **FIGHTS["through"]) for _ in range(asked)
        ]
        wait(replies, return_when=FIRST_COMPLETED)
        said = client.post(commands, json={"type": "say", "text": "Still here."}, headers=gm)
        assert said.status_code < 300
        assert not all(reply.done() for reply in replies)
        forecast = client.post(path, json={"type": "add_foes", "foes": ["husk"]}, headers=gm)
    assert "The party wins" in forecast.text
    assert {reply.result()[0] for reply in replies} == {200, 429}
