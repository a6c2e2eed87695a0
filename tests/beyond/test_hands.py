"""Hands in the Baize, and the abilities that they pay for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.beyond.table import Table, cards, refused, seat_of
from veil.core.pieces.cards import DECK
from veil.core.pieces.poker import HANDS, SIZES, holds
from veil.games.beyond.hands.baize import playable
from veil.games.beyond.model.traits import rules_for

CLOSE_CARDS = [card for card in DECK if card.rank in (0, 10, 11, 12, 13, 14)]


@pytest.mark.parametrize(
    ("held", "wild", "hands"),
    [
        ("5H 6S 7D 9C RJ", True, "straight pair high-card"),
        ("5H 6S 7D 9C RJ", False, "high-card"),
        ("AH 2S 3D 4C 5H", True, "straight high-card"),
        ("QH KS AD 2C 3H", True, "high-card"),
        ("2H 7H KH", True, "high-card"),
        ("8H 8S 8D", True, "three-of-a-kind pair high-card"),
        ("AS KS QS JS RJ", True, "royal-flush straight-flush flush straight pair high-card"),
    ],
)
def test_b20_the_baize_shows_every_hand_in_it(held, wild, hands):
    table = Table("Brann", jokers_wild=wild)
    assert table["Brann"].hands == ()
    table.hold("Brann", held)
    assert [hand.id for hand in table["Brann"].hands] == hands.split()


@given(st.lists(st.sampled_from(CLOSE_CARDS), max_size=9, unique=True), st.booleans())
def test_b20_no_hand_is_overlooked_and_each_is_paid_exactly(baize, wild):
    hands = playable(tuple(baize), wild)
    assert list(hands) == [hand for hand in reversed(HANDS) if holds(baize, hand, wild)]
    for hand, spent in hands.items():
        assert len(spent) == SIZES[hand] and holds(spent, hand, wild)


def test_b20_only_the_cards_used_are_spent_and_a_joker_is_spared():
    table = Table("Brann")
    table.hold("Brann", "RJ 8H 8S KD")
    assert table.act("Brann", "play_hand", hand="Pair") == "Brann plays a pair, 8♥ and 8♠."
    assert (table["Brann"].baize, table.deck.discards) == (cards("RJ KD"), cards("8H 8S"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hand": "flush"}, "does not hold a flush"),
        ({"hand": "pair", "cards": "8H KD"}, "do not make a pair"),
        ({"hand": "pair", "cards": "8H 8C"}, "8♣ is not in"),
        ({"hand": "pair", "cards": "8H 8S KD"}, "is 2 cards, not 3"),
        ({"ability": "Flare"}, "no ability"),
        ({}, "Name the hand"),
    ],
)
def test_a_hand_that_is_not_there_is_refused(fields, cause):
    table = Table("Brann")
    table.hold("Brann", "8H 8S KD")
    with refused(cause):
        table.act("Brann", "play_hand", **fields)


@pytest.fixture
def table():
    table = Table()
    table.join("Nessa", **{"class": "Lamplighter"})
    table.hold("Nessa", "8H 8S KD KC")
    return table


def test_b19_an_ability_spends_its_hand_and_takes_effect(table):
    assert "Flare (pair)" not in table.offers(seat_of("Nessa"))
    table.fight(wounds=2, count=2)
    table.fight(name="Ogre")
    assert table.tap("Nessa", "Flare (pair)") == (
        "Nessa plays a pair, 8♥ and 8♠, for Flare. "
        "Every foe takes 2 wounds. Ghoul 1 and Ghoul 2 fall."
    )
    assert table["Ogre"].wounds == 7


def test_b22_one_hand_a_turn_and_the_attack_as_well(table):
    table.fight()
    table.tap("Nessa", "Flare (pair)")
    with refused("another hand this turn"):
        table.act("Nessa", "play_hand", ability="Flare")
    assert table.choices("Nessa") == ["Attack Ghoul"]


def test_b4_a_level_brings_its_abilities(table):
    with refused("no ability"):
        table.act("Nessa", "play_hand", ability="Not Tonight")
    assert "learns Not Tonight and Every Lamp in Town" in table.gm("award_level")
    assert "Nessa is Kindled" in table.tap("Nessa", "Not Tonight (two pair)")


def test_a_draw_says_what_keeping_a_card_would_make(table):
    table.check("Nessa", "8D 2C")
    hint = table.offers(seat_of("Nessa"))["Fail, and keep 8♦"].hint
    assert hint == "Makes a full house or three of a kind, for Vigil"


def test_b25_an_ability_that_pays_for_itself_waits_for_a_conflict():
    table = Table()
    table.send(seat_of("Jory Quill"), "take_ready_made", "2C", character="jory")
    assert not [label for label in table.offers(seat_of("Jory Quill")) if "Palm It" in label]
    with refused("only in a conflict"):
        table.act("Jory Quill", "play_hand", ability="Palm It")
    table.fight()
    assert "draws A♠" in table.act("Jory Quill", "play_hand", "AS", ability="Palm It")


def test_knock_once_does_not_stop_a_foe_from_striking():
    table = Table()
    table.send(seat_of("Odile Finch"), "take_ready_made", character="odile")
    table.hold("Odile Finch", "2C")
    table.fight()
    table.act("Odile Finch", "play_hand", ability="Knock Once")
    told = table.act("Odile Finch", "end_turn", "7C 3C")
    assert "Ghoul attacks" in told and "7 against 7 (Distracted)" in told


@pytest.mark.parametrize(
    ("id", "name", "before", "after"),
    [
        ("odile", "Odile Finch", (0, 7, 9, 3), (1, 7, 9, 3)),
        ("nessa", "Nessa Wick", (0, 7, 9, 3), (0, 8, 9, 5)),
        ("tib", "Tib Arkle", (0, 7, 10, 3), (0, 7, 9, 3)),
    ],
)
def test_b4_an_ability_with_no_hand_is_always_on_from_its_level(id, name, before, after):
    table = Table()
    table.send(seat_of(name), "take_ready_made", character=id)
    for expected in (before, after):
        table.gm("award_level")
        rules = rules_for(table.state, table.state.characters[name])
        assert (rules.armour, rules.grit, rules.target, rules.recovery) == expected
