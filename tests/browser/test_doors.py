"""Getting to a seat, and back to it."""

from playwright.sync_api import expect

from tests.devices import LAPTOP
from tests.serving import Server


def lose_the_first_reply(phone, path):
    def lose(route):
        route.fetch()
        route.abort()

    phone.page.route(path, lose, times=1)


def test_a_lost_reply_makes_no_second_table_or_seat(server, device):
    gm, cy = device(LAPTOP), device()
    lose_the_first_reply(gm, "**/api/tables")
    lose_the_first_reply(cy, "**/seats")
    cy.join(gm.start(server.url, "beyond").invite(), "Cy")
    expect(gm.page.locator("#seats li")).to_have_text(["GM", "Cy"])
    gm.page.goto(server.url)
    expect(gm.page.locator(".sitting")).to_have_count(1)


def test_after_an_import_a_player_is_led_to_their_old_seat(party, server, device, tmp_path):
    gm, ana = party("beyond", "Hob")
    with gm.page.expect_download() as saving:
        gm.menu("Export the table")
    saving.value.save_as(tmp_path / "saved.json")
    gm.page.goto(server.url)
    gm.unfold("Import a table")
    gm.page.get_by_label("An exported table").set_input_files(tmp_path / "saved.json")
    gm.submit(gm.page.locator("details"))
    ana.page.goto(gm.seated().invite())
    expect(ana.page.locator("main")).to_contain_text("A seat is being kept for Ana")
    ana.fill("Your name", "ana")
    ana.submit(ana.page)
    expect(ana.page.locator("form")).to_contain_text("ask GM for your link")

    gm.menu("Invite players")
    gm.tap("First give a link to Ana")
    expect(gm.dialog.locator("section", has_text="Ana")).to_contain_text("needs a link")
    gm.tap("Make their link")
    ana.page.goto(gm.shown_link())
    expect(ana.page.locator("#hand .baize")).to_be_visible()
    gm.menu("Seats…")
    expect(gm.dialog).not_to_contain_text("needs a link")


def test_only_a_live_invite_says_that_you_are_invited(party, device):
    (gm,), late = party("beyond"), device()
    old, page = gm.invite(), late.page.locator("main")
    late.page.goto(old)
    expect(page).to_contain_text("You are invited")
    gm.menu("Invite players")
    gm.tap("Replace the invite")
    expect(gm.dialog).to_contain_text("will stop working")
    gm.tap("Replace the invite")
    new = gm.shown_link()
    late.page.reload()
    expect(page).to_contain_text("no longer works; ask GM for a new one")
    expect(page).not_to_contain_text("You are invited")
    expect(page.locator("form")).to_have_count(0)
    late.page.goto(new.partition("#")[0])
    expect(page).to_contain_text("lost its end")
    late.page.goto("about:blank")
    late.join(new, "Cy")
    gm.reads("Cy takes a seat")


def test_a_deleted_table_says_so(party):
    gm, ana = party("beyond", "Hob")
    gm.tap("Menu")
    gm.unfold("Delete this table")
    gm.tap("Delete it for good")
    expect(ana.page.locator("#status")).to_have_text("This table has been deleted.")
    ana.context.clear_cookies()
    ana.page.reload()
    expect(ana.page.locator("main")).to_contain_text("may have been deleted")


def test_a_phone_leaves_the_server_s_key_as_it_is_typed(device, tmp_path):
    phone = device()
    with Server(tmp_path, "--creation-key", "open sesame") as server:
        for path in ("/", "/new/beyond"):
            phone.page.goto(server.url + path)
            key = phone.page.get_by_label("This server’s key")
            expect(key).to_have_attribute("autocapitalize", "none")
            expect(key).to_have_attribute("autocorrect", "off")
