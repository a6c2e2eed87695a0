import re

import pytest
from playwright.sync_api import expect

from tests.adventure.playing import FORD

ADVENTURES = {"Beyond": "The Morning Stakes", "Through": "The Tallow Road"}


def set_out(phone, server, title):
    phone.page.goto(server.url)
    phone.tap(re.compile(f"Play alone ?: {title}"))
    phone.seated().tap("Play ")
    phone.tap(f"Begin {ADVENTURES[title]}", phone.tray)


@pytest.mark.parametrize("title", ["Beyond", "Through"])
def test_a_stranger_plays_alone_to_an_ending(server, device, title):
    phone = device()
    set_out(phone, server, title)
    expect(phone.stage.locator(".scene")).to_be_visible()
    assert phone.taps == 3
    for _ in range(1500):
        if not phone.asked():
            break
        # Straight through the page: Playwright's checks before a tap would take minutes here.
        phone.tray.locator(".offer:visible").first.dispatch_event("click")
        phone.settle()
    expect(phone.stage).to_contain_text("An ending")
    hero = phone.party.locator("h3").first.text_content()
    expect(phone.stage.locator(".company")).to_contain_text(hero)
    # An early defeat may leave nothing to tell.
    if "prevailed" in phone.stage.text_content():
        expect(phone.stage.locator(".deeds")).to_be_visible()
    assert phone.too_wide() == []
    phone.say("Never again")
    phone.tap("Read the recap")
    tale = phone.page.get_by_role("article")
    expect(tale).to_contain_text("An adventure begins")
    expect(tale).to_contain_text(f"{hero} Never again")
    expect(tale).not_to_contain_text(re.compile("Wanderer|For sale|and has \\d|against 9|needing"))
    assert phone.too_wide() == phone.barriers() == []
    phone.context.grant_permissions(["clipboard-read"])
    phone.tap("Copy as Markdown")
    copied = phone.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("# ") and copied.endswith(f"> **{hero}:** Never again\n")


def test_a_friend_and_a_bot_join_a_solo_game(server, device):
    phone, friend = device(), device()
    set_out(phone, server, "Beyond")
    scene = phone.stage.locator(".scene h2").inner_text()
    phone.menu("Add a bot companion")
    phone.submit()
    friend.join(phone.invite(), "Ben").tap("Play ")
    expect(friend.stage).to_contain_text(scene)
    expect(friend.party.locator("article")).to_have_count(3)
    assert friend.asked()
    phone.menu("Rulebook")
    phone.tap("Back to the table")
    phone.seated().unfold("Story")
    phone.tap("Ask the oracle")
    phone.fill("A yes-or-no question", "Is the boat sound?")
    phone.submit()
    friend.reads(re.compile("Is the boat sound\\?” (Yes|No)"))


def test_a_home_made_pack_is_uploaded_and_its_foe_fought(party, tmp_path):
    gm, ana = party("beyond", "Hob")
    pack = tmp_path / "ford.toml"
    pack.write_text(FORD.read_text().replace("harm = 1", "harms = 1"))
    gm.menu("Add a pack")
    gm.dialog.get_by_label("Pack file").set_input_files(pack)
    gm.submit()
    expect(gm.dialog).to_contain_text("foes.pike.harms: “harms” is not known here; did you mean")
    pack.write_bytes(b"\xef\xbb\xbf" + FORD.read_bytes().replace(b"\n", b"\r\n"))
    gm.dialog.get_by_label("Pack file").set_input_files(pack)
    gm.submit()

    gm.tap("Start a conflict")
    gm.pick("Pike")
    gm.tap("Forecast")
    expect(gm.dialog).to_contain_text("The party wins")
    gm.submit()
    expect(ana.stage).to_contain_text("Pike")
    ana.answer_all()
    gm.reads("Hob Marrable attacks Pike")
    gm.reads("The conflict is over")


def test_a_gm_says_on_whom_a_choice_falls_and_resumes_after_setting_the_story_aside(party):
    gm, ana, _ = party("through", "Maud", "Casimir")
    gm.tap("Begin The Tallow Road")
    gm.tap("Go to a scene")
    gm.pick("The Brass Gate")
    gm.submit()
    kneel = gm.tray.locator("button", has_text="Kneel, and pay with a death")
    expect(kneel).to_have_count(2)
    gm.menu("Set the adventure aside")
    expect(gm.dialog).to_contain_text("You can resume from")
    gm.submit()
    gm.tap("Resume The Tallow Road")
    expect(kneel).to_have_count(2)
    ana.say("/roll 4d6kh3 for Luck")
    gm.reads("Ana rolls 4d6kh3 “for Luck”")
