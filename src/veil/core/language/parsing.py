"""Reads a condition or an amount. Which names exist is for `checking.py` to say."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, NoReturn, TypeVar

from msgspec import Meta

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
    Operator,
    Relation,
    Verb,
    Whose,
)
from veil.core.pieces.dice import MAX_NUMBER, parse_roll
from veil.core.refusal import Refusal
from veil.core.words import plain, quoted

T = TypeVar("T")

MAX_FORMULA = 300
MAX_DEPTH = 20

_DIE = r"d(?:[0-9]+|%)(?:(?:kh|kl|dh|dl|k)[0-9]*)?"
# A hyphen between letters joins a word, as in `holds-flush`. Anywhere else it is a minus.
_TOKEN = re.compile(
    rf"{_DIE}(?![^\Wx])|x(?=[0-9(])|[0-9]+|[^\W\d_]\w*(?:-[^\W\d_]\w*)*(?:'[st]?)?|[<>!=]=|\S"
)
_CONTRACTED = re.compile(r"(?<=\w)'(m|re|ve)\b")
_IN_FULL = {"m": " am", "re": " are", "ve": " have"}


def _spelt(spellings: Mapping[T, str]) -> dict[str, T]:
    return {each: meant for meant, phrases in spellings.items() for each in phrases.split(", ")}


_PEOPLE: dict[str, Whose] = _spelt(
    {
        "me": "i, you",
        "them": "they",
        "other": "other, target, attacker, opponent, foe",
        "party": "party, anyone",
        "foes": "any foe",
    }
)
_OWNERS: dict[str, Whose] = _spelt(
    {
        "me": "my, your, its",
        "them": "their",
        "other": "other's, target's, attacker's, opponent's, foe's",
        "party": "party's",
        "foes": "foes'",
    }
)
_VERBS: dict[str, Verb] = _spelt(
    {"is": "am, is, are", "has": "have, has", "holds": "hold, holds", "forgot": "forgot"}
)
_RELATIONS: dict[str, Relation] = _spelt(
    {
        ">=": "at least, >=, ≥",
        "<=": "at most, <=, ≤",
        ">": "more than, greater than, above, over, >",
        "<": "less than, fewer than, below, under, <",
        "=": "exactly, equal to, equals, ==, =",
    }
)
_OPEN_ENDS: dict[str, Relation] = _spelt({">=": "or more", "<=": "or less, or fewer"})
_SUMS: dict[str, Operator] = _spelt({"+": "+, plus", "-": "-, minus"})
_PRODUCTS: dict[str, Operator] = _spelt({"*": "*, ×, x, times", "/": "/, ÷, divided by"})
_EXTREMES: dict[str, Operator] = {"lower of": "min", "higher of": "max"}
_BRACKETS = {"(": ")", "[": "]"}
_ARTICLES = ("the", "a", "an")
_ENDS_A_NAME = {"and", "or", "not", "is", "are", "isn't"} | {
    phrase.split()[0] for phrase in (*_RELATIONS, *_SUMS, *_PRODUCTS)
}


@lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    if len(text) > MAX_FORMULA:
        raise Refusal(f"A condition or an amount holds at most {MAX_FORMULA} characters.")
    return _Parser(text).whole()


FormulaText = Annotated[str, Meta(max_length=MAX_FORMULA, extra={"check": parse})]
"""A field that holds a condition or an amount."""


class _Parser:
    """Each method reads one level of the grammar, from the loosest to the tightest."""

    def __init__(self, text: str) -> None:
        self._text = text
        spelt = _CONTRACTED.sub(lambda end: _IN_FULL[end[1]], plain(text).replace("’", "'"))
        self._tokens = _TOKEN.findall(spelt)
        self._at = 0
        self._depth = 0

    def whole(self) -> Formula:
        formula = self._either()
        if self._next:
            self._fail("“and”, “or” or the end")
        return formula

    @property
    def _next(self) -> str:
        return self._tokens[self._at] if self._at < len(self._tokens) else ""

    def _take(self, *phrases: str) -> str:
        for phrase in phrases:
            words = phrase.split()
            if self._tokens[self._at : self._at + len(words)] == words:
                self._at += len(words)
                return phrase
        return ""

    def _take_from(self, meanings: Mapping[str, T]) -> T | None:
        return meanings.get(self._take(*meanings))

    def _fail(self, wanted: str) -> NoReturn:
        place = f"in place of {quoted(self._next)}" if self._next else "at its end"
        raise Refusal(f"{quoted(self._text)} needs {wanted} {place}.")

    def _joined(self, by: Literal["and", "or"], part: Callable[[], Formula]) -> Formula:
        parts = [part()]
        while self._take(by):
            parts.append(part())
        return Joined(by, tuple(parts)) if parts[1:] else parts[0]

    def _either(self) -> Formula:
        return self._joined("or", lambda: self._joined("and", self._claim))

    def _claim(self) -> Formula:
        if self._take("not"):
            return Not(self._claim())
        return self._fact() or self._comparison()

    def _fact(self) -> Formula | None:
        start = self._at
        self._take("the")
        whose = self._take_from(_PEOPLE)
        denied = self._take("do not", "does not", "don't", "doesn't")
        verb = self._take_from(_VERBS)
        if whose is None or verb is None:
            self._at = start
            return None
        denied = denied or self._take("not", "no")
        self._take(*_ARTICLES)
        fact = Fact(whose, verb, self._words())
        return Not(fact) if denied else fact

    def _comparison(self) -> Formula:
        left = self._sum()
        denied = self._take("is not", "are not", "isn't", "!=")
        linked = denied or self._take("is", "are")
        found: Formula
        if relation := self._take_from(_RELATIONS):
            found = Comparison(relation, left, (self._sum(),))
        elif not linked:
            return left
        elif self._take("between"):
            low = Comparison(">=", left, (self._sum(),))
            if not self._take("and"):
                self._fail("“and”")
            found = Joined("and", (low, Comparison("<=", left, (self._sum(),))))
        else:
            first = self._sum()
            relation = self._take_from(_OPEN_ENDS)
            right = (first,) if relation else self._alternatives(first)
            found = Comparison(relation or "=", left, right)
        return Not(found) if denied else found

    def _alternatives(self, first: Formula) -> tuple[Formula, ...]:
        """In `margin is 1 or 2`, the `or` adds a value. In `… or round is 2`, it adds a claim."""
        found = [first]
        while True:
            start = self._at
            if self._take(", or", ",", "or") and self._next not in ("not", *_BRACKETS):
                other = self._fact() or self._sum()
                if type(other) is type(first) and self._next in ("", ",", "or", "and", ")"):
                    found.append(other)
                    continue
            self._at = start
            return tuple(found)

    def _chain(self, operators: Mapping[str, Operator], part: Callable[[], Formula]) -> Formula:
        formula = part()
        while operator := self._take_from(operators):
            formula = Arithmetic(operator, formula, part())
        return formula

    def _sum(self) -> Formula:
        return self._chain(_SUMS, lambda: self._chain(_PRODUCTS, self._factor))

    def _factor(self) -> Formula:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Refusal(f"A condition or an amount is nested at most {MAX_DEPTH} deep.")
        formula = self._prefixed()
        self._depth -= 1
        return formula

    def _prefixed(self) -> Formula:
        self._take("+", *_ARTICLES)
        if self._take("-", "minus"):
            part = self._factor()
            if isinstance(part, Number):
                return Number(-part.value)
            return Arithmetic("-", Number(0), part)
        if self._take("half of", "half"):
            return Arithmetic("/", self._factor(), Number(2))
        if self._take("twice"):
            return Arithmetic("*", Number(2), self._factor())
        if operator := self._take_from(_EXTREMES):
            left = self._sum()
            if not self._take("and"):
                self._fail("“and”")
            return Arithmetic(operator, left, self._sum())
        count = Number(1) if self._at_a_die() else self._atom()
        if not self._at_a_die():
            return count
        die = self._take(self._next)
        parse_roll(f"{count.value if isinstance(count, Number) else 1}{die}")
        return Dice(count, die)

    def _at_a_die(self) -> bool:
        return re.fullmatch(_DIE, self._next) is not None

    def _atom(self) -> Formula:
        if closing := self._take_from(_BRACKETS):
            inner = self._either()
            if not self._take(closing):
                self._fail(f"“{closing}”")
            return inner
        if re.fullmatch("[0-9]+", self._next):
            if (value := int(self._take(self._next))) > MAX_NUMBER:
                raise Refusal(f"A number is at most {MAX_NUMBER:,}.")
            return Number(value)
        whose = self._take_from(_OWNERS)
        return Name(self._words(), whose)

    def _words(self) -> str:
        start = self._at
        while self._next[:1].isalpha() and self._next not in _ENDS_A_NAME and not self._at_a_die():
            self._at += 1
        if self._at == start:
            self._fail("a name or a number")
        return "-".join(self._tokens[start : self._at]).replace("_", "-")
