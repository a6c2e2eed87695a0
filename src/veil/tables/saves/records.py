"""What is stored of a table. These shapes are a file format, in databases and exports alike."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Raw, Struct, field, json
from msgspec.structs import replace

from veil.adventure.state import AdventureState
from veil.core.content.made.own_pack import OwnPack
from veil.core.content.rules import Value
from veil.core.log import Line
from veil.core.pieces.cards import Card
from veil.core.pieces.dice import MAX_DICE, MAX_NUMBER
from veil.core.play import Role, Seat
from veil.core.words import Name

S = TypeVar("S")


def _spelt(pattern: str) -> Meta:
    # Python's `$` lets a final newline through, and JSON Schema has no `\Z`.
    return Meta(pattern=rf"\A{pattern}\Z", extra_json_schema={"pattern": f"^{pattern}$"})


SeatId = Annotated[str, _spelt("[a-z0-9]{1,16}")]
Seq = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Face = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Kind = Literal["move", "talk", "fixed"]
"""A move changes the game, talk only adds lines, and what is fixed is never undone."""

EVERYONE = "*"


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    odds: bool = True
    real_cards: bool = True


class Charter(Record, frozen=True):
    """How a table began. Everything since then is in its entries."""

    game: Name
    name: Name
    packs: tuple[str, ...]
    rules: dict[str, Value] = {}
    settings: Settings = Settings()
    automatic: bool = False


class Chair(Record, frozen=True):
    """A seat and its own preferences."""

    id: SeatId
    name: Name
    role: Role = "player"
    host: bool = False
    real_dice: bool = False
    returned: Seq = 0
    """When its player last took over from a bot. No earlier `Absence` counts."""

    @property
    def seat(self) -> Seat:
        return Seat(self.id, self.name, self.role, self.host)


class Seating(Record, frozen=True):
    """Who may come in. It lies outside the log, so that undo and export never touch a key."""

    chairs: dict[str, Chair] = {}
    keys: dict[str, str] = {}
    """The seat that each token's digest opens."""
    invite: str = ""
    """The digest of the invite."""
    invites: int = 0

    @property
    def host(self) -> Chair:
        return next(chair for chair in self.chairs.values() if chair.host)


class Draw(Record, frozen=True):
    """One result of chance: `faces` of dice, `cards`, or with neither the `pick` of a list."""

    sides: Annotated[int, Meta(ge=0, le=MAX_NUMBER)] = 0
    faces: Annotated[tuple[Face, ...], Meta(max_length=MAX_DICE)] = ()
    cards: Annotated[tuple[Card, ...], Meta(max_length=54)] = ()
    deck: Annotated[str, _spelt("[0-9a-f]{0,14}")] = ""
    """The cards that could have come, one bit each, in hexadecimal."""
    pick: Annotated[int, Meta(ge=0)] = 0
    entered: bool = False


class Wanted(Record, frozen=True):
    """What a player is asked to do by hand. With no `sides`, it is a draw from `deck`."""

    count: Annotated[int, Meta(ge=1, le=MAX_DICE)]
    by: str
    why: str
    sides: Annotated[int, Meta(ge=0, le=MAX_NUMBER)] = 0
    deck: tuple[Card, ...] = ()


class Throw(Record, frozen=True):
    """A command of `actor`'s, suspended until `seat` enters real cards or dice."""

    number: Seq
    seat: SeatId
    actor: SeatId
    command: dict[str, Any]
    """As JSON, which msgspec knows by this type."""
    wanted: Wanted
    tape: tuple[Draw, ...] = ()


class Absence(Record, frozen=True):
    """A bot has stood in for `seat`'s character from the entry `since`."""

    character: Name
    seat: str
    since: Seq
    seatless: bool = False
    """Whether that seat had been removed by then."""


class TableState(Struct, Generic[S], frozen=True):
    """All that the moves which stand have led to, and so all that undo takes back."""

    game: AdventureState[S]
    settings: Settings
    packs: tuple[str, ...]
    throws: tuple[Throw, ...] = ()
    last_move: int = 0
    """The latest that is more than writing."""
    absences: tuple[Absence, ...] = ()
    made: OwnPack = {}
    """The table's own pack."""
    portraits: dict[str, str] = {}
    """The picture of each character who was given one."""


class Entry(Record, frozen=True):
    """One command, as the log keeps it."""

    seq: Seq
    at: Annotated[int, Meta(ge=0, le=2**35)]
    """Seconds since 1970."""
    seat: SeatId
    deed: Annotated[str, _spelt("[a-z0-9_]{1,80}")]
    kind: Kind
    lines: tuple[Line, ...] = ()
    events: Raw = field(default_factory=lambda: Raw(b"[]"))
    """Left unparsed, because only a replay needs them."""
    draws: tuple[Draw, ...] = ()
    undoes: Seq = 0
    unsays: Seq = 0
    """The entry whose words this erased from the log."""

    @property
    def revises(self) -> bool:
        """Whether it changes what came before it, so that the table must be read again."""
        return bool(self.undoes or self.unsays)

    @property
    def can_be_undone(self) -> bool:
        """What is written into the table's own pack has its earlier versions instead."""
        return self.kind != "fixed" and self.deed != "write_entry"

    def says(self, line: Line) -> bool:
        """Whether this line of the entry is its seat's own words, with no roll among them."""
        if line.tone == "note":
            return self.kind == "talk"
        return line.tone in ("chat", "whisper", "journal") and not line.dice

    @property
    def reads_alike(self) -> bool:
        """Whether every seat reads the same of it, and none may take its words back."""
        return not (self.secret or any(map(self.says, self.lines)))

    def without_words(self) -> "Entry":
        return replace(self, lines=tuple(line for line in self.lines if not self.says(line)))

    @property
    def readers(self) -> str:
        """`EVERYONE`, or the seats that read any of its lines, or nothing if it has none."""
        seats: set[str] = set()
        for line in self.lines:
            if line.only is None:
                return EVERYONE
            seats.update(("GM", *line.only))
        return " ".join(sorted(seats))

    @property
    def secret(self) -> bool:
        """Whether its cards and dice could tell players something that they may not know."""
        return not self.lines or any(line.gm_text or line.only is not None for line in self.lines)


read_entry = json.Decoder(Entry).decode
