"""A decision in a fight: each move is played on for a round or two, and the result weighed."""

from collections.abc import Sequence
from math import tanh
from typing import Any

from veil.adventure.planner.luck import Luck
from veil.adventure.planner.race import race
from veil.adventure.planner.rehearsal import Rehearsal
from veil.core.instinct import Instinct
from veil.core.play import Command, Seat

ROUNDS = 2
LEAST_STEPS, MOST_STEPS = 20, 180
"""For a decision in a fight that is as good as won, and in one that hangs in the balance."""
TRIFLING = 0.1
"""With foes who threaten less than this part of the party's health, habit decides everything."""
ROUTINE = 0.3
_REFLEXES = ("accept", "keep", "defend")
"""Under those stakes, these are left to habit. Over them, they get half of a deed's thought."""
DEFEAT = 2.0
"""What losing a fight costs for each character, in lives."""


def fight_move(
    rehearsal: Rehearsal, seen: Any, seat: Seat, habit: Command[Any], others: Sequence[Command[Any]]
) -> Command[Any]:
    instinct, moves = rehearsal.instinct, [habit, *others]
    threat, health = instinct.threat(seen), instinct.health(seen)
    stakes = min(1.0, 4 * _peril(instinct, seen)) if threat else 1
    reflex = habit.purpose() in _REFLEXES
    if not health or 0 < threat < TRIFLING * health or (reflex and stakes < ROUTINE):
        return habit
    effort = LEAST_STEPS + stakes * (MOST_STEPS - LEAST_STEPS)
    limit = rehearsal.steps + (effort / 2 if reflex else effort)
    seed = f"{rehearsal.seed}/{moves}"
    targets = sorted({move.subject().target for move in moves} - {""}, reverse=True)
    stake, held = DEFEAT * len(rehearsal.game.party(seen)), rehearsal.holdings(seen) - health

    def trial(move: Command[Any], world: int) -> float:
        end = rehearsal.play(seen, Luck(seed, world, targets), (seat, move), ROUNDS)
        if end.defeated:
            return -stake
        left, peril = instinct.health(end.state), _peril(instinct, end.state)
        # Foes cannot take more than there is, so no way of living on is worse than a defeat.
        taken = left * tanh(instinct.threat(end.state) / left) if left else 0
        won = max(rehearsal.holdings(end.state) - held - taken, -stake / 2)
        return (1 - peril) * won - peril * stake

    return race(moves, trial, lambda: rehearsal.steps >= limit)


def _peril(instinct: Instinct[Any], state: Any) -> float:
    """Roughly the chance of losing: even when the foes' threat matches what the party can bear."""
    threat, bearable = instinct.threat(state), instinct.health(state) + instinct.reserves(state) / 2
    return (1 + tanh(3.5 * (threat - bearable) / (threat + bearable))) / 2 if threat else 0
