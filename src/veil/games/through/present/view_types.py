"""What a seat sees, ready to print. `view_builder.py` builds it."""

from typing import Literal

from msgspec import Struct

from veil.core.content.emblems import Emblem
from veil.core.content.foe_moves import Intent


class PoolView(Struct, frozen=True):
    """`left` dice of `most`, each a d`sides`."""

    left: int
    most: int
    sides: int


class PairView(Struct, frozen=True):
    left: str
    left_value: int
    right: str
    right_value: int


class NoteView(Struct, frozen=True):
    """A memory, compulsion, ability or status. `detail` is what it changes, or how long for."""

    name: str
    text: str
    detail: str = ""


class CounterView(Struct, frozen=True):
    """A number that a pack has invented (G3)."""

    name: str
    value: int
    most: int
    text: str


class ItemView(Struct, frozen=True):
    name: str
    text: str
    detail: str
    kind: Literal["weapon", "head", "body", "charm", "usable", "kept"]
    in_use: bool
    price: int
    does: tuple[str, ...]
    """The verbs of its effects, such as `heal`."""
    power: int
    """A weapon's greatest damage, for comparing two."""
    stat: str
    emblem: Emblem


class SpellView(Struct, frozen=True):
    name: str
    text: str
    aim: str
    does: tuple[str, ...]
    gives: tuple[str, ...]
    """The names of the statuses that it brings."""
    emblem: Emblem


class WeaponView(Struct, frozen=True):
    name: str
    stat: str
    damage: str
    ranged: bool
    roll_under: int
    """The highest face that passes, before any difficulty."""
    text: str


class Numbers(Struct, frozen=True):
    """What is secret about a hidden foe."""

    hp: int
    max_hp: int
    stamina: PoolView
    magic: PoolView
    armour: int
    weapon: WeaponView
    stats: tuple[PairView, ...]
    orders: str
    spells: tuple[SpellView, ...]


class FoeView(Struct, frozen=True):
    name: str
    text: str
    mighty: bool
    hidden: bool
    numbers: Numbers | None
    """None for a player when the foe's numbers are hidden."""
    statuses: tuple[NoteView, ...]
    engaged: tuple[str, ...]
    waited_for: bool
    emblem: Emblem
    intent: Intent | None = None
    """What it has still to do this round."""
    phase: str = ""
    moves: tuple[NoteView, ...] = ()
    """Its moves, their order and its phases. None for a player when its numbers are hidden."""
    counters: tuple[CounterView, ...] = ()
    picture: str = ""


class CharacterView(Struct, frozen=True):
    name: str
    seat: str
    class_name: str
    text: str
    level: int
    hp: int
    max_hp: int
    hp_dice: PoolView
    stamina: PoolView
    magic: PoolView
    flask: int
    max_flask: int
    flask_locked: bool
    """Forgotten, until another player reminds them."""
    armour: int
    coin: int
    weapon: WeaponView
    stats: tuple[PairView, ...]
    humanity: int
    memories: tuple[str, ...]
    memory_notes: tuple[NoteView, ...]
    """The same memories, each with its heading."""
    lost_memories: int
    deaths: int
    combat_bonus: int
    spell_bonus: int
    dooms: int
    compulsions: tuple[str, ...]
    compulsion_notes: tuple[NoteView, ...]
    abilities: tuple[NoteView, ...]
    items: tuple[ItemView, ...]
    spells: tuple[SpellView, ...]
    statuses: tuple[NoteView, ...]
    orders: str
    warnings: tuple[str, ...]
    kneeling: bool
    dead: bool
    """Fallen, and not yet back at the bonfire."""
    gone: bool
    epitaph: str
    condition: str
    """A few words for a badge, such as "Kneeling" or "Fled". Often empty."""
    fighting: bool
    fled: bool
    engaged: tuple[str, ...]
    declared: str
    """The action that they have yet to take this round."""
    waited_for: bool
    emblem: Emblem
    casting: bool = False
    """Their declared spell has come, and waits for its Magic dice."""
    counters: tuple[CounterView, ...] = ()


class DeathView(Struct, frozen=True):
    """A death in progress, for every screen to stage."""

    character: str
    stage: Literal["memory", "bonus", "compulsion", "epitaph"]
    title: str
    text: str
    humanity: int
    memory: str
    """Only while it is being spoken."""
    compulsion: NoteView | None


class PhaseView(Struct, frozen=True):
    name: str
    now: bool


class FightView(Struct, frozen=True):
    round: int
    phase: str
    phases: tuple[PhaseView, ...]
    engaged: tuple[tuple[str, str], ...]
    """Each pair is a character and a foe."""
    now: str
    """What is happening, such as "Ghoul attacks Aldric."."""
    to_act: tuple[str, ...]


class View(Struct, frozen=True):
    characters: list[CharacterView]
    foes: list[FoeView]
    fight: FightView | None
    deaths: list[DeathView]
    waiting: list[str]
    session: int
    place: str
    bonfire: str
    shop: list[ItemView]
    prepared: list[str]
    """The GM's foes out of sight. Empty for anyone else."""
    session_over: bool
    counters: tuple[CounterView, ...] = ()
    """Those that the whole table shares."""
