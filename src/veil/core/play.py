"""Commands, events, and the `Play` in which a command turns into events.

A command is an imperative with two halves: `check` refuses or allows it, and `perform` emits
events. Options are filtered by the same `check`, so what is offered is accepted. An event is
a stored fact in the past tense: its tag and fields are a file format, and never change meaning.
"""

import re
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from veil.core.budget import Budget
from veil.core.chance import Chance
from veil.core.log import Line
from veil.core.pieces.cards import Card
from veil.core.purposes import NO_SUBJECT, Purpose, Subject
from veil.core.refusal import Forbidden, Refusal

S = TypeVar("S")
L = TypeVar("L")
P = TypeVar("P", bound="Play[Any, Any]")

Role = Literal["gm", "player", "watcher"]


class Seat(Struct, frozen=True):
    id: str
    name: str
    role: Role = "player"
    host: bool = False
    """Holds the invite and the seats: the GM or, with no GM, whoever began the table."""

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def require_player(self) -> None:
        """Or the GM: anyone but a watcher."""
        if self.role == "watcher":
            raise Forbidden("This link is for watching only.")


class Verdict(Struct, frozen=True):
    """How a Check or a fight came out, for an adventure that waits on it."""

    result: Literal["passed", "failed", "won", "lost", "fled"]
    character: str = ""


class Occasion(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One happening of a moment that triggers can wait for."""

    moment: str
    who: str = ""
    """To whom it happened. Empty when it happened to everyone."""
    other: str = ""
    values: dict[str, int | str] = {}
    """The moment's own terms, such as `margin`."""
    cards: tuple[Card, ...] = ()
    dice: tuple[int, ...] = ()


def _tag(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class Message(Struct, frozen=True, tag=_tag, omit_defaults=True, forbid_unknown_fields=True):
    """Tagged with its class name: `StackTheDeck` is `{"type": "stack_the_deck"}`.

    A class that is renamed keeps its tag by spelling it out: `tag="stack_the_deck"`.
    """


class Event(Message, Generic[S], frozen=True):
    writing: ClassVar[bool] = False
    """People's own words, on which no rule depends. Undoing an earlier move leaves them standing,
    so `apply` must hold even when what they were about is gone."""

    def apply(self, state: S) -> S:
        """The next state, with no randomness, no judgement and no look at the packs.

        Old games are rebuilt by this, so once released it never changes, nor does what it calls.
        """
        return state

    def tell(self, state: S) -> Line | None:
        """Its line in the log, given the state just before it. The simulator never asks."""
        return None

    def verdict(self) -> Verdict | None:
        return None


class Command(Message, Generic[P], frozen=True):
    PURPOSE: ClassVar[Purpose] = "answer"
    GOES_ON: ClassVar[bool] = False
    """A table with no GM can go no further without it, so anyone may send it for an absent host."""

    def purpose(self) -> Purpose:
        """`PURPOSE`, unless the command can do several kinds of thing."""
        return self.PURPOSE

    def subject(self) -> Subject:
        return NO_SUBJECT

    def uses_up_an_item(self) -> bool:
        return False

    def made_up(self, library: Any) -> tuple[str, Struct] | None:
        """An entry that it writes out in full, with its section, for a table to keep."""
        return None

    def check(self, play: P) -> None:
        """Raises a `Refusal` unless the command can be performed. Uses no chance."""
        raise NotImplementedError

    def perform(self, play: P) -> None:
        raise NotImplementedError


AnyEvent = Event[Any]
AnyCommand = Command[Any]
"""A table's log and its offers mix those of a game, an adventure and the table itself, each of
which has a state of its own. So these two leave the state unsaid."""


class Play(Generic[S, L]):
    """One command in progress. Dropping it drops everything that it did."""

    __slots__ = ("budget", "chance", "events", "library", "noticed", "seat", "state")

    def __init__(
        self, state: S, seat: Seat, library: L, chance: Chance, budget: Budget | None = None
    ) -> None:
        self.state = state
        self.seat = seat
        self.library = library
        self.chance = chance
        self.budget = budget or Budget(chance)
        self.events: list[AnyEvent] = []
        self.noticed: list[tuple[Occasion, S]] = []

    def emit(self, event: Event[S]) -> None:
        self.budget.spend()
        self.state = event.apply(self.state)
        self.events.append(event)

    def notice(self, occasion: Occasion, then: S | None = None) -> None:
        """Keeps the state too, since whoever bears a trigger may be gone before it fires.

        `then` is an earlier state, for one who has gone already.
        """
        self.noticed.append((occasion, self.state if then is None else then))

    def take_noticed(self) -> list[tuple[Occasion, S]]:
        taken, self.noticed = self.noticed, []
        return taken

    def allows(self, command: AnyCommand) -> bool:
        try:
            command.check(self)
        except Refusal:
            return False
        return True

    def require_gm(self, deed: str) -> None:
        if not self.seat.is_gm:
            raise Forbidden(f"Only the GM can {deed}.")

    def require_host(self, deed: str) -> None:
        if not (self.seat.host or self.seat.is_gm):
            raise Forbidden(f"Only the GM, or the host of a table without one, can {deed}.")

    def require_owner(self, name: str, seat: str, *, or_gm: bool = False) -> None:
        """`or_gm` lets the GM stand in, as for a decision that an absent player owes."""
        if seat != self.seat.id and not (or_gm and self.seat.is_gm):
            raise Forbidden(f"{name} belongs to another seat.")
