"""How a starter journey stands against its goals, from a fixed number of runs.

python -m benchmarks.lab.goals GAME SEED RUNS [RUNS ...]

Each RUNS is for one setting of the planner, in the order of `goals.toml`: alone, as three, and at
the top difficulty. The last serves for the rest. The runs are those of `veil sim adventure`.
"""

import sys
import time
from itertools import chain, repeat

from veil.lab.goals.outings import CLASS, REWARD, TAKEN, WON, Outing, by_name
from veil.lab.goals.pursuit import Pursuit
from veil.lab.goals.verdicts import judge, portion, settings_of
from veil.lab.simulation.simulator import simulate
from veil.lab.simulation.workers import crew
from veil.lab.variant import read_variant

HABIT_RUNS = 200


def report(pursuit):
    for id, goal in pursuit.goals.items():
        found = judge(id, goal, pursuit.played, pursuit.rewards, looks=1)
        print(f"{found.standing:10}{found.name}, {found.wanted}: {found.evidence}")
    alone = next(t for s, t in pursuit.played.items() if s.bot == "planner" and s.size == 1)
    for name, measure in by_name(alone, CLASS).items():
        wins = alone.share(WON, measure)
        print(f"{name} wins {alone[measure][WON]} of {alone[measure].total()} ({wins.span})")
    takes = {id: portion(alone[measure]) for id, measure in by_name(alone, TAKEN, REWARD).items()}
    for id, rate in sorted(takes.items(), key=lambda each: each[1].value):
        print(f"{pursuit.rewards[id]} is taken {rate.value:.0%} of the time ({rate.span})")


def main(game, seed, *counts):
    pursuit = Pursuit(read_variant(game), int(seed), quick=False)
    settings = dict.fromkeys(each for goal in pursuit.goals.values() for each in settings_of(goal))
    thought = chain(map(int, counts), repeat(int(counts[-1])))
    with crew() as workers:
        for setting in settings:
            runs = next(thought) if setting.bot == "planner" else HABIT_RUNS
            outing, began = Outing(pursuit.variant, setting), time.monotonic()
            pursuit.played[setting] = simulate(outing, runs, int(seed), workers)
            print(
                f"{runs} runs by {setting.bot}, a party of {setting.size} at difficulty "
                f"{setting.difficulty}: {time.monotonic() - began:.0f} s on {workers.size} cores"
            )
    report(pursuit)


if __name__ == "__main__":
    main(*sys.argv[1:])
