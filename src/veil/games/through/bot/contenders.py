"""Which moves the planner spares itself, because another is nearly always as good."""

from collections.abc import Sequence

from veil.games.through.fight.attacks.exchange import Contest
from veil.games.through.fight.attacks.follow_ups import FollowUp
from veil.games.through.fight.declaring import Declare
from veil.games.through.model.content import Library
from veil.games.through.model.rules import ROLL_DIE
from veil.games.through.model.state import Character, Command, State
from veil.games.through.moves.dangers import dangers
from veil.games.through.party.growth import TakeLevel


def is_a_contender(move: Command, among: Sequence[Command], state: State, library: Library) -> bool:
    """Whatever a pack has invented stays in, as does any move that a trigger waits for."""
    if isinstance(move, Contest):
        return move.dice <= 1 or (move.dice == 2 and _can_spare(state, move.character))
    if isinstance(move, FollowUp):
        return move in among[:2] or move.choice in library.maneuvers
    if isinstance(move, TakeLevel):
        return move.die != "magic" or bool(state.characters[move.character].spells)
    if isinstance(move, Declare) and move.character in state.characters:
        return _is_worth_a_turn(move, state.characters[move.character], state)
    return True


def _can_spare(state: State, name: str) -> bool:
    who = state.characters.get(name)
    return who is not None and who.stamina > 2 and who.profile.aim < ROLL_DIE


def _is_worth_a_turn(move: Declare, who: Character, state: State) -> bool:
    awaited = who.profile.moments
    match move.action:
        case "attack":
            return move.dice < 3 or who.stamina > 4
        case "flask":
            return "drink" in awaited or 3 * who.hp <= 2 * who.profile.max_hp
        case "dodge":
            danger = dangers(state)[who.name]
            heavy = danger.wound_up or 2 * danger.most >= who.hp or "dodge" in awaited
            return heavy and move.dice != (2 if who.stamina > 2 else 0)
        case "wait":
            bristling = any(s.triggers for foe in state.foes.values() for s in foe.statuses)
            return bristling or "wait" in awaited or who.stamina < 2
    return True
