"""Beyond is played by touching foes, cards and hands, on a screen that a fight fits."""

import json

import pytest
from playwright.sync_api import expect

from tests.api.seats import answer, table
from tests.devices import LAPTOP

JORY = "Jory Quill"
THREE = ["empty-coat", "drowned-stoker", "bailiff"]
TINY = (360, 640)

_SCROLLS = """() => ['pane-table', 'hand', 'tray'].map(id => document.getElementById(id))
    .filter(box => box.scrollHeight > box.clientHeight + 1)
    .map(box => [box.id, box.scrollHeight - box.clientHeight])"""


@pytest.fixture
def seated(server, device):
    """Jory's phone, with a straight and a pair, and two friends who play over the API."""
    with server.client() as http:

        def seat(size=TINY):
            gm, *friends = table(http, "beyond", players=2)
            phone = device(size).join(answer(gm.post("/invite"))["link"], "Jo")
            phone.tap("Play Jory")
            for friend, character in zip(friends, ("hob", "odile"), strict=True):
                friend.do("take_ready_made", character=character)
            for each in gm.view()["characters"]:
                gm.do("take_cards", character=each["name"], cards=" ".join(each["baize"]))
            gm.do("give_cards", character=JORY, cards="10C JS QC AD KD JC")
            gm.do("reshuffle")
            expect(phone.page.locator(".baize .held")).to_have_count(6)
            phone.page.keyboard.press("Escape")
            return gm, phone, friends

        yield seat


def fight(gm, phone, foes, count=1):
    gm.do("add_foes", foes=foes, count=count)
    expect(phone.page.locator(".figure")).to_have_count(len(foes) * count)


def on_show(phone):
    return phone.page.locator("#reach .offer:visible")


def draw(phone, cards):
    phone.tap("Attack", phone.tray)
    phone.enter_cards(cards)


def test_a_hand_with_no_ability_is_lit_once_it_would_set_something_off(seated):
    gm, phone, _ = seated()
    gm.do("take_cards", character=JORY, cards="JS JC")
    gm.do("give_cards", character=JORY, cards="JD")
    fight(gm, phone, ["dealer"])
    straight = phone.thing(f"using:{JORY}/Straight")
    expect(straight).to_be_visible()
    expect(straight).not_to_have_attribute("data-live", "")
    gm.do("give_item", character=JORY, item="funeral-band")
    expect(straight).to_have_attribute("data-live", "")
    phone.press(straight)
    expect(on_show(phone)).to_contain_text("Sets off Funeral Band")
    expect(phone.page.locator(".figure")).to_have_attribute("data-toll", "−15")
    phone.press(on_show(phone))
    phone.reads("The Dealer takes")
    expect(phone.page.locator(".baize .held")).to_have_count(0)


def test_three_against_three_shows_sixty_words_at_most(seated):
    gm, phone, _ = seated((390, 720))
    fight(gm, phone, THREE)
    phone.reads("A conflict begins")
    words = phone.words_in_sight()
    assert {"Bailiff", "Odile", "Pair", "Remark"} <= set(words)
    # A hand is suggested, and a plain attack is still one tap.
    expect(on_show(phone)).to_contain_text("Cutting Remark")
    expect(phone.button("Attack Bailiff", phone.stage)).to_contain_text("%")
    assert len(words) <= 60, words


@pytest.mark.parametrize(("foes", "count"), [(["dealer"], 1), (THREE, 1), (THREE, 2)])
def test_a_fight_fits_a_small_phone_through_a_turn_and_a_miss(seated, foes, count):
    gm, phone, _ = seated()
    phone.use_real_cards()
    fight(gm, phone, foes, count)
    for part in phone.page.locator(".figure, .intent, .friend, .held").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert phone.page.evaluate(_SCROLLS) == phone.too_wide() == []
    draw(phone, "2H 3H")
    phone.touch_thing("chip:Push your luck")
    expect(on_show(phone)).to_contain_text("Red/Black")
    assert phone.page.evaluate(_SCROLLS) == phone.too_wide() == []


def test_a_big_baize_the_card_picker_and_other_choices_leave_a_small_phone_unscrolled(seated):
    gm, phone, _ = seated()
    phone.use_real_cards()
    gm.do("bend_rule", character=JORY, rule="baize_size", value=9)
    gm.do("give_cards", character=JORY, cards="2S 4D")
    fight(gm, phone, THREE)
    held = phone.page.locator(".baize .held")
    expect(held).to_have_count(8)
    assert len(set(held.evaluate_all("all => all.map(each => each.offsetTop)"))) == 1
    phone.unfold("Other", phone.tray)
    expect(phone.button("Flee")).to_be_in_viewport(ratio=0.99)
    assert phone.page.evaluate(_SCROLLS) == []
    phone.page.keyboard.press("Escape")
    phone.tap("Attack", phone.tray)
    expect(phone.tray.locator(".deck-picker")).to_be_visible()
    assert phone.page.evaluate(_SCROLLS) == []


