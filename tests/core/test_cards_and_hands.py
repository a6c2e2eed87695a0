from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veil.core.pieces.cards import DECK, parse_cards
from veil.core.pieces.poker import HANDS, SIZES, best_hand, holds, ways
from veil.core.refusal import Refusal

NATURALS = [card for card in DECK if not card.is_joker]


def test_b5_the_deck_has_54_cards_and_aces_count_14():
    assert len(set(DECK)) == 54
    assert [card.rank for card in parse_cards("2H 10H JH QH KH AH")] == [2, 10, 11, 12, 13, 14]
    assert [card.colour for card in parse_cards("RJ BJ 2D 2C")] == ["red", "black"] * 2


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8h", "8H"),
        ("8♥", "8H"),
        ("8♥️, 4♣️", "8H 4C"),
        ("TS", "10S"),
        ("10 of hearts, red joker", "10H RJ"),
        ("Ace of Spades and the Black Joker", "AS BJ"),
        ("eight hearts; jack of clubs", "8H JC"),
        ("\ufeff 8H\t4c\r\n", "8H 4C"),
        ("ASKSQS", "AS KS QS"),
        ("joker (red)", "RJ"),
        ("８Ｈ", "8H"),
        ("", ""),
    ],
)
def test_cards_are_read_as_people_type_them(typed, meant):
    assert parse_cards(typed) == tuple(meant.split())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1H", "“1h” is not a card"),
        ("8H 4X", "“4x” is not a card"),
        ("joker", "which Joker"),
        ("8H 8♥", "named twice"),
        ("8H " * 1000, "at most 2,000"),
    ],
)
def test_a_bad_card_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_cards(typed)


@given(st.text() | st.text("0123456789AKQJTHSDC♥ ,ofredjk"))
def test_any_text_is_cards_or_a_refusal(typed):
    try:
        cards = parse_cards(typed)
    except Refusal as refusal:
        assert "\n" not in refusal.sentence
    else:
        assert parse_cards(" ".join(card.spoken for card in cards)) == cards


@pytest.mark.parametrize(
    ("cards", "best"),
    [
        ("5H 6S 7D 9C RJ", "straight"),
        ("AH 2S 3D 4C 5H", "straight"),
        ("QH KS AD 2C 3H", "high-card"),
        ("2H 7H KH", "high-card"),
        ("AS KS QS JS RJ", "royal-flush"),
        ("9S 9H 9D RJ BJ", "five-of-a-kind"),
        ("RJ BJ", "pair"),
        ("2H 2S 3H 3S 4H 5H 6H", "straight-flush"),
        ("", None),
    ],
)
def test_b20_best_hand(cards, best):
    assert best_hand(parse_cards(cards)) == best


def test_b20_a_tame_joker_joins_no_hand():
    assert best_hand(parse_cards("AS KS QS JS RJ"), jokers_wild=False) == "high-card"
    assert best_hand(parse_cards("RJ BJ"), jokers_wild=False) == "high-card"


def test_b20_a_pair_can_be_played_out_of_three_and_spares_the_joker():
    spends = list(ways(parse_cards("RJ 9H 9S 2C"), "pair"))
    assert set(spends[0]) == {"9H", "9S"}
    assert len(spends) == 4


def plainly(cards, hand):
    """The textbook definition, for exactly as many natural cards as the hand spends."""
    ranks = sorted(card.rank for card in cards)
    alike = sorted(Counter(ranks).values())
    flush = len({card.suit for card in cards}) == 1
    straight = ranks in ([2, 3, 4, 5, 14], list(range(ranks[0], ranks[0] + 5)))
    return {
        "high-card": True,
        "pair": alike == [2],
        "two-pair": alike == [2, 2],
        "three-of-a-kind": alike == [3],
        "straight": straight,
        "flush": flush,
        "full-house": alike == [2, 3],
        "four-of-a-kind": alike == [4],
        "straight-flush": straight and flush,
        "royal-flush": straight and flush and ranks[0] == 10,
        "five-of-a-kind": alike == [5],
    }[hand]


@given(
    st.lists(st.sampled_from([c for c in NATURALS if c.rank > 9]), max_size=5, unique=True)
    | st.lists(st.sampled_from(NATURALS[:17]), min_size=4, max_size=6, unique=True),
    st.booleans(),
)
def test_b20_holds_agrees_with_trying_every_card_for_the_joker(naturals, joker):
    stand_ins = [[card] for card in NATURALS] if joker else [[]]
    for hand in HANDS:
        expected = any(
            plainly(spent, hand)
            for extra in stand_ins
            for spent in combinations(naturals + extra, SIZES[hand])
        )
        assert holds(naturals + list(parse_cards("RJ" * joker)), hand) == expected, hand
