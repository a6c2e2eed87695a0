from playwright.sync_api import expect

from tests.browser.test_through_evening import make_up_foe
from tests.devices import SMALL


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
