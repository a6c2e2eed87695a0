"""A GM prepares tables, an encounter and an adventure in the browser, and a lone player rolls."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.bench import field, press
from tests.devices import LAPTOP, PHONE
from tests.tables.room import GAMES

BLOG = "Weather (d100)\n\n01–40\tThin rain\n41–90\tFog, for [[d4+1]] hours\n91–00\tA second moon"
FOES = {"beyond": ("Empty Coat", "Sore Loser"), "through": ("Husk", "Tollman")}


def make(gm, section):
    gm.page.goto(f"{gm.page.url}/workshop/entry?section={section}")
    return gm.page


def save_unfinished(page):
    press(page, "Save")
    press(page, "Keep as unfinished")


def flaws(device):
    return [*device.too_wide(), *device.barriers()]


def test_a_table_is_pasted_mended_and_rolled(server, device):
    gm = device().start(server.url, "beyond")
    page = make(gm, "tables")
    field(page, "Entries").fill(BLOG.replace("41–", "45–"))
    expect(page.locator("#fields")).to_contain_text("no entry is for a roll of 41–44")
    field(page, "Entries").fill(BLOG)
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("Weather")
    expect(page.locator(".ranges tr").last).to_have_text(re.compile("91-00.*second moon.*10%"))
    assert not flaws(gm)
    press(page, "Roll it at the table")
    gm.seated().reads(re.compile(r"on Weather: (Thin rain|Fog, for [2-5] hours|A second moon)"))


@pytest.mark.parametrize("game", GAMES)
def test_an_idea_is_one_tap_from_the_oracle(server, device, game):
    phone = device().start(server.url, game, gm=False)
    phone.tap("Play ")
    phone.tap("Begin ")
    phone.unfold("Story")
    phone.tap("Ask the oracle")
    phone.tap("A stranger")
    answer = phone.page.locator("aside.rolled")
    expect(answer).to_contain_text(re.compile(r"A stranger \w+ .*, "))
    expect(answer).to_be_in_viewport()
    assert not flaws(phone)
    phone.page.goto(f"{phone.page.url}/log?tone=journal")
    phone.tap("A twist")
    expect(phone.page.locator("#entries li").first).to_contain_text("A twist")
    expect(phone.page.locator("#entries li")).to_have_count(2)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_an_encounter_is_forecast_and_sent_in(party, game):
    gm, phone = party(game, {"beyond": "Hob", "through": "Maud"}[game])
    table = gm.page.url
    page = make(gm, "encounters")
    field(page, "Name").fill("The toll")
    for number, foe in enumerate(FOES[game]):
        if page.get_by_label("Foe", exact=True).count() == number:
            page.locator("#fields .add").click()
        field(page, "Foe").select_option(label=foe)
        field(page, "Count").fill(str(2 - number))
    press(page, "Save")
    press(page, "Forecast")
    expect(page.locator(".found")).to_contain_text("The party wins")
    assert FOES[game][1] not in phone.page.content()
    press(page, "Send them in")
    for name in (f"{FOES[game][0]} 1", f"{FOES[game][0]} 2", FOES[game][1]):
        expect(phone.stage).to_contain_text(name)
    expect(page).to_have_url(table)
    gm.seated()


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
@pytest.mark.long
def test_an_adventure_grows_on_its_map_and_is_tried_out(server, device, size):
    gm = device(size).start(server.url, "through")
    gm.page.goto(f"{gm.page.url}/workshop/entry?section=adventures&copy=tallow-road")
    page, stops = gm.page, gm.page.locator(".map a")
    press(page, "Save")
    expect(stops.first).to_be_in_viewport()
    expect(page.locator(".map .faulty")).to_have_count(0)

    gm.tap("Add a scene")
    page.locator(":focus").fill("The Ossuary")
    field(page, "Read aloud").fill("Shelves of the well filed.")
    save_unfinished(page)
    expect(page.locator(".map .faulty")).to_contain_text("Unreachable")
    expect(page.locator(".loose")).to_contain_text("could be stuck")

    links = page.locator(".map .link").count()
    gm.press(stops.filter(has_text="The Shingle"))
    expect(page.locator(":focus")).to_have_value("The Shingle")
    page.locator(":focus").fill("The Strand")
    save_unfinished(page)
    expect(stops.first).to_contain_text("The Strand")
    expect(page.locator(".map .link")).to_have_count(links)
    expect(page.locator(".map .missing")).to_have_count(0)

    press(page, "See how bots fare")
    expect(stops.first).to_contain_text("100%")
    expect(stops.filter(has_text="The Ossuary")).to_have_attribute("aria-label", re.compile(" 0%"))
    assert not flaws(gm)

    page.get_by_label("Try it out from").select_option(label="The Ossuary")
    press(page, "Play at a scratch table")
    expect(gm.seated().stage).to_contain_text("Shelves of the well filed.")


def test_the_lab_carries_an_uploaded_pack_from_question_to_question(server, device):
    phone = device()
    page = phone.page
    pack = 'game = "beyond"\r\n[foes.wight]\r\nname = "Café wight"\r\nwounds = 1\r\nharm = 1\r\n'
    page.goto(f"{server.url}/lab/beyond/check")
    phone.unfold("Use a pack of your own")
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": pack.encode()}
    page.get_by_label("Pack file").set_input_files(file)
    phone.tap("Use this pack")
    expect(page.locator(".upload")).to_contain_text("With mine.toml")
    phone.tap("A fight")
    phone.fill("Café wight", 1)
    phone.tap("Work it out")
    expect(page.locator("#answer h2")).to_contain_text("Café wight", timeout=60_000)
    assert not flaws(phone)
