"""What a study finds, and the bench on which it finds it."""

import random
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Literal, TypeVar

from msgspec import Struct

from veil.core.words import Named
from veil.lab.figures import Estimate, Unit, gap
from veil.lab.simulation.simulator import Progress, Trial, simulate_all
from veil.lab.simulation.tally import Tally
from veil.lab.simulation.workers import Crew
from veil.lab.variant import Variant

K = TypeVar("K", bound=Hashable)
G = TypeVar("G", bound=Hashable)
T = TypeVar("T")

SLIGHT = 0.02
"""A gap between two chances that no player would notice."""


def rules_out(one: Estimate, other: Estimate) -> bool:
    """Whether the runs were enough to say that `one` is not above `other` by what matters."""
    return gap(one, other).high < SLIGHT


class Chart(Struct, frozen=True):
    """A table of figures, and how to draw it.

    `bars` has a bar for each row and column, `lines` a line for each column, and `grid` a shaded
    cell for each figure.
    """

    kind: Literal["bars", "lines", "grid"]
    title: str
    heading: str
    """What the rows are."""
    columns: Sequence[str]
    rows: Mapping[str, Sequence[Estimate]]
    unit: Unit = "share"
    totalled: bool = False
    """Its last column sums up the others."""


class Finding(Struct, frozen=True):
    topic: str
    headline: str
    sentences: Sequence[str]
    chart: Chart
    method: str
    figures: Mapping[str, Estimate]
    """The few that a comparison sets side by side, in the chart's unit."""
    remarks: Mapping[str, Mapping[str, str]] = {}
    """By section and name, a sentence on each class or foe, in case a pack brought it."""


class Bench:
    """Plays a study's trials, and counts them."""

    def __init__(self, variant: Variant, seed: int, quick: bool, crew: Crew) -> None:
        self.variant, self.seed, self.quick, self.crew = variant, seed, quick, crew
        self.library = variant.open().library
        self.progress: Progress | None = None
        self.runs = 0

    def share_out(self, quick: int, full: int, among: int) -> int:
        """Each trial's part of a study's runs, so that a larger pack takes no longer."""
        return max((quick if self.quick else full) // max(among, 1), 1)

    def shuffled(self, among: Sequence[T]) -> list[T]:
        """In an order that the seed fixes, so that the first few are a fair sample."""
        return random.Random(self.seed).sample(among, len(among))

    def play(self, study: str, plan: Mapping[K, tuple[Trial, int]]) -> dict[K, Tally]:
        self.runs += sum(runs for _, runs in plan.values())
        return simulate_all(plan, f"{self.seed}/{study}", self.crew, self.progress)


Study = Callable[[Bench], Iterable[Finding]]


def pooled(tallies: Mapping[K, Tally], group: Callable[[K], G]) -> dict[G, Tally]:
    pools: dict[G, Tally] = {}
    for key, tally in tallies.items():
        pools.setdefault(group(key), Tally()).absorb(tally)
    return pools


def extremes(figures: Mapping[K, Estimate]) -> tuple[K, K]:
    """The keys of the lowest and of the highest."""
    ranked = sorted(figures, key=lambda key: figures[key].value)
    return ranked[0], ranked[-1]


def names(entries: Mapping[str, Named]) -> dict[str, str]:
    """A label for each id: its entry's name, with the id too if another shares that name."""
    called = {id: entry.name for id, entry in entries.items()}
    every = list(called.values())
    return {id: name if every.count(name) == 1 else f"{name} ({id})" for id, name in called.items()}
