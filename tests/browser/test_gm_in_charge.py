import re

import pytest
from playwright.sync_api import expect

from tests.browser.bench import make_a_foe
from tests.devices import LAPTOP

GAMES = [("beyond", "Hob"), ("through", "Maud")]


def test_undo_gives_back_a_memory_and_everyone_sees_it(party):
    gm, ana = party("through", "Maud")
    memories = ana.party.locator(".memories").text_content()
    gm.tap("Deal damage")
    gm.pick("Maud")
    gm.dialog.get_by_role("textbox", name="Hit points").fill("99")
    gm.submit()
    ana.tap("I have said it aloud")
    for _ in range(2):
        gm.tap(re.compile("^Undo$"))
        gm.tap("Undo:")
    ana.reads("the GM took back")
    expect(ana.party.locator(".memories")).to_have_text(memories)
    expect(ana.button(re.compile("^Undo"))).to_have_count(0)


@pytest.mark.parametrize(("game", "character"), GAMES)
def test_an_override_is_logged_and_a_bad_one_is_answered_beside_its_field(party, game, character):
    gm, ana = party(game, character)
    gm.tap("Change numbers", gm.tile(character))
    coin = gm.dialog.locator("[data-field=coin]")
    coin.get_by_role("textbox").fill("lots")
    gm.submit()
    expect(coin).to_contain_text("Coin must be a whole number, not “lots”.")
    coin.get_by_role("textbox").fill("77")
    gm.submit()
    ana.reads("77")
    expect(ana.party).to_contain_text(re.compile("77 coin|Coin77"))
    ana.tap("Description", ana.tile(character))
    ana.fill("Description", "<b>Tall</b>")
    ana.submit()
    gm.tile(character)
    expect(gm.party).to_contain_text("<b>Tall</b>")


@pytest.mark.parametrize(
    ("game", "character", "number"), [(*GAMES[0], "Wounds"), (*GAMES[1], "HP")]
)
def test_no_secret_reaches_a_player_s_browser(party, game, character, number):
    gm, ana = party(game, character)
    received = []
    ana.page.on("websocket", lambda socket: socket.on("framereceived", received.append))
    ana.page.reload()
    ana.seated()
    gm.say("/note The butler is a marmoset")
    gm.say("/secret 1d1+8641")
    for name, secrecy in (("Lurker", "Keep them out of sight"), ("Shade", "Hide their numbers")):
        make_a_foe(gm, {"Name": name, number: 937}, secrecy)
    gm.say("/w Ana You hear breathing")
    ana.reads("You hear breathing")
    expect(ana.stage).to_contain_text("Shade")
    assert "Numbers hidden" in ana.stage.inner_html()
    secrets = ("marmoset", "8642", "Lurker", "/937", " 937")
    assert all(secret in gm.page.content() for secret in secrets[:4])
    ana.page.reload()
    seen = "".join(received) + ana.page.content()
    assert "You hear breathing" in "".join(received)
    assert [secret for secret in secrets if secret in seen] == []


@pytest.mark.long
def test_seats(party, device, server):
    gm, ana, ben = party("beyond", "Hob", "Odile")
    gm.menu("Seats…")
    gm.tap("Rename Ana")
    gm.fill("Name", "Дарья")
    gm.submit()
    expect(ben.page.locator("#seats")).to_contain_text("Дарья")

    # A new link restores the seat anywhere, and a preview of it takes nothing.
    gm.menu("Seats…")
    gm.tap("Replace their link", gm.dialog.locator("section", has_text="Дарья"))
    expect(gm.dialog).to_contain_text("present link will stop working")
    ana.say("Still here")
    gm.reads("Still here")
    gm.tap("Replace their link")
    link = gm.shown_link()
    expect(ana.page.locator("#status")).to_contain_text("no longer opens a seat")
    assert server.client().get(link).status_code == 200
    tablet = device()
    tablet.page.goto(link)
    expect(tablet.page.locator(".baize")).to_have_attribute("data-who", re.compile("Hob"))

    gm.menu("Seats…")
    gm.tap("Remove Ben")
    gm.submit()
    expect(ben.page.locator("#status")).to_contain_text("no longer opens a seat")
    gm.menu("Hand a character over")
    gm.pick("Odile", "Дарья")
    gm.submit()
    expect(tablet.page.locator(".baize")).to_have_count(2)

    gm.menu("Seats…")
    gm.tap("Make a watch-only link")
    television = device(LAPTOP)
    television.page.goto(gm.shown_link())
    gm.say("Smile")
    television.reads("Smile")
    expect(television.page.locator("[data-send], #chat")).to_have_count(0)


def test_the_home_page_lists_this_browser_s_tables_until_one_is_deleted(server, device):
    gm = device(LAPTOP).start(server.url, "beyond", "Kept").start(server.url, "through", "Doomed")
    gm.page.goto(server.url)
    expect(gm.page.locator(".sitting")).to_have_count(2)
    gm.tap("Doomed")
    gm.seated().tap("Menu")
    gm.unfold("Delete this table")
    gm.tap("Delete it for good")
    expect(gm.page.locator(".sitting")).to_have_text([re.compile("Kept")])
