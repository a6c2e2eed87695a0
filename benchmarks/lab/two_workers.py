"""Two workers beside one, by the clock, start-up included. It needs two idle cores.

python -m benchmarks.lab.two_workers [RUNS]
"""

import sys

from benchmarks.lab.program import duels


def main(runs=100_000):
    one, two = duels(runs, 1), duels(runs, 2)
    assert one.output == two.output, "the counts differ"
    print(f"{runs:,} duels, with the same counts from both:")
    for name, each in (("One worker ", one), ("Two workers", two)):
        print(f"{name}  {each.seconds:.1f} s by the clock, {each.cpu_seconds:.1f} s of CPU")
    print(f"{one.seconds / two.seconds:.2f} times as fast")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
