from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lab.packs import EVEN
from veil import duel_odds, roll_odds, simulate_duel
from veil.core.refusal import Refusal
from veil.lab.figures import exact

ENDS = ("first", "second", "both")


def typed(fighter):
    return " ".join(f"{name}={value}" for name, value in fighter.items())


def moves(state, fighters, rules):
    """Every way that one attack can go, straight from the rulebook."""
    hp, stamina, one = list(state[0]), list(state[1]), state[2]
    other, regain = 1 - one, rules["stamina_regain"] * (one == 0)
    stamina = [min(held + regain, f["stamina"]) for held, f in zip(stamina, fighters, strict=True)]
    if not stamina[one]:
        yield (tuple(hp), tuple(stamina), other), Fraction(1)
        return
    dice = {one: min(fighters[one]["attack"], stamina[one])}
    dice[other] = min(fighters[other]["contest"], stamina[other])
    left = tuple(stamina[side] - dice[side] for side in (0, 1))
    ways = []
    for side in (0, 1):
        good = min(fighters[side]["stat"] - (rules["roll_under"] == "strict"), 10)
        fails = Fraction(10 - good, 10) ** dice[side]
        blows = roll_odds(fighters[side]["damage"]).items()
        ways.append([(None, fails), *((max(n, 0), p * (1 - fails)) for n, p in blows)])
    for (first, p), (second, q) in product(*ways):
        lost = (second or 0, first or 0)
        if first is None and second is None:
            lost = (1, 1) if dice[other] or rules["clash"] != "contested" else (0, 0)
        if p * q:
            yield ((max(hp[0] - lost[0], 0), max(hp[1] - lost[1], 0)), left, other), p * q


def solved_slowly(fighters, rules):
    """Takes the states out of the whole Markov chain one at a time."""
    start = tuple(f["hp"] for f in fighters), tuple(f["stamina"] for f in fighters), 0
    chain, ahead = {"start": Counter({start: Fraction(1)})}, [start]
    while ahead:
        if (state := ahead.pop()) not in chain:
            chain[state] = Counter()
            for after, chance in moves(state, fighters, rules):
                a, b = after[0]
                chain[state][after if a and b else "first" if a else "second" if b else "both"] += (
                    chance
                )
                ahead += [after] * bool(a and b)
    for state in sorted(chain.keys() - {"start"}):
        row = chain.pop(state)
        leaves = 1 - row.pop(state, 0)
        for other in chain.values():
            if weight := other.pop(state, 0):
                other.update({to: weight * chance / leaves for to, chance in row.items()})
    return {end: chain["start"][end] for end in ENDS}


FIGHTERS = st.fixed_dictionaries(
    {
        "hp": st.integers(1, 6),
        "stat": st.integers(1, 11),
        "stamina": st.integers(0, 4),
        "damage": st.sampled_from(["d4", "d6", "2d2", "1", "d4-2", "d3*2", "0"]),
        "attack": st.integers(1, 3),
        "contest": st.integers(0, 3),
    }
)
RULES = st.fixed_dictionaries(
    {
        "roll_under": st.sampled_from(["inclusive", "strict"]),
        "clash": st.sampled_from(["always", "melee", "contested"]),
        "stamina_regain": st.integers(1, 3),
    }
)


def test_every_known_duel(veil, answers):
    for case in answers["duels"]:
        assert veil.json("odds", "duel", *case["fighters"]) == {end: case[end] for end in ENDS}


