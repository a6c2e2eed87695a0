"""What a table remembers for its triggers: counters, uses, and the choices that are on offer."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.core.language.triggers import MAX_COUNT, Span
from veil.core.log import Line, Result
from veil.core.pieces.dice import Die
from veil.core.play import AnyEvent, Occasion
from veil.core.words import Name, Text
from veil.kit.model import S, State, changed

TABLE = ""
"""The bearer of a shared counter."""


class Kept(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Count(Kept, frozen=True):
    bearer: str
    counter: str
    value: Annotated[int, Meta(ge=0, le=MAX_COUNT)]
    resets: Span | None = None


class Use(Kept, frozen=True):
    """One firing of a trigger that has a limit."""

    bearer: str
    trigger: str
    span: Span


class OfferedTrigger(Kept, frozen=True):
    question: Annotated[int, Meta(ge=1, le=10**9)]
    bearer: str
    trigger: str
    occasion: Occasion
    causes: tuple[tuple[str, str], ...] = ()
    """The bearers and triggers that led to it, so that a chain of choices is no loop either."""


class Ledger(Kept, frozen=True):
    """Each game's state has one, as `triggers`."""

    counts: tuple[Count, ...] = ()
    uses: tuple[Use, ...] = ()
    offered: tuple[OfferedTrigger, ...] = ()
    asked: int = 0

    def count(self, bearer: str, counter: str, start: int) -> int:
        held = (each for each in self.counts if (each.bearer, each.counter) == (bearer, counter))
        return next((each.value for each in held), start)

    def used(self, bearer: str, trigger: str) -> int:
        return sum((each.bearer, each.trigger) == (bearer, trigger) for each in self.uses)


def offered_to(state: State, name: str) -> OfferedTrigger | None:
    """The first trigger that waits for a character's answer."""
    for offer in state.triggers.offered:
        if offer.bearer == name:
            return offer
    return None


def _with(state: S, **changes: object) -> S:
    return changed(state, triggers=replace(state.triggers, **changes))


class TriggerFired(AnyEvent, frozen=True):
    """Its effects follow as events of their own."""

    bearer: str
    trigger: str
    name: Name
    span: Span | None = None

    def apply(self, state: S) -> S:
        if self.span is None:
            return state
        return _with(state, uses=(*state.triggers.uses, Use(self.bearer, self.trigger, self.span)))

    def tell(self, state: State) -> Line:
        # A foe's rule with no name of its own goes by the foe's, which says nothing.
        if re.fullmatch(rf"{re.escape(self.name)}( \d+)?", self.bearer):
            return Line(f"{self.bearer} reacts.", rules=("G3",), kind="trigger")
        text = f"{self.bearer}: {self.name}." if self.bearer else f"{self.name}."
        result = Result(self.bearer, using=self.name)
        return Line(text, rules=("G3",), kind="trigger", result=result)


class TriggerOffered(AnyEvent, frozen=True):
    offer: OfferedTrigger

    def apply(self, state: S) -> S:
        offered = (*state.triggers.offered, self.offer)
        return _with(state, offered=offered, asked=self.offer.question)


class TriggerAnswered(AnyEvent, frozen=True):
    question: int

    def apply(self, state: S) -> S:
        rest = [each for each in state.triggers.offered if each.question != self.question]
        return _with(state, offered=tuple(rest))


class TriggersCut(AnyEvent, frozen=True):
    def tell(self, state: State) -> Line:
        text = "So many rules have set each other off that the rest are passed over."
        return Line(text, "ruling", ("G3",), kind="trigger")


class CounterChanged(AnyEvent, frozen=True):
    count: Count
    name: Name
    secret: bool = False

    def apply(self, state: S) -> S:
        key = self.count.bearer, self.count.counter
        rest = [each for each in state.triggers.counts if (each.bearer, each.counter) != key]
        return _with(state, counts=(*rest, self.count))

    def tell(self, state: State) -> Line:
        whose = f"{self.count.bearer}'s {self.name}" if self.count.bearer else self.name
        only = () if self.secret else None
        return Line(f"{whose} is now {self.count.value}.", only=only, kind="trigger")


class LedgerCleared(AnyEvent, frozen=True):
    """Forgets what lasted only for `span`, and all about the bearers who are `gone`."""

    span: Span | None = None
    gone: tuple[str, ...] = ()

    def apply(self, state: S) -> S:
        old = state.triggers
        counts = [c for c in old.counts if not (self.span and c.resets == self.span)]
        uses = [use for use in old.uses if use.span != self.span]
        return _with(
            state,
            counts=tuple([each for each in counts if each.bearer not in self.gone]),
            uses=tuple([each for each in uses if each.bearer not in self.gone]),
            offered=tuple([each for each in old.offered if each.bearer not in self.gone]),
        )


class AmountRolled(AnyEvent, frozen=True):
    """Stored only by a game whose effects' own events hold no dice."""

    cause: Text
    total: int
    dice: tuple[Die, ...] = ()
    secret: bool = False

    def tell(self, state: State) -> Line:
        text = f"The roll for {self.cause or 'it'} comes to {self.total}."
        only = () if self.secret else None
        return Line(text, dice=self.dice, only=only, kind="roll", result=Result(total=self.total))


class Narrated(AnyEvent, frozen=True):
    """A designer's own words."""

    text: Text

    def tell(self, state: State) -> Line:
        return Line(self.text, "story", kind="trigger")


EVENTS = (
    TriggerFired,
    TriggerOffered,
    TriggerAnswered,
    TriggersCut,
    CounterChanged,
    LedgerCleared,
    Narrated,
)
