"""Finds the mistakes in a condition or an amount that can be read, and suggests a cure."""

from collections.abc import Iterator
from typing import assert_never

from veil.core.language.formulas import (
    Arithmetic,
    Comparison,
    Dice,
    Fact,
    Formula,
    Joined,
    Name,
    Not,
    Number,
)
from veil.core.language.parsing import parse
from veil.core.language.vocabulary import Kind, Term, Vocabulary
from veil.core.words import listed, quoted, suggest

_KINDS: dict[Kind, str] = {"number": "a number", "truth": "true or false", "word": "a word"}


def condition_mistakes(condition: str, vocabulary: Vocabulary) -> Iterator[str]:
    if condition:
        yield from _mistakes(parse(condition), "truth", vocabulary)


def amount_mistakes(written: int | str, vocabulary: Vocabulary) -> Iterator[str]:
    if isinstance(written, str):
        yield from _mistakes(parse(written), "number", vocabulary)


def _mistakes(formula: Formula, wanted: Kind, vocabulary: Vocabulary) -> Iterator[str]:
    found: Kind = "truth"
    inner: list[tuple[Formula, Kind]] = []
    match formula:
        case Name():
            yield from _name_mistakes(formula, wanted, vocabulary)
            return
        case Number():
            found = "number"
        case Dice():
            found, inner = "number", [(formula.count, "number")]
        case Arithmetic():
            found, inner = "number", [(formula.left, "number"), (formula.right, "number")]
        case Comparison():
            yield from _comparison_mistakes(formula, vocabulary)
        case Fact():
            yield from _fact_mistakes(formula, vocabulary)
        case Not():
            inner = [(formula.part, "truth")]
        case Joined():
            inner = [(part, "truth") for part in formula.parts]
        case _:
            assert_never(formula)
    if found != wanted and wanted == "truth":
        yield "A number alone is no condition; compare it, as in “round is at least 2”."
    elif found != wanted:
        yield "A condition stands where a number is needed; conditions go in “if”."
    for part, kind in inner:
        yield from _mistakes(part, kind, vocabulary)


def _spaced(id: str) -> str:
    return id.replace("-", " ")


def _name_mistakes(name: Name, wanted: Kind, vocabulary: Vocabulary) -> Iterator[str]:
    term, written = vocabulary.terms.get(name.id), quoted(_spaced(name.id))
    if term is None:
        if not (wanted == "truth" and name.id in vocabulary.facts):
            yield _unknown(name, wanted, vocabulary)
    elif name.whose and not term.personal:
        yield f"{written} belongs to nobody, so write it alone."
    elif term.kind != wanted and wanted == "truth":
        example = term.choices[0] if term.choices else "at least 1"
        yield f"{written} is {_KINDS[term.kind]}; write “{_spaced(name.id)} is {example}”."
    elif term.kind != wanted:
        yield f"{written} is {_KINDS[term.kind]}, where {_KINDS[wanted]} is needed."


def _unknown(name: Name, wanted: Kind, vocabulary: Vocabulary) -> str:
    written = quoted(_spaced(name.id))
    moments = vocabulary.moments.values()
    if when := [f"“{m.id}”" for m in moments if any(term.id == name.id for term in m.terms)]:
        return f"{written} is known only when the moment is {listed(when, 'or')}."
    known = [*vocabulary.terms, *(sorted(vocabulary.facts) if wanted == "truth" else ())]
    return f"Nothing is called {written}{suggest(name.id, map(_spaced, known))}"


def _fact_mistakes(fact: Fact, vocabulary: Vocabulary) -> Iterator[str]:
    if fact.id not in vocabulary.facts:
        start = f"{fact.verb}-"
        known = sorted(id.removeprefix(start) for id in vocabulary.facts if id.startswith(start))
        hint = suggest(fact.word, map(_spaced, known))
        yield f"{quoted(_spaced(fact.word))} cannot follow “{fact.verb}”{hint}"


def _comparison_mistakes(comparison: Comparison, vocabulary: Vocabulary) -> Iterator[str]:
    left = comparison.left
    term = vocabulary.terms.get(left.id) if isinstance(left, Name) else None
    if term and term.kind == "word":
        yield from _word_mistakes(term, comparison)
    elif unknown := list(_mistakes(left, "number", vocabulary)):
        yield from unknown
    else:
        for right in comparison.right:
            yield from _mistakes(right, "number", vocabulary)


def _word_mistakes(term: Term, comparison: Comparison) -> Iterator[str]:
    written, choices = quoted(_spaced(term.id)), [_spaced(each) for each in term.choices]
    for right in comparison.right:
        if comparison.relation != "=" or not isinstance(right, Name) or right.whose:
            yield f"{written} is a word; write “{_spaced(term.id)} is {choices[0]}”."
        elif right.id not in term.choices:
            yield f"{written} cannot be {quoted(_spaced(right.id))}{suggest(right.id, choices)}"
