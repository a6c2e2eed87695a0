"""The exact chance of a Check that triggers can change, from firing them on each kind of draw."""

from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import NoReturn

from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.language.formulas import Name, parts_of
from veil.core.language.parsing import parse
from veil.core.language.values import holds
from veil.core.offers import Odds
from veil.core.pieces.cards import Card
from veil.core.play import Occasion, Seat
from veil.games.beyond.checks import draws
from veil.games.beyond.checks.deck import deck_of, moved
from veil.games.beyond.checks.odds import next_draw
from veil.games.beyond.model.content import Foe, Library
from veil.games.beyond.model.effects import AnyEffect, Deciding, amounts
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import (
    Character,
    Deck,
    Draw,
    Play,
    State,
    Trial,
    foe_named,
    with_character,
    with_foe,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.model.vocabulary import CARD_TERMS, CHECK
from veil.games.beyond.triggers.dialect import dialect_of, enact_all
from veil.games.beyond.triggers.terms import of_cards
from veil.kit.triggers.dialect import BorneTrigger, Situation
from veil.kit.triggers.firing import has_uses

MAX_DRAWS = 2_000
"""Every draw of two cards. Counting those of three would hold up the table."""

Triggers = list[BorneTrigger[AnyEffect]]
_NOBODY = Seat("", "")


class Uncertain(Exception):
    pass


class NoChance(Chance):
    def _below(self, limit: int) -> NoReturn:
        raise Uncertain


def chance_of(
    library: Library, state: State, character: Character, trial: Trial
) -> tuple[Odds, ...]:
    """None are given where a trigger's own dice decide. One that asks first is a later choice."""
    (plain,) = draws.plain_chance(state, character, trial)
    if CHECK not in dialect_of(library).index(state).waiting:
        return (plain,)
    seen = _without_secrets(state)
    triggers = _deciding(library, seen, character.name, trial)
    if not triggers:
        return (plain,)
    try:
        return (Odds(str(_chance_with(triggers, library, seen, character, trial)), plain.of),)
    except Uncertain:
        return ()


def _without_secrets(state: State) -> State:
    for name, foe in state.conflict.foes.items() if state.conflict else ():
        if foe.hidden:
            ordinary = Foe(name=foe.foe.name, wounds=1, harm=0)
            state = with_foe(state, name, foe=ordinary, wounds=1, most=1, statuses=())
    return state


def _deciding(library: Library, state: State, name: str, trial: Trial) -> Triggers:
    """The triggers of the draw, as far as the last effect that can pass or fail it."""
    dialect = dialect_of(library)
    watchers = dialect.watching(state, Occasion(CHECK, name, trial.foe))
    triggers = [t for t in watchers if not (t.trigger.ask and t.bearer in state.characters)]
    while triggers:
        last = triggers.pop()
        places = [n for n, each in enumerate(last.trigger.effects, 1) if isinstance(each, Deciding)]
        if places and has_uses(state, last):
            cut = replace(last.trigger, effects=last.trigger.effects[: places[-1]])
            return [*triggers, replace(last, trigger=cut)]
    return []


def _chance_with(
    triggers: Triggers, library: Library, state: State, character: Character, trial: Trial
) -> Fraction:
    foe, named = foe_named(state, trial.foe), _named(triggers)
    rules, own = rules_for(state, character, foe), rules_for(state, character)
    asked = [term.id for term in CARD_TERMS if term.id in named]
    kinds: Counter[Hashable] = Counter()
    examples: dict[Hashable, Draw] = {}
    for cards in _possible(deck_of(state, character.name), rules):
        judgement = draws.judged(cards, trial, rules)
        total = judgement.total if judgement.counted else None
        kind = judgement.by_joker, total, *(of_cards(term, cards, own) for term in asked)
        kinds[kind] += 1
        if kind not in examples:
            examples[kind] = Draw(state.asked + 1, trial, judgement)
    passing = [k for k in kinds if _passes(triggers, library, state, character.name, examples[k])]
    return Fraction(sum(kinds[each] for each in passing), kinds.total())


def _named(triggers: Triggers) -> set[str]:
    written = [each.trigger.condition for each in triggers]
    for effect in (effect for each in triggers for effect in each.trigger.effects):
        written += [each for each in amounts(effect).values() if isinstance(each, str)]
    parts = (part for text in filter(None, written) for part in parts_of(parse(text)))
    return {part.id for part in parts if isinstance(part, Name)}


def _possible(deck: Deck, rules: Rules) -> Iterator[tuple[Card, ...]]:
    sure, pile, unknown = next_draw(deck.cards, deck.discards, rules)
    if comb(len(pile), unknown) > MAX_DRAWS:
        raise Uncertain
    return ((*sure, *rest) for rest in combinations(pile, unknown))


def _passes(triggers: Triggers, library: Library, state: State, name: str, draw: Draw) -> bool:
    state = with_character(moved(state, name, draw.judgement.cards), name, draw=draw)
    play, dialect = Play(state, _NOBODY, library, NoChance(0)), dialect_of(library)
    occasion = draws.occasion_of(CHECK, name, draw)
    for each in triggers:
        scope = Situation(dialect, play.state, each.bearer, occasion, each.name, play.chance)
        able = dialect.stands(play.state, each.bearer) and has_uses(state, each)
        if able and holds(each.trigger.condition, scope):
            enact_all(play, each.trigger.effects, each.bearer, each.name, occasion=occasion)
    after = play.state.characters[name].draw
    if after is None:
        raise Uncertain
    return after.judgement.passed
