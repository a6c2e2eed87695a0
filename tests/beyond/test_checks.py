"""The arithmetic of a Check, and its exact odds."""

from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.beyond.table import Table, cards, refused, seat_of
from veil.core.pieces.cards import DECK
from veil.games.beyond.checks.judging import judge
from veil.games.beyond.checks.lone_check import lone_check
from veil.games.beyond.checks.odds import pass_chance
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.rules import Rules


@pytest.mark.parametrize(
    ("attribute", "bonus", "red_black", "drawn", "passed"),
    [
        ("health", 0, False, "8H 4C", True),
        ("health", 0, False, "8C 4H", False),
        ("health", 0, False, "5C 6S", False),
        ("sense", -5, False, "KS 2D", True),
        ("sense", -5, False, "KH QS", False),
        ("sense", -5, False, "2D RJ", True),
        ("sense", 5, True, "AH RJ", False),
        ("health", 0, True, "BJ 9D", True),
        ("charisma", 1, True, "7C AD", True),
    ],
)
def test_known_checks(attribute, bonus, red_black, drawn, passed):
    assert lone_check(attribute, bonus, red_black, drawn, {}).passed is passed


def test_b6_the_drafts_door_gives_way_and_the_log_says_why():
    assert Table("Brann").check("Brann", "8H 4C") == (
        "Brann makes a Health Check, drawing 8♥ and 4♣. "
        "8♥ counts 9 in its own suit, +0 Health: 9 against 9, a pass."
    )


@pytest.mark.parametrize(
    ("attribute", "suit"),
    [("health", "H"), ("sense", "S"), ("determination", "D"), ("charisma", "C")],
)
def test_b1_b7_only_the_attributes_own_suit_lifts_an_eight(attribute, suit):
    assert [each for each in "HSDC" if judge(cards(f"8{each} 2H"), attribute).passed] == [suit]


def test_b5_court_cards_and_the_ace_count_11_to_14():
    assert [judge(cards(f"{rank}S 2C"), "health").total for rank in "JQKA"] == [11, 12, 13, 14]


def test_b6_house_rule_adds_the_cards():
    judgement = lone_check("health", 0, False, "5C 3H", {"check_cards": "sum"})
    assert judgement.explanation == (
        "5♣ and 3♥ count 8, +1 for the suit, +0 Health: 9 against 9, a pass"
    )


@pytest.mark.parametrize(("drawn", "passed"), [("8C 4H", True), ("7H 6H", False)])
def test_b7_house_rule_lifts_the_whole_check_once(drawn, passed):
    assert lone_check("health", 0, False, drawn, {"suit_bonus": "check"}).passed is passed


def test_a_house_rule_is_named_where_it_made_the_difference():
    assert "+1 for the suit (house rule)" in Table("Ida", suit_bonus="check").check("Ida", "8C 4H")


def test_b8_a_joker_passes_unless_a_house_rule_says_otherwise():
    assert judge(cards("2C BJ"), "health", -30).passed
    said = Table("Ida", jokers_pass=False).check("Ida", "2C BJ")
    assert "A Joker counts for nothing (house rule); 2♣ counts 2" in said


@pytest.mark.parametrize(
    ("attribute", "joker"),
    [("health", "RJ"), ("sense", "BJ"), ("determination", "RJ"), ("charisma", "BJ")],
)
def test_b11_only_the_joker_of_the_right_colour_counts(attribute, joker):
    assert [j for j in ("RJ", "BJ") if judge(cards(j), attribute, 5, True).passed] == [joker]


def test_b11_no_valid_card_fails_whatever_the_bonus():
    judgement = judge(cards("AS BJ"), "health", 30, red_black=True)
    assert judgement.explanation == "Neither card is red: a failure"


def test_b13_an_aspect_check_takes_each_characters_own_suit_and_bonus():
    table = Table("Brann")
    table.join("Ida", aspect="determination")
    assert "a failure" in table.check("Brann", "4D 2C", "aspect")
    table.act("Brann", "accept")
    table.gm("reshuffle")
    said = table.check("Ida", "4D 2C", "aspect")
    assert "4♦ counts 5 in its own suit, +4 Determination: 9 against 9, a pass" in said


@pytest.mark.parametrize(
    ("attribute", "bonus", "drawn", "cause"),
    [
        ("helth", 0, "8H 4C", "did you mean “health”"),
        ("health", "lots", "8H 4C", "whole number"),
        ("health", 0, "8H", "draws 2 cards, not 1"),
        ("health", 0, "8H 8H", "named twice"),
    ],
)
def test_a_lone_check_names_what_is_wrong(attribute, bonus, drawn, cause):
    with refused(cause):
        lone_check(attribute, bonus, False, drawn, {})


@pytest.mark.parametrize(
    ("bonus", "plain", "red_black"),
    [
        (-5, "350/1431", "206/1431"),
        (0, "40/53", "217/477"),
        (1, "1178/1431", "728/1431"),
        (5, "470/477", "332/477"),
    ],
)
def test_known_odds_from_a_fresh_deck(bonus, plain, red_black):
    assert pass_chance(DECK, "health", bonus) == Fraction(plain)
    assert pass_chance(DECK, "health", bonus, True) == Fraction(red_black)


RULES = st.builds(
    Rules,
    check_cards=st.sampled_from(["best", "sum"]),
    suit_bonus=st.sampled_from(["card", "check"]),
    reshuffle=st.sampled_from(["empty", "every-check"]),
    cards_drawn=st.integers(1, 3),
    suit_worth=st.integers(0, 3),
    jokers_pass=st.booleans(),
    target=st.integers(7, 16),
)


@given(
    st.lists(st.sampled_from(DECK), min_size=14, max_size=14, unique=True),
    st.integers(0, 14),
    st.sampled_from(ATTRIBUTES),
    st.integers(-3, 3),
    st.booleans(),
    RULES,
)
def test_odds_agree_with_trying_every_draw(pile, cut, attribute, bonus, red_black, rules):
    deck, discards, wanted = pile[:cut], pile[cut:], rules.cards_drawn
    if rules.reshuffle == "every-check":
        draws = list(combinations(pile, wanted))
    elif len(deck) >= wanted:
        draws = list(combinations(deck, wanted))
    else:
        draws = [(*deck, *rest) for rest in combinations(discards, wanted - len(deck))]
    passes = sum(judge(draw, attribute, bonus, red_black, rules).passed for draw in draws)
    chance = pass_chance(deck, attribute, bonus, red_black, rules, discards)
    assert chance == Fraction(passes, len(draws))


def test_a_check_and_a_push_show_the_odds_of_the_deck_as_it_stands():
    table, seat = Table("Brann"), seat_of("Brann")
    table.leave_in_deck("2C 3C 4C 9D 9S")

    def chance(label):
        return table.game.odds(table.state, seat, table.offers(seat)[label].command)[0].chance

    assert chance("Health ♥ Check") == "7/10"
    table.check("Brann", "2C 3C")
    assert chance("Push your luck") == "2/3"
