from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veil import check, check_odds
from veil.core.pieces.cards import DECK, parse_cards
from veil.core.pieces.poker import HANDS, best_hand, holds
from veil.games.beyond.checks.judging import judge
from veil.games.beyond.lab import hand_odds
from veil.games.beyond.model.rules import Rules


def some_cards(least, most):
    return st.lists(st.sampled_from(DECK), min_size=least, max_size=most, unique=True)


def test_every_known_check(answers):
    for case in answers["checks"]:
        kind = {"red_black": case["red_black"], "cards": case["cards"]}
        assert check(case["attribute"], case["bonus"], **kind)["passed"] == case["passed"], case


def test_every_known_chance_from_a_fresh_deck(veil, answers):
    known = answers["check_odds_fresh_deck"]
    assert veil.json("odds", "checks") == known
    for bonus, kinds in known.items():
        assert veil.json("odds", "check", "--bonus", bonus) == {"pass": kinds["plain"]}
        red_black = veil.json("odds", "check", "--bonus", bonus, "--red-black")
        assert red_black == {"pass": kinds["red_black"]}


def test_both_known_tables_of_five_cards(veil, answers):
    assert hand_odds.best_hands(DECK[:52]) == answers["five_card_hands_from_52"]
    wild = answers["five_card_hands_from_54_jokers_wild"]
    assert hand_odds.best_hands() == wild
    total = sum(wild.values())
    assert veil.json("odds", "hands") == {h: str(Fraction(n, total)) for h, n in wild.items()}


@given(
    gone=some_cards(0, 50),
    bonus=st.integers(-8, 8),
    red_black=st.booleans(),
    rules=st.fixed_dictionaries(
        {
            "check_cards": st.sampled_from(["best", "sum"]),
            "suit_bonus": st.sampled_from(["card", "check"]),
            "target": st.integers(5, 20),
            "jokers_pass": st.booleans(),
        }
    ),
)
@settings(max_examples=30)
def test_a_check_against_judging_every_pair(gone, bonus, red_black, rules):
    pairs = list(combinations([card for card in DECK if card not in gone], 2))
    passes = sum(judge(p, "health", bonus, red_black, Rules(**rules)).passed for p in pairs)
    found = check_odds(bonus, red_black=red_black, without=" ".join(gone), rules=rules)
    assert found == Fraction(passes, len(pairs))


@given(deck=some_cards(5, 12), wild=st.booleans())
@settings(max_examples=25)
def test_best_hands_against_ranking_every_five(deck, wild):
    ranked = Counter(best_hand(five, wild) for five in combinations(deck, 5))
    assert +Counter(hand_odds.best_hands(deck, wild)) == ranked


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize("baize", ["", "RJ", "8H 9H", "8H 8S", "AH 2H BJ", "5H 6H 7H 9C"])
def test_completions_against_trying_every_draw(baize, wild):
    held = parse_cards(baize)
    near = parse_cards("AH 2H 3H 4H 5H 6H 7H 8H 8S 8D 9C RJ BJ")
    deck = [card for card in near if card not in held]
    for drawn in {1, 2, 5 - len(held)}:
        draws = list(combinations(deck, drawn))
        made = {h: sum(holds((*held, *draw), h, wild) for draw in draws) for h in HANDS}
        expected = {hand: Fraction(count, len(draws)) for hand, count in made.items()}
        assert hand_odds.completions(held, deck, drawn, wild) == expected
    pairs = list(combinations(deck, 2))
    for hand, chance in hand_odds.completions_by_check(held, deck, 2, wild).items():
        useful = sum(any(holds((*held, card), hand, wild) for card in pair) for pair in pairs)
        assert chance == Fraction(useful, len(pairs))


def test_a_baize_one_heart_short_of_a_flush(veil):
    flush = veil.json("odds", "baize", "2h, 5h, 9h, kh")["flush"]
    # Nine hearts and two Jokers among 50 cards.
    assert flush == {
        "short": 1,
        "next_check": str(1 - Fraction(39 * 38, 50 * 49)),
        "dealt": "11/50",
    }


def test_a_deck_of_two_cards_is_certain(veil):
    def all_but(kept):
        return " ".join(card for card in DECK if card not in parse_cards(kept))

    assert veil.json("odds", "check", "--without", all_but("8H 4C")) == {"pass": "1"}
    assert veil.json("odds", "check", "--without", all_but("8C 4H")) == {"pass": "0"}
    assert "too few" in veil.refuses("odds", "check", "--without", all_but("8C"))


def test_people_see_percentages_and_bars(veil):
    said = veil.says("odds", "check", "--bonus", "−1", "--without", "red joker, 10 of hearts")
    assert "deck of 52 cards" in said
    assert "64.93%" in said
    assert "█" in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "--bonus", "lots"], "whole number"),
        (["check", "--bonus", "1000"], "−99 to 99"),
        (["check", "--without", "8H 8H"], "twice"),
        (["check", "--rule", "check_card=sum"], "check_cards"),
        (["baize", "2H 3H 4H 5H 6H 7H"], "at most 5"),
        (["baize", "2H 3H 4H", "--draws", "5"], "at most 3"),
    ],
)
def test_refusals_name_their_cause(veil, arguments, cause):
    assert cause in veil.refuses("odds", *arguments)
