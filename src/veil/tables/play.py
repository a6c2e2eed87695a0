"""One command in progress at a table, in the manner of a game's `Play`."""

import time
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from veil.adventure.referee import Referee
from veil.adventure.state import GameState
from veil.core.chance import Chance
from veil.core.game import Member
from veil.core.log import Line
from veil.core.play import AnyCommand, AnyEvent, Command, Event, Play, Seat
from veil.core.refusal import Refusal
from veil.core.words import find
from veil.tables.notebook.notebook import Notebook
from veil.tables.notebook.records import Version
from veil.tables.packs.editions import Edition
from veil.tables.saves.records import Absence, Chair, Draw, Entry, Kind, Seating, TableState
from veil.tables.tape import Tape

_NOBODY: frozenset[str] = frozenset()
_BLANK = Notebook()


class TableEvent(Event[TableState[GameState]], frozen=True):
    """Changes the table's own part of a `TableState`. Any other event is the game's."""


def evolve(
    referee: Referee, state: TableState[GameState], event: AnyEvent
) -> TableState[GameState]:
    if isinstance(event, TableEvent):
        return event.apply(state)
    return replace(state, game=referee.evolve(state.game, event))


def is_writing(events: Iterable[AnyEvent]) -> bool:
    return all(event.writing for event in events)


class TablePlay(Play[TableState[GameState], Edition]):
    """Gathers all that goes into one entry. Dropping it drops everything that it did."""

    def __init__(
        self,
        seq: int,
        state: TableState[GameState],
        seating: Seating,
        seat: Seat,
        edition: Edition,
        chance: Chance,
        first_packs: tuple[str, ...] = (),
        present: frozenset[str] = frozenset(),
        notebook: Notebook = _BLANK,
    ) -> None:
        super().__init__(state, seat, edition, chance)
        self.seq = seq
        self.seating = seating
        self.first_packs = first_packs
        """Those that the table began with. Any other is an upload."""
        self.present = present
        """The seats that have a live connection."""
        self.lines: list[Line] = []
        self.draws: list[Draw] = []
        self.fixed = False
        self.latest: Entry | None = None
        """For an undo: the entry that it would take back."""
        self.sequels: list[Entry] = []
        """The later slices of what that entry set off, newest first, which go with it."""
        self.unsaid: Entry | None = None
        """The entry whose words it would erase."""
        self.notebook = notebook
        self.version: Version | None = None
        """The earlier one of a page that it would bring back."""
        self.has_picture = False
        """Whether the picture that it names is there, and this seat's to use."""
        self.unlogged = False
        """It is the notebook's alone, and needs no entry."""

    @property
    def referee(self) -> Referee:
        if not (self.state.absences or self.library.automatic):
            return self.library.referee_with(_NOBODY, _NOBODY)
        stand_ins = [each.character for each in self.absences() if self.is_away(each.seat)]
        leaderless = self.library.automatic and self.is_away(self.seating.host.id)
        deputies = self.present if leaderless else _NOBODY
        return self.library.referee_with(frozenset(stand_ins), deputies)

    def is_away(self, seat: str) -> bool:
        return seat not in self.present or seat not in self.seating.chairs

    def absences(self) -> list[Absence]:
        """Those that have not ended with a return, a removal or the character changing hands."""
        if not self.state.absences:
            return []
        seats = {member.name: member.seat for member in self.party}
        own = (each for each in self.state.absences if seats.get(each.character) == each.seat)
        return list(filter(self._lasts, own))

    def _lasts(self, absence: Absence) -> bool:
        # A removed seat takes with it the record of whether its player came back.
        chair = self.seating.chairs.get(absence.seat)
        return chair.returned < absence.since if chair else absence.seatless

    def emit(self, event: AnyEvent) -> None:
        if isinstance(event, TableEvent):
            line = event.tell(self.state)
        else:
            line = self.library.referee.narrate(self.state.game, event)
        if line:
            self.lines.append(line)
        self.state = evolve(self.library.referee, self.state, event)
        self.events.append(event)

    def tape(self) -> Tape:
        """Chance that asks nobody, and whose results go into the entry."""
        tape = Tape(self.chance, self.state.settings.real_cards)
        tape.draws = self.draws
        return tape

    def reseat(self, seating: Seating, line: Line) -> None:
        self.seating, self.fixed = seating, True
        self.lines.append(replace(line, kind="bookkeeping"))

    def chair(self, id_or_name: str, field: str) -> Chair:
        chairs = self.seating.chairs
        if id_or_name in chairs:
            return chairs[id_or_name]
        if not id_or_name:
            raise Refusal("Say which seat you mean.", field)
        return find({chair.name: chair for chair in chairs.values()}, id_or_name, "seat", field)

    @property
    def party(self) -> Sequence[Member]:
        return self.library.referee.party(self.state.game)

    def member(self, name: str) -> Member:
        return find({each.name: each for each in self.party}, name, "character", "character")

    def finish(self, deed: str) -> Entry:
        kind: Kind = "fixed" if self.fixed else "move" if self.events else "talk"
        if kind == "move" and not is_writing(self.events):
            self.state = replace(self.state, last_move=self.seq)
        return Entry(
            self.seq,
            int(time.time()),
            self.seat.id,
            deed,
            kind,
            tuple(self.lines),
            msgspec.Raw(msgspec.json.encode(self.events)),
            tuple(draw for draw in self.draws if draw.faces or draw.cards),
            self.latest.seq if self.latest else 0,
            self.unsaid.seq if self.unsaid else 0,
        )


class TableCommand(Command[TablePlay], frozen=True):
    """Performed by the table. Any other command is the game's."""

    def check(self, play: TablePlay) -> None:
        """Open to every seat but a watcher's, unless a subclass says otherwise."""


def tag_of(command: AnyCommand | type[AnyCommand]) -> str:
    return str(command.__struct_config__.tag)
