"""A line of the table's log."""

from typing import Literal

from msgspec import Struct

from veil.core.pieces.cards import Card
from veil.core.pieces.dice import Die
from veil.core.pieces.poker import Hand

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

Kind = Literal[
    "",  # nothing that a screen or a recap need single out
    "session",
    "session-end",
    "adventure",
    "scene",
    "passage",
    "choice",
    "ending",
    "arrival",
    "check",
    "keep",
    "hand",
    "fight",
    "round",
    "blow",  # an attack, an exchange or a defence
    "cast",
    "maneuver",
    "action",  # any other use of a turn: waiting, fleeing, getting up
    "compulsion",
    "harm",
    "heal",
    "status",
    "fall",  # a foe is slain, or a character goes Down
    "fight-end",
    "death",
    "memory",
    "loot",
    "level",
    "rest",
    "trigger",
    "phase",  # a boss changes its ways
    "oracle",
    "roll",
    "page",  # of the notebook, as it is shown
    "clock",
    "bookkeeping",
]


class Result(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The parts of what a line tells, for a screen to show before the sum.

    Everyone who reads the line gets these, so they hold no hidden number and no memory's words.
    """

    actor: str = ""
    target: str = ""
    using: str = ""
    """The ability, spell, item, status or move."""
    outcome: Literal["", "pass", "fail", "tie", "won", "lost", "fled"] = ""
    amount: int | None = None
    """Of harm, healing or coin; or the number of a round, a level or a session."""
    left: int | None = None
    """What the target has after harm or healing, out of `most`."""
    most: int | None = None
    total: int | None = None
    """What the cards or dice came to, against `needed`."""
    needed: int | None = None
    hand: Hand | None = None
    great: bool = False
    """A boss's fall, a big hand, a critical: worth a moment of its own."""
    back: "Result | None" = None
    """What the target does to the actor in the same moment."""
    defending: bool = False
    """The outcome is that of the target's defence, not of the actor's attack."""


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
    """Unused since lines have a `kind`, but older logs hold it."""
    unmasked: bool = False
    """True for the one line that may show a forgotten memory (T7)."""
    kind: Kind = ""
    result: Result | None = None
