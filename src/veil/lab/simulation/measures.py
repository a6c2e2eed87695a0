"""What is read from any game's tally. Each game's `lab/measures.py` does the counting."""

from veil.lab.figures import Estimate, share
from veil.lab.simulation.tally import Tally

FALLEN = "fallen"
"""Times that a character went Down or died."""


def falls(tally: Tally) -> Estimate:
    """The share of runs in which anyone fell."""
    return share(tally[FALLEN].total() - tally[FALLEN][0], tally[FALLEN].total())


def uses(tally: Tally, kind: str) -> dict[str, Estimate]:
    return {m.removeprefix(kind): tally.mean(m) for m in tally.counts if m.startswith(kind)}
