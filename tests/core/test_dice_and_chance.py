import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.chance import Scripted
from veil.core.chance import Chance
from veil.core.pieces.cards import DECK
from veil.core.pieces.dice import parse_faces, parse_labelled, parse_roll
from veil.core.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2D10+1", [3, 10], 14),
        ("2d10 + 1", [3, 10], 14),
        ("D10", [7], 7),
        ("1d10−2", [1], -1),
        ("1d10−2", [10], 8),
        ("d6 - d4", [2, 4], -2),
        ("3d6×2", [1, 2, 3], 12),
        ("d%", [100], 100),
        ("d1", [1], 1),
        ("100d6", [6] * 100, 600),
        *((f"4d6{rule}", [3, 1, 6, 4], 13) for rule in ("kh3", "K3", " kh3", "d1", "dl", "pl1")),
        *((f"4d6{rule}", [3, 1, 6, 4], 8) for rule in ("kl3", "dh1", "ph1")),
        ("2d20kh+5", [7, 12], 17),
        ("4d6kh9", [3, 1, 6, 4], 14),
        ("3d20dl1dh1", [20, 2, 9], 9),
        ("(1d6+2)*2", [3], 10),
        ("2 x (d6 - (d4 + 1))", [6, 2], 6),
        ("{d20+5, 2d8}kh1", [3, 8, 7], 15),
        ("(4d6)kh3", [3, 1, 6, 4], 13),
        ("[[1d20+-1]]", [5], 4),
    ],
)
def test_notation_is_read_as_people_type_it(typed, faces, total):
    assert parse_roll(typed).throw(Scripted(faces)).total == total


def test_g2_division_rounds_down():
    assert parse_roll("-3/2").throw(Scripted()).total == -2
    assert parse_roll("10-d6/2").throw(Scripted([5])).total == 7
    assert parse_roll("10-(d6/2)").throw(Scripted([5])).total == 8
    assert parse_roll("d6/2").throw(Scripted([5])).total == 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d", "how many sides"),
        ("", "is not a roll"),
        ("2d6 3", "is not a roll"),
        ("2d6+", "is not a roll"),
        ("d0", "one side or more"),
        ("0d6", "at least one die"),
        ("d6/0", "divided by 0"),
        ("9999999d999999999", "at most 1,000 dice"),
        ("600d6+600d6", "at most 1,000 dice"),
        ("d999999999", "at most 1,000,000"),
        ("(d6+2", "bracket without its partner"),
        ("(" * 90 + "d6" + ")" * 90, "at most 10 deep"),
        ("2d6d6", "no dice to count"),
        ("d6/(d2-1)", "only by a plain number"),
        ("{4d6+3d8}k4", "put commas"),
        ("1000000*1000000*1000000", "comes to at most"),
        ("d6 fire", "is not a roll"),
        ("d6+[summ]", "is not a roll"),
        ("1+" * 500, "at most 200 characters"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_roll(typed)


@pytest.mark.parametrize(
    ("typed", "roll", "label"),
    [
        ("2d6+1 for the Door", "2d6+1", "for the Door"),
        ("2d6 damage", "2d6", "damage"),
        ("2d6 xp", "2d6", "xp"),
        ("d20, to find room B-12", "1d20", "to find room B-12"),
        ("2d6 # 3 goblins +1", "2d6", "3 goblins +1"),
        ("2d6 [Fire] + d4[Straße] Zoë's axe", "2d6[Fire]+1d4[Straße]", "Zoë's axe"),
        ("d20+3 adv Stealth", "2d20kh1+3", "Stealth"),
        ("d20 dis", "2d20kl1", ""),
        ("d20 disarm", "1d20", "disarm"),
    ],
)
def test_words_after_a_roll_are_its_label(typed, roll, label):
    read, words = parse_labelled(typed)
    assert (str(read), words) == (roll, label)


@pytest.mark.parametrize(
    "typed",
    [
        *("3d6!", "4d6r1", "2d6 ro<3", "5d10>7", "5d10 >= 7", "4d6e6", "4d6mi2", "4d6p1", "2d6 3"),
        *("8d6 d4", "2d6 + str", "2d6 fire + 1d4 cold", "4d6 drop lowest", "2d6 plus 1", "2d6 adv"),
    ],
)
def test_what_could_change_a_roll_is_never_taken_for_its_label(typed):
    with pytest.raises(Refusal, match=r"cannot roll|is not a roll|could be a label|“adv”"):
        parse_labelled(typed)


def test_a_real_zero_is_the_top_of_a_d10_or_a_d100_alone():
    assert (parse_faces("0 10 3", 10), parse_faces("00 07", 100)) == ((10, 10, 3), (100, 7))
    with pytest.raises(Refusal, match="1 to 6"):
        parse_faces("0", 6)


@given(st.text() | st.text("0123456789dD+-−*/%()khl, ", max_size=14))
def test_any_text_is_a_roll_or_a_refusal(typed):
    try:
        roll = parse_roll(typed)
    except Refusal as refusal:
        assert "\n" not in refusal.sentence
    else:
        assert parse_roll(str(roll)).throw(Chance(1)) == roll.throw(Chance(1))


def test_real_faces_are_read_and_checked():
    assert parse_faces(" 2, 2 and 5\r\n", 6) == (2, 2, 5)
    with pytest.raises(Refusal, match="A d6 shows 1 to 6, not “7”"):
        parse_faces("2 7", 6)


def chi_square(seen, kinds):
    expected = len(seen) / kinds
    counts = Counter(seen)
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_faces_and_cards_are_uniform():
    # The bounds are the 99.9th percentiles for 9 and 53 degrees of freedom.
    chance = Chance(7)
    assert chi_square(chance.dice(50_000, 10), 10) < 27.9
    assert chi_square([chance.cards(DECK, 2)[1] for _ in range(20_000)], 54) < 90.6


def test_without_a_seed_chance_is_the_operating_systems(monkeypatch):
    monkeypatch.setattr(random, "_urandom", bytes)
    assert Chance().dice(40, 6) == (1,) * 40


def test_a_seed_repeats_and_another_differs():
    assert Chance(1).dice(20, 6) == Chance(1).dice(20, 6) != Chance(2).dice(20, 6)


def test_more_cards_than_the_deck_holds_is_an_error_and_no_hang():
    with pytest.raises(ValueError, match="too few"):
        Chance(1).cards(DECK[:1], 2)
    with pytest.raises(IndexError):
        Chance(1).pick([])
