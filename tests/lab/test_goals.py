"""A pack's goals: how they are read, judged, and given runs."""

import random

import pytest

from veil.core.content.files import Source
from veil.core.content.stories.goals import Goal
from veil.core.refusal import Refusal
from veil.lab.goals import pursuit
from veil.lab.goals.outings import CLASS, REWARD, ROUTE, TAKEN, Setting, measure
from veil.lab.goals.pursuit import FIRST_RUNS, Pursuit, change, pursue
from veil.lab.goals.verdicts import LOOKS, judge, settings_of
from veil.lab.simulation.tally import RESULT, Tally
from veil.lab.simulation.workers import Crew
from veil.lab.variant import read_variant


def variant(goals, **rules):
    return read_variant("through", rules, [Source("mine.toml", f'game = "through"\n{goals}')])


def tally(won, lost, of=RESULT):
    made = Tally()
    for name in {RESULT, of}:
        made.note(name, "won", won)
        made.note(name, "lost", lost)
    return made


def verdict(*tallies, **goal):
    goal = Goal(name="It", adventure="a", **goal)
    return judge("it", goal, dict(zip(settings_of(goal), tallies, strict=True)), {"x": "Ex"})


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('adventure = "talow-road"\nleast = 1', "tallow-road"),
        ("least = 1", "Name an adventure or some foes"),
        ('foes = ["husk"]', "Give the range"),
        ('foes = ["husk"]\nleast = 9\nmost = 2', "below"),
        ('foes = ["husk"]\nmost = 120', "in percent"),
        ('adventure = "tallow-road"\nmeasure = "shared-stops"\nmost = 50', "Only a journey"),
        ('adventure = "dead-letter"\ndifficulty = 6\nmost = 50', "no such difficulty"),
    ],
)
def test_a_goal_that_cannot_be_judged_is_refused(written, cause):
    with pytest.raises(Refusal, match=cause):
        variant(f'[goals.it]\nname = "It"\n{written}')


@pytest.mark.parametrize(
    ("won", "lost", "standing"), [(720, 280, "met"), (7, 3, "undecided"), (20, 80, "missed")]
)
def test_a_goal_is_decided_only_by_its_whole_interval(won, lost, standing):
    assert verdict(tally(won, lost), least=60, most=85).standing == standing


def test_looking_after_every_doubling_seldom_gives_a_wrong_verdict():
    luck, wrong = random.Random(1), 0
    for _ in range(300):
        draws = [luck.random() < 0.599 for _ in range(FIRST_RUNS * 2 ** (LOOKS - 1))]
        looks = (draws[: FIRST_RUNS * 2**look] for look in range(LOOKS))
        found = (verdict(tally(sum(d), len(d) - sum(d)), least=60).standing for d in looks)
        wrong += "met" in found
    assert wrong <= 300 * 0.025


def test_each_measure_is_read_from_the_runs():
    ahead = verdict(tally(80, 20), tally(10, 90), measure="lead", bot="planner", least=30)
    assert (ahead.standing, ahead.evidence[:9]) == ("met", "70 points")
    classes = tally(90, 10, measure(CLASS, "Knight"))
    classes.absorb(tally(30, 70, measure(CLASS, "Monk")))
    assert verdict(classes, measure="class-gap", most=12).standing == "missed"
    runs = tally(100, 0)
    runs.note(measure(TAKEN, REWARD, "x"), 100, 100)
    runs.note(measure(TAKEN, REWARD, "y"), 40, 100)
    assert "it: Ex (100%), from" in verdict(runs, measure="reward-takes", most=70).evidence
    for seed in range(100):
        runs.note(ROUTE, f"{seed} boss a{seed} b{seed} c{seed}")
    shared = verdict(runs, measure="shared-stops", most=50)
    assert (shared.standing, shared.figure.value) == ("met", 0.25)


def test_runs_go_to_what_is_open_and_a_comparison_can_keep_them_going(monkeypatch):
    monkeypatch.setattr(pursuit, "QUICK", 400)
    goals = """
    [goals]
    plain = { name = "Plain", foes = ["chandler"], most = 90 }
    narrow = { name = "Narrow", foes = ["wax-hound"], least = 1, most = 100 }
    """

    def pursued(*variants):
        sides = [Pursuit(each, 1, quick=True) for each in variants]
        for side in sides:
            side.goals = {id: side.goals[id] for id in ("plain", "narrow")}
        pursue(sides, Crew())
        return sides

    [alone] = pursued(variant(goals))
    assert [(v.standing, v.runs) for v in alone.verdicts()] == [("met", FIRST_RUNS)] * 2
    one, other = pursued(variant(goals), variant(goals, extra_hp=1))
    assert one.played[Setting("", ("wax-hound",))].runs > FIRST_RUNS
    assert min(one.left, other.left) >= 0


def test_a_change_is_told_from_noise():
    goal = Goal(name="It", adventure="a", least=1)
    base = verdict(tally(1_000, 1_000), least=1)
    others = (tally(1_500, 500), tally(1_010, 990), tally(6, 4))
    told = [change(goal, base, verdict(each, least=1)) for each in others]
    assert told == ["higher", "much the same", "too few runs"]
