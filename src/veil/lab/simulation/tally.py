"""What many runs came to. Only counts are kept, so more runs take no more memory."""

from collections import Counter, defaultdict
from typing import Any

from veil.lab import figures
from veil.lab.figures import Estimate

RESULT = "result"
ROUNDS = "rounds"


class Tally:
    """For each measure, such as `rounds`, how often each of its values came up."""

    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[Any]] = defaultdict(Counter)
        self.examples: dict[str, int] = {}
        """The first run with each result, to replay."""

    def __getitem__(self, measure: str) -> Counter[Any]:
        return self.counts.get(measure, Counter())

    @property
    def runs(self) -> int:
        return self[RESULT].total()

    def note(self, measure: str, value: str | int, times: int = 1) -> None:
        self.counts[measure][value] += times

    def absorb(self, other: "Tally") -> None:
        """The outcome is the same in whatever order tallies arrive."""
        for measure, counts in other.counts.items():
            self.counts[measure].update(counts)
        for result, run in other.examples.items():
            self.examples[result] = min(run, self.examples.get(result, run))

    def share(self, value: str | int, measure: str = RESULT) -> Estimate:
        return figures.share(self[measure][value], self[measure].total())

    def mean(self, measure: str) -> Estimate:
        return figures.mean(self[measure])

    def ordered(self) -> dict[str, dict[Any, int]]:
        return {name: dict(sorted(self[name].items())) for name in sorted(self.counts)}
