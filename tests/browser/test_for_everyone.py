import pytest
from playwright.sync_api import expect

from tests.devices import LAPTOP, SIDEWAYS, SMALL

GAMES = [("beyond", "Hob"), ("through", "Maud")]
# When the deal makes a pair, that is suggested, and an attack is the labelled button on a foe.
FOCUSED_BUTTON = """() => {
    const button = document.activeElement.closest('button');
    return button?.ariaLabel ?? button?.innerText ?? '';
}"""
FIGHTS = {"beyond": ("Start a conflict", "Empty Coat"), "through": ("Start a fight", "Husk")}


def start_fight(gm, game):
    gm.tap(FIGHTS[game][0])
    gm.pick(FIGHTS[game][1])
    gm.step("How many", 2)
    gm.submit()


def sound(device, where):
    assert (device.barriers(), device.too_wide()) == ([], []), where


@pytest.mark.parametrize(("game", "character"), GAMES)
def test_axe_finds_nothing_serious_at_the_table(party, device, game, character):
    (gm,), ana = party(game), device(SMALL)
    ana.page.goto(invite := gm.invite())
    sound(ana, "the invite")
    sound(ana.join(invite, "Ana"), "choosing a character")
    ana.tap("Make your own character")
    sound(ana, "creation")
    ana.close_dialog()
    ana.tap(f"Play {character}")
    sound(ana, "the table")
    for panel in ("Invite players", "Seats…", "House rules"):
        gm.menu(panel)
        sound(gm, panel)
        gm.close_dialog()
    gm.tap("Begin The")
    sound(gm, "a scene")
    start_fight(gm, game)
    expect(ana.tray).to_contain_text("round 1", ignore_case=True)
    gm.tile(character)
    sound(gm, "a fight")
    for pane in ("party", "log", "table"):
        ana.show(pane)
        sound(ana, pane)
    ana.use_real_cards()
    ana.tap("Attack ", ana.tray)
    sound(ana, "real cards and dice")
    gm.tap("Deal damage", gm.tile(character))
    gm.dialog.get_by_role("textbox").fill("99")
    gm.submit()
    ana.reads("Maud dies" if game == "through" else "The conflict is over")
    sound(ana, "a fall")


@pytest.mark.parametrize(("game", "character"), GAMES)
@pytest.mark.long
def test_axe_finds_nothing_serious_on_the_pages_to_read(party, server, game, character):
    _, ana = party(game, character, size=SMALL)
    here = ana.page.url
    paths = ["", f"new/{game}", f"rules/{game}/sheet", f"rules/{game}/reference", "nowhere"]
    seats = [f"{here}/{page}" for page in ("rules", "log", "recaps", "fairness")]
    for url in [*(f"{server.url}/{path}" for path in paths), *seats]:
        ana.page.goto(url)
        sound(ana, url)


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS])
@pytest.mark.long
def test_five_cards_and_a_long_name_fit_a_small_phone(party, device, size):
    (gm,), name = party("beyond"), "W" * 40
    ana = device(size).join(gm.invite(), name)
    ana.tap("Make your own character")
    ana.fill("What is your character called?", name)
    ana.submit()
    ana.pick("No class (Health")
    ana.submit()
    ana.step("Sense", -1)
    ana.step("Health", 1)
    ana.submit()
    for _ in range(2):
        ana.make_check("Health ♥ Check")
        ana.tap("and keep", ana.tray)
    expect(ana.page.locator(".baize").get_by_role("img").locator("visible=true")).to_have_count(5)
    ana.make_check("Health ♥ Check")
    for pane in ("party", "log", "table"):
        ana.show(pane)
        assert ana.too_wide() == [], pane
        for button in ana.page.locator("button:visible").all():
            button.tap(trial=True)


def tab_to(device, words):
    for _ in range(150):
        if words in device.page.evaluate(FOCUSED_BUTTON):
            device.page.keyboard.press("Enter")
            return device.settle()
        device.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {words}")


@pytest.mark.parametrize(("game", "character"), GAMES)
def test_play_by_keyboard_with_results_and_decisions_announced(party, device, game, character):
    (gm,), ana = party(game), device(LAPTOP)
    ana.page.goto(gm.invite())
    expect(ana.page.get_by_label("Your name")).to_be_focused()
    ana.page.keyboard.type("Ana\n")
    tab_to(ana.seated(), f"Play {character}")
    start_fight(gm, game)
    voice = ana.page.get_by_role("log")
    expect(voice).to_contain_text("Your decision:")
    tab_to(ana, "Attack ")
    expect(voice).to_contain_text(" attacks ")
    assert ana.page.evaluate("document.activeElement.matches('.question, .pane')")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_honoured(party, motion, moves):
    _, ana = party("beyond", "Hob")
    ana.page.emulate_media(reduced_motion=motion)
    script = "card => getComputedStyle(card).animationName !== 'none'"
    assert ana.page.locator(".baize .card").first.evaluate(script) is moves


@pytest.mark.parametrize("game", ["beyond", "through"])
def test_a_first_visit_loads_under_200_kb_and_nothing_from_elsewhere(party, device, server, game):
    (gm,), ana, loaded = party(game), device(), []
    ana.page.on("requestfinished", loaded.append)
    ana.page.goto(server.url)
    ana.join(gm.invite(), "Ana")
    assert all(request.url.startswith(server.url) for request in loaded)
    sizes = [request.sizes() for request in loaded]
    total = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes)
    assert 20_000 < total < 200_000
