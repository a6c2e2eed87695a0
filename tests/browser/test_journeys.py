import re

import pytest
from playwright.sync_api import expect

from tests.adventure.low_road import text_of
from tests.devices import LAPTOP
from tests.serving import Server

SMALL_PHONE = (360, 640)
NEXT = ".reward, button.stop, #tray .prompt [data-send]:visible"


@pytest.fixture(scope="module")
def low_road(tmp_path_factory):
    """Its fights deal only charms, whatever rewards the starter packs hold."""
    folder, options = tmp_path_factory.mktemp("low-road"), []
    for game in ("beyond", "through"):
        text = text_of(game).replace('"elite", "boss", "level"]', '"charm"]')
        text = text.replace('"They bar the way."', '"They bar the way."\nreward = "charm"')
        hurt = '"It is open.", effects = [{ do = "harm", amount = 1, to = "party" }],'
        text = text.replace('"It is open.",', hurt)
        (folder / f"{game}.toml").write_text(text, "utf-8")
        options += ["--pack", folder / f"{game}.toml"]
    with Server(folder, *options) as serving:
        yield serving
    assert "Traceback" not in serving.output, serving.output


def gather(phone, url, title):
    phone.page.goto(url)
    phone.tap(re.compile(f"Play alone ?: {title}"))
    phone.seated().tap("Play ")
    return phone.stage.locator("veil-outset", has_text="The Low Road")


def play_until(phone, selector):
    for _ in range(600):
        if phone.stage.locator(selector).count():
            return
        # Straight through the page: Playwright's checks before a tap would take minutes here.
        phone.page.locator(NEXT).first.dispatch_event("click")
        phone.settle()
    pytest.fail(f"The journey never came to {selector}.")


def map_of(phone):
    play_until(phone, ".map")
    return phone.stage.locator(".map").inner_html()


@pytest.mark.parametrize("title", ["Beyond", "Through"])
def test_a_journey_is_the_first_thing_that_play_alone_offers(server, device, title):
    phone = device(SMALL_PHONE)
    gather(phone, server.url, title)
    name = phone.stage.locator("veil-outset h2").inner_text()
    assert phone.asked()[0] == f"Begin {name}"
    assert phone.too_wide() == phone.barriers() == []
    phone.tap(f"Begin {name}", phone.tray)
    play_until(phone, ".map")
    expect(phone.stage.locator("button.stop").first).to_be_in_viewport(ratio=0.9)
    assert phone.too_wide() == phone.barriers() == []


@pytest.mark.parametrize("title", ["Beyond", "Through"])
@pytest.mark.long
def test_a_run_is_told_remembered_shared_and_tried_again(low_road, device, title):
    phone = device(SMALL_PHONE)
    gather(phone, low_road.url, title).get_by_label("Seed").fill("old boot")
    phone.tap("Begin The Low Road", phone.tray)
    first_map = map_of(phone)
    phone.tap("Go to: Fight", phone.stage)
    play_until(phone, ".spoils")
    cards = phone.stage.locator(".reward")
    expect(cards).to_have_count(3)
    expect(cards.last).to_be_in_viewport(ratio=0.9)
    assert phone.too_wide() == phone.barriers() == []
    charm = cards.nth(1).locator("b").inner_text()
    phone.tap(charm, phone.stage)
    phone.unfold("Build 1", phone.stage)
    expect(phone.stage.locator(".build")).to_contain_text(charm)
    play_until(phone, ".closing")

    expect(phone.stage.locator(".gained")).to_contain_text(charm)
    expect(phone.stage.get_by_role("list", name="Act 1")).to_contain_text("A Fire")
    won = phone.stage.locator(".closing.won").count()
    record = f"You have won {won} of 1 run"
    expect(phone.stage).to_contain_text(record)
    phone.page.reload()
    expect(phone.seated().stage).to_contain_text(record)
    assert phone.too_wide() == phone.barriers() == []
    link = phone.stage.get_by_label("A link that deals").input_value()

    friend = device(SMALL_PHONE)
    expect(gather(friend, link, title).get_by_label("Seed")).to_have_value("old-boot")
    friend.tap("Begin The Low Road", friend.tray)
    assert map_of(friend) == first_map

    phone.tap("Difficulty 2: Lean" if won else "Try again", phone.tray)
    play_until(phone, ".map")
    phone.unfold("Build", phone.stage)
    expect(phone.stage.locator(".sheet")).to_contain_text(f"Difficulty {1 + won}")
    expect(phone.stage.locator(".build")).to_have_count(0)
    outset = gather(phone, low_road.url, title)
    expect(outset).to_contain_text(record)
    expect(outset.get_by_role("radio", checked=True)).to_have_value(str(1 + won))


def test_a_television_shows_the_cards_that_are_being_chosen(low_road, device):
    phone, television = device(SMALL_PHONE), device(LAPTOP)
    gather(phone, low_road.url, "Through")
    phone.tap("Begin The Low Road", phone.tray)
    play_until(phone, ".spoils")
    phone.menu("Put it on a television")
    television.page.goto(phone.shown_link())
    charms = phone.stage.locator(".reward b").all_text_contents()
    expect(television.stage.locator(".dealt b")).to_have_text(charms)


def test_the_flask_is_within_reach_on_the_map(low_road, device):
    phone = device(SMALL_PHONE)
    gather(phone, low_road.url, "Through")
    phone.tap("Begin The Low Road", phone.tray)
    play_until(phone, ".map")
    # The opening scene has hurt everyone.
    phone.press(phone.page.locator("#hand [data-live]").last)
    phone.tap("Estus", phone.tray)
    expect(phone.page.locator("#recent")).to_contain_text("regains")
    expect(phone.page.locator("#recent")).to_be_in_viewport()


def test_a_gm_leads_the_way_in_sight_of_a_player_and_undoes_it(low_road, device):
    gm = device().start(low_road.url, "through")
    phone = device(SMALL_PHONE).join(gm.invite(), "Ana")
    phone.tap("Play Maud")
    gm.reads("Maud")
    gm.tap("Begin The Low Road")
    gm.tap("Set out", gm.tray)
    expect(phone.stage.locator(".stop.next")).to_have_count(2)
    expect(phone.stage.locator("button.stop")).to_have_count(0)
    gm.tap("Go to: Fight", gm.stage)
    expect(phone.stage).to_contain_text("They bar the way.")
    gm.tap("Undo")
    if gm.dialog.is_visible():
        gm.tap("Undo", gm.dialog)
    expect(phone.stage.locator(".stop.next")).to_have_count(2)