@given(FIGHTERS, FIGHTERS, RULES)
@settings(max_examples=150)
def test_a_duel_against_the_whole_markov_chain(first, second, rules):
    expected = solved_slowly((first, second), rules)
    if sum(expected.values()) == 1:
        assert duel_odds(typed(first), typed(second), rules=rules) == expected
    else:
        with pytest.raises(Refusal, match="never end"):
            duel_odds(typed(first), typed(second), rules=rules)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"clash": "contested", "roll_under": "strict", "stamina_regain": 2},
        {"parry": 2, "armour": 1, "damage_bonus": 1},
        {"bleed": 2, "extra_hp": 3, "clash_damage": 2},
        {"attacks": 2, "free_contest": True, "extra_stamina": 1},
        {"unarmed": True, "hindered": True, "big": 7},
        {"can_contest": False, "combat_bonus": 6, "ten_fails": True},
    ],
    ids=lambda rules: ",".join(rules) or "as drafted",
)
def test_the_engine_plays_to_the_exact_odds(rules):
    fighters = "hp=7 stat=6 stamina=3 damage=d6 attack=2", "hp=9 stat=5 stamina=2 damage=2d4"
    runs = 4_000
    counts = simulate_duel(*fighters, runs=runs, seed=1, rules=rules)
    for end, chance in duel_odds(*fighters, rules=rules).items():
        assert abs(counts[end] - runs * chance) <= 3.5 * float(runs * chance * (1 - chance)) ** 0.5


def test_a_fraction_is_written_however_many_digits_it_takes():
    assert exact(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


@pytest.mark.parametrize(
    "spelling",
    [
        "HP=16, Stat=5, Stamina=3, Damage=D6",
        "damage = 1d6 + 0  hp: 16; stat=5\tstamina=3 attack=1 contest=1\r\n",
        "\ufeffｈｐ＝１６ stat=+5 stamina=3 damage='d6'",
    ],
)
def test_a_fighter_as_people_type_it(spelling):
    assert duel_odds(spelling, EVEN) == duel_odds(EVEN, EVEN)


@pytest.mark.parametrize("command", ["odds", "sim"])
@pytest.mark.parametrize(
    ("fighter", "cause"),
    [
        ("", "write it as"),
        ("a knight", "write it as"),
        ("hp=16 stat=5 stamina=3", "damage is missing"),
        (f"{EVEN} hp=3", "twice"),
        (f"{EVEN} contset=0", "contest"),
        (f"{EVEN} attack=0", "1 to 20"),
        ("hp=0 stat=5 stamina=3 damage=d6", "1 to 9,999"),
        ("hp=1000000 stat=5 stamina=3 damage=d6", "1 to 9,999"),
        ("hp=99999999999999999999 stat=5 stamina=3 damage=d6", "1 to 9,999"),
        ("hp=16 stat=5 stamina=999 damage=d6", "0 to 20"),
        ("hp=16 stat=5 stamina=3 damage=9999d6", "1,000 dice"),
        ("hp=16 stat=5 stamina=3 damage=1000d10", "1,000 different totals"),
        ("hp=16 stat=5 stamina=3 damage=d0", "one side"),
    ],
)
def test_a_bad_fighter_is_refused(veil, command, fighter, cause):
    refusal = veil.refuses(command, "duel", EVEN, fighter)
    assert refusal.startswith("For the second fighter")
    assert cause in refusal


@pytest.mark.parametrize("command", ["odds", "sim"])
def test_a_duel_that_can_never_end_says_so(veil, command):
    spent = "hp=5 stat=5 stamina=0 damage=d6"
    assert "can never end" in veil.refuses(command, "duel", spent, spent)
    hopeless = "hp=5 stat=1 stamina=2 damage=d6 contest=0"
    rules = ["--rule", "roll_under=strict", "--rule", "clash=contested"]
    assert "can never end" in veil.refuses(command, "duel", hopeless, hopeless, *rules)


def test_a_duel_too_long_to_solve_or_to_play_names_the_limit(veil):
    giant = "hp=9999 stat=5 stamina=3 damage=d6"
    assert "60,000,000 steps" in veil.refuses("odds", "duel", giant, giant)
    feeble = "hp=9999 stat=1 stamina=1 damage=1 contest=0"
    assert "5,000 rounds" in veil.refuses("sim", "duel", feeble, feeble, "--rule=clash=contested")
