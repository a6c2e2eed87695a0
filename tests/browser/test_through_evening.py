"""A GM and two phones play Through the Veil."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.devices import LAPTOP

MEMORIES = ["A salt harbour", "A mended net", "A far bank", "A north gate", "A borrowed shield"]


def make_character(phone, name, **changes):
    phone.tap("Make your own character")
    phone.fill("What is your character called?", name)
    phone.submit()
    phone.pick("Oathless")
    phone.submit()
    expect(phone.dialog).to_contain_text("you cannot cast spells")
    for resource, by in changes.items():
        phone.step(resource, by)
    phone.submit()
    for memory in MEMORIES:
        phone.dialog.locator("textarea:visible").fill(memory)
        phone.submit()
    phone.reads(f"{name}, Oathless")


def make_up_foe(gm, name, *picks, **answers):
    """By the command, which spares a test that is about something else two loads of a page."""
    foe = {"name": name, "hp": answers.get("Hit points", 60), "damage": "0"}
    foe |= {"count": answers.get("How many", 1), "ranged": "It shoots" in picks}
    table, seat = gm.page.evaluate("[document.body.dataset.table, document.body.dataset.seat]")
    address = urljoin(gm.page.url, f"/api/tables/{table}/commands")
    command = {"type": "make_up_foe", **foe}
    assert gm.page.request.post(address, data=command, headers={"Veil-Seat": seat}).ok
    gm.reads(name)


def play_until(gm, phones, wanted, *preferred):
    """Each phone answers as it is asked, until `wanted` stands in the GM's log or fight."""
    for _ in range(150):
        if re.search(wanted, gm.log.text_content() + gm.stage.text_content()):
            return
        for phone in phones:
            if labels := phone.asked():
                liked = [each for start in preferred for each in labels if each.startswith(start)]
                phone.tap((liked or labels)[0], phone.tray)
    raise AssertionError(f"{wanted} never came:\n{gm.log.inner_text()}")


def strike_down(gm, name):
    gm.tap("Deal damage", gm.tile(name))
    gm.dialog.get_by_role("textbox", name="Hit points").fill("99")
    gm.submit()


def strike_down_for_good(gm, phone, name):
    for _ in range(5):
        strike_down(gm, name)
        phone.tap("I have said it aloud")
        phone.answer_all()
    strike_down(gm, name)


@pytest.mark.long
def test_an_evening(server, device):
    gm = device(LAPTOP).start(server.url, "through")
    invite = gm.invite()
    ana, ben = device().join(invite, "Ana"), device().join(invite, "Ben")
    make_character(ana, "Aldric", HP=-1, Stamina=1)
    ben.tap("Play Ysolde")
    for name in ("Aldric", "Ysolde"):
        gm.tap("Change numbers", gm.tile(name))
        gm.unfold("More", gm.dialog)
        for label in ("Hit points when whole", re.compile("^Hit points$")):
            gm.dialog.get_by_role("textbox", name=label).fill("90")
        gm.submit()

    make_up_foe(gm, "Archer", "It shoots")
    make_up_foe(gm, "Brute")
    expect(ana.stage).to_contain_text("Round 1")
    ana.tap("Attack Brute with 1 die")
    expect(gm.tray).to_contain_text("Waiting for Ysolde")
    for wanted in ("Archer shoots", r"Aldric attacks Brute.*Brute contests", r"casts.*\[sum\]"):
        play_until(gm, (ana, ben), wanted, "Cast", "Attack Brute", "Contest")
    play_until(gm, (ana, ben), "Engaged with", "Attack Brute", "No maneuver")

    strike_down(gm, "Aldric")
    for screen in (gm, ana, ben):
        expect(screen.stage).to_contain_text("Aldric dies")
    lost = ana.stage.locator("blockquote").inner_text()
    assert lost in MEMORIES
    question = ana.asked()
    server.restart()
    ana.page.reload()
    assert ana.seated().asked() == question
    ana.tap("I have said it aloud")
    expect(ben.seated().stage).not_to_contain_text(lost)
    ana.tap("+1 to fighting")
    gm.seated().tap("End the fight")
    gm.submit()
    ana.reads("Aldric wakes")
    ana.answer_all()

    gm.tile("Aldric")
    memories = gm.party.locator("article", has_text="Aldric").locator(".memories")
    expect(memories).to_contain_text("1 forgotten")
    expect(memories).not_to_contain_text(lost)
    gm.tap("Rest at the bonfire")
    expect(ben.page.locator(".glance")).to_contain_text("HP 90/90")


@pytest.mark.long
def test_the_final_death_closes_the_sheet(party):
    gm, ana = party("through", "Maud")
    strike_down_for_good(gm, ana, "Maud")
    expect(ana.stage.locator(".death")).to_be_in_viewport()
    expect(ana.stage).not_to_contain_text("Who will you be?")
    ana.tray.get_by_role("textbox").fill("She held the bridge.")
    ana.submit(ana.tray)
    expect(gm.party).to_contain_text("She held the bridge.")
    expect(ana.stage).to_contain_text("Who will you be?")


def test_standing_orders_fight_with_no_taps(party):
    gm, ana = party("through", "Maud")
    ana.tap("Orders: Hands off", ana.tile("Maud"))
    before = ana.taps
    make_up_foe(gm, "Rat", **{"Hit points": 1, "How many": 2})
    gm.reads("The fight is won")
    assert ana.taps == before


def test_every_action_of_a_turn_can_be_brought_up(party):
    gm, ana = party("through", "Maud")
    make_up_foe(gm, "Rat", **{"How many": 2})
    for action in ("Attack Rat 2 with 1 die", "Attack Rat 2 with 2 dice", "Wait", "Flee"):
        offer = ana.tray.locator("[data-of]", has_text=action)
        ana.bring_up(offer)
        expect(offer).to_be_visible()


def test_the_gm_answers_for_an_absent_player(party):
    gm, ana = party("through", "Maud")
    ana.page.close()
    expect(gm.page.locator("#seats")).to_contain_text("Ana (away)")
    make_up_foe(gm, "Rat", **{"How many": 5})
    expect(gm.stage.locator(".foe")).to_have_count(5)
    gm.unfold("Answer for them")
    gm.tap("Maud: Attack Rat 1")
    gm.reads("Maud attacks Rat 1")
