"""The GM's desk and palette, and the watcher's television."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.api.seats import answer, table, visitor
from tests.devices import LAPTOP

GAMES = ("beyond", "through")
FOES = {
    "beyond": ["church-grim", "sore-loser", "bailiff"],
    "through": ["toll-archer", "effigy", "tallow-ox"],
}
TELEVISION = (1920, 1080)

OUT_OF_SIGHT = """() => [...document.querySelectorAll(':is(#stage, #party, #tray) *')]
  .filter(each => {
    const box = each.getBoundingClientRect();
    const frame = each.closest('.pane, #tray').getBoundingClientRect();
    const bottom = Math.min(frame.bottom, innerHeight);
    return each.checkVisibility() && (box.bottom > bottom + 1 || box.top < frame.top - 1);
}).map(each => each.outerHTML.slice(0, 60))"""


def seat_at(device, seat, size):
    screen = device(size)
    name, _, token = seat.cookie["Cookie"].partition("=")
    url = str(seat.http.base_url).rstrip("/")
    screen.context.add_cookies([{"name": name, "value": token, "url": url}])
    screen.page.goto(f"{url}/t/{seat.table}/{seat.id}")
    return screen.seated()


def offered(seat, tag):
    view = seat.view()
    options = [*(view["prompt"] or {}).get("options", ()), *view["options"]]
    return [each["command"] for each in options if each["command"]["type"] == tag]


def play_to_a_ruling(gm, players):
    """Someone Stacks the Deck, or describes a maneuver."""
    for _ in range(400):
        if gm.view()["prompt"]:
            return
        seat = next(each for each in players if each.view()["prompt"])
        prompt = seat.view()["prompt"]
        retries = offered(seat, "stack_the_deck")
        form = prompt.get("form") or {}
        if retries:
            answer(seat.post("/commands", retries[0]))
        elif form.get("purpose") == "maneuver":
            answer(seat.post("/commands", form["command"] | {"words": "I kick the lamp over"}))
        else:
            seat.take()
    raise AssertionError("nobody asked for a ruling")


def is_calm(screen):
    screen.page.mouse.move(0, 0)  # A line of the log shows its rules to the pointer.
    controls = screen.controls_in_sight()
    assert len(controls) <= 18, controls
    expect(screen.page.locator(".main:visible")).to_have_count(1)


@pytest.fixture
def http(server):
    with visitor(server) as client:
        yield client


@pytest.mark.parametrize("game", GAMES)
def test_every_state_has_few_controls_and_one_main_button(http, device, game):
    is_calm(seat_at(device, table(http, game, players=0)[0], LAPTOP))
    gm, *players = table(http, game, players=3)
    screen = seat_at(device, gm, LAPTOP)
    desk = screen.page.locator("#desk")
    with ExitStack() as present:
        for each in players:
            present.enter_context(each.live(max_queue=None))
        expect(desk).to_contain_text("What happens next?")
        is_calm(screen)
        screen.tap("Begin The", desk)
        expect(desk).to_contain_text("In this scene")
        is_calm(screen)
        gm.do("add_foes", foes=FOES[game])
        expect(desk).to_contain_text("End the")
        is_calm(screen)
        for figure, name in ((screen.party, "Brann"), (screen.stage, "")):
            screen.unfold(name, figure if name else figure.locator(".foe").first)
            expect(screen.button("Deal damage", figure)).to_be_visible()
            assert len(controls := screen.controls_in_sight()) <= 18, controls
            screen.tap("Put away", figure)
        gm.do("make_up_foe", name="Wall", **{"wounds" if game == "beyond" else "hp": 900})
        for foe in screen.stage.locator(".foe").all()[::-1]:
            if (name := foe.get_attribute("data-who")) != "Wall":
                gm.do("remove_foe", foe=name)
        gm.do("make_up_foe", name="Post", count=2)
        if game == "beyond":
            gm.do("set_house_rules", rules={"target": 40})  # So that someone soon fails.
        play_to_a_ruling(gm, players)
        expect(screen.tray.locator(".question")).to_be_visible()
        is_calm(screen)
        assert screen.barriers() == []


@pytest.mark.parametrize("game", GAMES)
def test_the_desk_makes_room_for_a_full_table(http, device, game):
    gm, *players = table(http, game, players=5)
    screen = seat_at(device, gm, LAPTOP)
    with ExitStack() as present:
        for each in players:
            present.enter_context(each.live(max_queue=None))
        expect(screen.page.locator("#desk")).to_contain_text("End the session")
        is_calm(screen)
        gm.do("make_up_foe", name="Rat", count=4)
        expect(screen.tray).to_contain_text("Waiting for")
        is_calm(screen)
        expect(screen.button("End the", screen.page.locator("#desk"))).to_be_visible()
        expect(screen.button("Notebook")).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_a_clock_absent_players_and_an_open_card_leave_few_controls(http, device, game):
    gm, *_ = table(http, game, players=3)
    gm.do("set_clock", page="flood", title="The flood", segments=4, shown=True)
    gm.do("add_foes", foes=FOES[game])
    screen = seat_at(device, gm, LAPTOP)
    expect(screen.button("Let a bot stand in").first).to_be_visible()
    is_calm(screen)
    expect(screen.button("End the", screen.page.locator("#desk"))).to_be_visible()
    screen.unfold("Answer for them")
    expect(screen.tray.locator(".answer .offer")).to_have_count(3)
    screen.page.mouse.move(0, 0)
    assert len(controls := screen.controls_in_sight()) <= 18, controls
    screen.press(screen.tray.locator("summary"))
    screen.unfold("", screen.stage.locator(".foe").first)
    expect(screen.button("Deal damage", screen.stage)).to_be_visible()
    assert len(controls := screen.controls_in_sight()) <= 18, controls
    gm.do("end_conflict" if game == "beyond" else "end_fight", result="won")
    expect(screen.button("Notebook")).to_be_visible()


def test_the_desk_makes_room_for_a_page_and_a_clock_and_long_choices_keep_apart(http, device):
    gm, *_ = table(http, players=3)
    gm.do("set_clock", page="flood", title="The flood", segments=4, shown=True)
    gm.do("write_page", page="gate", title="The Drowned Gate", text="Black water.")
    gm.do("show_page", page="gate")
    screen = seat_at(device, gm, LAPTOP)
    expect(screen.page.locator("#desk")).to_contain_text("End the session")
    is_calm(screen)
    screen.tap("Deal damage", screen.tile("Brann"))
    screen.page.keyboard.type("3\n")
    expect(screen.party.locator("article", has_text="Brann")).to_contain_text("4/7")
    screen.menu("Give an item")
    picks = screen.dialog.locator(".pick")
    expect(picks.last).to_be_attached()
    assert picks.evaluate_all("all => all.every(each => each.scrollHeight <= each.offsetHeight)")


def test_the_gm_sees_whom_a_lone_foe_intends_to_strike(http, device):
    gm, *_ = table(http, "through", players=2)
    gm.do("make_up_foe", name="Wall")
    target = seat_at(device, gm, LAPTOP).stage.locator(".intent bdi")
    assert target.evaluate("name => name.clientWidth >= name.scrollWidth && name.clientWidth > 0")


@pytest.mark.parametrize(
    ("game", "boss", "servant"), [("beyond", "dealer", "deuce"), ("through", "chandler", "husk")]
)
def test_a_boss_stands_large_between_its_servants(http, device, game, boss, servant):
    gm, _ = table(http, game, players=1)
    gm.do("add_foes", foes=[boss])
    gm.do("add_foes", foes=[servant], count=4)
    figures = seat_at(device, gm, LAPTOP).stage.locator(".foe :is(.portrait, .shape) > svg")
    large, *small = (each.bounding_box() for each in figures.all())
    assert all(large["width"] > 2 * each["width"] for each in small)
    assert sum(each["x"] < large["x"] for each in small) == 2


def test_the_palette_finds_what_the_gm_has_prepared_by_its_name(http, device):
    gm, _ = table(http, players=1)
    gm.do("write_page", page="gate", title="The Drowned Gate", text="Black water.")
    gm.do("write_entry", section="tables", entry={"name": "Marsh weather", "entries": ["fog"]})
    screen = seat_at(device, gm, LAPTOP)
    keys = screen.page.keyboard

    def look_up(typed):
        expect(screen.dialog).to_be_hidden()
        keys.press("Control+k")
        keys.type(typed)
        expect(screen.dialog.get_by_role("status")).to_contain_text("Enter:")
        keys.press("Enter")

    look_up("drowned gate")
    screen.tap("Show to everyone")
    expect(screen.stage).to_contain_text("Black water.")
    look_up("marsh wether")
    expect(screen.button("Roll")).to_be_focused()
    keys.press("Enter")
    screen.reads("Marsh weather: fog")
    look_up("bailiff")
    expect(screen.dialog.locator("[data-field=foes] .pick:visible")).to_have_count(1)
    screen.fill("Search the list", "church gr")
    keys.press("Enter")
    gm.do("say", text="A move by someone else leaves the list as it is.")
    expect(screen.dialog.locator("[data-field=foes] .pick:visible")).to_have_count(2)
    assert screen.barriers() == []
    screen.submit()
    expect(screen.stage.locator(".foe")).to_contain_text(["Bailiff", "Church Grim"])


@pytest.mark.parametrize("game", GAMES)
def test_the_palette_forgives_spelling_and_needs_only_a_keyboard(http, device, game):
    gm, *_ = table(http, game)
    gm.do("write_entry", section="statuses", entry={"name": "Soaked"})
    screen = seat_at(device, gm, LAPTOP)
    keys, found = screen.page.keyboard, screen.dialog.locator(".found > *")
    assert "House rules" not in screen.page.content()
    keys.press("Control+k")
    keys.type("huose rulse")
    expect(found.first).to_contain_text("House rules")
    expect(screen.dialog.get_by_role("status")).to_contain_text("Enter: House rules")
    assert screen.barriers() == []
    for typed, meant in (("combat", "Start a"), ("RULEBÖK", "Rulebook"), ("the oracel", "oracle")):
        screen.fill("Find an action", typed)
        expect(found.first).to_contain_text(meant)
    screen.fill("Find an action", "<b>zzzz")
    expect(screen.dialog.get_by_role("status")).to_contain_text("Nothing by that name")
    keys.press("Escape")
    expect(screen.dialog).to_be_hidden()

    slow = []
    screen.page.route("**/panels/palette", lambda route: slow.append(route), times=1)
    keys.press("Meta+k")
    keys.type("stauts дарья")
    while not slow:
        screen.page.wait_for_timeout(10)
    slow[0].continue_()
    expect(found).to_have_count(1)
    keys.press("Enter")
    expect(screen.dialog.get_by_role("heading")).to_have_text("Give a status: Дарья")
    screen.pick("Soaked")
    keys.press("Control+k")
    keys.press("Enter")
    expect(screen.party.locator("article", has_text="Дарья")).to_contain_text("Soaked")


@pytest.mark.parametrize("game", GAMES)
def test_a_gm_on_a_phone_acts_on_whom_it_concerns(http, device, game):
    gm, *_ = table(http, game)
    screen = seat_at(device, gm, (360, 640))
    screen.tap("Deal damage", screen.tile("Дарья"))
    expect(screen.dialog).not_to_contain_text("Brann")
    screen.submit()
    expect(screen.log.locator("li").last).to_contain_text(re.compile("Дарья.* (1|from 7 to 6)"))
    for width, height in (LAPTOP, (360, 640)):  # A tablet is turned, and turned back.
        screen.page.set_viewport_size({"width": width, "height": height})
        expect(screen.page.locator("body")).to_have_attribute("data-pane", "table")
    gm.do("make_up_foe", name="Rat")
    screen.unfold("Rat", screen.stage)
    screen.tap("Hide the intent of Rat", screen.stage)
    assert offered(gm, "hide_intent")[0]["hidden"] is False
    screen.tap("Menu")
    screen.fill("Find an action", "wisper")
    screen.tap("Whisper")
    expect(screen.dialog.locator("form")).to_be_visible()
    screen.close_dialog()
    moves = gm.view()["seq"]
    screen.tap("Brann: Attack Rat", screen.tile("Brann"))
    assert gm.view()["seq"] > moves
    assert screen.too_wide() == []


@pytest.mark.parametrize("game", GAMES)
def test_a_television_shows_all_with_nothing_to_press_or_scroll(http, device, game):
    gm, *players = table(http, game, players=5)
    screen = seat_at(device, gm.watcher(), TELEVISION)

    def shows(*texts):
        for text in texts:
            expect(screen.page.locator("main")).to_contain_text(text, use_inner_text=True)
        screen.page.wait_for_function(f"() => ({OUT_OF_SIGHT})().length === 0")
        assert screen.controls_in_sight() == []
        assert screen.too_wide() == []

    shows("Brann", "Hero 5")
    gm.do("set_clock", page="flood", title="The flood", segments=4, shown=True)
    gm.do("open_shop", items=["smelling-salts"])
    expect(screen.stage).to_contain_text("Smelling", use_inner_text=True)
    shows("The flood")
    names = screen.party.locator("h3")
    assert names.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    gm.do("begin_adventure", adventure="morning-stakes" if game == "beyond" else "tallow-road")
    story = gm.view()["story"]
    shows(story["name"])
    expect(screen.stage.locator(".scene .emblem")).to_be_visible()
    assert story["notes"][:30] not in screen.page.content()
    gm.do("add_foes", foes=FOES[game], count=3)
    shows("Waiting for")
    expect(screen.stage.locator(".intent .emblem").first).to_be_visible()
    for each in players:
        if each.view()["prompt"]:
            each.take()
    gm.do("end_conflict" if game == "beyond" else "end_fight", result="won")
    while owing := [each for each in players if each.view()["prompt"]]:
        owing[0].take()
    gm.do("end_session")
    expect(screen.stage).to_contain_text("Session 1 ends")
    expect(screen.page.locator("#recent")).to_be_hidden()
    shows()
