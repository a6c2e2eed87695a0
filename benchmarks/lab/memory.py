"""Peak memory at some number of runs, and at ten times as many.

python -m benchmarks.lab.memory [RUNS]
"""

import sys

from benchmarks.lab.program import duels


def main(runs=20_000):
    for count in (runs, 10 * runs):
        print(f"{count:>9,} duels on two workers: {duels(count, 2).megabytes:.1f} MB at the peak")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
