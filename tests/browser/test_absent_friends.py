from playwright.sync_api import expect

from tests.browser.test_through_evening import make_up_foe
from tests.devices import SMALL
from tests.tables.room import as_json
from tests.tables.test_pace import UNHURT, wall

PRESS_WAY_ON = """tray => new MutationObserver((_, watching) => {
    const button = tray.querySelector(".way-on button");
    if (button) watching.disconnect(), button.click();
}).observe(tray, { childList: true, subtree: true })"""


def test_a_bot_stands_in_for_a_friend_who_closed_the_page(party):
    gm, ana, ben = party("through", "Maud", "Casimir", size=SMALL)
    make_up_foe(gm, "Ox")
    ana.reads("Round 1")
    link = ben.page.url
    ben.page.goto("about:blank")
    ana.answer_all()
    expect(ana.tray).to_contain_text("Ben is away")
    expect(gm.button("Let a bot stand in for", gm.tray)).to_be_visible()
    assert not ana.too_wide()
    ana.tap("Let a bot stand in for", ana.tray)
    expect(gm.party).to_contain_text("a bot, standing in")
    assert ana.asked()

    ben.page.goto(link)
    ana.reads("Ben is back")
    expect(gm.party).not_to_contain_text("a bot, standing in")
    ana.answer_all()
    expect(ben.tray.locator(".prompt")).to_be_visible()


def test_players_are_told_that_the_gm_has_left(party):
    gm, ana = party("beyond", "Hob")
    link = gm.page.url
    gm.page.goto("about:blank")
    expect(ana.tray).to_contain_text("Waiting for the GM (away)")
    gm.page.goto(link)
    expect(ana.tray).not_to_contain_text("Waiting")


def test_a_gm_who_owes_real_dice_is_not_told_to_wait_for_the_gm(party):
    gm, ana = party("through", "Maud")
    gm.use_real_cards()
    make_up_foe(gm, "Ox")
    ana.reads("Round 1")
    ana.answer_all()
    expect(gm.tray).to_contain_text("Your dice")
    expect(ana.tray).to_contain_text("Waiting for the GM…")
    expect(gm.tray).not_to_contain_text("Waiting")


def test_whoever_sets_off_a_long_run_can_stop_it(server, device):
    with server.client() as client:
        table = {"game": "through", "rules": UNHURT["through"]}
        made = client.post("/api/tables", json=table).json()
        client.headers["Authorization"] = f"Bearer {made['token']}"
        for command in (
            {"type": "add_pack", "file": as_json(wall("through"))},
            {"type": "add_bot", "character": "maud"},
            {"type": "begin_adventure", "adventure": "siege"},
        ):
            client.post(f"/api/tables/{made['id']}/commands", json=command).raise_for_status()
    gm = device()
    gm.page.goto(made["link"])
    # The page itself presses Stop as it appears, so that no slow test can let the run end first.
    gm.seated().tray.evaluate(PRESS_WAY_ON)
    gm.tap("Begin the fight", gm.tray)
    expect(gm.tray).to_contain_text("Bots and standing orders are stopped.")
