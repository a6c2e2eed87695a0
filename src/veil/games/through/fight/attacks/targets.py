"""T25: whom an attack, a spell or an item falls on."""

from veil.core.refusal import Refusal
from veil.games.through.model.questions import require_living
from veil.games.through.model.state import (
    Combatant,
    Fight,
    State,
    allies,
    enemies,
    engaged_with,
    fight_of,
    get,
    named,
)


def nearest(
    state: State, fight: Fight, who: Combatant, wanted: str = "", melee: bool = False
) -> str:
    """T25: the enemy wanted if still there, else one in melee with `who`, else the least beset."""
    is_foe = who.name in state.foes
    others = fight.party if is_foe else (*state.foes,)
    if melee and fight.withdrawn:
        others = tuple([name for name in others if name not in fight.withdrawn])
    if len(others) < 2:
        return others[0] if others else ""
    if wanted in others:
        return wanted
    if is_foe and who.orders.target == "weakest":
        return min(others, key=lambda name: state.characters[name].hp)
    for name in engaged_with(fight, who.name):
        if name in others:
            return name
    # Characters gang up on one foe, while foes spread themselves over the party.
    if not is_foe:
        return max(others, key=[foe for _, foe in fight.engaged].count)
    return min(others, key=beset(state, fight).count)


def beset(state: State, fight: Fight) -> list[str]:
    """T25: each character, once for every foe who is in melee with them or has aimed at them."""
    aims = {(action.target, action.who) for action in fight.declared if action.who in state.foes}
    return [character for character, _ in aims.union(fight.engaged)]


def targets(state: State, who: Combatant, aim: str) -> list[str]:
    """Whom a spell or an item can be aimed at, the likeliest first."""
    if aim == "self":
        return [who.name]
    if aim == "ally":
        friends = [get(state, name) for name in allies(state, who.name)]
        return [each.name for each in sorted(friends, key=lambda c: c.hp - c.profile.max_hp)]
    others = enemies(state, who.name)
    first = nearest(state, fight_of(state), who) if others else ""
    return sorted(others, key=lambda name: name != first)


def aimed(state: State, who: Combatant, aim: str, target: str) -> str:
    """A target as typed or, with none, the likeliest. Empty when there is no foe to aim at."""
    if aim == "foe" and target in enemies(state, who.name):
        return target
    possible = targets(state, who, aim)
    if not target:
        return possible[0] if possible else ""
    other = named(state, target, "target")
    require_living(other, "target")
    if other.name not in possible:
        wanted = {"self": "nobody else", "ally": "an ally at hand", "foe": "an enemy in the fight"}
        raise Refusal(
            f"{who.name} can aim that at {wanted[aim]}, so not at {other.name}.", "target"
        )
    return other.name
