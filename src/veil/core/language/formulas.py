"""The parts of a condition or an amount, such as `my grit is at most half my most grit`."""

from collections.abc import Iterator
from typing import Literal, assert_never

from msgspec import Struct

Whose = Literal["me", "them", "other", "party", "foes"]
"""The bearer; whoever the thing happened to; who else was in it; or a whole side."""
Verb = Literal["is", "has", "holds", "forgot"]
Operator = Literal["+", "-", "*", "/", "min", "max"]
Relation = Literal["=", "<", "<=", ">", ">="]


class Number(Struct, frozen=True):
    value: int


class Name(Struct, frozen=True):
    """A term of the game, a pack's counter or a fact. After `is`, it may be a plain word."""

    id: str
    whose: Whose | None = None


class Dice(Struct, frozen=True):
    count: "Formula"
    die: str
    """All of the notation that follows the count, such as `d6` or `d6kh3`."""


class Arithmetic(Struct, frozen=True):
    operator: Operator
    left: "Formula"
    right: "Formula"


class Comparison(Struct, frozen=True):
    """True when `left` stands in the relation to any of `right`."""

    relation: Relation
    left: "Formula"
    right: tuple["Formula", ...]


class Fact(Struct, frozen=True):
    whose: Whose
    verb: Verb
    word: str

    @property
    def id(self) -> str:
        """As a scene's `needs` would write it."""
        return f"{self.verb}-{self.word}"


class Not(Struct, frozen=True):
    part: "Formula"


class Joined(Struct, frozen=True):
    by: Literal["and", "or"]
    parts: tuple["Formula", ...]


Formula = Number | Name | Dice | Arithmetic | Comparison | Fact | Not | Joined


def parts_of(formula: Formula) -> Iterator[Formula]:
    """The formula, and everything inside it."""
    yield formula
    inner: tuple[Formula, ...]
    match formula:
        case Number() | Name() | Fact():
            inner = ()
        case Dice():
            inner = (formula.count,)
        case Arithmetic():
            inner = formula.left, formula.right
        case Comparison():
            inner = formula.left, *formula.right
        case Not():
            inner = (formula.part,)
        case Joined():
            inner = formula.parts
        case _:
            assert_never(formula)
    for part in inner:
        yield from parts_of(part)
