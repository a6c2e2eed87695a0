"""Where a character stands, for a player who has nothing to decide, and when play closes."""

from veil.core.words import counted
from veil.games.through.present.view_types import CharacterView, View


def plight(view: View, character: CharacterView) -> str:
    name = character.name
    if character.dead:
        where = f"by the fire at {view.bonfire}" if view.bonfire else "where the story began"
        return f"{name} is dead, and wakes {where} once no fight is going on."
    if view.fight and character.fled:
        return f"{name} has fled, and is safe until the fight is over."
    if view.fight and not character.fighting:
        return f"{name} is not in this fight."
    if character.flask_locked:
        return f"{name} has forgotten the Estus flask, until another player mentions it."
    return ""


def parting(character: CharacterView) -> str:
    if character.gone:
        return f"Gone for good: “{character.epitaph}”"
    deaths = counted(character.deaths, "death") if character.deaths else "never died"
    return f"Humanity {character.humanity}\n{deaths}"


def ended_session(view: View) -> int:
    return view.session if view.session_over and not (view.fight or view.deaths) else 0
