"""The exact plain duel beside icepool. Both must give the same three fractions.

python -m benchmarks.lab.exact_duel [HP]
"""

import sys
import time
from functools import cache

import icepool

from veil.games.through.lab import duels, exchanges

STAT, STAMINA = 5, 3


def with_veil(hp):
    for cached in (duels._start, duels._schedule, exchanges._blow):
        cached.cache_clear()
    fighter = f"hp={hp} stat={STAT} stamina={STAMINA} damage=d6"
    ends = duels.read_duel(fighter, fighter).odds()
    return ends.first, ends.second, ends.both


def _harms(hit, back, dealt, taken):
    return (taken * back, dealt * hit) if hit or back else (1, 1)


def with_icepool(hp):
    """A memoised recursion, which is many times as fast as mapping one die of all the states."""
    passes, d6 = icepool.d10 <= STAT, icepool.d6
    exchange = [icepool.map(_harms, passes, back, d6, d6).simplify() for back in (False, passes)]

    @cache
    def ending(a, b, x, y, first_attacks):
        if not (a and b):
            return icepool.Die(["first" if a else "second" if b else "both"])
        if first_attacks:
            x, y = min(x + 1, STAMINA), min(y + 1, STAMINA)
        if not (x if first_attacks else y):
            return ending(a, b, x, y, not first_attacks)

        def after(taken, dealt):
            lost = (taken, dealt) if first_attacks else (dealt, taken)
            left = (max(each, 0) for each in (a - lost[0], b - lost[1], x - 1, y - 1))
            return ending(*left, not first_attacks)

        return exchange[min(y if first_attacks else x, 1)].map(after, star=True).simplify()

    ends = ending(hp, hp, STAMINA, STAMINA, True)
    return tuple(ends.probability(end) for end in ("first", "second", "both"))


def timed(solver, hp, times=2):
    seconds = []
    for _ in range(times):
        began = time.process_time()
        answer = solver(hp)
        seconds.append(time.process_time() - began)
    return answer, min(seconds)


def main(hp=60):
    sys.setrecursionlimit(100_000)
    (ours, fast), (theirs, slow) = timed(with_veil, hp), timed(with_icepool, hp)
    assert ours == theirs, "the answers differ"
    print(f"{hp} hp a side: the first wins {float(ours[0]):.4%}, by both. CPU time, best of 2:")
    print(f"Veil     {fast:.3f} s\nicepool  {slow:.3f} s\n{slow / fast:.0f} times as fast")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
