"""A line of the table's log."""

from typing import Literal

from msgspec import Struct

from veil.core.pieces.cards import Card
from veil.core.pieces.dice import Die

Tone = Literal[
    "plain",
    "pass",
    "fail",
    "heading",  # a session, a round, a scene's name
    "story",
    "death",
    "ruling",  # the GM's overrides and undos
    "chat",
    "whisper",
    "note",
    "journal",
]


class Line(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`text` stands alone; the cards and dice only illustrate it."""

    text: str
    tone: Tone = "plain"
    rules: tuple[str, ...] = ()
    """The numbers of the rules behind it, which link to the rulebook."""
    cards: tuple[Card, ...] = ()
    dice: tuple[Die, ...] = ()
    gm_text: str = ""
    """What the GM reads instead, when the whole truth holds a secret."""
    only: tuple[str, ...] | None = None
    """The seats that read it besides the GM. None is everyone."""
    speaker: str = ""
    blow_by_blow: bool = False
    """From the thick of a fight, which a recap passes over."""
    unmasked: bool = False
    """True for the one line that may show a forgotten memory (T7)."""
