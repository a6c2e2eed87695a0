"""The planner's move in the game itself: in a fight, or between fights."""

from collections.abc import Callable

from veil.adventure.planner.builds import calm_move, change_of_gear
from veil.adventure.planner.fights import fight_move
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.planner.roads import Road
from veil.adventure.state import GameState
from veil.core.play import AnyCommand, Seat

MOST_MOVES = 9
_OF_A_CHECK = ("accept", "keep", "retry")


def planned_move(
    rehearsal: Rehearsal, state: GameState, seat: Seat, road: Callable[[], Road]
) -> AnyCommand | None:
    """It depends on nothing but what the seat may know, and takes nothing from the table's luck."""
    game, instinct = rehearsal.game, rehearsal.instinct
    owes = game.owes(state, seat)
    habit = instinct.habit(state, seat) if owes or instinct.is_called_on(state, seat) else None
    # What a Check outside a fight is for, only the GM or the story knows.
    if habit and (not owes or (habit.purpose() in _OF_A_CHECK and not game.fighting(state))):
        return habit
    others = [move for move in instinct.contenders(state, seat) if move != habit][:MOST_MOVES]
    if not others:
        return habit
    seen = instinct.as_seen(state)
    if game.fighting(state):
        return fight_move(rehearsal, instinct.drilled(seen), seat, habit, others) if habit else None
    ahead, gear = road(), [move for move in others if move.purpose() == "equip"]
    if change := change_of_gear(rehearsal, seen, seat, gear, ahead):
        return change
    rest = [move for move in others if move not in gear]
    return calm_move(rehearsal, seen, seat, [habit, *rest], ahead) if rest else habit
