"""What networks and other people do to a page."""

import re

import pytest
from playwright.sync_api import expect

from tests.chromium import HOME_NETWORK
from tests.devices import LAPTOP, SMALL


def test_a_double_tap_and_a_resend_after_a_lost_reply_each_act_once(party):
    gm, ana = party("through", "Maud")
    luck = ana.page.locator("#reach [data-of]", has_text="Luck").first
    ana.bring_up(luck)
    luck.dblclick()
    ana.settle()
    lost = []

    def lose_the_first_reply(route):
        if lost:
            return route.continue_()
        lost.append(route.fetch())
        return route.abort()

    ana.page.route("**/commands", lose_the_first_reply)
    ana.tap("Lore")
    ana.say("Done")
    gm.reads("Done")
    assert [reply.ok for reply in lost] == [True]
    for stat in ("Luck", "Lore"):
        expect(gm.log.locator(".line", has_text=stat)).to_have_count(1)


def test_typing_caret_and_focus_survive_other_people_s_moves(party):
    gm, ana, ben = party("through", "Maud", "Sorrel")
    chat = gm.page.get_by_label("Say something")
    chat.fill("Half a thought")
    chat.press("ArrowLeft")
    ben.tap("Notes", ben.tile("Sorrel"))
    ben.fill("Notes", "Half a note")
    ana.tap("Luck")
    gm.reads("Luck")
    ben.reads("Luck")
    gm.page.keyboard.type("!")
    ben.page.keyboard.type("!")
    expect(chat).to_have_value("Half a though!t")
    expect(ben.dialog.get_by_role("textbox")).to_have_value("Half a note!")


def test_the_log_keeps_to_its_end_when_a_decision_takes_its_room(party):
    gm, ana = party("beyond", "Hob", size=SMALL)
    ana.show("log")
    gm.say("A long speech. " * 60)
    gm.tap("Call for a Check")
    gm.submit()
    gm.say("Well?")
    expect(ana.log.get_by_text("Well?")).to_be_in_viewport()


@pytest.mark.long
def test_eight_tabs_all_update(party):
    gm, ana = party("beyond", "Hob")
    tabs = [gm.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(gm.page.url)
    ana.say("Can everyone hear me?")
    for tab in (gm.page, *tabs):
        expect(tab.locator("#log")).to_contain_text("Can everyone hear me?")


def test_a_page_that_was_open_through_an_upgrade_reloads(party):
    gm, ana = party("beyond", "Hob")
    from_an_older_build = """() => {
        window.WebSocket = class extends WebSocket {
            constructor(url) { super(String(url).replace("build=", "build=older")) }
        };
        dispatchEvent(new Event("online"));
    }"""
    with ana.page.expect_event("load"):
        ana.page.evaluate(from_an_older_build)
    gm.say("Welcome back")
    ana.seated().reads("Welcome back")


def test_a_phone_that_slept_through_a_dead_connection_catches_up(party):
    gm, ana = party("beyond", "Hob")
    sockets = []

    def swallow_the_first(socket):
        # A connection that died in the phone's sleep stays open, and says nothing.
        if sockets:
            socket.connect_to_server()
        else:
            socket.send('{"heartbeat": true}')
        sockets.append(socket)

    ana.page.clock.install()
    ana.page.route_web_socket(re.compile("/live"), swallow_the_first)
    ana.page.reload()
    ana.seated()
    gm.say("While you were out")
    expect(ana.log).not_to_contain_text("While you were out")
    ana.page.clock.fast_forward("10:00")
    ana.reads("While you were out")


@pytest.mark.long
def test_a_page_whose_socket_hangs_plays_on_over_http_and_counts_as_here(party):
    gm, ana = party("beyond", "Hob")
    sockets, here = [], ana.page.url
    ana.page.route_web_socket(re.compile("/live"), lambda socket: sockets.append(socket))
    ana.page.goto("about:blank")
    expect(gm.page.locator("#seats")).to_contain_text("Ana (away)")
    ana.page.goto(here)
    gm.say("Can you hear me?")
    ana.reads("Can you hear me?")
    expect(gm.page.locator("#seats")).not_to_contain_text("away")
    ana.make_check("Health ♥ Check")
    expect(ana.tray).to_contain_text("Health Check")
    expect(ana.page.locator("#status")).to_be_empty()
    while len(sockets) < 2:  # The one that hangs is given up for another.
        ana.page.wait_for_timeout(100)
    ana.page.goto("about:blank")
    expect(gm.page.locator("#seats")).to_contain_text("Ana (away)")


def test_a_move_with_no_connection_says_so(party):
    _, ana = party("beyond", "Hob")
    ana.context.set_offline(True)
    expect(ana.page.locator("#status")).to_contain_text("Connection lost")
    ana.make_check("Health ♥ Check")
    expect(ana.dialog).to_contain_text("may not be saved")
    ana.context.set_offline(False)
    ana.seated().submit()
    expect(ana.tray).to_contain_text("Health Check")


def test_plain_http_on_a_home_network(server, device):
    gm = device(LAPTOP).start(server.url.replace("127.0.0.1", HOME_NETWORK), "beyond")
    assert gm.page.evaluate("[crypto.randomUUID, navigator.clipboard]") == [None, None]
    gm.tap("Invite your players")
    gm.tap("Copy")
    expect(gm.dialog).to_contain_text("Copied")
    invite = gm.shown_link()
    assert HOME_NETWORK in invite
    device().join(invite, "Ana").tap("Play Hob")
    gm.reads("Hob")
