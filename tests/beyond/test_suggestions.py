"""What is suggested never costs a hand that could have been kept (B16, B20)."""

import random

import pytest

from tests.beyond.table import Table, cards, seat_of
from veil.core.pieces.cards import DECK
from veil.core.pieces.poker import HANDS, holds, one_short
from veil.games.beyond.conflict.wounds import AllWounded
from veil.games.beyond.hands.baize import cheapest, improves, least_useful


def hands_in(held, wild):
    return {HANDS.index(hand) for hand in HANDS if holds(held, hand, wild)}


def swapped(baize, card, discard):
    return [each for each in (*baize, card) if each != discard]


def crowded_baizes(count):
    """Drawn from few ranks, so that most of them hold hands."""
    chance = random.Random(7)
    for _ in range(count):
        low = chance.randint(2, 9)
        pool = [card for card in DECK if card.is_joker or low <= card.rank <= low + 6]
        card, *baize = chance.sample(pool, chance.choice((5, 6, 7, 8)))
        yield tuple(baize), card


def test_b16_the_swap_on_offer_keeps_both_the_straight_and_the_pair():
    table = Table("Brann", baize_size=6)
    table.hold("Brann", "10C JS QC AD KD JC")
    table.check("Brann", "9H 2S", "sense")
    assert any(label.endswith("keep 9♥ in place of A♦") for label in table.choices("Brann"))
    offers = table.offers(seat_of("Brann"))
    [worse] = [each for label, each in offers.items() if label.endswith("9♥ in place of Q♣")]
    assert "breaks a straight" in worse.hint.lower()


@pytest.mark.parametrize("wild", [True, False])
def test_b16_a_swap_loses_a_hand_that_another_keeps_only_to_make_a_better(wild):
    mattered = 0
    for baize, card in crowded_baizes(1500):
        after = {each: hands_in(swapped(baize, card, each), wild) for each in baize}
        chosen = after[least_useful(baize, card, jokers_wild=wild)]
        for other in after.values():
            assert max(other - chosen, default=-1) <= max(chosen - other, default=-1), (baize, card)
        mattered += any(other != chosen for other in after.values())
        if improves(baize, card, wild):
            before = hands_in(baize, wild)
            assert max(before - chosen, default=-1) <= max(chosen - before, default=-1)
    assert mattered > 1000


def test_b20_a_high_card_is_paid_with_one_that_no_hand_needs():
    assert cheapest(cards("10C JS QC KD AD 4D"), "high-card", True) == cards("4D")
    assert cheapest(cards("2C 3S 4C 5D 6D KD"), "high-card", True) == cards("KD")


def test_b20_a_pair_is_not_taken_out_of_a_better_hand():
    assert set(cheapest(cards("JC JD JS AC AD"), "pair", True)) == set(cards("AC AD"))
    assert set(cheapest(cards("JC JD AC AD RJ"), "pair", True)) == set(cards("JC JD"))


def test_b20_a_hand_that_pays_for_an_ability_is_not_offered_for_nothing():
    table = Table()
    table.send(seat_of("Jory"), "take_ready_made", "JS", character="jory")
    name = table.view.characters[0].name
    table.hold(name, "JC 4D 4H")
    table.fight()
    offers = table.offers(seat_of("Jory"))
    assert any(label.startswith("Cutting Remark") for label in offers)
    assert not any(label.startswith("Play a pair") for label in offers)
    [both] = [each for label, each in offers.items() if label.startswith("Play two pair")]
    assert "Cutting Remark" in both.confirm


def test_b20_one_card_away_means_that_some_card_makes_it():
    for baize, _ in crowded_baizes(60):
        now = hands_in(baize, True)
        rest = [card for card in DECK if card not in baize]
        reachable = set().union(*(hands_in((*baize, card), True) for card in rest)) - now
        assert {HANDS.index(hand) for hand in one_short(baize, 9)} >= reachable
    assert one_short(cards("2H 5H 9H KH"), 5) == ("flush", "pair")
    assert one_short(cards("2H 5H 9H KH"), 4) == ("pair",)


