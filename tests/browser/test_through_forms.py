"""Through the Veil's forms and its printed sheet, as people use them."""

import re

from playwright.sync_api import expect


def test_change_numbers_leaves_a_wound_taken_while_it_was_open(party):
    gm, ana = party("through", "Ansel")
    gm.tap("Change numbers", gm.tile("Ansel"))
    gm.fill("Hit points", 1)
    gm.submit()
    gm.tap("Change numbers", gm.tile("Ansel"))
    ana.tap("Drink from the Estus flask", ana.tile("Ansel"))
    gm.reads("drinks from the Estus flask")
    gm.fill("Coin", 77)
    gm.submit()
    gm.reads("numbers: Coin from 6 to 77.")

    gm.page.goto(gm.look_up("Print the sheet", gm.tile("Ansel")).evaluate("link => link.href"))
    expect(gm.page.get_by_text("☒ ☐ ☐ ☐")).to_be_visible()


def test_a_spell_outside_a_fight_asks_only_for_targets_that_it_can_have(party):
    gm, ana, _ = party("through", "Ansel", "Maud")
    ana.tap("Cast a spell", ana.tile("Ansel"))
    target = ana.dialog.locator('[data-field="target"]')
    ana.pick("Knit", "Maud")
    ana.pick("Toll")
    expect(target).to_be_hidden()
    ana.submit()
    gm.reads("Ansel casts Toll:")


def test_foes_kept_for_later_start_no_fight_and_surprise_nobody(party):
    gm, _ = party("through", "Maud")
    gm.tap("Start a fight")
    gm.unfold("More", gm.dialog)
    surprise = gm.dialog.locator('[data-field="surprised"]')
    expect(surprise).to_be_visible()
    gm.pick("Husk", "Keep them out of sight")
    expect(surprise).to_be_hidden()
    gm.tap(re.compile("^Keep for later$"))
    gm.reads("Waiting out of sight: Husk.")
