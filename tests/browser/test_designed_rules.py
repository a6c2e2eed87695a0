"""A rule that an author wrote is played on a phone: offered, named, counted and undone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.api.seats import answer, table
from tests.browser.test_easy_to_find import order

EXAMPLES = Path(__file__).parents[2] / "examples"
DREAD = """
[counters.dread]
name = "Dread"

[house_rules.dread]
name = "Creeping dread"

[[house_rules.dread.triggers]]
when = "fight-begins"
effects = [{ do = "counter", counter = "dread", amount = 2 }]
"""


@pytest.fixture
def seated(server, device):
    with server.client() as http:

        def seat(game, character, *packs):
            (gm,) = table(http, game, players=0)
            for number, text in enumerate(packs):
                gm.do("add_pack", file={"name": f"{number}.toml", "text": text})
            phone = device((360, 640)).join(answer(gm.post("/invite"))["link"], "Jo")
            phone.tap(f"Play {character}")
            return gm, phone

        yield seat


def example(name):
    return (EXAMPLES / f"{name}.toml").read_text("utf-8")


def near_miss(gm, phone):
    gm.do("set_house_rules", named="near-miss")
    (hob,) = gm.view()["characters"]
    gm.do("take_cards", character=hob["name"], cards=" ".join(hob["baize"]))
    gm.do("reshuffle")
    order(phone, "check", character=hob["name"], attribute="sense", cards="7H 2D")
    expect(phone.tray).to_contain_text("Near miss")


def test_a_trigger_that_asks_is_offered_in_words_and_can_be_undone(seated):
    gm, phone = seated("beyond", "Hob", example("beyond/near-miss"))
    near_miss(gm, phone)
    phone.page.reload()
    phone.tap(phone.seated().asked()[0], phone.tray)
    expect(phone.tray).to_contain_text("A pass")
    phone.reads("Hob Marrable: Near miss.")
    assert gm.view()["characters"][0]["grit"] == 7
    gm.do("undo")
    expect(phone.tray).to_contain_text("Near miss")
    assert gm.view()["characters"][0]["grit"] == 8


def test_a_stand_in_answers_an_offered_trigger(seated):
    gm, phone = seated("beyond", "Hob", example("beyond/near-miss"))
    near_miss(gm, phone)
    phone.page.goto("about:blank")
    while any(seat["connected"] for seat in gm.view()["seats"]):
        phone.page.wait_for_timeout(100)
    assert gm.view()["waiting"] == ["Hob Marrable"]
    gm.do("stand_in", character="Hob Marrable")
    assert gm.view()["waiting"] == []


@pytest.mark.parametrize(
    ("game", "character", "foe"), [("beyond", "Hob", "bailiff"), ("through", "Maud", "husk")]
)
def test_an_invented_counter_is_in_sight_during_a_fight(seated, game, character, foe):
    gm, phone = seated(game, character, f'game = "{game}"{DREAD}')
    gm.do("set_house_rules", named="dread")
    gm.do("add_foes", foes=[foe])
    phone.reads("Dread is now 2")
    expect(phone.page.locator("#hand")).to_contain_text("Dread 2")


def test_a_boss_changes_on_the_stage_at_half_its_wounds(seated):
    gm, phone = seated("beyond", "Hob", example("beyond/second-wind"))
    gm.do("add_foes", foes=["ferryman"])
    gm.do("overrule_foe", foe="The Ferryman", wounds=4)
    expect(phone.stage.locator(".figure")).to_have_count(2)
    expect(phone.stage).to_contain_text("Midstream")
