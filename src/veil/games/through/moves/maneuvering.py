"""T19: which maneuver suits the moment, by a rough count of the hit points that each would save."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from veil.core.pieces.dice import parse_roll
from veil.games.through.fight.foes.mighty import shove_force
from veil.games.through.fight.foes.plans import breakable
from veil.games.through.model.rules import ROLL_DIE
from veil.games.through.model.state import Combatant, Foe, State, fight_of

M = TypeVar("M", bound=str)

_UNSEEN = {"trip": 0.3, "drain": 0.2, "disarm": 0.1}
_A_PACKS_OWN = 0.5
"""What it does is not weighed, so it is suggested where nothing else does much."""


class _Blow(Struct):
    """An enemy's next attack."""

    dice: int = 1
    harm: float = 0
    times: int = 1
    armed: bool = True
    """Whether it is struck with a weapon that can be knocked away."""
    now: bool = False
    """Whether it comes before the enemy regains Stamina."""


@lru_cache(maxsize=256)
def _mean(damage: str) -> float:
    return sum(parse_roll(damage).span()) / 2


def _chance(dice: int, number: int) -> float:
    return 1 - (1 - min(max(number, 0), ROLL_DIE) / ROLL_DIE) ** max(dice, 0)


def _next_blow(state: State, other: Combatant) -> _Blow:
    fight, orders = fight_of(state), other.orders
    kinds = [action.kind for action in fight.queue or () if action.who == other.name]
    dice = orders.attack if orders.attack != "ask" else 1
    blow = _Blow(dice, _mean(other.profile.weapon.damage), now="attack" in kinds)
    if not isinstance(other, Foe) or other.plan.hidden:
        return blow
    move = other.kind.moves.get(other.plan.move)
    if move and move.attack and (other.plan.winding_up or "move" in kinds):
        harm = _mean(move.damage) if move.damage else blow.harm
        times = move.times * (len(fight.party) if move.at == "everyone" else 1)
        return _Blow(move.attack, harm, times, not move.damage, "move" in kinds)
    return blow


def beyond_disarming(state: State, other: Combatant) -> bool:
    """G4: whether everyone can see that its next blow is a move that needs no weapon."""
    return not (other.hidden or _next_blow(state, other).armed)


def _worths(state: State, who: Combatant, other: Combatant) -> dict[str, float]:
    foe = other if isinstance(other, Foe) else None
    winding = foe is not None and not foe.plan.hidden and breakable(fight_of(state), foe)
    if other.hidden:
        return {**_UNSEEN, "shove": float(winding), "disengage": 0}
    profile, rules, blow = other.profile, other.profile.rules, _next_blow(state, other)

    def threat(stamina: int = other.stamina, aim: int = profile.aim, harm: float = 0) -> float:
        if not blow.now:
            stamina = min(stamina + rules.stamina_regain, profile.max_stamina)
        dice = min(blow.dice, max(stamina, int(bool(foe and foe.kind.mighty))))
        return _chance(dice, aim) * (harm or blow.harm) * blow.times

    whole, bare = threat(), (rules.unarmed_die + 1) / 2
    answer = _chance(1, profile.aim) * _mean(profile.weapon.damage) if other.orders.contest else 0
    # One die short of what it keeps back, it cannot answer the next attack.
    winded = other.stamina + rules.stamina_regain == other.orders.keep + 1 + (
        blow.dice if blow.now else 0
    )
    room = 0.2 * _mean(who.profile.weapon.damage) if who.profile.weapon.ranged else 0
    broken = 0.0
    if foe and winding:
        share = min(shove_force(state, foe) / max(foe.hp - foe.breaks_at, 1), 1)
        broken = share * max(whole, bare)
    return {
        "drain": whole - threat(other.stamina - 1) + (answer / 2 if winded else 0),
        "trip": whole - threat(aim=profile.aim - rules.difficulty),
        "disarm": whole - threat(harm=bare) if blow.armed else 0,
        "shove": broken,
        "disengage": room,
    }


def best_first(state: State, who: Combatant, other: Combatant, maneuvers: Iterable[M]) -> list[M]:
    """Without the one that a mighty foe is ready for (T28), where that can be seen."""
    worths = _worths(state, who, other)
    wary = other.wary if isinstance(other, Foe) and not other.hidden else ""
    open_ = (each for each in maneuvers if each != wary)
    return sorted(open_, key=lambda each: -worths.get(each, _A_PACKS_OWN))
