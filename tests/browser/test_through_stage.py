"""Through the Veil, played by touching the things on its stage."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_easy_to_find import order
from tests.browser.test_through_evening import make_up_foe, strike_down

SHORT = (360, 640)
THREE = ["toll-archer", "effigy", "tallow-ox"]

_SCROLLED = """() => [...document.querySelectorAll('#pane-table, #tray')]
    .filter(box => box.scrollHeight > box.clientHeight + 1).map(box => box.id)"""


def on_show(phone):
    return phone.page.locator("#reach .offer:visible")


def muster(gm, phone, foes, count=1):
    order(gm, "add_foes", foes=foes, count=count)
    expect(phone.stage.locator(".foe")).to_have_count(len(foes) * count)
    expect(on_show(phone)).to_be_visible()


@pytest.mark.long
def test_three_against_three_is_told_in_sixty_words(party):
    gm, *phones = party("through", "Maud", "Ysolde", "Sorrel", size=(390, 720))
    muster(gm, phones[0], THREE)
    for phone in phones:
        expect(on_show(phone)).to_be_visible()
        expect(phone.stage.locator(".intent")).to_have_count(3)
        assert 20 < len(words := phone.words_in_sight()) <= 60, words
    assert phones[1].barriers() == []


@pytest.mark.parametrize(
    ("foes", "count"),
    [(THREE, 1), (["chandler"], 1), (["snuffer", "husk", "husk", "husk"], 1), (["husk"], 12)],
)
def test_a_fight_fits_a_short_phone_with_every_foe_one_tap_away(party, foes, count):
    gm, *phones = party("through", "Maud", "Ysolde", size=SHORT)
    muster(gm, phones[0], foes, count)
    for phone in phones:
        expect(on_show(phone)).to_be_in_viewport(ratio=0.99)
        assert phone.page.evaluate(_SCROLLED) == phone.too_wide() == []
    ana = phones[0]
    for foe in ana.stage.locator(".foe:not(:has([data-meant]))").all():
        foe.locator(".quick").click(trial=True)


def test_a_boss_has_one_long_bar(party):
    gm, ana = party("through", "Maud", size=SHORT)
    muster(gm, ana, ["husk", "snuffer"])
    assert ana.stage.locator(".mighty summary .life").bounding_box()["width"] > 0.9 * SHORT[0]


def test_a_foe_and_dice_are_touched_before_anything_is_spent(party):
    gm, ana, _ = party("through", "Maud", "Sorrel")
    make_up_foe(gm, "Rat", **{"How many": 3})
    expect(on_show(ana)).to_contain_text("Attack Rat 1 with 1 die")
    ana.touch_thing("target:Rat 3")
    ana.touch_thing("dice:2")
    expect(on_show(ana)).to_contain_text("Attack Rat 3 with 2 dice")
    expect(on_show(ana)).to_contain_text("84% to hit")
    expect(gm.tray).to_contain_text("Maud")
    ana.press(on_show(ana))
    expect(gm.party).to_contain_text("Rat 3")
    ana.tap("Take back Maud's action")
    expect(on_show(ana)).to_contain_text("Attack Rat")


def test_the_last_foe_is_attacked_in_one_tap_like_the_first(party):
    gm, ana = party("through", "Maud")
    make_up_foe(gm, "Rat", **{"How many": 3})
    ana.press(ana.stage.locator('[data-who="Rat 3"] .quick'))
    gm.reads("Maud attacks Rat 3")


def test_magic_dice_are_touched_to_cast(party):
    gm, ana = party("through", "Ysolde")
    make_up_foe(gm, "Rat", "It shoots", **{"How many": 2})
    ana.tap("Cast Cinder")
    expect(ana.tray).to_contain_text("How many Magic dice?")
    expect(ana.thing("dice:1")).to_have_accessible_name("1 Magic die")
    ana.touch_thing("dice:2")
    ana.touch_thing("target:Rat 2")
    expect(on_show(ana)).to_contain_text("Cast Cinder at Rat 2 with 2 dice")
    expect(on_show(ana)).to_contain_text("17% mishap")


def test_every_die_of_a_deep_pool_can_be_spent(party):
    gm, ana = party("through", "Maud")
    for _ in range(3):
        order(gm, "award_level", characters=["Maud"])
        ana.tap("One more Stamina die")
    make_up_foe(gm, "Rat")
    expect(on_show(ana)).to_contain_text("Attack Rat")
    ana.touch_thing("dice:5")
    ana.press(on_show(ana))
    gm.reads("Maud attacks Rat")
    expect(ana.page.get_by_role("group", name="Stamina: 5 of 5")).to_have_count(0)


def test_the_flask_is_touched_to_drink_in_a_fight_and_out(party):
    gm, ana = party("through", "Maud")
    flask = ana.thing("using:Maud/Estus flask")
    for sips_left in (2, 1):
        order(gm, "damage", character="Maud", amount=5)
        expect(flask).to_have_attribute("aria-pressed", "false")
        ana.press(flask)
        expect(on_show(ana)).to_contain_text("Heals")
        ana.press(on_show(ana))
        expect(flask).to_have_accessible_name(f"Estus flask, {sips_left} of 3")
        make_up_foe(gm, "Rat")


def test_a_keyboard_aims_and_spends(party):
    gm, ana = party("through", "Maud")
    make_up_foe(gm, "Rat", **{"How many": 2})
    expect(on_show(ana)).to_be_visible()
    for name in ("Rat 2", "2 Stamina dice"):
        ana.page.get_by_role("button", name=name, exact=True).press("Enter")
    expect(ana.page.locator("#voice")).to_contain_text("Attack Rat 2 with 2 dice")


def test_a_death_puts_out_a_candle(party):
    gm, ana = party("through", "Maud")
    candles = ana.page.locator(".candles")
    ana.unfold("Mother", candles)
    expect(candles.get_by_text("She cracked walnuts")).to_be_visible()
    ana.page.keyboard.press("Escape")
    strike_down(gm, "Maud")
    expect(ana.tray.locator(".question b")).to_have_text("Say it aloud")
    ana.tap("I have said it aloud")
    ana.answer_all()
    expect(candles.locator("summary")).to_have_count(4)
    expect(candles.locator(".snuffed")).to_have_count(1)
    expect(ana.page.locator("#hand").get_by_role("img", name="Humanity 4")).to_be_visible()
    order(gm, "give_status", character="Maud", status="burning")
    ana.unfold("Burning", ana.page.locator("#hand"))
    expect(ana.page.locator("#hand").get_by_text("Loses 2 hit points")).to_be_visible()


def test_a_level_is_taken_by_touching_its_die(party):
    gm, ana = party("through", "Maud", size=SHORT)
    gm.tap("Award Maud a level", gm.tile("Maud"))
    ana.touch_thing("using:Maud/Stamina")
    ana.press(on_show(ana))
    expect(ana.page.get_by_role("group", name="Stamina: 3 of 3 dice")).to_be_visible()
