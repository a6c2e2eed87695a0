"""A decision in a fight: each move is played on for a round or two, and the result weighed."""

from collections.abc import Sequence
from math import tanh

from veil.adventure.planner.luck import Luck
from veil.adventure.planner.race import race
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.state import GameState
from veil.core.instinct import Instinct
from veil.core.play import AnyCommand, Seat

ROUNDS = 2
"""For someone alone. One round of a party takes as many steps."""
LEAST_STEPS, MOST_STEPS = 20, 90
"""For a decision in a fight that is as good as won, and in one that hangs in the balance."""
GRAVE = 0.25
"""The chance of losing from which a fight hangs in the balance."""
TRIFLING = 0.1
"""With foes who threaten less than this part of the party's health, habit decides everything."""
ROUTINE = 0.3
"""Under these stakes it looks one round ahead, and leaves its reflexes to habit."""
_REFLEXES = ("accept", "keep", "defend", "maneuver")
"""They get half of a deed's thought."""
_STEEPNESS = 3.5
"""So that foes who threaten half of what the party can bear win about one fight in ten."""
DEFEAT = 2.0
"""What losing a fight costs for each character, in lives."""


def fight_move(
    rehearsal: Rehearsal,
    seen: GameState,
    seat: Seat,
    habit: AnyCommand,
    others: Sequence[AnyCommand],
) -> AnyCommand:
    instinct, moves = rehearsal.instinct, [habit, *others]
    threat, health = instinct.threat(seen), instinct.health(seen)
    stakes = min(1.0, _peril(instinct, seen) / GRAVE) if threat else 1
    reflex = habit.purpose() in _REFLEXES
    if not health or 0 < threat < TRIFLING * health or (reflex and stakes < ROUTINE):
        return habit
    effort = LEAST_STEPS + stakes * (MOST_STEPS - LEAST_STEPS)
    limit = rehearsal.steps + (effort / 2 if reflex else effort)
    size = len(rehearsal.game.party(seen))
    rounds = ROUNDS if stakes >= ROUTINE and size == 1 else 1
    seed = f"{rehearsal.seed}/{moves}"
    targets = sorted({move.subject().target for move in moves} - {""}, reverse=True)
    stake, held = DEFEAT * size, rehearsal.holdings(seen) - health

    def trial(move: AnyCommand, world: int) -> float:
        end = rehearsal.play(seen, Luck(seed, world, targets), (seat, move), rounds)
        if end.defeated:
            return -stake
        left, peril = instinct.health(end.state), _peril(instinct, end.state)
        # Foes cannot take more than there is, so no way of living on is worse than a defeat.
        taken = left * tanh(instinct.threat(end.state) / left) if left else 0
        won = max(rehearsal.holdings(end.state) - held - taken, -stake / 2)
        return (1 - peril) * won - peril * stake

    return race(moves, trial, lambda: rehearsal.steps >= limit)


def _peril(instinct: Instinct[GameState], state: GameState) -> float:
    """Roughly the chance of losing: even when the foes' threat matches what the party can bear."""
    threat, bearable = instinct.threat(state), instinct.health(state) + instinct.reserves(state) / 2
    return (1 + tanh(_STEEPNESS * (threat - bearable) / (threat + bearable))) / 2 if threat else 0
