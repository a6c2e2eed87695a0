"""Imagined play on the real engine, in which everyone follows their habits."""

from collections.abc import Sequence
from functools import reduce

from msgspec import Struct

from veil.adventure.play import AUTOMATIC_GM
from veil.adventure.state import GameState
from veil.core.chance import Chance
from veil.core.game import Outcome
from veil.core.instinct import Instinct
from veil.core.play import AnyCommand, AnyEvent, Seat

MAX_STEPS = 60
"""For each character, in one stretch of imagined play."""
EVENTS = 14
"""A command that sets off this many takes as long as two, and counts so."""


class Glimpse(Struct, frozen=True):
    """Where imagined play stopped. After a defeat, the foes are still in `state`."""

    state: GameState
    defeated: bool = False


class Rehearsal:
    """It counts its `steps`, each a command tried, and that count is the planner's only clock."""

    def __init__(self, instinct: Instinct[GameState], seed: str = "") -> None:
        self.instinct, self.game = instinct, instinct.game
        self.seed = seed
        """Another gives a second opinion."""
        self.steps = 0
        self.sparred: set[bytes] = set()
        """The builds whose steps have been counted."""

    def count(self, events: Sequence[AnyEvent]) -> None:
        self.steps += 1 + len(events) // EVENTS

    def seats(self, state: GameState) -> list[Seat]:
        return list({m.seat: Seat(m.seat, m.name) for m in self.game.party(state)}.values())

    def owed(self, state: GameState, seats: list[Seat]) -> tuple[Seat, AnyCommand] | None:
        """The habitual answer to the next decision that play waits for."""
        for seat in seats:
            if self.game.owes(state, seat) and (move := self.instinct.habit(state, seat)):
                return seat, move
        answer = self.game.automatic_answer(state, AUTOMATIC_GM)
        return (AUTOMATIC_GM, answer) if answer else None

    def play(
        self,
        state: GameState,
        luck: Chance,
        first: tuple[Seat, AnyCommand] | None = None,
        rounds: int | None = None,
    ) -> Glimpse:
        """Until nothing is owed, a fight ends, or this many more rounds of it have begun."""
        seats, began = self.seats(state), self.instinct.round(state)
        last = None if began is None or rounds is None else began + rounds
        fighting = self.game.fighting(state)
        for _ in range(MAX_STEPS * len(self.game.party(state))):
            if (move := first or self.owed(state, seats)) is None:
                break
            first = None
            outcome = self.game.decide(state, *move, luck)
            self.count(outcome.events)
            if fighting and not self.game.fighting(outcome.state):
                return self._ending(state, outcome)
            state = outcome.state
            if fighting and not self.instinct.health(state):
                return Glimpse(state, defeated=True)
            if last is not None and (self.instinct.round(state) or 0) >= last:
                break
        return Glimpse(state)

    def _ending(self, state: GameState, outcome: Outcome[GameState]) -> Glimpse:
        for place, event in enumerate(outcome.events):
            if (verdict := event.verdict()) and verdict.result in ("lost", "fled"):
                return Glimpse(
                    reduce(self.game.evolve, outcome.events[:place], state), defeated=True
                )
        return Glimpse(outcome.state)

    def holdings(self, state: GameState) -> float:
        instinct = self.instinct
        return instinct.health(state) + instinct.means(state) + instinct.purse(state)
