"""A GM prepares a session in the browser alone, runs it for three phones, and begins the next."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.bench import field, press
from tests.browser.test_notebook import choose_picture, is_drawn, new_page, open_page, to_table
from tests.devices import LAPTOP
from tests.tables.pictures import photo

PLAYERS = {"Ana": "Maud", "Ben": "Ysolde", "Cy": "Casimir"}
SECRET = "The ferryman drowned the bellringer."
BOSS, PHASE, LOOT = "The Drowned Ringer", "The bell cracks", "Green clapper"


def write_three_places(gm):
    new_page(gm, "The Ferry", "A flat boat on black water.", "Place")
    to_table(gm)
    new_page(gm, "The Undercroft", "Steps go down into the river.", "Place")
    gm.tap("Pin")
    to_table(gm)
    text = "It leans over [[The Ferry]]. There are [[The Undercroft|wet stairs]]."
    new_page(gm, "The Belfry", text, "Place", notes=SECRET)
    choose_picture(gm, photo(6))
    is_drawn(gm.page.locator("#preview img"))
    gm.tap("Pin")
    to_table(gm)


def make_the_boss(gm):
    page = gm.page
    gm.menu("Make a foe")
    field(page, "Name").fill(BOSS)
    field(page, "HP").fill("40")
    press(page, "+ Add phase")
    phase = page.get_by_role("group", name="Phases", exact=True)
    field(phase, "Name").fill(PHASE)
    expect(field(phase, "Only if")).to_have_value("I am bloodied")
    expect(page.locator("#proof")).to_contain_text(PHASE)
    press(page, "Save")
    page.wait_for_url(re.compile(r"/workshop\?"))


def make_its_loot_and_encounter(gm):
    page = gm.page
    page.get_by_role("link", name="Items").click()
    page.get_by_role("link", name="Make an item").click()
    field(page, "Name").fill(LOOT)
    press(page, "Save")
    page.wait_for_url(re.compile(r"/workshop\?"))
    page.get_by_role("link", name="Encounters").click()
    page.get_by_role("link", name="Make an encounter").click()
    field(page, "Name").fill("Under the bell")
    field(page, "Foe").select_option(label=BOSS)
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("Under the bell")
    expect(page.locator(".part-of > summary")).to_have_text(BOSS)
    to_table(gm)


def show_the_belfry(gm, phones):
    open_page(gm, "The Belfry")
    expect(gm.dialog).to_contain_text(SECRET)
    gm.tap("Show to everyone")
    for phone in phones:
        expect(phone.stage).to_contain_text("It leans over The Ferry. There are wet stairs.")
        is_drawn(phone.stage.locator(".leaflet img"))


def wound_the_boss(gm, damage):
    gm.tap("Deal damage")
    gm.pick(BOSS)
    gm.dialog.get_by_role("textbox", name="Hit points").fill(str(damage))
    gm.submit()


def fight_the_boss(gm, phones):
    """The GM deals the damage, so that no die decides when the phase comes."""
    gm.tap("Start a fight")
    expect(gm.dialog.locator("label.pick").first).to_contain_text(BOSS)
    gm.close_dialog()
    gm.tap("Send in Under the bell")
    for phone in phones:
        expect(phone.stage).to_contain_text(BOSS)
        expect(phone.stage).not_to_contain_text(PHASE)
    wound_the_boss(gm, 25)
    for phone in phones:
        expect(phone.stage).to_contain_text(PHASE)
    wound_the_boss(gm, 15)
    gm.reads("The fight is won")


def give_the_loot(gm, phone):
    assert LOOT not in phone.page.content()
    gm.tap("Give an item")
    expect(gm.dialog.locator("label.pick", has_text=LOOT)).to_be_in_viewport()
    gm.pick("Maud", LOOT)
    gm.submit()
    phone.reads(f"gives {LOOT} to Maud")


def begin_the_next_session(gm, phones):
    gm.tap("End the session")
    gm.page.reload()
    gm.seated().tap("Begin session 2", gm.stage)
    kept = re.compile(f"Last time.*{PHASE}.*{LOOT}.*Pinned.*The Belfry", re.S)
    for person in gm, *phones:
        expect(person.stage).to_contain_text(kept)
    expect(gm.stage).to_contain_text("The Undercroft")


def overhear(phone, heard):
    phone.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: heard.append(f)))
    return phone


@pytest.mark.long
def test_a_session_is_prepared_run_ended_and_picked_up_again(server, device):
    gm = device(LAPTOP).start(server.url, "through")
    write_three_places(gm)
    make_the_boss(gm)
    make_its_loot_and_encounter(gm)

    invite, heard = gm.invite(), []
    phones = [overhear(device(), heard).join(invite, name) for name in PLAYERS]
    for phone, character in zip(phones, PLAYERS.values(), strict=True):
        phone.tap(f"Play {character}")
        gm.reads(character)
    show_the_belfry(gm, phones)
    fight_the_boss(gm, phones)
    give_the_loot(gm, phones[0])
    begin_the_next_session(gm, phones)

    for phone in phones:
        phone.tap("Notebook")
        expect(phone.dialog.locator(".shelf a")).to_have_text([re.compile("The Belfry")])
        phone.tap("The Belfry")
        expect(phone.dialog.locator(".leaflet")).to_contain_text("wet stairs")
        heard.append(phone.page.content())
    everything = "".join(map(str, heard))
    assert [each for each in (SECRET, "Undercroft", "A flat boat") if each in everything] == []
