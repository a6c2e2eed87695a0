"""A foe's named moves and phases, as they are written. `E` is a game's effects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct, field

from veil.core.content.entries import Written
from veil.core.content.rules import Trait
from veil.core.language.checking import condition_mistakes
from veil.core.language.parsing import FormulaText
from veil.core.language.vocabulary import Vocabulary
from veil.core.words import Name, Text, quoted, suggest

E = TypeVar("E", covariant=True)

MAX_MOVES = 12
MAX_PHASES = 5
PLAIN = "plain"
"""Names a foe's plain attacks, in a pattern or to the GM, unless a move has this id."""

Aim = Literal["anyone", "weakest", "strongest", "everyone"]
IntentKind = Literal["strike", "guard", "wind-up", "hex", "summon", "mend", "steal", "unknown"]
MoveId = Annotated[
    str, Meta(max_length=80, extra={"refers": "", "among": "moves", "also": (PLAIN,)})
]
Pattern = Annotated[tuple[MoveId, ...], Meta(max_length=20)]


class FoeMove(Written, Generic[E], frozen=True, kw_only=True):
    """Each game adds how hard it strikes."""

    name: Name
    text: Text = ""
    at: Aim = "anyone"
    effects: Annotated[tuple[E, ...], Meta(max_length=10)] = ()
    weight: Annotated[int, Meta(ge=0, le=100)] = 1
    """How likely it is, for a foe with no pattern."""
    condition: FormulaText = field(default="", name="if")
    """It is passed over unless this holds as the round begins."""
    wind_up: Text = ""
    """What the party sees for a round, before the move comes."""


class Phase(Trait, Generic[E], frozen=True, kw_only=True):
    """Begins once, when its condition first holds and the phases before it have begun.

    From then on its `set` and `add` count as the foe's own.
    """

    condition: Annotated[FormulaText, Meta(examples=["I am bloodied"])] = field(
        default="", name="if"
    )
    """It begins once, when this holds and the phases before it have begun. `I am bloodied`
    holds from half way down."""
    pattern: Pattern = ()
    """In place of the last."""
    effects: Annotated[tuple[E, ...], Meta(max_length=10)] = ()
    """What happens as it begins."""


class Threat(Struct, frozen=True, omit_defaults=True):
    """One blow of an intent."""

    target: str
    name: str
    harm: int | None = None
    resisted: str = ""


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
    blows: tuple[Threat, ...] = ()
    breaks: str = ""
    """What would break a wind-up, such as "4 wounds or a pair"."""


UNKNOWN_INTENT = Intent("Unknown", "unknown")
"""What players see of an intent that the GM has hidden."""


def move_mistakes(
    moves: Mapping[str, FoeMove[E]],
    pattern: Sequence[str],
    phases: Sequence[Phase[E]],
    vocabulary: Vocabulary,
) -> Iterator[str]:
    for id in dict.fromkeys([*pattern, *(id for phase in phases for id in phase.pattern)]):
        if id not in moves and id != PLAIN:
            yield f"Its pattern names {quoted(id)}, which is none of its moves{suggest(id, moves)}"
    for phase in phases:
        if not phase.condition:
            yield f"The phase {quoted(phase.name)} needs an “if” that says when it begins."
    if moves and not pattern and not any(move.weight for move in moves.values()):
        yield "With no pattern, at least one of its moves needs a weight above 0."
    for condition in (*(m.condition for m in moves.values()), *(p.condition for p in phases)):
        yield from condition_mistakes(condition, vocabulary)
