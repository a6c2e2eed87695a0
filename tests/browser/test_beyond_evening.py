"""A GM and two phones play Beyond the Veil. Real cards make every draw known."""

import re

import pytest
from playwright.sync_api import expect

from tests.devices import LAPTOP


def make_character(phone, name, aspect, **changes):
    phone.tap("Make your own character")
    phone.fill("What is your character called?", name)
    phone.submit()
    phone.pick(f"No class ({aspect}")
    phone.submit()
    for attribute, by in changes.items():
        phone.step(attribute.title(), by)
    phone.submit()
    phone.reads(f"{name} joins")


def set_session_cards(gm, by):
    gm.menu("House rules")
    gm.unfold("More", gm.dialog)
    field = gm.dialog.locator('[data-field="rules.session_cards"]')
    for _ in range(abs(by)):
        gm.tap("More" if by > 0 else "Less", field)
    gm.submit()


def call(gm, *picks, stakes=""):
    gm.tap("Call for a Check")
    gm.pick(*picks)
    gm.fill("Stakes", stakes)
    gm.submit()


@pytest.mark.long
def test_an_evening(server, device):
    gm = device(LAPTOP).start(server.url, "beyond")
    set_session_cards(gm, -3)
    invite = gm.invite()
    ana, ben = device().join(invite, "Ana"), device().join(invite, "Ben")
    # The widest spread, 5, −5, 4, 0, can be made by touch alone.
    make_character(ana, "Brann", "Health", sense=-6, charisma=-1, health=4, determination=3)
    ana.reads("Health +5, Sense −5, Determination +4 and Charisma +0")
    make_character(ben, "Cass", "Sense", health=-1, sense=1)
    ana.use_real_cards()
    ben.use_real_cards()

    call(gm, "Health", stakes="The rope holds")
    for phone, cards in ((ben, "8H 4C"), (ana, "2C 3C")):
        expect(phone.tray).to_contain_text("The rope holds")
        phone.tap("Draw for")
        phone.enter_cards(cards)
    expect(ben.tray).to_contain_text("8♥ counts 9 in its own suit, +0 Health: 9 against 9, a pass")
    assert sorted(ben.asked()) == [
        "Accept the pass",
        "Fail on purpose, and keep 4♣",
        "Fail on purpose, and keep 8♥",
    ]
    ben.tap("Fail on purpose, and keep 8♥")
    assert ana.asked()[-2:] == ["Push your luck", "Stack the Deck"]
    ana.tap("Push your luck")
    ana.enter_cards("KS 2D")
    assert "Push your luck" not in ana.asked()
    ana.tap("Stack the Deck")
    gm.fill("The complication", "The rope is tied to a bell")
    gm.submit(gm.tray)
    ben.reads("The rope is tied to a bell")

    ben.make_check("Aspect Check")
    ben.enter_cards("8D 5C")
    decision = ben.asked()

    # A half-made decision and a spent Stack the Deck survive a crash.
    server.kill()
    expect(ben.page.locator("#status")).to_contain_text("Connection lost")
    server.start()
    ben.page.reload()
    assert ben.seated().asked() == decision
    ben.tap("Fail on purpose, and keep 8♦")
    ben.tap("Play a pair")
    ana.seated().reads(re.compile("Cass plays a pair"))

    call(gm.seated(), "Cass", "Determination", "Red/Black")
    ana.tap("Draw for")
    ana.enter_cards("AS BJ")
    assert ana.asked()[0] == "Accept the failure"
    assert not {"Push your luck", "Stack the Deck"} & set(ana.asked())
    assert ben.asked() == []
    ana.tap("Accept the failure")
    expect(ben.page.locator(".piles")).to_contain_text("10 discarded")

    set_session_cards(gm, +3)
    gm.tap(re.compile("End the session Next"))
    gm.tap("Begin session 2")
    ana.tap("Let Veil draw")
    ben.tap("Let Veil draw")
    expect(ana.page.locator(".baize").get_by_role("img")).to_have_count(3)
    expect(ana.page.locator(".card.back")).to_have_text("48")
    expect(gm.party).not_to_contain_text("none left")


def test_a_newcomer_makes_a_check_in_four_taps(party):
    _, ana = party("beyond", "Hob")
    ana.make_check("Health ♥ Check")
    expect(ana.tray).to_contain_text("Health Check")
    assert ana.taps == 4


def test_an_illegal_spread_cannot_be_sent_and_a_closed_form_is_not_lost(server, device):
    ana = device().join(device(LAPTOP).start(server.url, "beyond").invite(), "Ana")
    ana.tap("Make your own character")
    ana.fill("What is your character called?", "Brann")
    ana.submit()
    ana.submit()
    expect(ana.dialog.get_by_text("Choose one.")).to_be_in_viewport()
    ana.pick("No class (Health")
    ana.submit()
    ana.step("Sense", -2)
    expect(ana.dialog).to_contain_text("2 left to place")
    ana.submit()
    expect(ana.dialog).to_contain_text("Place all the points first.")
    ana.close_dialog()
    ana.tap("Make your own character")
    ana.step("Health", 2)
    expect(ana.button("More Health")).to_have_attribute("aria-disabled", "true")
    ana.submit()
    ana.reads("Brann joins with Health +3, Sense −1")


def test_shopping_and_a_level(party):
    gm, ana = party("beyond", "Hob")
    gm.tap("Open a shop")
    gm.submit()
    ana.buy("Smelling Salts")
    gm.reads(re.compile("buys Smelling Salts"))
    gm.tap("Award a level")
    gm.submit()
    expect(ana.tile("Hob")).to_contain_text("level 2")
