"""What a condition or an amount comes to. Nothing here refuses: a pack was checked as it came."""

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
    return not condition or bool(_value(parse(condition), scope))


def amount(written: int | str, scope: Scope) -> int:
    return written if isinstance(written, int) else _number(parse(written), scope)


def rolls_dice(written: int | str) -> bool:
    if isinstance(written, int) or not written:
        return False
    return any(isinstance(part, Dice) for part in parts_of(parse(written)))


def _number(formula: Formula, scope: Scope) -> int:
    value = _value(formula, scope)
    return 0 if isinstance(value, str) else min(max(int(value), -MAX_NUMBER), MAX_NUMBER)


def _value(formula: Formula, scope: Scope) -> Value:
    match formula:
        case Number():
            return formula.value
        case Name():
            return scope.value(formula.id, formula.whose)
        case Dice():
            count = min(_number(formula.count, scope), MAX_DICE)
            return scope.roll(f"{count}{formula.die}") if count > 0 else 0
        case Arithmetic():
            left, right = _number(formula.left, scope), _number(formula.right, scope)
            return _worked_out(formula.operator, left, right)
        case Comparison():
            return _compared(formula, scope)
        case Fact():
            return scope.has_fact(formula.id, formula.whose)
        case Not():
            return not _value(formula.part, scope)
        case Joined():
            join = all if formula.by == "and" else any
            return join(_value(part, scope) for part in formula.parts)
        case _:
            assert_never(formula)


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


def _compared(comparison: Comparison, scope: Scope) -> bool:
    left = _value(comparison.left, scope)
    if isinstance(left, str):
        return Name(left) in comparison.right
    relation = _RELATIONS[comparison.relation]
    return any(relation(left, _number(right, scope)) for right in comparison.right)
