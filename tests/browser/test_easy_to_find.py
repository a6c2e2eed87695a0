"""The shop, the oracle, the journal, closing pages, and what a player is told between turns."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_adventures import set_out
from tests.devices import LAPTOP
from veil.games.beyond.lab import check_studies, playtest
from veil.lab.playtest.findings import Bench
from veil.lab.playtest.reports import report
from veil.lab.simulation.workers import Crew
from veil.lab.variant import read_variant

NARROW = (360, 640)


def order(gm, type, /, **fields):
    """Sets the scene through the API, where the GM's screen is not what is under test."""
    script = """async (command) => {
        const { send } = await import(document.querySelector("script[src*='table.js']").src
            .replace("table.js", "api.js"));
        await send(command);
    }"""
    gm.page.evaluate(script, {"type": type, **fields})


def watching(gm, device):
    gm.menu("Seats")
    gm.tap("Make a watch-only link")
    television = device(LAPTOP)
    television.page.goto(gm.shown_link())
    return television.seated()


def test_the_shop_shows_every_ware_the_purse_and_slots_and_buys_back(party):
    gm, ana = party("beyond", "Hob", size=NARROW)
    gm.tap("Open a shop")
    gm.submit()
    ana.tap("The shop is open")
    shop = ana.page.locator("#shop")
    wares, purse = shop.locator(".ware"), shop.locator(".purse .coins b")
    expect(purse).to_have_text("4")
    stocked = wares.count()
    expect(wares.filter(has_text="Oilskin Coat")).to_contain_text("3 short")
    rival = wares.filter(has_text="In place of Sexton's Spade").first
    expect(rival.locator(".slots")).to_contain_text("Hand")
    assert ana.too_wide() == ana.barriers() == []
    ana.tap("Buy Stovepipe Hat")
    expect(purse).to_have_text("1")
    expect(wares).to_have_count(stocked)
    ana.tap("To selling")
    expect(ana.button("Sell Sexton's Spade")).to_be_in_viewport()
    assert ana.too_wide() == []
    ana.tap("Sell Stovepipe Hat")
    # Back puts away the question, and then the shop. Only with nothing open does it leave.
    table = ana.page.url
    for cover in (ana.dialog, shop):
        expect(cover).to_be_visible()
        ana.page.go_back()
        expect(cover).to_be_hidden()
    ana.tap("The shop is open")
    ana.tap("Sell Stovepipe Hat")
    ana.tap("Sell Stovepipe Hat", ana.dialog)
    expect(purse).to_have_text("2")
    order(gm, "close_shop")
    expect(ana.page.locator("#toast")).to_contain_text("the shop is shut")
    expect(shop).to_be_hidden()
    ana.unfold("Grit")
    ana.page.go_back()
    expect(ana.page.locator(".sheet:visible")).to_have_count(0)
    ana.tap("Menu")
    ana.close_dialog()
    ana.page.evaluate("history.back()")
    expect(ana.page).not_to_have_url(table)


def test_a_trader_says_what_a_weapon_displaces(party):
    gm, ana = party("through", "Maud", size=NARROW)
    gm.tap("Open a shop")
    gm.pick("Boathook", "Rusted mail", "Yew bow", "Great snuffer")
    gm.submit()
    ana.tap("The shop is open")
    expect(ana.page.locator(".ware").first).to_contain_text("In place of Longsword")
    expect(ana.button("Sell Longsword")).to_be_visible()
    assert ana.too_wide() == []


@pytest.mark.parametrize("title", ["Beyond", "Through"])
def test_the_oracle_answers_in_sight_and_the_journal_page_writes(server, device, title):
    phone = device(NARROW)
    set_out(phone, server, title)
    phone.unfold("Story")
    phone.tap("Ask the oracle")
    phone.fill("A yes-or-no question", "Is the boat sound?")
    phone.submit()
    answer = phone.page.locator(".oracle").first
    expect(answer).to_contain_text(re.compile("Is the boat sound\\?” (Yes|No)"))
    expect(answer).to_be_in_viewport(ratio=1)
    assert phone.too_wide() == []
    phone.tap(phone.asked()[0], phone.tray)
    expect(answer).to_be_hidden()

    phone.menu("Journal")
    phone.fill("What should be remembered?", "The <b>boat</b> leaks.")
    phone.tap(re.compile("^Write$"))
    latest = phone.page.locator("#entries li").first
    expect(latest).to_contain_text(re.compile("(Hob Marrable|Maud) writes: The <b>boat</b> leaks."))
    expect(phone.page.get_by_label("What should be remembered?")).to_have_value("")
    phone.unfold("Ask the oracle")
    phone.fill("A yes-or-no question", "Can it be mended?")
    phone.tap(re.compile("^Ask$"))
    expect(latest).to_contain_text("Can it be mended?")
    expect(latest).to_be_in_viewport()
    assert phone.too_wide() == phone.barriers() == []


