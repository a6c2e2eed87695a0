"""The rules as they stand for one character (G1)."""

from msgspec.structs import replace

from veil.core.content.rules import Trait, bend, causes
from veil.core.memo import by_identity
from veil.games.beyond.model.content import Ability, Item, Scores
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Character, Opponent, State


def known_abilities(character: Character) -> list[Ability]:
    return [each.ability for each in character.abilities if each.level <= character.level]


def weapon_wounds(item: Item) -> int:
    return int(item.set.get("weapon_wounds", 0))


def traits_of(character: Character, foe: Opponent | None = None) -> list[Trait]:
    """In G1's order, with the GM's ruling last. `foe` is whom a Check is made against."""
    traits: list[Trait] = [character.class_] if character.class_ else []
    if foe:
        traits.append(foe.foe)
    traits += known_abilities(character)
    active = [each.item for each in character.items if each.equipped or not each.item.slots]
    # The last to set a value wins, so of two weapons in hand the better one strikes.
    traits += sorted(active, key=weapon_wounds)
    traits += [each.status for each in (*character.statuses, *(foe.statuses if foe else ()))]
    if character.ruling:
        traits.append(character.ruling)
    return traits


def rules_for(state: State, character: Character, foe: Opponent | None = None) -> Rules:
    return _bent(state.rules, character.scores, *traits_of(character, foe))


@by_identity
def _bent(table: Rules, scores: Scores, *traits: Trait) -> Rules:
    own = replace(
        table,
        health=table.health + scores.health,
        sense=table.sense + scores.sense,
        determination=table.determination + scores.determination,
        charisma=table.charisma + scores.charisma,
    )
    return bend(own, traits)


def causes_for(
    value: str, state: State, character: Character, foe: Opponent | None = None
) -> tuple[str, ...]:
    return causes(value, state.rules, traits_of(character, foe))
