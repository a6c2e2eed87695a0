"""Solves any fight in which two sides lose hit points by a fixed schedule. It knows no rule.

Working back from the last hit point, it keeps every chance as an integer over one common
denominator, so each division is exact and no greatest common divisor is sought until the end.
The three ways to end share one integer, a lane of bits each.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm, prod
from operator import mul

from msgspec import Struct

from veil.core.refusal import Refusal

Harm = Mapping[int, int]
"""The number of ways in which a blow deals each amount."""

MAX_WORK = 12_000_000
"""Steps, each one short multiplication. This many take a few seconds."""


class Step(Struct, frozen=True):
    """One moment of a fight. Its four chances sum to 1."""

    both_struck: Fraction
    first_struck: Fraction
    second_struck: Fraction
    neither_struck: Fraction
    toll: tuple[int, int]
    """What each side loses when neither is struck."""


class Ends(Struct, frozen=True):
    """The chances that the first wins, that the second wins, and that both fall."""

    first: Fraction
    second: Fraction
    both: Fraction


class _Blow:
    """The amounts above 0 that one side can take, heaviest first, as the grid is laid out."""

    def __init__(self, harm: Harm, hp: int, toll: int) -> None:
        self.reach = min(max(*harm, toll, 1), hp)
        ways = [0] * self.reach
        for amount, count in harm.items():
            if amount > 0:
                ways[-min(amount, hp)] += count
        self.lands = Fraction(sum(ways), sum(harm.values()))
        common = gcd(*ways) or 1
        self.ways = [count // common for count in ways]
        self.total = sum(self.ways) or 1


class _Stage:
    """A step in whole numbers, with the latest rows of the chances from just before it."""

    def __init__(self, step: Step, first: _Blow, second: _Blow) -> None:
        both = step.both_struck * first.lands * second.lands
        down = (step.both_struck + step.first_struck) * first.lands - both
        across = (step.both_struck + step.second_struck) * second.lands - both
        toll = step.neither_struck * any(step.toll)
        shares = (
            both / first.total / second.total,
            down / first.total,
            across / second.total,
            toll,
            1 - both - down - across - toll,
        )
        self.whole = lcm(*(each.denominator for each in shares))
        self.both, self.down, self.across, self.tolled, self.idle = (
            int(each * self.whole) for each in shares
        )
        self.toll = min(step.toll[0], first.reach), min(step.toll[1], second.reach)
        self.rows: deque[list[int]] = deque(maxlen=first.reach + 1)


def solve(
    hp: tuple[int, int], harm: tuple[Harm, Harm], opening: Sequence[Step], cycle: Sequence[Step]
) -> Ends:
    """`harm` is what a blow deals to each side. After `opening`, `cycle` repeats for ever.

    The chances sum to less than 1 if the fight may never end.
    """
    steps = (*opening, *cycle)
    first, second = (
        _Blow(harm[side], hp[side], max((step.toll[side] for step in steps), default=0))
        for side in (0, 1)
    )
    early = [_Stage(step, first, second) for step in opening]
    loop = [_Stage(step, first, second) for step in cycle]
    if all(stage.idle == stage.whole for stage in loop):
        loop = []
    idle = prod(stage.idle for stage in loop)
    wholes = [stage.whole for stage in loop]
    unit = prod(wholes) - idle if any(stage.idle for stage in loop) else lcm(*wholes)
    lane = unit.bit_length() * sum(hp) + sum(stage.whole.bit_length() for stage in early) + 1
    _require_small(hp, first, second, len(early), len(loop), lane, max(unit, *wholes, 1))
    one = unit ** sum(hp) * prod(stage.whole for stage in early)
    packed = _sweep(hp, first, second, early, loop, [one << lane * n for n in range(3)])
    return Ends(*(Fraction(packed >> lane * n & (1 << lane) - 1, one) for n in range(3)))


def _require_small(
    hp: tuple[int, int], first: _Blow, second: _Blow, early: int, loop: int, lane: int, unit: int
) -> None:
    cells = loop * hp[0] * hp[1]
    cells += sum(min(hp[0], 1 + n * first.reach) * hp[1] for n in range(early))
    size = 1 + lane * (1 + unit.bit_length() / 120) / 1_000
    if cells * (first.reach + second.reach + 12) * size > MAX_WORK * 4:
        raise Refusal(
            f"This duel is past the limit of {MAX_WORK * 4:,} steps for exact odds; "
            "use fewer hit points or dice, or simulate it."
        )


def _sweep(
    hp: tuple[int, int],
    first: _Blow,
    second: _Blow,
    early: list[_Stage],
    loop: list[_Stage],
    ends: list[int],
) -> int:
    """A row for each of the first side's hit points. Its left margin is the second side, dead."""
    first_wins, second_wins, both_fall = ends
    margin = second.reach
    endless = _Stage(
        Step(Fraction(0), Fraction(0), Fraction(0), Fraction(1), (0, 0)), first, second
    )
    stages = [*early, *(loop or [endless])]
    for stage in stages:
        stage.rows.extend([[both_fall] * margin + [second_wins] * hp[1]] * first.reach)
    for left in range(1, hp[0] + 1):
        for stage in stages:
            stage.rows.append([first_wins] * margin + [0] * hp[1])
        if loop:
            _fill(loop, [*loop[1:], loop[0]], first, second)
        for number in reversed(range(len(early))):
            if hp[0] - left <= number * first.reach:
                _fill([early[number]], [stages[number + 1]], first, second)
    return stages[0].rows[-1][-1]


def _fill(stages: list[_Stage], following: list[_Stage], first: _Blow, second: _Blow) -> None:
    """Fills the newest row of one opening stage, or of the whole cycle at once."""
    margin, ways = second.reach, second.ways
    cyclic = stages[0] is following[-1]
    idles = any(stage.idle for stage in stages)
    work = []
    for stage, after in zip(stages, following, strict=True):
        # `map` stops with the shorter list, which leaves out the row being filled.
        fallen = [sum(map(mul, first.ways, column)) for column in zip(*after.rows, strict=True)]
        row, tolled = after.rows[-1], after.rows[-1 - stage.toll[0]]
        mixed = [stage.both * fallen[at] + stage.across * row[at] for at in range(margin)]
        work.append((stage, stage.rows[-1], row, fallen, tolled, mixed))
    for at in range(margin, len(stages[0].rows[-1])):
        gains = [
            sum(map(mul, ways, mixed[-margin:]))
            + stage.down * fallen[at]
            + stage.tolled * tolled[at - stage.toll[1]]
            for stage, _, _, fallen, tolled, mixed in work
        ]
        if cyclic and idles:
            stages[0].rows[-1][at] = _past_idling(stages, gains)
        for number in reversed(range(len(work))):
            stage, own, row = work[number][:3]
            own[at] = (gains[number] + stage.idle * row[at]) // stage.whole
        for stage, _, row, fallen, _, mixed in work:
            mixed.append(stage.both * fallen[at] + stage.across * row[at])


def _past_idling(loop: list[_Stage], gains: list[int]) -> int:
    """The chance at the top of a cycle that can come round again with nobody hurt."""
    total, idle, whole = 0, 1, 1
    for stage, gain in zip(loop, gains, strict=True):
        total = total * stage.whole + idle * gain
        idle, whole = idle * stage.idle, whole * stage.whole
    return total // (whole - idle)
