"""Finds the mistakes in an entry's triggers, conditions and amounts, wherever they stand."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Protocol, cast

from msgspec import Struct
from msgspec import inspect as types

from veil.core.content.reading import Path, Problem, shape_of
from veil.core.content.shapes import formula_extra
from veil.core.content.stories.scenes import Adventure
from veil.core.language.checking import amount_mistakes, condition_mistakes
from veil.core.language.formulas import Name
from veil.core.language.parsing import parse
from veil.core.language.triggers import Trigger, trigger_mistakes, vocabulary_at
from veil.core.language.values import rolls_dice
from veil.core.language.vocabulary import Term, Vocabulary
from veil.core.refusal import Refusal
from veil.core.words import quoted

Excuse = Callable[[str], bool]
"""A formula's `Meta` may hold one as `roll`: outside a trigger, what it accepts is a plain roll."""


class Audited(Protocol):
    def vocabulary(self) -> Vocabulary: ...

    def terms_within(self, part: Struct) -> Iterable[Term]: ...

    def part_problems(self, part: Struct, trigger: Trigger[Struct] | None) -> Iterable[str]: ...


def language_problems(pack: Audited, entry: Struct, path: Path) -> Iterator[Problem]:
    base = pack.vocabulary()
    return _Audit(pack, base).of(entry, path, base, None)


def counter_mistakes(id: str, vocabulary: Vocabulary, term: Term) -> Iterator[str]:
    """A counter is known in formulas by its id."""
    of_moments = (each.id for moment in vocabulary.moments.values() for each in moment.terms)
    if vocabulary.terms[id] != term or id in of_moments:
        yield f"{quoted(id)} already means something in a formula; give the counter another id."
    elif not _is_a_name(id):
        yield f"A formula could not name {quoted(id)}; give the counter a plain word as its id."


def _is_a_name(id: str) -> bool:
    try:
        return parse(id) == Name(id)
    except Refusal:
        return False


@cache
def _fields(kind: type[Struct]) -> list[tuple[str, str, bool, Excuse | None]]:
    """Each field's name, its key in a file, whether it holds a formula, and its excuse."""
    found = []
    for field in cast(types.StructType, shape_of(kind)).fields:
        extra = formula_extra(field.type)
        found.append((field.name, field.encode_name, bool(extra), (extra or {}).get("roll")))
    return found


class _Audit:
    def __init__(self, pack: Audited, base: Vocabulary) -> None:
        self._pack = pack
        self._base = base

    def of(
        self, part: object, path: Path, known: Vocabulary, trigger: Trigger[Struct] | None
    ) -> Iterator[Problem]:
        if isinstance(part, tuple | dict):
            for key, each in part.items() if isinstance(part, dict) else enumerate(part, 1):
                yield from self.of(each, (*path, key), known, trigger)
        elif isinstance(part, Trigger):
            yield from self._trigger(part, path)
        elif isinstance(part, Struct):
            yield from self._struct(part, path, known, trigger)

    def _trigger(self, trigger: Trigger[Struct], path: Path) -> Iterator[Problem]:
        sound = trigger.when in self._base.moments
        for cause in trigger_mistakes(trigger, self._base):
            yield Problem(path if sound else (*path, "when"), cause)
        if sound:
            known = vocabulary_at(trigger, self._base)
            yield from self.of(trigger.effects, (*path, "effects"), known, trigger)

    def _struct(
        self, part: Struct, path: Path, known: Vocabulary, trigger: Trigger[Struct] | None
    ) -> Iterator[Problem]:
        if isinstance(part, Adventure):
            ways = (way for scene in part.scenes.values() for _, way in scene.ways())
            known = known.including(facts=(mark for way in ways for mark in way.marks))
        if trigger is None and (terms := self._pack.terms_within(part)):
            known = known.including(terms)
        yield from (Problem(path, cause) for cause in self._pack.part_problems(part, trigger))
        for name, key, is_formula, roll in _fields(type(part)):
            value = getattr(part, name)
            if is_formula and isinstance(value, str):
                excuse = roll if trigger is None else None
                for cause in _mistakes(value, name == "condition", known, excuse):
                    yield Problem((*path, key), cause)
            elif value:
                yield from self.of(value, (*path, key), known, trigger)


def _mistakes(text: str, is_condition: bool, known: Vocabulary, excuse: Excuse | None) -> list[str]:
    try:
        if not is_condition:
            return [] if excuse and excuse(text) else list(amount_mistakes(text, known))
        if rolls_dice(text):
            return ["Only a trigger's “if” can roll dice, as any other is asked again and again."]
        return list(condition_mistakes(text, known))
    except Refusal as refusal:
        return [refusal.sentence]
