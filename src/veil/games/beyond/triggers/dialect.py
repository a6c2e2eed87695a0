"""Who bears which triggers, and what they can see and do."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.rules import Trait
from veil.core.language.values import Value, amount
from veil.core.memo import MAX_REMEMBERED, by_identity
from veil.core.pieces.cards import Card
from veil.core.pieces.poker import Hand
from veil.core.play import Occasion
from veil.games.beyond.hands.aiming import targets
from veil.games.beyond.hands.applying_effects import enact
from veil.games.beyond.model.content import Bearing, Borne, Foe, Library
from veil.games.beyond.model.effects import AnyEffect, Effects, amounts
from veil.games.beyond.model.state import Play, State, foe_named
from veil.games.beyond.model.traits import rules_for, traits_of
from veil.games.beyond.model.vocabulary import CHECK, MOMENTS, PLAY_HAND, TERMS
from veil.games.beyond.triggers import terms
from veil.games.beyond.triggers.results import is_open
from veil.kit.triggers import answers
from veil.kit.triggers.dialect import (
    NO_OCCASION,
    BorneTrigger,
    Dialect,
    Expectation,
    Situation,
    borne,
    house_triggers,
)
from veil.kit.triggers.firing import fire_triggers, withdraw_lapsed
from veil.kit.triggers.ledger import TABLE

Waiting = dict[str, list[BorneTrigger[AnyEffect]]]
"""Triggers, by their moment."""


class TriggerIndex(Struct, frozen=True):
    """Everyone's triggers. What bears them seldom changes, so one serves for many states."""

    parts: list[object]
    waiting: Waiting
    concerned: dict[tuple[str, str, str], Sequence[BorneTrigger[AnyEffect]]]
    """By an occasion's moment and its two names, filled in as they come up."""


class BeyondDialect(Dialect[State, Library, AnyEffect]):
    terms = TERMS
    moments = MOMENTS

    def __init__(self, library: Library) -> None:
        self.library = library
        self.counters = library.counters
        self._index = TriggerIndex([], {}, {})

    def party(self, state: State) -> Sequence[str]:
        return list(state.characters)

    def foes(self, state: State) -> Sequence[str]:
        return list(state.conflict.foes) if state.conflict else ()

    def stands(self, state: State, name: str) -> bool:
        if character := state.characters.get(name):
            return character.grit > 0 and not (state.conflict and name in state.conflict.fled)
        return name == TABLE or foe_named(state, name) is not None

    def triggers(self, state: State, moment: str) -> Iterable[BorneTrigger[AnyEffect]]:
        return self.index(state).waiting.get(moment, ())

    def watching(self, state: State, occasion: Occasion) -> Sequence[BorneTrigger[AnyEffect]]:
        concerned = self.index(state).concerned
        key = occasion.moment, occasion.who, occasion.other
        if (found := concerned.get(key)) is None:
            found = super().watching(state, occasion)
            if len(concerned) < MAX_REMEMBERED:
                concerned[key] = found
        return found

    def _bearers(self, state: State) -> Iterator[Waiting]:
        library, sets = self.library, state.rules.sets
        for name, character in state.characters.items():
            yield _waiting(library, sets, name, traits_of(character))
        for name, foe in state.conflict.foes.items() if state.conflict else ():
            yield _waiting_on_foe(library, sets, name, foe.foe, foe.statuses)
        yield _waiting(library, sets, TABLE, ())

    def index(self, state: State) -> TriggerIndex:
        parts: list[object] = [state.rules.sets]
        for name, who in state.characters.items():
            parts += name, who.class_, who.abilities, who.level, who.items, who.statuses
        if state.conflict:
            for name, foe in state.conflict.foes.items():
                parts += name, foe.foe, foe.statuses
        index = self._index
        if parts != index.parts:
            waiting: Waiting = {}
            for own in self._bearers(state):
                for moment, triggers in own.items():
                    waiting.setdefault(moment, []).extend(triggers)
            index = self._index = TriggerIndex(parts, waiting, {})
        return index

    def value(self, state: State, term: str, name: str, occasion: Occasion) -> Value:
        if term not in TERMS:
            holder = state.characters.get(occasion.who) or state.characters.get(occasion.other)
            rules = rules_for(state, holder) if holder else state.rules
            return terms.of_cards(term, occasion.cards, rules)
        if not TERMS[term].personal:
            return terms.of_table(term, state)
        if character := state.characters.get(name):
            return terms.of_character(term, state, character)
        foe = foe_named(state, name)
        return terms.of_foe(term, state, foe) if foe else 0

    def facts(self, state: State, name: str) -> frozenset[str]:
        return terms.facts_of(state, name)

    def enact(self, play: Play, effect: AnyEffect, situation: Situation[State]) -> None:
        enact(play, effect, situation)

    def targets(
        self, state: State, each: BorneTrigger[AnyEffect], occasion: Occasion
    ) -> Sequence[str]:
        if occasion.moment == CHECK and not is_open(state, occasion):
            return ()
        found = targets(state, each.trigger.effects, each.bearer)
        return sorted(found, key=lambda name: name not in (occasion.who, occasion.other))