@pytest.mark.long
def test_an_idle_a_new_and_a_dead_player_are_told_what_is_happening(party, device):
    gm, ana, _ = party("through", "Maud", "Casimir", size=NARROW)
    expect(ana.tray).to_contain_text("The GM has the floor. Say what Maud does")
    order(gm, "add_foes", foes=["husk"])
    cy = device(NARROW).join(gm.invite(), "Cy")
    expect(cy.stage).to_contain_text(re.compile("Maud and Casimir.* are in a fight"))
    assert cy.too_wide() == []
    order(gm, "damage", character="Maud", amount=99)
    expect(ana.tray).to_contain_text("Say this to the table")
    ana.answer_all()
    expect(ana.tray).to_contain_text("Maud is dead, and wakes where the story began")
    assert ana.too_wide() == []


def test_remind_and_speak_to_are_beside_the_decision(party):
    gm, ana, ben = party("through", "Maud", "Casimir", size=NARROW)
    for compulsion in ("flask", "recite"):
        order(gm, "give_compulsion", character="Maud", compulsion=compulsion)
        ana.tap("So be it", ana.tray)
    order(gm, "damage", character="Maud", amount=1)
    expect(ben.button("Speak to Maud", ben.tray)).to_be_in_viewport()
    expect(ana.tray).to_contain_text("Maud has forgotten the Estus flask")
    assert ben.too_wide() == []
    ben.tap("Remind Maud", ben.tray)
    expect(ana.tray).not_to_contain_text("forgotten the Estus flask")


@pytest.mark.parametrize(("game", "hero"), [("beyond", "Hob"), ("through", "Maud")])
def test_a_sessions_end_is_a_page_on_every_screen(party, device, game, hero):
    gm, ana = party(game, hero, size=NARROW)
    television = watching(gm, device)
    order(gm, "end_session")
    for screen in (gm, ana, television):
        expect(screen.page.get_by_role("heading", name="Session 1 ends")).to_be_in_viewport()
        expect(screen.page.locator(".company")).to_contain_text(hero)
        assert screen.too_wide() == []
    gm.tap("Begin session 2", gm.stage)
    expect(ana.page.locator(".closing h2")).to_have_text("Where things stood")


def test_creation_asks_only_the_chosen_classs_memory(party, device):
    (gm,) = party("through")
    ana = device(NARROW).join(gm.invite(), "Ana")
    ana.tap("Make your own character")
    ana.fill("What is your character called?", "Ivo")
    ana.submit()
    hint = ana.dialog.locator('[data-field="sheet.memories.class"] small')
    ana.pick("Oathless")
    expect(hint).to_have_text("What did you swear, and who heard you?")
    ana.pick("No class")
    expect(hint).to_have_text("The day that made you what you are.")


@pytest.mark.long
def test_a_comparisons_tables_and_charts_fit_a_phone(device, monkeypatch):
    monkeypatch.setattr(playtest, "STUDIES", (check_studies.difficulty,))
    monkeypatch.setattr(Bench, "share_out", lambda *_: 1)
    variants = [read_variant("beyond", rule_set=named) for named in ("", "tuned")]
    phone = device((375, 667))
    phone.page.set_content(report(variants, 1, True, Crew()).html())
    tables = phone.page.locator("table")
    assert tables.count() > 1
    assert tables.evaluate_all("all => all.every(t => t.scrollWidth <= t.parentNode.clientWidth)")
    widths = [chart.bounding_box()["width"] for chart in phone.page.locator("svg:visible").all()]
    assert 300 < min(widths) <= max(widths) < 375
    tables.nth(1).scroll_into_view_if_needed()
    assert phone.too_wide() == []


@pytest.mark.long
def test_solo_tables_have_names_that_tell_them_apart(server, device):
    phone = device(NARROW)
    for _ in range(3):
        set_out(phone, server, "Beyond")
    phone.page.goto(server.url)
    assert len(set(phone.page.locator(".sitting bdi").all_text_contents())) == 3
    assert phone.too_wide() == []


def test_a_player_who_is_down_is_told_what_brings_them_back(party):
    gm, ana = party("beyond", "Hob", size=NARROW)
    order(gm, "overrule", character="Hob Marrable", grit=0)
    expect(ana.tray).to_contain_text("Hob Marrable is Down, and cannot act until healing")
    assert ana.too_wide() == []


def test_an_ending_is_a_page_with_its_deeds_on_every_screen(party, device):
    gm, ana = party("through", "Maud", size=NARROW)
    television = watching(gm, device)
    order(gm, "begin_adventure", adventure="tallow-road")
    order(gm, "damage", character="Maud", amount=99)
    expect(ana.tray).to_contain_text("Say this to the table")
    while not ana.stage.locator(".scene").is_visible():
        ana.tap(ana.asked()[0], ana.tray)
    order(gm, "go_to_scene", scene="guttered")
    for screen in (gm, ana, television):
        expect(screen.page.get_by_role("heading", name="All is lost")).to_be_in_viewport()
        expect(screen.page.locator(".deeds")).to_contain_text("Maud dies, and forgets")
        assert screen.too_wide() == []
    assert ana.barriers() == []
