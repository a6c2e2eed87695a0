"""A decision in a fight: each move is played on for a round or two, and the result weighed."""

from collections.abc import Sequence
from math import tanh
from typing import Any

from veil.adventure.planner.luck import Luck
from veil.adventure.planner.race import race
from veil.adventure.planner.rehearsal import Glimpse, Rehearsal
from veil.core.play import Command, Seat

ROUNDS = 2
LEAST_STEPS, MOST_STEPS = 60, 400
"""For a decision in a fight that is as good as won, and in one that hangs in the balance."""
ROUTINE = 0.3
_REFLEXES = ("accept", "keep", "defend")
"""Under those stakes, these are left to habit."""
DEFEAT = 2.0
"""What losing a fight costs for each character, in lives."""


def fight_move(
    rehearsal: Rehearsal, seen: Any, seat: Seat, moves: Sequence[Command[Any]]
) -> Command[Any]:
    seed = f"{rehearsal.seed}/{moves}"
    targets = sorted({move.subject().target for move in moves} - {""}, reverse=True)
    stakes = min(1.0, 4 * _peril(rehearsal, seen)) if rehearsal.instinct.threat(seen) else 1
    if stakes < ROUTINE and moves[0].purpose() in _REFLEXES:
        return moves[0]
    limit = rehearsal.steps + LEAST_STEPS + stakes * (MOST_STEPS - LEAST_STEPS)

    def trial(move: Command[Any], world: int) -> float:
        luck = Luck(seed, world, targets)
        return _worth(rehearsal, rehearsal.play(seen, luck, (seat, move), ROUNDS))

    return race(moves, trial, lambda: rehearsal.steps >= limit)


def _peril(rehearsal: Rehearsal, state: Any) -> float:
    """Roughly the chance of losing: even when the foes' threat matches the party's health."""
    threat, health = rehearsal.instinct.threat(state), rehearsal.instinct.health(state)
    return (1 + tanh(3.5 * (threat - health) / (threat + health))) / 2 if threat else 0


def _worth(rehearsal: Rehearsal, glimpse: Glimpse) -> float:
    state, instinct = glimpse.state, rehearsal.instinct
    stake = DEFEAT * len(rehearsal.game.party(state))
    worth = rehearsal.holdings(state) - instinct.threat(state)
    if glimpse.defeated:
        return worth - instinct.health(state) - stake
    return worth - stake * _peril(rehearsal, state)
