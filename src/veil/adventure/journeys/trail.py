"""How far a party has come on a journey."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from veil.core.content.rules import Value
from veil.core.content.stories.journeys import StopKind

FOOT = -1
"""In place of a stop: below the first row of the map."""

Place = Annotated[int, Meta(ge=FOOT)]
StopState = Literal["ahead", "cleared", "risen"]


class Stop(Struct, frozen=True, omit_defaults=True):
    kind: StopKind
    row: int
    leads: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    """The places, on the map, of the stops that can follow it."""
    scene: str = ""
    """Dealt on arrival, except that a boss is known from the first."""
    name: str = ""
    standing: StopState = "ahead"
    won: bool = False
    paid: tuple[str, ...] = ()
    """The scenes here that have given their reward."""


class Visit(Struct, frozen=True, omit_defaults=True):
    scene: str
    name: str
    kind: StopKind
    act: int
    beaten: bool = False
    """The party lost a fight here."""


class Due(Struct, frozen=True):
    character: str
    pool: str


class Deal(Struct, frozen=True):
    """The rewards from which one character is choosing."""

    number: int
    character: str
    pool: str
    rewards: tuple[str, ...]


class Pick(Struct, frozen=True):
    character: str
    reward: str
    name: str


class Trail(Struct, frozen=True):
    seed: str
    difficulty: int = 1
    usual_rules: dict[str, Value] = {}
    """The table's own values of the rules that the difficulty changes."""
    levels: dict[str, int] = {}
    """For each character, the last level that has had its reward."""
    act: int = 0
    stops: tuple[Stop, ...] = ()
    """The act's map, row by row. There is none before the first act, or after the last."""
    at: Place = FOOT
    bonfire: Place = FOOT
    met: tuple[Visit, ...] = ()
    due: tuple[Due, ...] = ()
    deals: tuple[Deal, ...] = ()
    dealt: int = 0
    picks: tuple[Pick, ...] = ()

    @property
    def route(self) -> tuple[str, ...]:
        """The first scene of each stop that was met, in order."""
        return tuple(visit.scene for visit in self.met)

    @property
    def here(self) -> Stop | None:
        return self.stops[self.at] if 0 <= self.at < len(self.stops) else None

    @property
    def is_act_over(self) -> bool:
        return not self.stops or self.stops[-1].standing == "cleared"

    def ways_on(self) -> list[int]:
        """The next stops, left to right. The party walks through those that it has cleared."""
        first_row = [place for place, stop in enumerate(self.stops) if stop.row == 1]
        ahead, seen = list(self.here.leads if self.here else first_row), set[int]()
        while ahead:
            if (place := ahead.pop()) not in seen:
                seen.add(place)
                if self.stops[place].standing == "cleared":
                    ahead += self.stops[place].leads
        return sorted(place for place in seen if self.stops[place].standing != "cleared")

    def is_sound(self) -> bool:
        """Whether every path leads to a later stop, as a map from an imported file might not."""
        size = len(self.stops)
        paths = ((place, to) for place, stop in enumerate(self.stops) for to in stop.leads)
        return max(self.at, self.bonfire) < size and all(place < to < size for place, to in paths)
