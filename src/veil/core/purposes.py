"""What an offer is for, and what it is about. Screens and bots go by these, never by its words."""

from typing import Literal

from msgspec import Struct

from veil.core.pieces.cards import Card

Purpose = Literal[
    # What a character does
    "check",
    "attack",
    "defend",
    "cast",
    "ability",  # playing a hand, for an ability or for its own sake
    "use",  # an item or the flask
    "maneuver",
    "remind",  # speaking to another player's character, where a rule listens
    "act",  # any other use of a turn: waiting, fleeing, taking an action back
    # Deciding on a result
    "accept",
    "keep",  # a card, for the Baize
    "retry",  # pushing one's luck, or Stacking the Deck
    "answer",  # any other question that play waits for
    # Belongings and growth
    "equip",
    "give",
    "buy",
    "sell",
    "grow",
    "orders",
    # The party
    "ready-made",
    "create",
    "recruit",  # a bot
    "dismiss",
    "stand-in",
    "describe",  # a character's description, notes or memories
    # The story
    "begin",
    "choose",
    "travel",  # to a stop on a journey's map
    "reward",
    "direct",  # setting an adventure aside, or moving it to another scene
    "oracle",
    "journal",
    "unattended",  # going on with play that needs no person, or stopping it
    # The GM
    "call",
    "muster",
    "award",
    "harm",
    "overrule",
    "rest",
    "shop",
    "session",
    # The table
    "say",
    "talk",  # whispers, notes and free rolls
    "notebook",
    "undo",
    "settings",
    "seats",
]


class Subject(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The things on the table that an offer or a result concerns."""

    actor: str = ""
    """The character or foe who does it."""
    target: str = ""
    """The character or foe to whom it is done."""
    using: str = ""
    """The name of the ability, spell, item or maneuver."""
    cards: tuple[Card, ...] = ()
    """Those that are kept or played."""
    discard: Card | None = None
    """The card of the Baize that makes room."""
    dice: int = 0
    """How many are spent."""
    seat: str = ""


NO_SUBJECT = Subject()
