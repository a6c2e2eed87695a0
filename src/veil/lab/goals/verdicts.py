"""Whether a goal is met, by intervals that stay honest however often they are looked at."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.stories.goals import Goal
from veil.core.words import counted, listed
from veil.lab import figures
from veil.lab.figures import Estimate, percent
from veil.lab.goals.outings import AGREED, CLASS, REWARD, ROUTE, TAKEN, WON, Setting, by_name
from veil.lab.simulation.tally import RESULT, ROUNDS, Tally

LOOKS = 9
"""The most times that a goal is judged. Each interval is widened for all of them."""

GoalState = Literal["met", "missed", "undecided"]


class Verdict(Struct, frozen=True):
    id: str
    name: str
    wanted: str
    standing: GoalState
    evidence: str
    runs: int
    figure: Estimate | None = None
    """For a goal about many rewards there is no one figure."""


def settings_of(goal: Goal) -> list[Setting]:
    own = Setting(goal.adventure, goal.foes, goal.bot, goal.size, goal.difficulty)
    return [own, replace(own, bot=goal.over)] if goal.measure == "lead" else [own]


def judge(
    id: str,
    goal: Goal,
    played: Mapping[Setting, Tally],
    rewards: Mapping[str, str],
    looks: int = LOOKS,
) -> Verdict:
    """`rewards` has their names. Runs whose number was fixed beforehand need only one look."""
    tallies = [played.get(each, Tally()) for each in settings_of(goal)]
    runs, wanted = min(each.runs for each in tallies), _wanted(goal)
    if not runs:
        return Verdict(id, goal.name, wanted, "undecided", "Too costly for this report.", 0)
    basis = f"from {counted(runs, 'run')}"
    if goal.measure == "reward-takes":
        standing, evidence = _takes(goal, tallies[0], rewards, looks)
        return Verdict(id, goal.name, wanted, standing, f"{evidence}, {basis}.", runs)
    if (figure := _figure(goal, tallies, looks)) is None:
        return Verdict(id, goal.name, wanted, "undecided", f"Nothing to measure, {basis}.", runs)
    value, low, high = (_said(goal, each) for each in (figure.value, figure.low, figure.high))
    unit = _UNITS.get(goal.measure, "")
    evidence = f"{value}{unit} (between {low} and {high}), {basis}."
    return Verdict(id, goal.name, wanted, _standing(goal, figure), evidence, runs, figure)


_UNITS = {"rounds": " rounds", "lead": " points", "class-gap": " points"}


def _said(goal: Goal, figure: float) -> str:
    if goal.measure == "rounds":
        return f"{max(figure, 0):.1f}"
    return str(round(100 * figure)).replace("-", "−") if goal.measure in _UNITS else percent(figure)


def _bounds(goal: Goal) -> tuple[float | None, float | None]:
    scale = 1 if goal.measure == "rounds" else 100
    least, most = (None if each is None else each / scale for each in (goal.least, goal.most))
    return least, most


def _wanted(goal: Goal) -> str:
    least, most = (None if each is None else _said(goal, each) for each in _bounds(goal))
    unit = _UNITS.get(goal.measure, "")
    if least and most:
        return f"{least} to {most}{unit}"
    return f"at least {least}{unit}" if least else f"at most {most}{unit}"


def _standing(goal: Goal, figure: Estimate) -> GoalState:
    least, most = _bounds(goal)
    if (least is not None and figure.high < least) or (most is not None and figure.low > most):
        return "missed"
    inside = (least is None or figure.low >= least) and (most is None or figure.high <= most)
    return "met" if inside else "undecided"


def _wins(tally: Tally, among: int, measure: str = RESULT) -> Estimate:
    return figures.share(tally[measure][WON], tally[measure].total(), among)


def portion(percents: Mapping[int, int], among: int = 1) -> Estimate:
    """The mean of each run's own percentage. Such a mean varies no more than a share does."""
    runs = sum(percents.values())
    return figures.share(sum(p * count for p, count in percents.items()) / 100, runs, among)


def _figure(goal: Goal, tallies: Sequence[Tally], looks: int) -> Estimate | None:
    tally = tallies[0]
    match goal.measure:
        case "rounds":
            return figures.mean(tally[ROUNDS], looks) if tally[ROUNDS] else None
        case "lead":
            return figures.lead(_wins(tally, looks), _wins(tallies[1], looks))
        case "class-gap":
            return _class_gap(tally, looks)
        case "second-opinion":
            return portion(tally[AGREED], looks) if tally[AGREED] else None
        case "shared-stops":
            return _shared_stops(tally, looks)
    return _wins(tally, looks)


def _class_gap(tally: Tally, looks: int) -> Estimate | None:
    classes = by_name(tally, CLASS).values()
    among = looks * len(classes) * (len(classes) - 1) // 2
    gaps = [
        figures.lead(_wins(tally, among, one), _wins(tally, among, other))
        for one, other in permutations(classes, 2)
    ]
    if not gaps:
        return None
    low, high = max(0, *(each.low for each in gaps)), max(each.high for each in gaps)
    return Estimate(max(each.value for each in gaps), low, high)


def _shared_stops(tally: Tally, looks: int) -> Estimate | None:
    """Runs are paired off, and the shorter route of each pair is looked for in the longer."""
    routes = [set(each.split()[1:]) for each in sorted(tally[ROUTE])]
    pairs = zip(routes[::2], routes[1::2], strict=False)
    shared = Counter(round(100 * len(a & b) / min(len(a), len(b))) for a, b in pairs)
    if not shared:
        return None
    mean = figures.mean(shared, looks)
    return Estimate(
        mean.value / 100, max(mean.low / 100, 0), min(mean.high / 100, 1), mean.error / 100
    )


def _takes(goal: Goal, tally: Tally, names: Mapping[str, str], looks: int) -> tuple[GoalState, str]:
    offered = by_name(tally, TAKEN, REWARD)
    rates = {id: portion(tally[m], looks * len(offered)) for id, m in offered.items()}
    standings = {id: _standing(goal, rate) for id, rate in rates.items()}
    if not rates:
        return "undecided", "No reward was offered"
    if missed := [id for id, each in standings.items() if each == "missed"]:
        named = listed(f"{names.get(id, id)} ({percent(rates[id].value)})" for id in missed)
        return "missed", f"Clearly outside it: {named}"
    astray = sum(
        _standing(goal, figures.certain(each.value)) == "missed" for each in rates.values()
    )
    evidence = f"Of {counted(len(rates), 'reward')} offered, {astray or 'none'} fell outside it"
    if set(standings.values()) == {"met"}:
        return "met", evidence
    return "undecided", f"{evidence}, none of them clearly" if astray else evidence
