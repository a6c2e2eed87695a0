"""A foe's named moves and phases, as they are written. `E` is a game's effects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct, field

from veil.core.content.scenes import Word, Written
from veil.core.language.checking import condition_mistakes
from veil.core.language.parsing import FormulaText
from veil.core.language.vocabulary import Vocabulary
from veil.core.words import Name, Text, quoted, suggest

E = TypeVar("E")

MAX_MOVES = 12
MAX_PHASES = 5

Aim = Literal["anyone", "weakest", "strongest", "everyone"]
IntentKind = Literal["strike", "guard", "wind-up", "hex", "summon", "mend", "steal", "unknown"]
Pattern = Annotated[tuple[Word, ...], Meta(max_length=20)]


class FoeMove(Written, Generic[E], frozen=True, kw_only=True):
    """Each game adds how hard it strikes."""

    name: Name
    text: Text = ""
    at: Aim = "anyone"
    effects: Annotated[tuple[E, ...], Meta(max_length=10)] = ()
    weight: Annotated[int, Meta(ge=0, le=100)] = 1
    """How likely it is, for a foe with no pattern."""
    condition: FormulaText = field(default="", name="if")
    wind_up: Text = ""
    """What the party sees for a round, before the move comes."""


class Phase(Written, Generic[E], frozen=True, kw_only=True):
    """Begins once, when its condition first holds and the phases before it have begun."""

    name: Name
    text: Text = ""
    condition: FormulaText = field(default="", name="if")
    pattern: Pattern = ()
    effects: Annotated[tuple[E, ...], Meta(max_length=10)] = ()


class Intent(Struct, frozen=True, omit_defaults=True):
    """What a foe will do next, as a view shows it."""

    move: str
    kind: IntentKind
    targets: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None
    """The harm that it does if it lands. None when it does none, or its numbers are hidden."""
    text: str = ""
    hidden: bool = False
    """Only the GM's view holds it."""


def move_mistakes(
    moves: Mapping[str, FoeMove[E]],
    pattern: Sequence[str],
    phases: Sequence[Phase[E]],
    vocabulary: Vocabulary,
) -> Iterator[str]:
    for id in dict.fromkeys([*pattern, *(id for phase in phases for id in phase.pattern)]):
        if id not in moves:
            yield f"Its pattern names {quoted(id)}, which is none of its moves{suggest(id, moves)}"
    for phase in phases:
        if not phase.condition:
            yield f"The phase {quoted(phase.name)} needs an “if” that says when it begins."
    for condition in (*(m.condition for m in moves.values()), *(p.condition for p in phases)):
        yield from condition_mistakes(condition, vocabulary)
