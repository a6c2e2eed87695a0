"""On the page, Beyond asks before anything is lost."""

import pytest
from playwright.sync_api import expect


@pytest.mark.long
def test_gear_is_not_lost_by_a_slip(party):
    gm, ana, _ = party("beyond", "Hob", "Odile")
    gm.tap("Give an item")
    gm.pick("Hob", "Coffin Lid")
    gm.submit()
    ana.reads("The GM gives Coffin Lid to Hob")
    expect(ana.button("Use Hip Flask", ana.tile("Hob"))).to_have_count(0)

    ana.tap("Equip Coffin Lid", ana.tile("Hob"))
    expect(ana.dialog).to_contain_text("A hit will deal 1 wound, not 2")
    ana.tap("Cancel")

    ana.tap("Hand over an item", ana.tile("Hob"))
    ana.pick("Hip Flask")
    ana.submit()
    expect(ana.dialog).to_be_visible()
    ana.pick("Odile")
    ana.submit()
    gm.reads("takes Hip Flask")
    expect(gm.log).not_to_contain_text("stows")


@pytest.mark.long
def test_a_level_for_nobody_is_not_a_level_for_everybody(party):
    gm, *_ = party("beyond", "Hob", "Odile")
    gm.tap("Award a level")
    gm.pick("Hob", "Odile")
    gm.submit()
    gm.pick("Odile")
    gm.submit()
    expect(gm.log.get_by_text("reaches level 2")).to_have_count(1)


def test_an_unasked_check_names_its_stakes_and_a_conflict_offers_none(party):
    gm, ana = party("beyond", "Hob")
    ana.make_check("Health ♥ Check", "The cellar door")
    gm.reads("At stake: The cellar door.")
    ana.answer_all()
    gm.tap("Start a conflict")
    gm.pick("Church Grim", "Keep them out of sight")
    gm.tap("Keep for later")
    gm.tap("Send in Church Grim")
    expect(ana.tray).to_contain_text("Attack Church Grim")
    expect(ana.button("Health ♥ Check")).to_have_count(0)
    gm.unfold("Answer for them")
    gm.tap("More for Hob", gm.tray)
    expect(gm.button("Flee", gm.dialog)).to_be_visible()


@pytest.mark.long
def test_change_numbers_left_open_neither_heals_nor_refunds(party):
    gm, ana = party("beyond", "Hob")
    gm.tap("Open a shop")
    gm.submit()
    gm.tap("Change numbers", gm.tile("Hob"))
    ana.buy("Stovepipe Hat")
    gm.reads("buys Stovepipe Hat")
    gm.dialog.locator("[data-field=grit]").get_by_role("textbox").fill("5")
    gm.submit()
    ana.reads("Grit from 8 to 5")
    expect(ana.party).to_contain_text("1 coin")
