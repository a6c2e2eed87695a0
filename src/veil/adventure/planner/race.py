"""Which of several moves is best, found with as few trials as will tell."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import TypeVar

from veil.adventure.planner.luck import BATCH
from veil.core.refusal import Refusal

T = TypeVar("T")

MAX_WORLDS = 32
LOOK = 2
"""The worlds between one look at the standings and the next."""
SLIGHT = 0.004
"""A gain in lives that is not worth changing one's mind for."""
DOUBT = 0.7
"""The standard errors that are taken off a rival's lead before it is believed."""
HOPE = 1.0
"""Those that are added before it is given up."""
SURE = 2.5
"""Those by which the last rival must lead for the race to end early."""


def race(
    moves: Sequence[T],
    trial: Callable[[T, int], float],
    tired: Callable[[], bool],
    doubt: float = DOUBT,
) -> T:
    """The first move, unless another does better than it in the same worlds.

    `trial` gives what a move comes to in one world. At each look the hopeless are dropped,
    and the worse half of the rest.
    """
    leads: dict[int, list[float]] = {place: [] for place in range(1, len(moves))}
    for world in range(MAX_WORLDS):
        if not leads or (world >= BATCH and tired()):
            break
        try:
            usual = trial(moves[0], world)
        except Refusal:  # It rests on something hidden, so nothing can be compared with it.
            return moves[0]
        for place in list(leads):
            try:
                leads[place].append(trial(moves[place], world) - usual)
            except Refusal:
                del leads[place]
        if (world + 1) % LOOK == 0:
            hopeful = [place for place in leads if _lead(leads[place], HOPE) > SLIGHT]
            hopeful.sort(key=lambda place: -_lead(leads[place], 0))
            leads = {place: leads[place] for place in hopeful[: len(leads) // 2 + 1]}
            if world >= LOOK and len(leads) == 1 and _lead(leads[hopeful[0]], -SURE) > SLIGHT:
                break
            if len(leads) == 2 and leads[hopeful[0]] == leads[hopeful[1]]:
                del leads[hopeful[1]]
    believed = {place: _lead(gains, -doubt) for place, gains in leads.items()}
    best = max(believed, key=believed.__getitem__, default=0)
    return moves[best] if best and believed[best] > SLIGHT else moves[0]


def _lead(gains: Sequence[float], errors: float) -> float:
    count = len(gains)
    mean = sum(gains) / count
    spread = sum([(gain - mean) ** 2 for gain in gains]) / (count - 1)
    return mean + errors * sqrt(spread / count)
