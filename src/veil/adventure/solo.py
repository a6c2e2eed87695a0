"""Off the written path: a yes-or-no oracle and a journal. Both are our additions."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from veil.adventure.play import AdventureCommand, AdventurePlay
from veil.adventure.state import AdventureEvent, AdventureState, GameState
from veil.core.log import Line, Result
from veil.core.offers import Choice, Field, Form
from veil.core.pieces.dice import Die
from veil.core.words import Name, Speech, Text

Likelihood = Literal["unlikely", "even", "likely"]
YES_UP_TO: dict[Likelihood, int] = {"unlikely": 3, "even": 5, "likely": 7}
_TWISTS = {
    (True, 1): "Yes, but at a cost.",
    (True, 6): "Yes, and more than you hoped.",
    (False, 1): "No, and it is worse than that.",
    (False, 6): "No, but there is a way.",
}


class _Aside(AdventureEvent, frozen=True):
    """Changes nothing, so it needs no adventure."""

    writing: ClassVar[bool] = True

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        return state


class OracleAnswered(_Aside, frozen=True):
    asker: Name
    question: Text
    likelihood: Likelihood
    face: Annotated[int, Meta(ge=1, le=10)]
    twist: Annotated[int, Meta(ge=1, le=6)]

    def tell(self, state: AdventureState[GameState]) -> Line:
        limit = YES_UP_TO[self.likelihood]
        yes = self.face <= limit
        answer = _TWISTS.get((yes, self.twist), "Yes." if yes else "No.")
        asked = f" “{self.question}”" if self.question else "."
        result = Result(self.asker, self.question, answer, "pass" if yes else "fail")
        return Line(
            f"{self.asker} asks the oracle{asked} {answer} (Yes on {limit} or under: {self.face}.)",
            "journal",
            dice=(Die(10, self.face), Die(6, self.twist)),
            kind="oracle",
            result=replace(result, total=self.face, needed=limit),
        )


class JournalWritten(_Aside, frozen=True):
    writer: Name
    text: Speech

    def tell(self, state: AdventureState[GameState]) -> Line:
        return Line(f"{self.writer} writes: {self.text}", "journal")


def voice(play: AdventurePlay) -> str:
    """With no GM, a player writes as their character."""
    own = [each.name for each in play.party if each.seat == play.seat.id]
    return own[0] if play.automatic and len(own) == 1 else play.seat.name


class AskOracle(AdventureCommand, frozen=True):
    PURPOSE = "oracle"

    question: Text = ""
    likelihood: Likelihood = "even"

    def check(self, play: AdventurePlay) -> None:
        play.seat.require_player()

    def perform(self, play: AdventurePlay) -> None:
        face, twist = play.chance.dice(1, 10) + play.chance.dice(1, 6)
        play.emit(OracleAnswered(voice(play), self.question, self.likelihood, face, twist))


class WriteJournal(AdventureCommand, frozen=True):
    PURPOSE = "journal"

    text: Speech

    def check(self, play: AdventurePlay) -> None:
        play.seat.require_player()

    def perform(self, play: AdventurePlay) -> None:
        play.emit(JournalWritten(voice(play), self.text))


_LIKELIHOODS = tuple(
    Choice(word.title(), word, f"Yes on {limit} or under, on a d10")
    for word, limit in YES_UP_TO.items()
)
FORMS = (
    Form(
        "oracle",
        "Ask the oracle",
        {"type": "ask_oracle"},
        (
            Field("question", "A yes-or-no question", required=False),
            Field("likelihood", "How likely is a yes?", "choice", "even", choices=_LIKELIHOODS),
        ),
        "Ask",
        "Story",
        purpose="oracle",
    ),
    Form(
        "journal",
        "Write in the journal",
        {"type": "write_journal"},
        (Field("text", "What should be remembered?", "prose"),),
        "Write",
        "Story",
        purpose="journal",
    ),
)
