"""What a GM prepares for the table: random tables and encounters. Both are our additions."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from veil.adventure import solo
from veil.adventure.play import AdventureCommand, AdventurePlay
from veil.adventure.state import AdventureEvent, AdventureState, FightFaced, GameState
from veil.core.budget import DICE_SHOWN
from veil.core.content.packs import Pack
from veil.core.content.stories.encounters import Encounter
from veil.core.content.tables.random_tables import RandomTable, Rolling
from veil.core.log import Line, Result
from veil.core.offers import Choice, Field, Form, Option
from veil.core.pieces.dice import Die
from veil.core.play import AnyCommand
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Name, Text, find_id, listed
from veil.kit.foes.muster import band_words
from veil.kit.party import require_places

_BUTTONS = 6
"""More encounters than this are picked from a list."""


class TableRolled(AdventureEvent, frozen=True):
    writing: ClassVar[bool] = True

    roller: Name
    table: Name
    text: Text
    total: int | None = None
    dice: tuple[Die, ...] = ()
    only: tuple[str, ...] | None = None
    """For a secret roll: the seats that read it besides the GM."""

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        return state

    def tell(self, state: AdventureState[GameState]) -> Line:
        verb = "rolls" if self.only is None else "secretly rolls"
        number = "" if self.total is None else f" {self.total}"
        text = f"{self.roller} {verb}{number} on {self.table}: {self.text}"
        if self.only is not None or len(self.dice) > DICE_SHOWN:
            return Line(text, dice=self.dice[:DICE_SHOWN], only=self.only, kind="roll")
        result = Result(self.roller, self.table, self.text, total=self.total)
        return Line(text, "journal", dice=self.dice, kind="oracle", result=result)


def open_tables(library: Pack) -> dict[str, RandomTable]:
    return {id: table for id, table in library.tables.items() if table.open}


def rollable(play: AdventurePlay) -> dict[str, RandomTable]:
    if play.seat.is_gm or (play.automatic and play.seat.host):
        return play.library.tables
    return open_tables(play.library)


class RollTable(AdventureCommand, frozen=True):
    """Rolls on a random table. A secret result is seen by its roller and the GM."""

    PURPOSE = "talk"

    table: Name
    secret: bool = False

    def _found(self, play: AdventurePlay) -> RandomTable:
        play.seat.require_player()
        tables = rollable(play)
        try:
            return tables[find_id(tables, self.table, "random table", "table")]
        except Refusal:
            if play.seat.is_gm or play.seat.host:
                raise
            # The same answer whether or not the GM has such a table.
            raise Forbidden("No random table of that name is open to players.") from None

    def check(self, play: AdventurePlay) -> None:
        self._found(play)

    def perform(self, play: AdventurePlay) -> None:
        table = self._found(play)
        own = [each.name for each in play.party if each.seat == play.seat.id]
        if play.seat.is_gm:
            rolling = Rolling(play.library.tables, play.chance, "", table.name)
        elif own:
            rolling = Rolling(play.library.tables, play.chance, own[0], "a random table")
        else:
            rolling = Rolling(play.library.tables, play.chance)
        total, text = rolling.on(table)
        only = (play.seat.id,) if self.secret else None
        dice = tuple(rolling.dice[: DICE_SHOWN + 1])
        play.emit(TableRolled(solo.voice(play), table.name, text, total, dice, only))


class StartEncounter(AdventureCommand, frozen=True):
    """Sends in all of an encounter's foes at once, to begin a fight or join the one under way."""

    PURPOSE = "muster"

    encounter: Name

    def _id(self, play: AdventurePlay) -> str:
        return find_id(play.library.encounters, self.encounter, "encounter", "encounter")

    def _muster(self, play: AdventurePlay) -> AnyCommand:
        play.require_gm("bring in foes")
        encounter = play.library.encounters[self._id(play)]
        foes = [band.foe for band in encounter.foes for _ in range(band.size(len(play.party)))]
        require_places(play.state.play, len(foes))
        how = {"hidden": encounter.hidden, "surprised": encounter.surprised}
        return play.game.read_command({"type": "add_foes", "foes": foes, **how})

    def check(self, play: AdventurePlay) -> None:
        self._muster(play).check(play.game.asking(play.state.play, play.seat))

    def perform(self, play: AdventurePlay) -> None:
        play.emit(FightFaced(self._id(play)))
        play.move(play.seat, self._muster(play))


COMMANDS = (RollTable, StartEncounter)
EVENTS = (TableRolled,)


def mix(play: AdventurePlay, encounter: Encounter) -> str:
    """Its foes, as many as today's party would meet."""
    foes, party = play.library.foes, len(play.party)
    return listed(band_words(foes[band.foe].name, band.size(party)) for band in encounter.foes)


def _encounters(play: AdventurePlay) -> dict[str, Encounter]:
    """Those that the party has yet to meet come first."""
    known = play.library.encounters if play.seat.is_gm else {}
    ids = sorted(known, key=lambda id: id in play.state.met)
    return {id: known[id] for id in ids if play.allows(StartEncounter(id))}


def _weight(play: AdventurePlay, ids: Iterable[str]) -> Literal["main", "plain"]:
    """One that is still in store is the GM's likely next move, unless a fight is under way."""
    in_store = any(id not in play.state.met for id in ids)
    return "main" if in_store and not play.game.fighting(play.state.play) else "plain"


def options(play: AdventurePlay) -> Iterator[Option]:
    if len(play.library.encounters) > _BUTTONS:
        return
    for id, each in _encounters(play).items():
        yield Option(
            f"Send in {each.name}{' again' if id in play.state.met else ''}",
            StartEncounter(id),
            "Foes",
            mix(play, each),
            weight=_weight(play, [id]),
            forecast=not play.game.fighting(play.state.play),
        )


def forms(play: AdventurePlay) -> Iterator[Form]:
    if tables := rollable(play):
        choices = tuple(Choice(each.name, id, each.roll) for id, each in reversed(tables.items()))
        fields = (
            Field("table", "Table", "choice", choices=choices),
            Field("secret", "Keep the result from the players", "flag", False, required=False),
        )
        command = {"type": "roll_table"}
        yield Form("roll-table", "Roll on a table", command, fields, "Roll", "Talk", purpose="talk")
    if len(play.library.encounters) > _BUTTONS and (ready := _encounters(play)):
        choices = tuple(Choice(each.name, id, mix(play, each)) for id, each in ready.items())
        yield Form(
            "encounter",
            "Send in an encounter",
            {"type": "start_encounter"},
            (Field("encounter", "Encounter", "choice", choices=choices),),
            "Send them in",
            "Foes",
            weight=_weight(play, ready),
            forecast=not play.game.fighting(play.state.play),
            purpose="muster",
        )