def test_a_ready_answer_gives_the_stakes_and_a_drawn_card_says_what_it_makes(seated):
    gm, phone, _ = seated()
    phone.use_real_cards()
    gm.do("take_cards", character=JORY, cards="AD")
    gm.do("give_item", character=JORY, item="lucks-cat")
    expect(phone.page.locator(".baize .held")).to_have_count(5)
    phone.tap("Health ♥ Check")
    phone.tap("My good name")
    phone.enter_cards("2H JH")
    expect(phone.tray.locator(".brief")).to_contain_text("My good name")
    expect(phone.tray.locator(".makes")).to_have_text(["Three of a kind"])
    phone.touch_thing("card:JH")
    expect(on_show(phone)).to_contain_text("Feed the Kitty")


@pytest.mark.parametrize("size", [TINY, LAPTOP])
def test_the_last_of_twelve_foes_is_one_tap_away(seated, size):
    gm, phone, _ = seated(size)
    fight(gm, phone, THREE, 4)
    strike, taps = phone.button("Attack Bailiff 4", phone.stage), phone.taps
    expect(strike).to_contain_text("%")
    expect(strike).to_be_in_viewport()
    phone.press(strike)
    phone.reads(f"{JORY} attacks Bailiff 4")
    assert phone.taps == taps + 1


def test_a_lit_hand_and_a_foe_make_one_offer_that_outlasts_a_friends_move(seated):
    gm, phone, (hob, _) = seated()
    fight(gm, phone, THREE)
    phone.touch_thing(f"using:{JORY}/Cutting Remark")
    phone.touch_thing("target:Bailiff")
    expect(on_show(phone)).to_contain_text("Cutting Remark on Bailiff")
    paid = phone.page.locator(".baize [data-lit]")
    assert paid.evaluate_all("all => all.map(each => each.dataset.key)") == ["JC", "JS"]
    hob.do("attack", character="Hob Marrable", foe="Empty Coat")
    phone.reads("Hob Marrable attacks")
    expect(on_show(phone)).to_contain_text("Cutting Remark on Bailiff")

    gm.do("remove_foe", foe="Bailiff")
    expect(on_show(phone)).to_contain_text("Cutting Remark on Empty Coat")
    phone.press(on_show(phone))
    phone.reads("Cutting Remark")
    expect(on_show(phone)).to_contain_text("Attack")


def test_cards_are_kept_and_given_up_by_touch_and_the_sum_is_one_tap_away(seated):
    gm, phone, _ = seated()
    held = phone.page.locator(".baize .held")
    keys = "all => all.map(each => each.dataset.key).join(' ')"
    assert held.evaluate_all(keys) == "10C JC JS QC KD AD"
    expect(phone.page.locator(".near")).to_contain_text("Three of a kind")
    phone.use_real_cards()
    fight(gm, phone, ["dealer"])
    draw(phone, "2H 3H")
    assert "counts" not in phone.words_in_sight()
    phone.press(phone.tray.get_by_label("Explain"))
    expect(phone.tray.get_by_role("link", name="Rule B15")).to_be_visible()
    assert "counts" in phone.words_in_sight()

    phone.touch_thing("card:3H")
    phone.touch_thing("discard:QC")
    expect(on_show(phone)).to_contain_text("keep 3♥ in place of Q♣")
    expect(on_show(phone)).to_contain_text("reaks a straight")
    phone.press(on_show(phone))
    expect(held.first).to_have_attribute("data-key", "3H")
    assert held.evaluate_all(keys) == "3H 10C JC JS KD AD"


def test_the_keyboard_aims_and_a_screen_reader_hears_what_would_be_done(seated):
    gm, phone, _ = seated()
    fight(gm, phone, THREE)
    bailiff = phone.stage.get_by_role("button", name="Bailiff, 4 of 4 wounds left. Next:")
    bailiff.press("Enter")
    expect(bailiff).to_have_attribute("aria-pressed", "true")
    expect(phone.page.locator("#voice")).to_contain_text("Attack Bailiff")
    assert phone.barriers() == []
    phone.page.keyboard.press("Escape")
    expect(on_show(phone)).to_contain_text("Cutting Remark on Empty Coat")


def test_a_blow_resends_only_the_foe_that_it_struck(seated):
    gm, phone, _ = seated()
    fight(gm, phone, THREE)
    frames = []
    phone.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    phone.page.reload()
    expect(phone.seated().page.locator(".figure")).to_have_count(3)
    gm.do("overrule_foe", foe="Bailiff", wounds=3)
    expect(phone.stage.get_by_role("button", name="Bailiff, 3 of 4")).to_be_visible()
    [*_, regions] = [json.loads(each)["regions"] for each in frames if "Bailiff, 3 of" in str(each)]
    assert not {"stage", "hand", "tray"} & set(regions)
    assert sum(id.startswith("figure-") for id in regions) == 1
    assert not any(id.startswith("face-") for id in regions)
