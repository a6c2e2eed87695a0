"""A form holds only what its writer touched, laid over the table as it is now."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_through_evening import MEMORIES, make_up_foe
from tests.devices import LAPTOP


def box(device, field):
    return device.dialog.locator(f'[data-field="{field}"]').get_by_role("textbox")


def picks(within, field):
    return within.locator(f'[data-field="{field}"] label.pick:visible')


@pytest.mark.parametrize(
    ("game", "character", "health"), [("beyond", "Hob", "grit"), ("through", "Maud", "hp")]
)
def test_change_numbers_sends_only_the_number_that_was_edited(
    party, device, game, character, health
):
    gm, ana = party(game, character)
    gm.tap("Change numbers", gm.tile(character))
    box(gm, "coin").fill("77")
    second = device(LAPTOP, storage_state=gm.context.storage_state())
    second.page.goto(gm.page.url)
    second.seated().tap("Change numbers", second.tile(character))
    box(second, health).fill("2")
    second.submit()
    expect(box(gm, health)).to_have_value("2")
    expect(box(gm, "coin")).to_be_focused()
    with gm.page.expect_request("**/commands") as sent:
        gm.submit()
    assert sent.value.post_data_json.keys() == {"type", "character", "coin"}
    expect(ana.party).to_contain_text("77 coin")
    expect(ana.page.locator(".glance")).to_contain_text(" 2/")


def test_a_draft_of_house_rules_keeps_a_set_that_was_chosen_since(party):
    (gm,) = party("beyond")
    gm.menu("House rules")
    gm.unfold("More", gm.dialog)
    box(gm, "rules.session_cards").fill("1")
    gm.close_dialog()
    gm.menu("A set of house rules")
    gm.pick("Tuned")
    gm.submit()
    said = gm.log.locator(".said", has_text="The house rules are now")
    tuned = set(re.findall("“.*?”", said.inner_text()))
    gm.menu("House rules")
    expect(box(gm, "rules.session_cards")).to_be_visible()
    expect(gm.dialog).to_contain_text("Your unsent changes were kept")
    gm.submit()
    expect(said).to_have_count(2)
    (added,) = set(re.findall("“.*?”", said.last.inner_text())) ^ tuned
    assert tuned and added.endswith(": 1”")


@pytest.mark.parametrize(("form", "field"), [("Notes", "notes"), ("Description", "text")])
def test_two_edits_of_one_text_lose_neither(party, form, field):
    gm, ana = party("through", "Maud")

    def write(device, text):
        device.tap(form, device.tile("Maud"))
        box(device, field).fill(text)

    write(ana, "Owes the miller. Hates geese.")
    ana.submit()
    write(gm, "Owes the bishop. Hates geese.")
    gm.page.reload()
    write(ana, "Owes the miller. Hates geese.\nHas the key.")
    ana.submit()
    ana.tap(form, ana.tile("Maud"))
    gm.seated().tap(form, gm.tile("Maud"))
    expect(gm.dialog).to_contain_text("Saving keeps both changes")
    gm.submit()
    expect(box(ana, field)).to_have_value("Owes the bishop. Hates geese.\nHas the key.")
    box(ana, field).fill("")
    ana.submit()
    gm.tap(form, gm.tile("Maud"))
    expect(box(gm, field)).to_have_value("")


def test_a_pick_of_a_foe_who_is_gone_falls_on_nobody_else(party):
    gm, _ = party("through", "Maud")
    make_up_foe(gm, "Rat")
    gm.tap("Deal damage")
    gm.pick("Rat")
    box(gm, "amount").fill("9")
    gm.close_dialog()
    gm.tap("End the fight")
    gm.submit()
    make_up_foe(gm, "Wolf")
    gm.tap("Deal damage")
    expect(picks(gm.dialog, "character")).to_have_text(["Maud", "Wolf"])
    gm.submit()
    expect(gm.dialog).to_contain_text("Choose one.")
    expect(box(gm, "amount")).to_have_value("9")
    gm.tap("Start afresh")
    expect(box(gm, "amount")).to_have_value("1")


def test_a_form_in_the_tray_gains_a_new_foe_and_keeps_its_ticks(party):
    gm, ana = party("through", "Maud")
    make_up_foe(gm, "Rat", **{"How many": 2})
    ana.unfold("Other", ana.tray)
    ana.pick("Rat 2")
    make_up_foe(gm, "Wolf")
    expect(picks(ana.tray, "target")).to_have_text(["Rat 1", "Rat 2", "Wolf"])
    ana.submit(ana.tray)
    gm.reads("Maud attacks Rat 2")


@pytest.fixture
def naming(party, device):
    """A GM, and a newcomer who has just named a character of their own."""

    def begin(game):
        (gm,) = party(game)
        ana = device().join(gm.invite(), "Ana")
        ana.tap("Make your own character")
        ana.fill("What is your character called?", "Aldric")
        ana.submit()
        return gm, ana

    return begin


def test_a_class_takes_the_points_it_needs_but_none_that_a_person_placed(naming):
    _, ana = naming("beyond")
    ana.pick("Needs at least Health +2")
    ana.submit()
    expect(ana.dialog).to_contain_text("0 left")
    ana.tap("Back")
    ana.pick("No class (Health")
    ana.submit()
    ana.step("Sense", -1)
    ana.step("Charisma", 1)
    ana.tap("Back")
    ana.pick("Needs at least Health +2")
    ana.submit()
    ana.submit()
    expect(ana.dialog.locator(".error:visible")).to_have_text(
        "That is 1 too many. Lower one first."
    )


def test_making_a_character_survives_a_reload_and_back_is_one_step(naming):
    gm, ana = naming("through")
    ana.pick("Oathless")
    ana.submit()
    ana.submit()
    memory, step = ana.dialog.locator("textarea:visible"), ana.dialog.locator(".caption:visible")
    for each in MEMORIES[:-1]:
        memory.fill(each)
        ana.submit()
    memory.fill(MEMORIES[-1])
    ana.page.reload()
    expect(step).to_have_text("Step 8 of 8")
    expect(memory).to_have_value(MEMORIES[-1])
    for number in (7, 6):
        ana.page.go_back()
        expect(step).to_have_text(f"Step {number} of 8")
    ana.tap("Back")
    expect(memory).to_have_value(MEMORIES[1])
    ana.page.keyboard.press("Escape")
    ana.tap("Make your own character")
    for _ in range(4):
        ana.submit()
    gm.show("party")
    gm.unfold("Actions for", gm.party)
    for each in MEMORIES:
        expect(gm.party).to_contain_text(each)
    # No step is left in the history for Back to stop at.
    ana.page.wait_for_function("() => history.state === null")
