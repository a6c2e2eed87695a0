"""The words for a turn in a conflict (B21, B22)."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.core.offers import Option, Prompt
from veil.core.words import counted
from veil.games.beyond.conflict.damage import hit_wounds
from veil.games.beyond.conflict.turns import Flee
from veil.games.beyond.model.effects import Wound
from veil.games.beyond.model.state import (
    Character,
    Conflict,
    Play,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.moves.seats import attacks, opening, ways_out
from veil.games.beyond.present.offers.answers import answer_options
from veil.games.beyond.present.offers.hands import ability_options, hand_options
from veil.games.beyond.triggers.dialect import dialect_of
from veil.kit.triggers.firing import has_uses


def _adds_to_hits(play: Play, character: Character) -> bool:
    """How much it adds may rest on cards that are yet to be drawn."""
    return any(
        isinstance(effect, Wound)
        for each in dialect_of(play.library).triggers(play.state, "hit")
        if each.bearer == character.name and has_uses(play.state, each)
        for effect in each.trigger.effects
    )


def attack_options(play: Play, character: Character, conflict: Conflict) -> Iterator[Option]:
    """Of foes that look alike, all but the first are attacked from their own cards."""
    state, seen = play.state, list[object]()
    more = " or more" if _adds_to_hits(play, character) else ""
    for move in attacks(conflict, character):
        foe = conflict.foes[move.foe]
        numbers = (
            None
            if foe.hidden
            else (hit_wounds(rules_for(state, character, foe), False), foe.wounds)
        )
        deals = f"Deals {counted(numbers[0], 'wound')}{more}" if numbers else ""
        hint = deals and f"{deals}; it has {foe.wounds} left"
        look = foe.foe.name, numbers, foe.statuses
        about = foe.name if look in seen else ""
        yield Option(f"Attack {foe.name}", move, "Attack", hint, about, "plain" if seen else "main")
        seen.append(look)


def way_out_options(character: Character, conflict: Conflict) -> Iterator[Option]:
    for move in ways_out(conflict, character):
        if isinstance(move, Flee):
            hint = "You get away if you are still up once the foes have attacked."
            yield Option("Flee", move, "Fight", hint, weight="risky")
        else:
            hint = "For anything else that you describe."
            yield Option("End the turn without attacking", move, "Fight", hint)


def turn_prompt(play: Play, character: Character, conflict: Conflict) -> Prompt:
    options = [each for each in attack_options(play, character, conflict) if not each.about]
    abilities = [each for each in ability_options(play, character) if not each.about]
    text = "You can play a hand first, and still attack." if abilities else "Choose your target."
    title = f"{character.name}: round {conflict.round}"
    answers = answer_options(play, conflict, character, pressing=True)
    options += (*abilities, *answers)
    if first := opening(play, character):
        options += (each for each in hand_options(play, character) if each.command == first)
        options.sort(key=lambda option: option.command != first)
        options = [replace(o, weight="main" if o.command == first else "plain") for o in options]
    return Prompt(text, tuple(options), title=title, rules=("B21", "B22"))
