"""Chances as text, and how far a simulated figure can be trusted."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import hypot, sqrt
from statistics import NormalDist
from typing import Literal

from msgspec import Struct

CONFIDENCE = 0.95


def _reach(among: int) -> float:
    """In standard errors. Bonferroni's correction makes `among` intervals hold all at once."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / among)


def exact(chance: Fraction) -> str:
    """`40/53`. `str` refuses integers of thousands of digits, and `Decimal` does not."""
    top, bottom = Decimal(chance.numerator), Decimal(chance.denominator)
    return f"{top}/{bottom}" if bottom != 1 else str(top)


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Rounded, but never to a certainty that is not one."""
    step = 10**-places
    rounded = round(float(chance) * 100, places)
    if chance in (0, 1):
        return f"{rounded:.0f}%"
    if rounded in (0, 100):
        return f"<{step:.{places}f}%" if rounded == 0 else f">{100 - step:.{places}f}%"
    return f"{rounded:.{places}f}%"


def between(low: float, high: float) -> str:
    ends = percent(low), percent(high)
    return ends[0] if ends[0] == ends[1] else f"from {ends[0]} to {ends[1]}"


def points(difference: Fraction | float, places: int = 0) -> str:
    """The size of a gap between two chances."""
    size = f"{abs(float(difference)) * 100:.{places}f}"
    return f"{size} point{'' if size == '1' else 's'}"


class Estimate(Struct, frozen=True):
    """A share or a mean, with its 95% interval. `error` is the standard error."""

    value: float
    low: float
    high: float
    error: float = 0.0
    exact: bool = False

    @property
    def span(self) -> str:
        return f"{percent(self.low, 1)} to {percent(self.high, 1)}"


def party_wins(won: Estimate) -> str:
    span = f"between {percent(won.low)} and {percent(won.high)}"
    return f"The party wins {percent(won.value)} of the time ({span})."


Unit = Literal["share", "number"]


def shown(figure: Estimate | float, unit: Unit, places: int = 0) -> str:
    value = figure.value if isinstance(figure, Estimate) else figure
    exactly = isinstance(figure, Estimate) and figure.exact
    if unit == "share":
        return percent(value, max(places, 3 if value < 0.0001 else 2 if value < 0.01 else 0))
    return f"{value:,.{2 if places or value < 1 or exactly else 1}f}" if value else "0"


def certain(value: Fraction | float) -> Estimate:
    return Estimate(float(value), float(value), float(value), exact=True)


def share(count: float, total: int, among: int = 1) -> Estimate:
    """Wilson's interval, which stays honest near 0% and 100%."""
    if not total:
        return Estimate(0.0, 0.0, 1.0, 0.5)
    z = _reach(among)
    padded = total + z**2
    centre = (count + z**2 / 2) / padded
    reach = z * sqrt(count * (total - count) / total + z**2 / 4) / padded
    low = centre - reach if count else 0.0
    high = centre + reach if count < total else 1.0
    return Estimate(count / total, low, high, sqrt(centre * (1 - centre) / padded))


def mean(counts: Mapping[int, int], among: int = 1) -> Estimate:
    """The mean of whole numbers, given how often each came up."""
    total = sum(counts.values())
    if not total:
        return Estimate(0.0, 0.0, 0.0)
    first = sum(value * count for value, count in counts.items())
    second = sum(value * value * count for value, count in counts.items())
    # A few runs understate their own spread, most of all when they agree, so it is padded.
    error = sqrt((second - first**2 / total + 1) / max(total - 3, 0.1) / total)
    return _about(first / total, error, among)


def average(figures: Sequence[Estimate]) -> Estimate:
    """Of independent figures, each with the same weight."""
    error = hypot(*(each.error for each in figures)) / len(figures)
    return _about(sum(each.value for each in figures) / len(figures), error)


def gap(one: Estimate, other: Estimate, among: int = 1) -> Estimate:
    return _about(one.value - other.value, hypot(one.error, other.error), among)


def lead(one: Estimate, other: Estimate) -> Estimate:
    """The gap between two shares, by Newcombe's method, which keeps their own intervals' care."""
    centre = one.value - other.value
    below = hypot(one.value - one.low, other.high - other.value)
    above = hypot(one.high - one.value, other.value - other.low)
    return Estimate(centre, centre - below, centre + above, hypot(one.error, other.error))


def _about(centre: float, error: float, among: int = 1) -> Estimate:
    z = _reach(among)
    return Estimate(centre, centre - z * error, centre + z * error, error)


def quantile(counts: Mapping[int, int], part: float) -> int:
    """The least value that at least `part` of the runs did not exceed."""
    left = part * sum(counts.values())
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            return value
    return 0


def beyond_noise(one: Estimate, other: Estimate, among: int = 1) -> bool:
    """Whether two figures truly differ, when `among` such pairs are judged together.

    Bonferroni's correction keeps the chance of any false alarm among them under 5%.
    """
    return abs(one.value - other.value) > _reach(among) * gap(one, other).error
