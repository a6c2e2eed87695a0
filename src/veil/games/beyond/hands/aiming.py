"""Whom the effects of an ability or an item can be aimed at (B20, B24)."""

from math import inf

from veil.core.refusal import Refusal
from veil.core.words import spelling_of
from veil.games.beyond.hands.applying_effects import is_wasted
from veil.games.beyond.model.content import Library
from veil.games.beyond.model.effects import Effects, GiveItem, GiveStatus, Harm, aims, known
from veil.games.beyond.model.state import Character, Conflict, State


def weakest_first(conflict: Conflict) -> list[str]:
    """Those with hidden numbers come last, so that the order gives nothing away."""
    foes = conflict.foes
    return sorted(foes, key=lambda name: inf if foes[name].hidden else foes[name].wounds)


def targets(state: State, effects: Effects, actor: str = "") -> list[str]:
    """Whom the effects can be aimed at, likeliest first: `[""]` if they need no aim."""
    reach = aims(effects)
    if state.conflict is None and reach & {"foe", "foes"}:
        return []
    if state.conflict and "foe" in reach:
        return weakest_first(state.conflict)
    if reach & {"ally", "friend"}:
        names = [name for name in state.characters if name != actor or "friend" not in reach]
        return sorted(names, key=lambda name: state.characters[name].grit)
    return [""]


def worthwhile(state: State, effects: Effects, actor: str) -> list[str]:
    """The `targets` on whom the effects would not be wasted."""
    return [
        each
        for each in targets(state, effects, actor)
        if not is_wasted(state, effects, actor, each)
    ]


def self_harm(state: State, character: Character, effects: Effects, target: str) -> str:
    """A warning, if the effects would take the last of their user's Grit."""
    own = ("self", "party", "ally") if target == character.name else ("self", "party")
    harm = sum(known(each.amount) for each in effects if isinstance(each, Harm) and each.to in own)
    if state.conflict and harm >= character.grit:
        return f"{character.name} has {character.grit} Grit left, and this costs {harm}."
    return ""


def aimed(
    state: State, library: Library, what: str, effects: Effects, target: str | None, actor: str
) -> str:
    """The target's proper name, or a refusal if the effects cannot be used so."""
    for effect in effects:
        lacks_status = isinstance(effect, GiveStatus) and effect.status not in library.statuses
        if lacks_status or (isinstance(effect, GiveItem) and effect.item not in library.items):
            raise Refusal(f"{what} needs a pack that this table does not have.")
    possible = targets(state, effects, actor)
    if not possible and "friend" in aims(effects):
        raise Refusal(f"{what} needs another character.")
    if not possible:
        raise Refusal(f"{what} can be used only in a conflict.")
    if possible == [""] or (target is None and len(possible) == 1):
        return possible[0]
    if target is None:
        raise Refusal(f"{what} needs a target.", "target")
    return spelling_of(possible, target, "target", "target")
