from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from tests.chance import Scripted
from veil import roll_odds
from veil.core.pieces.dice import parse_roll
from veil.games.through.checks.rolls import exchange_result, passes
from veil.games.through.magic.magic_dice import read_cast
from veil.games.through.model.rules import Rules


@pytest.mark.parametrize(
    "roll",
    [
        *("2d10+1", "d1", "7", "1d10−2", "d6-d4", "-2d4+3", "3d4*2-d3", "2d6/3", "d5-d8/2+2d2*0"),
        *("4d6kh3", "9-4d4kl2", "5d3dl1dh2", "5d3dl2dh1", "3d1kh2", "(1d6+2)*2", "(d4-2)*(d6-3)/2"),
        *("{d6+1, 2d4, 3}kh2", "(d4, d6)", "-(2d4kh1, d6)kl1*3"),
    ],
)
def test_a_roll_against_throwing_every_face(roll):
    parsed = parse_roll(roll)
    dice = [range(1, pool.sides + 1) for pool in parsed.pools() for _ in range(pool.count)]
    totals = Counter(parsed.throw(Scripted(faces)).total for faces in product(*dice))
    assert roll_odds(roll) == {total: Fraction(n, totals.total()) for total, n in totals.items()}
    assert parsed.span() == (min(totals), max(totals))


@pytest.mark.parametrize(
    ("roll", "theirs"),
    [
        ("4d6kh3 for Strength", lambda: icepool.d6.highest(4, 3)),
        ("2d20kl1+5", lambda: icepool.d20.lowest(2, 1) + 5),
        ("8d100k4", lambda: icepool.d100.highest(8, 4)),
        ("30d6dh4", lambda: icepool.d6.lowest(30, 26)),
        ("100d10kh3", lambda: icepool.d10.highest(100, 3)),
        ("7d12dl2dh2", lambda: icepool.d12.middle(7, 3)),
        ("(3d8+2)*3/2", lambda: (3 @ icepool.d8 + 2) * 3 // 2),
        ("{d20+2, 3d6}kh1", lambda: icepool.highest(icepool.d20 + 2, 3 @ icepool.d6)),
    ],
)
def test_kept_dice_and_brackets_against_icepool(roll, theirs):
    die = theirs()
    assert roll_odds(roll) == {total: die.probability(total) for total in die.outcomes()}


def test_a_hundred_dice_against_icepool(veil):
    theirs = 100 @ icepool.d6
    expected = {str(total): str(theirs.probability(total)) for total in theirs.outcomes()}
    assert veil.json("odds", "roll", "100d6") == expected
    assert len(veil.says("odds", "roll", "100d6").splitlines()) < 70


def test_a_roll_as_people_type_it(veil):
    assert veil.json("odds", "roll", "2D10", "+", "1")["3"] == "1/100"
    assert list(veil.json("odds", "roll", "-1+d2")) == ["0", "1"]


@pytest.mark.parametrize(
    ("roll", "limit"),
    [
        *(("9999999d999999999", "1,000"), ("1000d1000", "10,000"), ("2d", "sides")),
        *(("1000d6dl1", "1,000,000"), ("d1000*d1000", "10,000"), ("(d999,d999,d9)k1", "1,000,000")),
    ],
)
def test_a_roll_past_a_limit_is_refused(veil, roll, limit):
    assert limit in veil.refuses("odds", "roll", roll)


def test_every_known_cast(veil, answers):
    for dice, odds in answers["cast_odds"].items():
        assert veil.json("odds", "cast", "--dice", dice) == odds


@pytest.mark.parametrize("rules", [{"most_magic": 5, "magic_die": 4}, {"mishaps": False}])
def test_a_cast_against_reading_every_throw(veil, rules):
    table = Rules(**rules)
    faces = product(range(1, table.magic_die + 1), repeat=table.most_magic)
    casts = [read_cast(each, table) for each in faces]
    typed = [f"--rule={name}={value}" for name, value in rules.items()]
    assert veil.json("odds", "cast", "--dice", table.most_magic, *typed) == {
        end: str(Fraction(sum(getattr(cast, end) for cast in casts), len(casts)))
        for end in ("mishap", "doom")
    }


@pytest.mark.parametrize("dice", ["0", "5", "-1", "999999"])
def test_a_cast_takes_one_to_four_dice(veil, dice):
    assert "1 to 4" in veil.refuses("odds", "cast", "--dice", dice)


@pytest.mark.parametrize(
    ("attack", "stat", "contest", "against", "rules"),
    [
        (2, 6, 1, 3, {}),
        (1, 5, 0, 5, {"roll_under": "strict"}),
        (1, 12, 2, 10, {"ten_fails": True}),
    ],
)
def test_an_exchange_against_rolling_every_die(veil, attack, stat, contest, against, rules):
    table = Rules(**rules)
    results = Counter(
        exchange_result(passes(faces[:attack], stat, table), passes(faces[attack:], against, table))
        for faces in product(range(1, 11), repeat=attack + contest)
    )
    typed = [f"--rule={name}={value}" for name, value in rules.items()]
    sides = ["--attack", attack, "--stat", stat, "--contest", contest, "--against", against]
    assert veil.json("odds", "exchange", *sides, *typed) == {
        result: str(Fraction(results[result], results.total()))
        for result in ("both", "attacker", "defender", "clash")
    }
