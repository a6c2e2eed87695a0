"""The plain duel, played on the real engine."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.chance import Scripted
from veil.core.chance import Chance
from veil.games.through.fight.duel import Fighter, fight, set_up, winner
from veil.games.through.model.rules import Rules


def test_one_hit_point_each_is_decided_by_the_first_exchange():
    start = set_up(Fighter(hp=1, stamina=1), Fighter(hp=1, stamina=1), Rules())
    rolls = [(attack, contest) for attack in range(1, 11) for contest in range(1, 11)]
    ends = Counter(winner(fight(start, Scripted([*roll, 1, 1])).state) for roll in rolls)
    assert ends == {"first": 25, "second": 25, "both": 50}


def test_simulated_rates_match_the_exact_answer():
    first = Fighter(hp=8, stat=6, stamina=3, damage="d8", attack=2)
    start = set_up(first, Fighter(hp=10, stat=4, stamina=1, contest=0), Rules())
    chance, runs = Chance(1), 5_000
    wins = sum(winner(fight(start, chance).state) == "first" for _ in range(runs))
    exact = Fraction(2408401596558171520531, 2880000000000000000000)
    assert wins / runs == pytest.approx(float(exact), abs=0.016)  # three standard errors


def test_a_duel_that_cannot_end_is_broken_off():
    idle = Fighter(stamina=0)
    assert winner(fight(set_up(idle, idle, Rules(), rounds=50), Scripted()).state) == "neither"
