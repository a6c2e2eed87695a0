"""Decisions that play waits for. They are plain state, so a restart resumes at the same one."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypedDict

from msgspec import Meta
from msgspec.structs import replace

from veil.core.offers import Choice, Field, Option, Prompt
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name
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
Prompts = dict[QuestionKind, Callable[[Play, Question], Prompt]]


class Asked(Event, frozen=True):
    question: Question

    def apply(self, state: State) -> State:
        questions = (*state.questions, self.question)
        return replace(state, questions=questions, asked=self.question.number)


class Answered(Event, frozen=True):
    question: int

    def apply(self, state: State) -> State:
        rest = [each for each in state.questions if each.number != self.question]
        return replace(state, questions=tuple(rest))


def ask(play: Play, kind: QuestionKind, who: str, **details: Any) -> None:
    play.emit(Asked(Question(play.state.asked + 1, kind, who, **details)))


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


def own_living(play: Play, name: str) -> Character:
    who = character_named(play.state, name)
    play.require_owner(who.name, who.seat, or_gm=True)
    require_living(who)
    return who


def require_living(who: Combatant, field: str = "character") -> None:
    if not who.hp:
        gone = isinstance(who, Character) and who.gone
        raise Refusal(f"{who.name} is {'gone for good' if gone else 'dead for now'}.", field)


def own(play: Play) -> list[Character]:
    return [c for c in play.state.characters.values() if c.seat == play.seat.id and not c.gone]


def whose(play: Play, who: Character) -> str:
    """The start of an offer's label, where the seat could be acting for someone else."""
    return f"{who.name}: " if play.seat.is_gm or len(own(play)) > 1 else ""


def allowed(play: Play, options: Iterable[Option]) -> list[Option]:
    return [option for option in options if play.allows(option.command)]


def choices_of(names: Iterable[str]) -> tuple[Choice, ...]:
    return tuple(Choice(name, name) for name in dict.fromkeys(names))


def whom(names: Iterable[str]) -> Field:
    """Asks whom something falls on. Nobody is ticked in advance, unless there is no choice."""
    choices = choices_of(names)
    only = choices[0].value if len(choices) == 1 else None
    return Field("character", "For", "choice", only, choices=choices)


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


EVENTS = (Asked, Answered)
