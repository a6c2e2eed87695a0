"""Decisions that play waits for. They are plain state, so a restart resumes at the same one."""

from collections.abc import Iterable
from typing import Annotated, TypedDict, TypeVar, Unpack

from msgspec import Meta
from msgspec.structs import replace

from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.games.through.model.rules import Stat
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Event,
    Play,
    Question,
    QuestionKind,
    State,
    character_named,
    named,
)

QuestionNumber = Annotated[int, Meta(ge=0, le=10**9)]
Move = TypeVar("Move", bound=Command)


class QuestionAsked(Event, frozen=True, tag="asked"):
    question: Question

    def apply(self, state: State) -> State:
        questions = (*state.questions, self.question)
        return replace(state, questions=questions, asked=self.question.number)


class Answered(Event, frozen=True):
    question: int

    def apply(self, state: State) -> State:
        rest = [each for each in state.questions if each.number != self.question]
        return replace(state, questions=tuple(rest))


class _Details(TypedDict, total=False):
    other: str
    by: str
    text: str
    stat: Stat
    difficult: bool
    ruled: bool


def ask(play: Play, kind: QuestionKind, who: str, **details: Unpack[_Details]) -> None:
    play.emit(QuestionAsked(Question(play.state.asked + 1, kind, who, **details)))


def owed_by(state: State, name: str, kinds: Iterable[str]) -> list[Question]:
    return [each for each in state.questions if each.who == name and each.kind in kinds]


def controlled(play: Play, name: str) -> Combatant:
    """A character of this seat's or, for the GM, anyone."""
    who = named(play.state, name)
    if isinstance(who, Character):
        play.require_owner(who.name, who.seat, or_gm=True)
    else:
        play.require_gm("act for a foe")
    return who


def owned(play: Play, name: str) -> Character:
    """As `controlled`, where a foe will not do."""
    who = character_named(play.state, name)
    play.require_owner(who.name, who.seat, or_gm=True)
    return who


def own_living(play: Play, name: str) -> Character:
    require_living(who := owned(play, name))
    return who


def require_living(who: Combatant, field: str = "character") -> None:
    if not who.hp:
        gone = isinstance(who, Character) and who.gone
        raise Refusal(f"{who.name} is {'gone for good' if gone else 'dead for now'}.", field)


def own(play: Play) -> list[Character]:
    return [c for c in play.state.characters.values() if c.seat == play.seat.id and not c.gone]


def legal(play: Play, moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if play.allows(move)]


class Address(TypedDict):
    character: str
    question: int


def address(question: Question) -> Address:
    """The fields by which an answer names its question."""
    return {"character": question.who, "question": question.number}


class Answer(Command, frozen=True, kw_only=True):
    """With its question's number, so that a late or doubled tap cannot answer the next one."""

    character: Name
    question: QuestionNumber = 0

    def subject(self) -> Subject:
        return Subject(self.character)

    def owed(self, play: Play, *kinds: QuestionKind) -> Question:
        who = controlled(play, self.character)
        for each in owed_by(play.state, who.name, kinds):
            if self.question in (0, each.number):
                return each
        if self.question:
            raise Refusal("That question is no longer open.")
        raise Refusal(f"Nobody is asking that of {who.name} now.")

    def settle(self, play: Play, *kinds: QuestionKind) -> Question:
        question = self.owed(play, *kinds)
        play.emit(Answered(question.number))
        return question


EVENTS = (QuestionAsked, Answered)
