"""What the GM adds to a Stacked Deck, for which play does not wait, and regaining one (B14)."""

from msgspec.structs import replace

from veil.core.content.tables.random_tables import ideas_from
from veil.core.log import Line, Result
from veil.core.refusal import Refusal
from veil.core.words import Name, Speech, find_id, sentence
from veil.games.beyond.model.state import (
    Command,
    Complication,
    Event,
    Play,
    State,
    Trial,
    with_character,
)
from veil.games.beyond.party.statuses import give_status

MAX_OWED = 60
SUGGESTIONS = 3
WITH_NO_GM = "complication"
"""The status that a complication brings when no GM is there to make it matter."""
FALLBACK = "It works, but someone saw how it was done."


class ComplicationOwed(Event, frozen=True):
    owed: Complication

    def apply(self, state: State) -> State:
        owed = (*state.complications, self.owed)[-MAX_OWED:]
        return replace(state, complications=owed, asked=self.owed.question)


class ComplicationAdded(Event, frozen=True):
    question: int
    character: Name
    text: Speech

    def apply(self, state: State) -> State:
        rest = tuple(each for each in state.complications if each.question != self.question)
        return replace(state, complications=rest)

    def tell(self, state: State) -> Line:
        return Line(
            f"A complication for {self.character}: {sentence(self.text)}",
            "story",
            ("B14",),
            kind="passage",
            result=Result(target=self.character),
        )


def owe_complication(play: Play, name: str, trial: Trial) -> None:
    ideas = ideas_from(play.library.tables, "complications", play.chance, SUGGESTIONS) or [FALLBACK]
    play.emit(ComplicationOwed(Complication(play.state.asked + 1, name, trial, tuple(ideas))))


class AddComplication(Command, frozen=True):
    text: Speech
    question: int | None = None
    status: Name | None = None

    def check(self, play: Play) -> None:
        play.require_gm("add a complication")
        self._owed(play)
        if self.status:
            find_id(play.library.statuses, self.status, "status", "status")

    def perform(self, play: Play) -> None:
        owed = self._owed(play)
        play.emit(ComplicationAdded(owed.question, owed.character, self.text))
        if self.status:
            id = find_id(play.library.statuses, self.status, "status")
            give_status(play, owed.character, id, play.library.statuses[id])

    def _owed(self, play: Play) -> Complication:
        for owed in play.state.complications:
            if self.question in (None, owed.question):
                return owed
        raise Refusal("That Stacked Deck is not waiting for a complication.")


class Restacked(Event, frozen=True):
    character: Name

    def apply(self, state: State) -> State:
        return with_character(state, self.character, stacked=0)

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.character} can Stack the Deck again.", rules=("B14",), kind="bookkeeping"
        )


COMMANDS = (AddComplication,)
EVENTS = (ComplicationOwed, ComplicationAdded, Restacked)
