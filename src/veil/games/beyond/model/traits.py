"""The rules as they stand for one character (G1)."""

from msgspec.structs import replace

from veil.core.content.rules import Trait, bend, causes
from veil.core.memo import MAX_REMEMBERED, by_identity
from veil.games.beyond.model.content import Ability, Borne, Carried, Foe, Item, Learned, Scores
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Character, Opponent, State


def known_abilities(character: Character) -> list[Ability]:
    return [each.ability for each in character.abilities if each.level <= character.level]


def weapon_wounds(item: Item) -> int:
    return int(item.set.get("weapon_wounds", 0))


def traits_of(character: Character, foe: Opponent | None = None) -> tuple[Trait, ...]:
    """In G1's order, with the GM's ruling last. `foe` is whom a Check is made against."""
    return _in_order(
        character.class_,
        foe.foe if foe else None,
        foe.plan.phase if foe else 0,
        character.abilities,
        character.level,
        character.items,
        character.statuses,
        foe.statuses if foe else (),
        character.ruling,
    )


@by_identity
def _in_order(
    class_: Trait | None,
    foe: Foe | None,
    phase: int,
    abilities: tuple[Learned, ...],
    level: int,
    items: tuple[Carried, ...],
    statuses: tuple[Borne, ...],
    foe_statuses: tuple[Borne, ...],
    ruling: Trait | None,
) -> tuple[Trait, ...]:
    """Takes the parts of a character that bear traits, as they change far less than the whole."""
    phases = foe.phases[:phase] if foe else ()
    known = [each.ability for each in abilities if each.level <= level]
    active = [each.item for each in items if each.equipped or not each.item.slots]
    # The last to set a value wins, so of two weapons in hand the better one strikes.
    active.sort(key=weapon_wounds)
    borne = [each.status for each in (*statuses, *foe_statuses)]
    return tuple(filter(None, (class_, foe, *phases, *known, *active, *borne, ruling)))


_latest: dict[tuple[str, str], tuple[tuple[object, ...], Rules]] = {}
"""By the two names. One move asks a dozen times, and this is quicker to search than the rest."""


def rules_for(state: State, character: Character, foe: Opponent | None = None) -> Rules:
    who, key = character, (character.name, foe.name if foe else "")
    grounds = (
        state.rules,
        who.scores,
        who.class_,
        who.abilities,
        who.level,
        who.items,
        who.statuses,
        who.ruling,
        foe and (foe.foe, foe.plan.phase, foe.statuses),
    )
    last = _latest.get(key)
    if last and last[0] == grounds:
        # Another table's may be equal, but only the very same parts compare at once.
        if last[0][0] is not state.rules:
            _latest[key] = grounds, last[1]
        return last[1]
    if len(_latest) >= MAX_REMEMBERED:
        _latest.clear()
    rules = _bent(state.rules, who.scores, traits_of(who, foe))
    _latest[key] = grounds, rules
    return rules


@by_identity
def _bent(table: Rules, scores: Scores, traits: tuple[Trait, ...]) -> Rules:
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
