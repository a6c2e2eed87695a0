"""A bot that plays a character while its player is away.

The character keeps its seat. A stand-in is a move, which undo takes back. A return is kept with
the seat, outside the moves, so that no undo gives a character back to the bot.
"""

from msgspec.structs import replace

from veil.adventure.automatic.pauses import WAY_ON, PauseChanged
from veil.adventure.play import is_bot
from veil.adventure.state import GameState
from veil.core.log import Line, Result
from veil.core.offers import Option
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, listed
from veil.tables.commands import throws
from veil.tables.play import TableCommand, TableEvent, TablePlay
from veil.tables.saves.records import Absence, TableState


class BotStoodIn(TableEvent, frozen=True):
    absence: Absence
    asker: str

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        others = (each for each in state.absences if each.character != self.absence.character)
        return replace(state, absences=(*others, self.absence))

    def tell(self, state: TableState[GameState]) -> Line:
        name = self.absence.character
        text = f"{self.asker} lets a bot play {name} while their player is away."
        return Line(text, "ruling", kind="bookkeeping", result=Result(target=name))


class StandInEnded(TableEvent, frozen=True):
    character: Name

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        others = (each for each in state.absences if each.character != self.character)
        return replace(state, absences=tuple(others))


class StandIn(TableCommand, frozen=True):
    """Lets a bot play a character whose seat has no live connection, until its player returns."""

    PURPOSE = "stand-in"

    character: Name

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: TablePlay) -> None:
        member = play.member(self.character)
        if is_bot(member.seat) or member.name in play.referee.stand_ins:
            raise Refusal(f"A bot already plays {member.name}.", "character")
        if not play.is_away(member.seat):
            player = play.seating.chairs[member.seat].name
            raise Refusal(f"{player} is at the table, and plays {member.name}.", "character")

    def perform(self, play: TablePlay) -> None:
        member = play.member(self.character)
        seatless = member.seat not in play.seating.chairs
        play.emit(BotStoodIn(Absence(member.name, member.seat, play.seq, seatless), play.seat.name))
        for throw in play.state.throws:
            if throw.wanted.by == member.name and throw in play.state.throws:
                throws.LeaveToVeil(throw.number).perform(play)
        if not play.state.game.pause:
            play.emit(PauseChanged("more"))


def stood_in(play: TablePlay) -> list[str]:
    """The acting seat's characters that a bot would play, were the seat to leave."""
    return [each.character for each in play.absences() if each.seat == play.seat.id]


def end_for(play: TablePlay, character: str) -> None:
    """For a character who changes hands, and who might one day be handed back."""
    if any(each.character == character for each in play.state.absences):
        play.emit(StandInEnded(character))


def welcome_back(play: TablePlay) -> None:
    names = stood_in(play)
    if not names:
        raise Refusal("No bot stands in for this seat.")
    chair = replace(play.seating.chairs[play.seat.id], returned=play.seq)
    seating = replace(play.seating, chairs=play.seating.chairs | {chair.id: chair})
    play.reseat(
        seating, Line(f"{chair.name} is back, and takes over {listed(names)} from the bot.")
    )


def options(play: TablePlay) -> list[Option]:
    waited_for = throws.waiting(play)
    if not waited_for:
        return []
    hint = "Until their player is back."
    return [
        Option(f"Let a bot stand in for {member.name}", StandIn(member.name), WAY_ON, hint)
        for member in play.party
        if member.name in waited_for
        and member.seat != play.seat.id
        and play.is_away(member.seat)
        and play.allows(StandIn(member.name))
    ]
