"""A slip of the thumb does no harm, and the page says only what is so."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_through_evening import make_up_foe, strike_down_for_good
from tests.devices import PHONE, SIDEWAYS, SMALL

UNDER = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.innerText ?? ''"


def touch(device, button, across=0.5):
    """A real touch, and the place where it fell."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    place = [box["x"] + box["width"] * across, box["y"] + box["height"] / 2]
    device.page.touchscreen.tap(*place)
    return place


@pytest.mark.parametrize("size", [PHONE, SMALL, SIDEWAYS])
def test_no_costly_choice_appears_under_the_thumb_that_drew(party, size):
    gm, ana = party("beyond", "Hob", size=size)
    for across in (0.15, 0.5, 0.85) * 2:
        gm.tap("Call for a Check")
        gm.pick("Health")
        gm.submit()
        place = touch(ana, ana.button("Draw for", ana.tray), across)
        expect(ana.button("Draw for", ana.tray)).to_have_count(0)
        ana.settle()
        assert not re.search("Fail on purpose|Push|Stack", ana.page.evaluate(UNDER, place))
        ana.answer_all()


def test_nobody_ticked_is_not_everybody(party):
    gm, _ = party("beyond", "Hob")
    gm.tap("Award a level")
    gm.dialog.get_by_role("checkbox", name="Hob").uncheck()
    gm.submit()
    expect(gm.dialog).to_contain_text("Choose at least one.")


def test_an_error_in_the_chat_goes_when_its_writer_moves_on(party):
    (gm,) = party("through")
    chat, error = gm.page.get_by_label("Say something"), gm.page.locator("#chat .field .error")
    gm.say("/wisper hello")
    expect(error).to_contain_text("/wisper")
    chat.fill("")
    expect(error).to_be_empty()
    chat.press("Enter")
    expect(error).to_be_empty()


def test_the_top_bar_shows_the_living_character_who_acts(party):
    gm, ana, _ = party("through", "Maud", "Sorrel")
    glance = ana.page.locator(".glance:visible")
    gm.menu("Hand a character")
    gm.pick("Sorrel", "Ana")
    gm.submit()
    expect(glance).to_contain_text("Maud")
    make_up_foe(gm, "Rat")
    ana.tap("Attack Rat", ana.tray)
    expect(glance).to_contain_text("Sorrel")
    gm.tap("End the fight")
    gm.submit()
    strike_down_for_good(gm, ana, "Maud")
    expect(ana.tray.get_by_role("textbox")).to_be_visible()
    ana.answer_all()
    expect(ana.page.locator(".glance")).to_have_attribute("data-name", "Sorrel")


def test_nothing_lies_under_a_notch(party):
    _, ana = party("through", "Maud", size=(844, 390))
    insets = {"insets": {"left": 47, "right": 47}}
    ana.context.new_cdp_session(ana.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    ana.tap("Menu")
    for part in (".bar", "#pane-table", ".tabs", "#dialog"):
        box = ana.page.locator(part).bounding_box()
        assert box["x"] >= 47 and box["x"] + box["width"] <= 844 - 47, part


def test_a_spell_offers_only_its_own_targets(party):
    gm, ana, _ = party("through", "Ansel", "Maud")
    ana.tap("Cast a spell", ana.tile("Ansel"))
    targets = ana.dialog.locator("[data-field=target]")
    ana.pick("Knit")
    ana.submit()
    expect(targets).to_contain_text("Choose one.")
    ana.pick("Maud", "Toll")
    expect(targets).to_be_hidden()
    ana.submit()
    gm.reads("casts Toll")
