"""What a seat sees, ready to print. `view_builder.py` builds it."""

from typing import Literal

from msgspec import Struct

from veil.core.content.emblems import Emblem
from veil.core.content.foe_moves import Intent
from veil.core.pieces.cards import Card
from veil.core.pieces.poker import Hand
from veil.games.beyond.model.attributes import Attribute
from veil.games.beyond.model.effects import Effects
from veil.games.beyond.model.rules import Slot

Activity = Literal["", "to-act", "deciding", "called", "acted", "fleeing", "fled", "down"]


class DeckView(Struct, frozen=True):
    remaining: int
    discards: tuple[Card, ...]
    """Oldest first."""
    drawn: tuple[Card, ...]
    """In undecided draws."""


class AttributeView(Struct, frozen=True):
    id: Attribute
    label: str
    suit: str
    symbol: str
    value: int
    signed: str
    """With every modifier: "+2"."""
    base: int
    aspect: bool


class HandView(Struct, frozen=True):
    id: Hand
    label: str
    cards: tuple[Card, ...]


class AbilityView(Struct, frozen=True):
    name: str
    text: str
    does: str
    """Its effects and modifiers in words."""
    hand: Hand | None
    cost: str
    """Such as "Pair", or "Always on"."""
    level: int
    known: bool
    ready: bool
    """Known, and the Baize holds its hand."""
    effects: Effects


class ItemView(Struct, frozen=True):
    id: str
    name: str
    text: str
    does: str
    slots: tuple[str, ...]
    price: int
    equipped: bool
    wounds: int
    """What it deals as a weapon, or 0."""
    armour: int
    effects: Effects
    emblem: Emblem


class SlotView(Struct, frozen=True):
    label: str
    size: int
    used: int
    items: tuple[str, ...]
    id: Slot


class StatusView(Struct, frozen=True):
    id: str
    name: str
    text: str
    does: str
    lasts: str
    """Such as "until a rest"."""
    harmful: bool


class CounterView(Struct, frozen=True):
    id: str
    name: str
    value: int
    text: str


class RuleView(Struct, frozen=True):
    """A trigger of a class or a house rule."""

    name: str
    does: str


class DrawView(Struct, frozen=True):
    title: str
    """Such as "Red/Black Health Check", "Attack on Ghoul"."""
    purpose: Literal["check", "story", "attack", "defence"]
    cards: tuple[Card, ...]
    counted: tuple[Card, ...]
    passed: bool
    pushed: bool
    explanation: str
    stakes: str
    foe: str
    red_black: bool


class CharacterView(Struct, frozen=True):
    name: str
    seat: str
    class_name: str
    """Empty for a character with no class."""
    text: str
    level: int
    aspect: Attribute
    attributes: tuple[AttributeView, ...]
    grit: int
    max_grit: int
    down: bool
    armour: int
    wounds: int
    """What a hit deals."""
    coin: int
    baize: tuple[Card, ...]
    baize_size: int
    hands: tuple[HandView, ...]
    """What the Baize can play now, best first."""
    stacks_left: int
    abilities: tuple[AbilityView, ...]
    items: tuple[ItemView, ...]
    slots: tuple[SlotView, ...]
    statuses: tuple[StatusView, ...]
    ruling: str
    """The GM's overrides in words, or empty."""
    draw: DrawView | None
    doing: str
    """To act, Deciding, Called to draw, Has acted, Fleeing, Fled, Down, or empty."""
    waited_for: bool
    deck: DeckView | None
    """Their own, when decks are personal."""
    activity: Activity
    """What `doing` says in words."""
    emblem: Emblem
    cover: str = ""
    """Such as "Bracing" or "Guarding Maud", for this round."""
    near: tuple[Hand, ...] = ()
    """The hands that one more card could make, best first."""
    counters: tuple[CounterView, ...] = ()
    triggers: tuple[RuleView, ...] = ()
    stolen: tuple[Card, ...] = ()
    """Cards of their Baize that foes hold."""


class FoeView(Struct, frozen=True):
    """With `hidden`, a player gets None for each number, and no rank, attacks or `does`."""

    name: str
    text: str
    hidden: bool
    rank: str
    wounds: int | None
    """How many it can still take."""
    max_wounds: int | None
    harm: int | None
    attacks: tuple[str, ...]
    does: str
    staggered: bool
    statuses: tuple[StatusView, ...]
    surprised: bool = False
    emblem: Emblem = "shade"
    intent: Intent | None = None
    """What it will do in the foes' turn. None when that is nothing."""
    moves: tuple[str, ...] = ()
    phases: tuple[str, ...] = ()
    phase: str = ""
    """The name of the latest to have begun."""
    counters: tuple[CounterView, ...] = ()
    stolen: tuple[Card, ...] = ()
    picture: str = ""


class ConflictView(Struct, frozen=True):
    round: int
    phase: Literal["party", "foes"]
    label: str
    """Such as "Round 2: the party acts"."""
    foes: tuple[FoeView, ...]


class PreparedView(Struct, frozen=True):
    count: int
    foe: FoeView


class View(Struct, frozen=True):
    session: int
    in_session: bool
    session_label: str
    deck: DeckView | None
    """None when decks are personal."""
    characters: list[CharacterView]
    conflict: ConflictView | None
    shop: tuple[ItemView, ...]
    waiting: tuple[str, ...]
    prepared: tuple[PreparedView, ...]
    """Empty for all but the GM."""
    jokers_wild: bool
    counters: tuple[CounterView, ...] = ()
    triggers: tuple[RuleView, ...] = ()
    """The table's own."""
