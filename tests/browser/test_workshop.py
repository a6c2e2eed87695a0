"""The workshop, in a real browser."""

import json
import re
import tomllib
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.bench import field, make_a_foe, press
from tests.devices import LAPTOP, PHONE
from tests.tables.room import GAMES
from veil.core.content.made.own_pack import as_written
from veil.core.content.packs import read_entry
from veil.games import open_game

THERE_AND_BACK = """async (entries) => {
    const script = document.querySelector('script[src*="editor.js"]').src;
    const { entryForm } = await import(script.replace("editor.js", "form.js"));
    const job = JSON.parse(document.querySelector("#bench").dataset.job);
    const read = [];
    for (const entry of JSON.parse(entries)) {
        const form = entryForm(job, entry);
        const closed = () => form.element.querySelector("details.part-of:not([open])");
        for (let part; (part = closed()); part.dispatchEvent(new Event("toggle"))) part.open = true;
        await Promise.resolve();
        read.push(form.read());
    }
    return JSON.stringify(read);
}"""


def at_the_bench(gm, section, **query):
    table = re.match(r".*/t/[^/]+/[^/?#]+", gm.page.url)[0]
    gm.page.goto(f"{table}/workshop/entry?{urlencode({'section': section, **query})}")
    return gm.page


def save(page):
    press(page, "Save")
    page.wait_for_url(re.compile(r"/workshop\?"))


def pack_of(page):
    address = page.get_by_role("link", name="Download as a pack").evaluate("link => link.href")
    return tomllib.loads(page.request.get(address).text())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_every_entry_of_every_section_goes_through_its_form_unchanged(server, device, game):
    gm, library = device(LAPTOP).start(server.url, game), open_game(game).library
    for section, entries in library.contents().items():
        page = at_the_bench(gm, section)
        expect(page.locator("#bench :is(input, textarea):visible").first).to_be_visible()
        written = json.dumps([as_written(entry) for entry in entries.values()])
        back = json.loads(page.evaluate(THERE_AND_BACK, written))
        for (id, entry), read in zip(entries.items(), back, strict=True):
            assert read_entry(type(library), section, id, read).entry == entry, (section, id, read)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_a_foe_goes_from_the_table_to_the_bench_and_into_a_fight(server, device, game):
    gm = device(LAPTOP).start(server.url, game)
    phone = device().join(gm.invite(), "Ana")
    phone.tap("Play ")
    make_a_foe(gm, {"Name": "Moth <b>King"})
    expect(phone.stage).to_contain_text("Moth <b>King")


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_boss_is_built_with_moves_a_phase_and_a_trigger(server, device, size):
    gm = device(size).start(server.url, "beyond")
    page = at_the_bench(gm, "foes")
    field(page, "Name").fill("The Tallow King")
    field(page, "Wounds").fill("12")
    field(page, "Emblem").click()
    press(page, "Crowned skull")
    press(page, "+ Add move")
    move = page.get_by_role("group", name="Moves", exact=True)
    field(move, "Name").fill("Drip")
    press(move, "+ Add attack")
    press(page, "+ Add phase")
    phase = page.get_by_role("group", name="Phases", exact=True)
    field(phase, "Name").fill("Molten")
    field(phase, "Only if").fill("wonds < 6")
    expect(
        phase.locator(".error:not(:empty)").or_(page.locator("#fields > * > .error"))
    ).to_contain_text(["wonds"])
    field(phase, "Only if").fill("wounds < 6")
    phase.locator(".more > summary").evaluate_all("all => all.forEach(each => each.click())")
    press(phase, "+ Add to pattern")
    field(move, "Name").last.fill("Hot wax")
    field(phase, "Move").select_option(label="Drip")
    press(page, "+ Add trigger")
    trigger = page.get_by_role("group", name="Triggers", exact=True)
    field(trigger, "What happens").select_option(label="Heal")
    field(trigger, "Amount").fill("2")
    expect(trigger.locator("summary").first).to_contain_text("mend 2 wounds")
    expect(page.locator("#proof")).to_contain_text("Molten")
    assert not gm.too_wide()
    assert gm.barriers() == []
    save(page)
    assert not gm.too_wide()
    assert gm.barriers() == []
    king = pack_of(page)["foes"]["the-tallow-king"]
    assert (king["emblem"], list(king["moves"])) == ("crowned-skull", ["drip"])
    assert king["phases"] == [{"name": "Molten", "if": "wounds < 6", "pattern": ["drip"]}]


def test_mistakes_stand_beside_their_fields_and_unfinished_work_can_be_kept(server, device):
    page = at_the_bench(device(LAPTOP).start(server.url, "through"), "foes")
    field(page, "HP").fill("lots")
    expect(field(page, "HP")).to_have_accessible_description(re.compile("whole number"))
    expect(field(page, "Name")).not_to_have_attribute("aria-invalid", "true")
    press(page, "Save")
    expect(field(page, "Name")).to_have_accessible_description(re.compile("missing"))
    field(page, "Name").fill("Half a thought")
    press(page, "Keep as unfinished")
    page.get_by_role("link", name="Half a thought", exact=True).click()
    expect(field(page, "HP")).to_have_value("lots")


def test_what_is_typed_outlasts_a_lost_connection_and_a_reload(server, device):
    gm = device().start(server.url, "through")
    page = at_the_bench(gm, "items")
    gm.context.set_offline(True)
    field(page, "Name").fill("Wick")
    field(page, "Name").press("Enter")
    expect(page.locator("#news")).to_contain_text("No connection")
    press(page, "Save")
    expect(page.locator("#news")).to_contain_text("did not answer")
    gm.context.set_offline(False)
    page.reload()
    expect(field(page, "Name")).to_have_value("Wick")
    save(page)
    assert pack_of(page)["items"] == {"wick": {"name": "Wick"}}
    expect(field(at_the_bench(gm, "items"), "Name")).to_have_value("")


def test_two_tabs_a_new_name_an_earlier_version_and_a_deletion(server, device):
    gm = device(LAPTOP).start(server.url, "beyond")
    field(at_the_bench(gm, "items"), "Name").fill("Wick")
    save(gm.page)
    page, other = at_the_bench(gm, "items", id="wick"), gm.context.new_page()
    other.goto(page.url)
    field(page, "Name").fill("Taper")
    field(other, "Price").fill("7")
    save(page)
    save(other)
    assert pack_of(other)["items"] == {"taper": {"name": "Taper", "price": 7}}
    at_the_bench(gm, "items", id="taper").get_by_text("Earlier versions").click()
    page.get_by_role("link", name=re.compile("Wick$")).click()
    save(page)
    assert pack_of(page)["items"] == {"wick": {"name": "Wick"}}
    at_the_bench(gm, "items", id="wick").get_by_text("Delete", exact=True).click()
    press(page, "Delete it")
    page.get_by_text("Deleted", exact=True).click()
    assert "items" not in pack_of(page)
    page.get_by_role("link", name="Bring back Wick").click()
    save(page)
    assert list(pack_of(page)["items"]) == ["wick"]
