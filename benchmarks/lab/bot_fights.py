"""Whole fights by bots on one core, beside an earlier release taken from Git.

python -m benchmarks.lab.bot_fights [RUNS [COMMIT]]
"""

import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASE = "518ec49"
ROUNDS = 5
FIGHTS = (("beyond", "hob,odile", "3 empty-coat, bailiff"), ("through", "maud,sorrel", "3 husk"))

# Only the public API, so that every release can run it. The first call reads the packs.
TIMED = """
import json, sys, time, veil
fight, runs, seed = json.loads(sys.argv[1])
veil.simulate_fight(*fight, runs=20, seed=-1)
began = time.process_time()
counts = veil.simulate_fight(*fight, runs=runs, seed=seed)
print(json.dumps([runs / (time.process_time() - began), counts["won"], veil.__file__]))
"""


def unpack(commit, folder):
    archive = Path(folder, "src.tar")
    subprocess.run(["git", "archive", "-o", archive, commit, "src"], cwd=ROOT, check=True)
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return Path(folder, "src")


def timed(source, fight, runs, seed):
    command = [sys.executable, "-c", TIMED, json.dumps([fight, runs, seed])]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})
    speed, won, module = json.loads(output)
    assert Path(module).is_relative_to(source), f"{module} ran in place of {source}"
    return speed, won / runs


def main(runs=200, commit=RELEASE):
    print(f"Fights a CPU second, the median of {ROUNDS} alternating rounds of {runs}:")
    with tempfile.TemporaryDirectory() as folder:
        sides = {"Now": ROOT / "src", commit: unpack(commit, folder)}
        for fight in FIGHTS:
            rounds = [
                [timed(source, fight, int(runs), seed) for source in sides.values()]
                for seed in range(ROUNDS)
            ]
            print("{}: {} against {}".format(*fight))
            for name, results in zip(sides, zip(*rounds, strict=True), strict=True):
                speeds, wins = zip(*results, strict=True)
                won = statistics.mean(wins)
                print(f"  {name:8}{statistics.median(speeds):6,.0f}   the party wins {won:.1%}")
            ratios = [now[0] / then[0] for now, then in rounds]
            spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
            print(f"  {statistics.median(ratios):.2f} times as fast ({spread})")


if __name__ == "__main__":
    main(*sys.argv[1:])
