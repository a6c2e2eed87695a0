"""What a formula sees of a table: anyone's numbers, the dice in play, and what is true."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from veil.core.content.rules import Trait
from veil.core.language.values import Value
from veil.core.memo import by_identity
from veil.core.play import Occasion
from veil.core.words import slug
from veil.games.through.model.content import HOLLOW, HUMANITIES, PURSES, Capable, Library
from veil.games.through.model.effects import AnyEffect, weighs_in
from veil.games.through.model.rules import STATS
from veil.games.through.model.state import (
    Character,
    Combatant,
    Foe,
    State,
    allies,
    bearing,
    enemies,
    engaged_with,
    fighting,
    stands,
)
from veil.games.through.model.vocabulary import OF_THE_FIGHT, TERMS
from veil.games.through.triggers.noticing import house_moments
from veil.kit.triggers import dialect
from veil.kit.triggers.ledger import TABLE

_OF_THE_DICE: dict[str, Callable[[Sequence[int]], int]] = {
    "dice": len,
    "sum": sum,
    "lowest": lambda faces: min(faces, default=0),
    "highest": lambda faces: max(faces, default=0),
    "doubles": lambda faces: len(set(faces)) < len(faces),
}
_OF_ANYONE: dict[str, Callable[[Combatant], int]] = {
    "hp": lambda who: who.hp,
    "most-hp": lambda who: who.profile.max_hp,
    "missing-hp": lambda who: who.profile.max_hp - who.hp,
    "stamina": lambda who: who.stamina,
    "most-stamina": lambda who: who.profile.max_stamina,
    "magic": lambda who: who.magic,
    "most-magic": lambda who: who.profile.max_magic,
    "armour": lambda who: who.profile.rules.armour,
    "level": lambda who: who.level,
    "dooms": lambda who: who.dooms,
    "statuses": lambda who: len(who.statuses),
    "items": lambda who: len(who.items),
}
_OF_A_CHARACTER: dict[str, Callable[[Character], int]] = {
    "sips": lambda who: who.flask,
    "most-sips": lambda who: who.profile.rules.flask_sips,
    "coin": lambda who: who.coin,
    "humanity": lambda who: who.humanity,
    "lost-memories": lambda who: len(who.lost_memories),
    "deaths": lambda who: who.deaths,
    "compulsions": lambda who: len(who.compulsions),
}


def story_facts(who: Character) -> set[str]:
    """What a scene can ask about someone."""
    facts = {f"has-{each.id}" for each in who.items}
    facts.update(f"forgot-{slug(kind)}" for kind in who.lost_memories)
    facts.update(f"coin-{amount}" for amount in PURSES if who.coin >= amount)
    facts.update(f"humanity-{amount}" for amount in HUMANITIES if who.humanity >= amount)
    if who.calling:
        facts.add(f"class-{who.calling}")
    if who.deaths:
        facts.add("died")
    if who.humanity <= HOLLOW:
        facts.add("hollow")
    return facts


def _in_melee(state: State, name: str) -> list[str]:
    return engaged_with(state.fight, name) if state.fight else []


def _friends(state: State, name: str) -> list[str]:
    return [each for each in allies(state, name) if each != name]


_AROUND = {"friends": _friends, "enemies": enemies, "engaged-enemies": _in_melee}


Borne = dialect.BorneTrigger[AnyEffect]


def _sorted(triggers: Iterable[Borne]) -> defaultdict[tuple[str, bool], list[Borne]]:
    """By their moment, and by whether they change a blow."""
    found = defaultdict(list)
    for each in triggers:
        found[each.trigger.when, weighs_in(each.trigger)].append(each)
    return found


@by_identity
def _own_triggers(name: str, *traits: Trait) -> defaultdict[tuple[str, bool], list[Borne]]:
    capable = (trait for trait in traits if isinstance(trait, Capable))
    return _sorted(each for t in capable for each in dialect.borne(name, t.name, t.triggers))


class ThroughTerms(dialect.Dialect[State, Library, AnyEffect]):
    """All of Through's dialect but its effects."""

    weighing = False
    """Triggers that change a blow fire before it lands, and apart from all the others."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.terms = TERMS
        self.moments = library.vocabulary().moments
        self.counters = library.counters

    def party(self, state: State) -> Sequence[str]:
        return [name for name, who in state.characters.items() if who.hp]

    def foes(self, state: State) -> Sequence[str]:
        return list(state.foes)

    def stands(self, state: State, name: str) -> bool:
        return name == TABLE or stands(state, name)

    def triggers(self, state: State, moment: str) -> list[Borne]:
        sets, in_force = self.library.house_rules, state.rules.sets
        housed = in_force and moment in house_moments(self.library, in_force)
        wanted = moment, self.weighing
        found = _sorted(dialect.house_triggers(sets, in_force, TABLE))[wanted] if housed else []
        for who in (*state.characters.values(), *state.foes.values()):
            if moment in OF_THE_FIGHT and state.fight and not fighting(state, who.name):
                continue
            if housed:
                given = dialect.house_triggers(sets, in_force, who.name, isinstance(who, Foe))
                found += _sorted(given)[wanted]
            if moment in who.profile.moments:
                found += _own_triggers(who.name, *bearing(who))[wanted]
        return found

    def value(self, state: State, term: str, name: str, occasion: Occasion) -> Value:
        if term in _OF_THE_DICE:
            return _OF_THE_DICE[term](occasion.dice)
        if term == "round":
            return state.fight.round if state.fight else 0
        if term == "session":
            return state.session
        who = state.characters.get(name) or state.foes.get(name)
        if who is None:
            return 0
        if term in _OF_ANYONE:
            return _OF_ANYONE[term](who)
        if term in _AROUND:
            return len(_AROUND[term](state, name))
        if term in STATS:
            return int(getattr(who.profile.rules, term))
        known = isinstance(who, Character) and term in _OF_A_CHARACTER
        return _OF_A_CHARACTER[term](state.characters[name]) if known else 0

    def facts(self, state: State, name: str) -> frozenset[str]:
        who = state.characters.get(name) or state.foes.get(name)
        if who is None:
            return frozenset()
        facts = story_facts(who) if isinstance(who, Character) else set()
        states = {
            "kneeling": who.kneeling,
            "engaged": _in_melee(state, name),
            "mighty": isinstance(who, Foe) and who.kind.mighty,
            "hurt": who.hp < who.profile.max_hp,
            "bloodied": 2 * who.hp <= who.profile.max_hp,
            "hollow": "hollow" in facts,
            "alone": not _friends(state, name),
            "fighting": fighting(state, name),
        }
        if states["alone"]:
            facts.add("alone")
        facts.update(f"is-{word}" for word, holds in states.items() if holds)
        facts.update(f"is-{self.status_id(status.name)}" for status in who.statuses)
        facts.update(f"has-{id}" for id in who.compulsions)
        return frozenset(facts)

    def status_id(self, name: str) -> str:
        """A borne status is a copy, which knows only its name."""
        known = self.library.statuses.items()
        return next((id for id, status in known if status.name == name), slug(name))
