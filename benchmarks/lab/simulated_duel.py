"""Simulated plain duels on one core, beside a plain loop over the d20 package.

python -m benchmarks.lab.simulated_duel [RUNS]
"""

import random
import statistics
import sys
import time
from collections import Counter

import d20

from veil.games.through.lab.duels import read_duel
from veil.lab.simulation.simulator import simulate
from veil.lab.simulation.tally import RESULT
from veil.lab.simulation.workers import Crew

HP, STAT, STAMINA = 16, 5, 3
FIGHTER = f"hp={HP} stat={STAT} stamina={STAMINA} damage=d6"
ROUNDS = 9


def with_veil(runs, seed):
    return simulate(read_duel(FIGHTER, FIGHTER), runs, seed, Crew())[RESULT]


def _duel():
    hp, stamina = [HP, HP], [STAMINA, STAMINA]
    while min(hp) > 0:
        stamina = [min(each + 1, STAMINA) for each in stamina]
        for one, other in ((0, 1), (1, 0)):
            if min(hp) > 0 and stamina[one]:
                stamina[one] -= 1
                hit, back = d20.roll("1d10").total <= STAT, False
                if stamina[other]:
                    stamina[other] -= 1
                    back = d20.roll("1d10").total <= STAT
                if hit:
                    hp[other] -= d20.roll("1d6").total
                if back:
                    hp[one] -= d20.roll("1d6").total
                if not (hit or back):
                    hp = [each - 1 for each in hp]
    return "first" if hp[0] > 0 else "second" if hp[1] > 0 else "both"


def with_d20(runs, seed):
    random.seed(seed)
    return Counter(_duel() for _ in range(runs))


def main(runs=2_000):
    exact = read_duel(FIGHTER, FIGHTER).odds()
    counts, speeds = {with_veil: Counter(), with_d20: Counter()}, {with_veil: [], with_d20: []}
    for seed in range(ROUNDS):
        for play in counts:
            began = time.process_time()
            counts[play] += play(runs, seed)
            speeds[play].append(runs / (time.process_time() - began))
    print(f"Fights a CPU second, the median of {ROUNDS} alternating rounds of {runs:,}:")
    for name, play in (("Veil", with_veil), ("d20", with_d20)):
        total = counts[play].total()
        for end in ("first", "second", "both"):
            chance = float(getattr(exact, end))
            error = (chance * (1 - chance) / total) ** 0.5
            assert abs(counts[play][end] / total - chance) < 4 * error, f"{name} is off on {end}"
        share = counts[play]["first"] / total
        print(f"{name:5}{statistics.median(speeds[play]):8,.0f}   the first wins {share:.1%}")
    ratios = [ours / theirs for ours, theirs in zip(*speeds.values(), strict=True)]
    print(f"{statistics.median(ratios):.2f} times as fast; exactly, {float(exact.first):.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
