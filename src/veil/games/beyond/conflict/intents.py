"""G4: what a foe's plan comes to. The view reads it, and the foes' turn carries it out."""

from collections.abc import Sequence
from itertools import product

from veil.core.words import capital
from veil.games.beyond.model.content import FoeAttack, Move
from veil.games.beyond.model.state import Blow, Character, Conflict, Opponent, State, Trial

STEADY_ROUNDS = 4
"""B27: for so many rounds after losing a whole one, a boss keeps its first attack."""


def move_of(foe: Opponent) -> Move | None:
    """The named move that it is winding up or about to make."""
    return None if foe.broken else foe.foe.moves.get(foe.plan.move)


def move_due(foe: Opponent) -> Move | None:
    """The named move that comes this round."""
    return None if foe.plan.winding_up else move_of(foe)


def wind_up_of(foe: Opponent) -> Move | None:
    """The move that can still be broken, in the round of its wind-up or of its coming."""
    move = move_of(foe)
    return move if move and move.wind_up else None


def attacks_of(foe: Opponent) -> tuple[FoeAttack, ...]:
    """This round's, before any are lost to Stagger."""
    if foe.broken or foe.plan.winding_up:
        return foe.foe.attacks[:1] if foe.foe.rank == "boss" else ()
    move = move_of(foe)
    return move.attacks if move else foe.foe.attacks


def deeds_of(foe: Opponent) -> int:
    """How much Stagger would stop it. A move that makes no attack counts as one."""
    return len(attacks_of(foe)) or (1 if move_due(foe) else 0)


def deeds_left(conflict: Conflict, foe: Opponent) -> int:
    deeds = deeds_of(foe)
    steady = foe.idled and conflict.round - foe.idled <= STEADY_ROUNDS
    return max(deeds - foe.staggered, min(deeds, 1) if steady else 0)


def sweeps(foe: Opponent) -> bool:
    move = move_due(foe)
    return move is not None and move.at == "everyone"


def is_planned(conflict: Conflict, foe: Opponent) -> bool:
    """False in the foes' turn, and in a round that was stored before foes made plans."""
    return conflict.phase == "party" and foe.planned == conflict.round


def _stands(state: State, name: str) -> bool:
    character = state.characters.get(name)
    return character is not None and character.grit > 0


def blows_of(state: State, conflict: Conflict, foe: Opponent) -> list[Blow]:
    """What it would strike if the foes' turn came now, after any guarding and bracing (B28)."""
    if not is_planned(conflict, foe):
        return []
    attacks, targets = attacks_of(foe)[: deeds_left(conflict, foe)], foe.plan.targets
    blows = []
    aims = product(attacks, targets) if sweeps(foe) else zip(attacks, targets, strict=False)
    for attack, name in aims:
        if (guard := conflict.guards.get(name)) and _stands(state, guard):
            blows.append(Blow(foe.name, attack, guard, braced=True))
        elif _stands(state, name):
            blows.append(Blow(foe.name, attack, name, name in conflict.braced))
    return blows


def blows_in_sight(state: State, conflict: Conflict) -> list[Blow]:
    """Those that the players know are coming."""
    shown = (foe for foe in conflict.foes.values() if not foe.plan.hidden)
    return [blow for foe in shown for blow in blows_of(state, conflict, foe)]


def defence(character: Character, blow: Blow) -> Trial:
    attack = blow.attack
    aspect = attack.resisted_by == "aspect"
    attribute = character.aspect if attack.resisted_by == "aspect" else attack.resisted_by
    return Trial(
        attribute, aspect, attack.red_black, "defence", "", blow.foe, attack, braced=blow.braced
    )


def plain_name(attacks: Sequence[FoeAttack]) -> str:
    """What to call attacks that belong to no named move."""
    return capital(attacks[0].name) if len(attacks) == 1 else f"{len(attacks)} attacks"
