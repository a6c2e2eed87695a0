"""What a game tells the planner: what a seat may know, and a rough feel for a position.

Every worth is in lives: 1 is all the health of one character.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from veil.core.chance import Chance
from veil.core.game import AdventureGame
from veil.core.play import AnyCommand, Seat

S = TypeVar("S")


class Instinct(ABC, Generic[S]):
    """Only `as_seen` is needed. With no more, the planner goes by who wins each fight."""

    def __init__(self, game: AdventureGame[S, Any]) -> None:
        self.game = game

    @abstractmethod
    def as_seen(self, state: S) -> S:
        """The state with a plain guess in place of everything that players may not know."""

    def habit(self, state: S, seat: Seat) -> AnyCommand | None:
        """What the seat does without thinking. Imagined play goes on by it."""
        return self.game.suggestion(state, seat)

    def is_called_on(self, state: S, seat: Seat) -> bool:
        """Whether its habit is a courtesy to another player, which needs no thought."""
        return False

    def shortlist(self, state: S, seat: Seat) -> Sequence[AnyCommand]:
        """The moves that are worth trying out, the likeliest first."""
        return self.game.moves(state, seat) if self.game.owes(state, seat) else ()

    def contenders(self, state: S, seat: Seat) -> Sequence[AnyCommand]:
        """Those of the `shortlist` on which thought is best spent, since each costs as much."""
        return self.shortlist(state, seat)

    def drilled(self, state: S) -> S:
        """The state with habits left as standing orders, so that imagined play asks less."""
        return state

    def round(self, state: S) -> int | None:
        """Of the fight. With None, fights are played out to their end."""
        return None

    def health(self, state: S) -> float:
        return float(sum(member.able for member in self.game.party(state)))

    def means(self, state: S) -> float:
        """What the party can spend or lose besides health and coin."""
        return 0

    def reserves(self, state: S) -> float:
        """The part of its `means` that can stand in for health during a fight."""
        return 0

    def purse(self, state: S) -> float:
        return 0

    def threat(self, state: S) -> float:
        """The health that the foes on the field are likely to take before they fall."""
        return 0

    def progress(self, began: S, now: S) -> float:
        """How much of a fight has been won, from 0 to 1, counting any blow that opened it."""
        whole = self.threat(began)
        return 1 - self.threat(now) / whole if whole else 1

    def build(self, state: S, character: str) -> S | None:
        """A table with only what lasts of this character: no wounds, coin, or things to use up.

        Equal builds must give equal tables. With None, the planner does not weigh builds.
        """
        return None

    def midway(self, build: S, chance: Chance) -> S:
        """A `build` as it might stand when a fight finds it on the road."""
        return build

    def usual(self, build: S, table: S) -> S | None:
        """A `build` under this table's rules, with the average of whatever was rolled for it.

        With None, each reward is sparred with by the very character who is offered it.
        """
        return None

    def seasoned(self, build: S, rewards: int) -> S:
        """A `build` with plain bonuses that stand for this many rewards."""
        return build
