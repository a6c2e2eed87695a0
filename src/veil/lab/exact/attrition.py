"""Solves any fight in which two sides lose hit points by a fixed schedule. It knows no rule.

Working up from the last hit point, it keeps every chance as an integer over one common
denominator, so each division is exact and no greatest common divisor is sought until the end.
The three ways to end share one integer, a lane of bits each.
"""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import gcd, lcm, prod
from operator import mul

from msgspec import Struct

from veil.core.refusal import Refusal

Harm = Mapping[int, int]
"""The number of ways in which each amount is dealt."""

MAX_WORK = 60_000_000
"""Steps, each one short multiplication. This many take several seconds."""


class Branch(Struct, frozen=True):
    """One way in which a moment of the fight can go, and the harm to each side."""

    chance: Fraction
    first: Harm
    second: Harm


Step = Sequence[Branch]
"""Its chances sum to 1."""


class Ends(Struct, frozen=True):
    """The chance of a win for each side, and that both fall."""

    first: Fraction
    second: Fraction
    both: Fraction


_Ways = tuple[int, ...]
"""The ways to each amount above 0, heaviest first, as the grid is laid out. Empty is no harm."""


def _split(harm: Harm, hp: int) -> Iterator[tuple[_Ways, Fraction]]:
    """No harm and some harm, each with the chance of one of its ways."""
    total, ways = sum(harm.values()), [0] * min(max(*harm, 0), hp)
    for amount, count in harm.items():
        if amount > 0:
            ways[-min(amount, hp)] += count
    if sum(ways) < total:
        yield (), Fraction(total - sum(ways), total)
    if common := gcd(*ways):
        yield tuple(count // common for count in ways), Fraction(common, total)


class _Stage:
    """A step in whole numbers, with the latest rows of the chances from just before it."""

    def __init__(self, step: Step, hp: tuple[int, int]) -> None:
        shares: dict[tuple[_Ways, _Ways], Fraction] = {}
        for branch in (each for each in step if each.chance):
            sides = product(_split(branch.first, hp[0]), _split(branch.second, hp[1]))
            for (down, one), (across, other) in sides:
                shares[down, across] = shares.get((down, across), 0) + branch.chance * one * other
        self.whole = lcm(*(each.denominator for each in shares.values()))
        self.weights = Counter({key: int(each * self.whole) for key, each in shares.items()})
        self.idle = self.weights.pop(((), ()), 0)
        self.downs = {down for down, _ in self.weights if down}
        self.acrosses = {across for _, across in self.weights if across}
        self.rows: deque[list[int]] = deque()

    @property
    def cost(self) -> int:
        return sum(map(len, (*self.downs, *self.acrosses))) + 3 * len(self.weights) + 3


def pace(step: Step, most: tuple[int, int] = (10**9, 10**9)) -> tuple[Fraction, Fraction]:
    """The harm that each side can expect, counting no more than `most` from one blow."""
    first = sum((each.chance * _mean(each.first, most[0]) for each in step), Fraction())
    second = sum((each.chance * _mean(each.second, most[1]) for each in step), Fraction())
    return first, second


def _mean(harm: Harm, most: int) -> Fraction:
    dealt = sum(min(amount, most) * count for amount, count in harm.items())
    return Fraction(dealt, sum(harm.values()))


def solve(hp: tuple[int, int], opening: Sequence[Step], cycle: Sequence[Step]) -> Ends:
    """After `opening`, `cycle` repeats. The chances sum to less than 1 if it may never end."""
    early = [_Stage(step, hp) for step in opening]
    loop = [stage for step in cycle if (stage := _Stage(step, hp)).weights]
    wholes, idles = [stage.whole for stage in loop], [stage.idle for stage in loop]
    unit = prod(wholes) - prod(idles) if any(idles) else lcm(*wholes)
    lane = unit.bit_length() * sum(hp) + sum(stage.whole.bit_length() for stage in early) + 1
    grid = _Grid(hp, early, loop)
    if grid.work * (1 + lane * (1 + unit.bit_length() / 120) / 1_000) > MAX_WORK:
        raise Refusal(
            f"This duel is past the limit of {MAX_WORK:,} steps for exact odds; "
            "use fewer hit points or dice, or simulate it."
        )
    one = unit ** sum(hp) * prod(stage.whole for stage in early)
    packed = grid.sweep(*(one << lane * n for n in range(3)))
    return Ends(*(Fraction(packed >> lane * n & (1 << lane) - 1, one) for n in range(3)))


class _Grid:
    """A row for each of the first side's hit points. Its left margin is the second side, dead."""

    def __init__(self, hp: tuple[int, int], early: list[_Stage], loop: list[_Stage]) -> None:
        self.hp, self.early, self.loop = hp, early, loop
        stages = (*early, *loop)
        self.depth = max((len(ways) for stage in stages for ways in stage.downs), default=0)
        self.margin = max((len(ways) for stage in stages for ways in stage.acrosses), default=0)

    @property
    def work(self) -> int:
        rows, columns = self.hp
        early = (min(rows, 1 + n * self.depth) * stage.cost for n, stage in enumerate(self.early))
        idling = (1 + len(self.early)) * rows // 4
        return (sum(early) + rows * sum(stage.cost for stage in self.loop) + idling) * columns

    def sweep(self, first_wins: int, second_wins: int, both_fall: int) -> int:
        early, loop, (rows, columns) = self.early, self.loop, self.hp
        stages = [*early, *(loop or [_Stage((), self.hp)])]
        dead = [both_fall] * self.margin + [second_wins] * columns
        for stage in stages:
            stage.rows = deque([dead] * self.depth, self.depth + 1)
        for left in range(1, rows + 1):
            for stage in stages:
                stage.rows.append([first_wins] * self.margin + [0] * columns)
            if loop:
                self._fill(loop, [*loop[1:], loop[0]])
            for number in reversed(range(len(early))):
                # The opening can only have taken so many hit points by now.
                if rows - left <= number * self.depth:
                    self._fill([early[number]], [stages[number + 1]])
        return stages[0].rows[-1][-1]

    def _fill(self, stages: list[_Stage], following: list[_Stage]) -> None:
        """Fills the newest row of one opening stage, or of the whole cycle at once."""
        rows = [_Row(*pair, self.margin) for pair in zip(stages, following, strict=True)]
        circles = stages[0] is following[-1] and any(stage.idle for stage in stages)
        for at in range(self.margin, self.margin + self.hp[1]):
            gains = [row.gain(at) for row in rows]
            if circles:
                rows[0].own[at] = _past_idling(stages, gains)
            for row, gain in zip(reversed(rows), reversed(gains), strict=True):
                row.own[at] = (gain + row.idle * row.next[at]) // row.whole
            for row in rows:
                row.settle(at)


class _Row:
    """One stage's newest row. All that rests on earlier rows is summed up beforehand."""

    def __init__(self, stage: _Stage, after: _Stage, margin: int) -> None:
        self.whole, self.idle = stage.whole, stage.idle
        self.own, self.next = stage.rows[-1], after.rows[-1]
        earlier = list(after.rows)[:-1]
        fallen = {
            ways: [_dot(ways, column) for column in zip(*earlier[-len(ways) :], strict=True)]
            for ways in stage.downs
        }
        mixed = {across: [0] * len(self.own) for across in ((), *stage.acrosses)}
        for (down, across), weight in stage.weights.items():
            if down:
                pairs = zip(mixed[across], fallen[down], strict=True)
                mixed[across] = [so_far + weight * each for so_far, each in pairs]
        self._straight = mixed.pop(())
        self._slanting = [(ways, row, stage.weights[(), ways]) for ways, row in mixed.items()]
        for at in range(margin):
            self.settle(at)

    def gain(self, at: int) -> int:
        """The weight of every way out of this cell in which someone is hurt."""
        gain = self._straight[at]
        for ways, row, _ in self._slanting:
            gain += _dot(ways, row[at - len(ways) : at])
        return gain

    def settle(self, at: int) -> None:
        for _, row, weight in self._slanting:
            if weight:
                row[at] += weight * self.next[at]


def _dot(ways: _Ways, values: Sequence[int]) -> int:
    # One die's faces are equally likely, and a long integer is costly to multiply even by 1.
    return sum(values) if ways.count(1) == len(ways) else sum(map(mul, ways, values))


def _past_idling(loop: list[_Stage], gains: list[int]) -> int:
    """The chance at the top of a cycle that can come round again with nobody hurt."""
    total, idle, whole = 0, 1, 1
    for stage, gain in zip(loop, gains, strict=True):
        total = total * stage.whole + idle * gain
        idle, whole = idle * stage.idle, whole * stage.whole
    return total // (whole - idle)