@by_identity
def _waiting(library: Library, sets: str, name: str, traits: tuple[Trait, ...]) -> Waiting:
    return _by_moment(name, house_triggers(library.house_rules, sets, name), traits)


@by_identity
def _waiting_on_foe(
    library: Library, sets: str, name: str, foe: Foe, statuses: tuple[Borne, ...]
) -> Waiting:
    house = house_triggers(library.house_rules, sets, name, is_foe=True)
    return _by_moment(name, house, (foe, *(each.status for each in statuses)))


def _by_moment(name: str, house: list[BorneTrigger[AnyEffect]], traits: Sequence[Trait]) -> Waiting:
    """Two of one item count as one."""
    own = [
        t
        for trait in traits
        if isinstance(trait, Bearing)
        for t in borne(name, trait.name, trait.triggers)
    ]
    waiting: Waiting = {}
    for each in (*house, *own):
        if each not in (alike := waiting.setdefault(each.trigger.when, [])):
            alike.append(each)
    return waiting


dialect_of = by_identity(BeyondDialect)


def fire(play: Play) -> bool:
    """Fires what has been noticed. True if any trigger fired or was offered."""
    if not (play.noticed or play.state.triggers.offered):
        return False
    dialect = dialect_of(play.library)
    then, awaited = None, Waiting()
    for occasion, state in play.take_noticed():
        if state is not then:
            then, awaited = state, dialect.index(state).waiting
        if occasion.moment in awaited and dialect.watching(state, occasion):
            play.notice(occasion, state)
    fired = fire_triggers(play, dialect)
    if play.state.triggers.offered:
        withdraw_lapsed(play, dialect)
    return fired


def enact_all(
    play: Play,
    effects: Effects,
    me: str,
    cause: str = "",
    target: str = "",
    occasion: Occasion = NO_OCCASION,
) -> None:
    """The effects of an ability, an item, a scene or a foe's move. `me` is a character or a foe."""
    dialect = dialect_of(play.library)
    for effect in effects:
        enact(
            play, effect, Situation(dialect, play.state, me, occasion, cause, play.chance, target)
        )


def with_likely_amounts(
    play: Play, effects: Effects, me: str, occasion: Occasion = NO_OCCASION
) -> Effects:
    """The effects with a likely number in place of each formula."""
    if not has_formula(effects):
        return effects
    scope = Expectation(dialect_of(play.library), play.state, me, occasion)
    return tuple(
        replace(each, **{name: amount(written, scope) for name, written in amounts(each).items()})
        for each in effects
    )


@by_identity
def has_formula(effects: Effects) -> bool:
    return any(isinstance(written, str) for each in effects for written in amounts(each).values())


def hand_played(name: str, hand: Hand, cards: tuple[Card, ...], target: str = "") -> Occasion:
    return Occasion(PLAY_HAND, name, target, {"hand": hand}, cards)


class AnswerTrigger(answers.AnswerTrigger[State, Library, AnyEffect], frozen=True):
    @classmethod
    def dialect(cls, play: Play) -> BeyondDialect:
        return dialect_of(play.library)


COMMANDS = (AnswerTrigger,)
