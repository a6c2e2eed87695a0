"""What a condition or an amount comes to. Nothing here refuses: a pack was checked as it came."""

from collections.abc import Callable
from functools import lru_cache
from operator import eq, ge, gt, le, lt
from typing import Protocol, assert_never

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
    Whose,
    parts_of,
)
from veil.core.language.parsing import parse
from veil.core.pieces.dice import MAX_DICE, MAX_NUMBER

Value = int | str
"""A number, a truth, or a word such as a suit."""

_RELATIONS = {"=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}


class Scope(Protocol):
    """The moment in which a formula is worked out."""

    def value(self, id: str, whose: Whose | None) -> Value: ...

    def has_fact(self, id: str, whose: Whose) -> bool: ...

    def roll(self, notation: str) -> int: ...


def holds(condition: str, scope: Scope) -> bool:
    """An empty condition always does."""
    return not condition or bool(_prepared(condition)(scope))


def amount(written: int | str, scope: Scope) -> int:
    return written if isinstance(written, int) else _number(_prepared(written)(scope))


def rolls_dice(written: int | str) -> bool:
    if isinstance(written, int) or not written:
        return False
    return any(isinstance(part, Dice) for part in parts_of(parse(written)))


_Reckoning = Callable[[Scope], Value]
"""A formula that has been taken apart once, since a fight asks for it thousands of times."""


@lru_cache(maxsize=4096)
def _prepared(text: str) -> _Reckoning:
    return _reckoning(parse(text))


def _number(value: Value) -> int:
    return 0 if isinstance(value, str) else min(max(int(value), -MAX_NUMBER), MAX_NUMBER)


def _reckoning(formula: Formula) -> _Reckoning:
    match formula:
        case Number(number):
            return lambda scope: number
        case Name(id, whose):
            return lambda scope: scope.value(id, whose)
        case Dice():
            return _roll(formula)
        case Arithmetic(operator):
            left, right = _reckoning(formula.left), _reckoning(formula.right)
            return lambda scope: _worked_out(operator, _number(left(scope)), _number(right(scope)))
        case Comparison():
            return _comparison(formula)
        case Fact(holder):
            fact = formula.id
            return lambda scope: scope.has_fact(fact, holder)
        case Not():
            denied = _reckoning(formula.part)
            return lambda scope: not denied(scope)
        case Joined():
            join, parts = all if formula.by == "and" else any, [*map(_reckoning, formula.parts)]
            return lambda scope: join(part(scope) for part in parts)
        case _:
            assert_never(formula)


def _roll(dice: Dice) -> _Reckoning:
    how_many = _reckoning(dice.count)

    def roll(scope: Scope) -> int:
        count = min(_number(how_many(scope)), MAX_DICE)
        return scope.roll(f"{count}{dice.die}") if count > 0 else 0

    return roll


def _worked_out(operator: Operator, left: int, right: int) -> int:
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case "/":
            return left // right if right else 0  # G2: division rounds down
        case "min":
            return min(left, right)
        case "max":
            return max(left, right)
        case _:
            assert_never(operator)


def _comparison(comparison: Comparison) -> _Reckoning:
    left, rights = _reckoning(comparison.left), [*map(_reckoning, comparison.right)]
    words = {each.id for each in comparison.right if isinstance(each, Name) and not each.whose}
    relation = _RELATIONS[comparison.relation]

    def compared(scope: Scope) -> bool:
        value = left(scope)
        if isinstance(value, str):
            return value in words
        return any(relation(value, _number(right(scope))) for right in rights)

    return compared
