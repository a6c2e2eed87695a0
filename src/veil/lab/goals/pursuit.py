"""Spends runs where a goal, or its comparison between two variants, is still open."""

from collections.abc import Sequence
from typing import Literal

from veil.adventure.journeys.cards import card_of
from veil.core.content.stories.goals import Goal
from veil.lab.figures import Estimate, beyond_noise, gap
from veil.lab.goals.outings import Outing, Setting
from veil.lab.goals.verdicts import LOOKS, Verdict, judge, settings_of
from veil.lab.simulation.simulator import Progress, simulate_all
from veil.lab.simulation.tally import Tally
from veil.lab.simulation.workers import Crew
from veil.lab.variant import Variant

FIRST_RUNS = 16
QUICK, FULL = 4_000, 500_000
"""What a report may spend on each variant, as `Outing.cost` counts it."""
SAME = 0.1
"""Two variants are alike once they cannot differ by this many chances, or this part of a number."""


Change = Literal["", "higher", "lower", "much the same", "too few runs"]


class Pursuit:
    """One variant's goals, and the runs that have been played for them."""

    def __init__(self, variant: Variant, seed: int, quick: bool) -> None:
        self.variant, self._seed = variant, seed
        game = variant.open()
        self.goals: dict[str, Goal] = game.library.goals
        self.played: dict[Setting, Tally] = {}
        self.purse = self.left = QUICK if quick else FULL
        self.rewards = {id: card_of(each, game).name for id, each in game.library.rewards.items()}

    @property
    def runs(self) -> int:
        return sum(each.runs for each in self.played.values())

    def verdicts(self) -> list[Verdict]:
        return [judge(id, goal, self.played, self.rewards) for id, goal in self.goals.items()]

    def play(self, wanted: Sequence[Setting], runs: int, crew: Crew, told: Progress | None) -> None:
        """Doubles each setting's runs up to `runs`, the cheapest first, while it can pay."""
        outings = sorted((Outing(self.variant, each) for each in set(wanted)), key=_cheapest)
        for outing in outings:
            had = self.played.get(outing.setting, Tally())
            while had.runs < runs and (more := had.runs or FIRST_RUNS) * outing.cost <= self.left:
                self.left -= more * outing.cost
                # Every setting has the same seeds, so that all are dealt the same journeys.
                [new] = simulate_all({had.runs: (outing, more)}, self._seed, crew).values()
                had.absorb(new)
                self.played[outing.setting] = had
                if told:
                    told(self.purse - self.left, self.purse)


def _cheapest(outing: Outing) -> tuple[int, Setting]:
    return outing.cost, outing.setting


def pursue(sides: Sequence[Pursuit], crew: Crew, progress: Progress | None = None) -> None:
    """The runs of whatever is still open are doubled, until all is decided or spent."""
    for look in range(LOOKS):
        verdicts = [{each.id: each for each in side.verdicts()} for side in sides]
        for side, own in zip(sides, verdicts, strict=True):
            wanted = [
                setting
                for id, goal in side.goals.items()
                if own[id].standing == "undecided"
                or change(goal, *(each.get(id) for each in verdicts)) == "too few runs"
                for setting in settings_of(goal)
            ]
            side.play(wanted, FIRST_RUNS * 2**look, crew, progress)


def change(goal: Goal, *sides: Verdict | None) -> Change:
    """How the figure differs between two variants, or empty where there is nothing to compare."""
    found: list[Estimate] = [each.figure for each in sides if each and each.figure]
    if len(found) < 2 or not all(each.error for each in found):
        return ""
    one, other = found
    if beyond_noise(one, other, LOOKS):
        return "higher" if other.value > one.value else "lower"
    between, scale = gap(one, other, LOOKS), max(one.value, 1) if goal.measure == "rounds" else 1
    return "much the same" if max(-between.low, between.high) < SAME * scale else "too few runs"