@pytest.mark.parametrize(
    ("klass", "held", "harm", "suggestion"),
    [
        ("pallbearer", "4D 9S", 0, "Attack Ghoul"),
        ("pallbearer", "4D 4H", 0, "First Shovelful (pair)"),
        ("pallbearer", "4D 4H 9S 9C", 1, "First Shovelful (pair)"),
        ("pallbearer", "4D 4H 9S 9C", 6, "Slow March (two pair)"),
        ("haunted", "4D 4H", 1, "Attack Ghoul"),
        ("haunted", "4D 4H", 6, "Take My Hand (pair)"),
    ],
)
def test_a_turn_suggests_the_best_hand_that_helps_and_then_the_attack(
    klass, held, harm, suggestion
):
    table, attributes = Table(), {"health": 2, "sense": 1, "determination": 1, "charisma": 0}
    table.join("Brann", attributes=attributes, **{"class": klass})
    table.hold("Brann", held)
    table.fight()
    if harm:
        table.gm("damage", character="Brann", amount=harm)
    [main] = [each for each in table.offers(seat_of("Brann")).values() if each.weight == "main"]
    assert main.label == table.choices("Brann")[0] == suggestion
    assert main.command == table.game.suggestion(table.state, seat_of("Brann"))
    if suggestion != "Attack Ghoul":
        table.tap("Brann", suggestion)
        assert table.choices("Brann")[0] == "Attack Ghoul"


@pytest.mark.parametrize("held", ["4D 4H", "4D 4H 9S 9C 9D"])
def test_the_strongest_ability_is_suggested_before_a_hand_that_only_sets_something_off(held):
    lessons = ", ".join(
        f'{{ do = "learn", ability = "{id}" }}' for id in ("after-you", "cutting-remark")
    )
    table = Table("Brann", pack=f'[items.primer]\nname = "Primer"\neffects = [{lessons}]')
    for item in ("primer", "widows-teapot"):
        table.gm("give_item", character="Brann", item=item)
    table.act("Brann", "use_item", item="Primer")
    table.hold("Brann", held)
    table.fight()
    assert table.choices("Brann")[0] == "Cutting Remark (pair)"


def test_the_weakest_foe_is_suggested_unless_its_numbers_are_hidden():
    table = Table("Brann")
    table.fight()
    table.fight(name="Rat", wounds=3)
    table.fight(name="Shade", wounds=1, hidden=True)
    assert table.choices("Brann")[:3] == ["Attack Rat", "Attack Ghoul", "Attack Shade"]


THORNS = """
[house_rules.thorns]
name = "Thorns"
text = "Everything hurts more."
triggers = [
    { when = "play-hand", effects = [{ do = "wound", amount = 1, to = "foes" }] },
    { when = "hit", if = "round is 1", effects = [{ do = "wound", amount = 1, to = "foes" }] },
]
"""


def test_a_hand_with_no_ability_is_suggested_for_what_it_sets_off():
    plain, thorny = Table("Brann"), Table("Brann", pack=THORNS)
    thorny.gm("set_house_rules", named=["thorns"], rules={"session_cards": 0})
    for table in plain, thorny:
        table.hold("Brann", "4D 4H")
        table.fight()
    assert [each.choices("Brann")[0] for each in (plain, thorny)] == ["Attack Ghoul", "Play a pair"]
    for table, hint in (plain, "Deal 1 wound"), (thorny, "Deal 2 wounds"):
        table.tap("Brann", "Attack Ghoul", "KH QH")
        assert table.offers(seat_of("Brann"))["Hit"].hint == hint


@pytest.mark.parametrize(("amount", "hidden"), [('"d6"', False), ("1", True)])
def test_no_figure_is_given_where_dice_decide_or_a_foe_is_hidden(amount, hidden):
    table = Table("Brann", pack=THORNS.replace("amount = 1", f"amount = {amount}"))
    table.gm("set_house_rules", named=["thorns"], rules={"session_cards": 0})
    table.hold("Brann", "4D 4H")
    table.gm("add_foes", foes=["dealer"], hidden=hidden)
    pair = table.offers(seat_of("Brann"))["Play a pair"]
    assert (pair.tolls, "in all" in pair.hint) == ((), False)


def test_a_boss_that_falls_with_its_servants_is_named():
    table = Table("Brann")
    table.gm("add_foes", foes=["empty-coat", "dealer"])
    assert AllWounded(99).tell(table.state).result.target == "The Dealer"


@pytest.mark.parametrize(("harm", "stacks"), [(2, False), (20, True)])
def test_stacking_the_deck_is_suggested_only_in_place_of_going_down(harm, stacks):
    table = Table("Brann")
    table.fight(harm=harm)
    table.tap("Brann", "End the turn without attacking", "2S 3C")
    [main] = [each for each in table.offers(seat_of("Brann")).values() if each.weight == "main"]
    assert main.command == table.game.suggestion(table.state, seat_of("Brann"))
    assert (main.label == "Stack the Deck") == stacks
