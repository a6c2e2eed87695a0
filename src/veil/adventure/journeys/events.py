"""What happens on a journey. Each event holds what was dealt, so none looks at the seed."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.adventure.journeys.trail import FOOT, Deal, Due, Pick, Stop, Trail, Visit
from veil.adventure.state import AdventureEvent, AdventureState, GameState, Progress
from veil.core.content.rules import Value
from veil.core.content.stories.journeys import ONWARD
from veil.core.log import Line, Result
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.kit.party import with_character


class _TrailEvent(AdventureEvent, frozen=True):
    def onward(self, trail: Trail) -> Trail:
        return trail

    def besides(self, progress: Progress) -> dict[str, object]:
        return {}

    def changes(self, progress: Progress) -> dict[str, object]:
        if progress.journey is None:
            raise Refusal("No journey is being played.")
        return {"journey": self.onward(progress.journey), **self.besides(progress)}


def _with_stop(trail: Trail, **changes: object) -> Trail:
    """The trail with the stop where the party stands changed, if it stands at one."""
    stops = (
        replace(stop, **changes) if place == trail.at else stop
        for place, stop in enumerate(trail.stops)
    )
    return replace(trail, stops=tuple(stops))


class PartyRestored(AdventureEvent, frozen=True):
    """The game is put back as it stood when the last journey began."""

    seats: dict[str, str]
    """Who plays each of its characters now."""

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        play = state.outset
        if play is None:
            raise Refusal("No journey has been begun at this table.")
        for name, seat in self.seats.items():
            play = with_character(play, name, seat=seat)
        return replace(state, play=play)

    def tell(self, state: AdventureState[GameState]) -> Line:
        return Line("The party is as it was when it last set out.", "ruling", kind="bookkeeping")


class JourneyBegun(AdventureEvent, frozen=True):
    seed: str
    difficulty: int
    levels: dict[str, int]

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        return replace(super().apply(state), outset=state.play)

    def changes(self, progress: Progress) -> dict[str, object]:
        return {"journey": Trail(self.seed, self.difficulty, levels=self.levels)}

    def tell(self, state: AdventureState[GameState]) -> Line:
        return Line(f"Seed {self.seed}, difficulty {self.difficulty}.", kind="bookkeeping")


class UsualRulesKept(_TrailEvent, frozen=True):
    values: dict[str, Value] = {}

    def onward(self, trail: Trail) -> Trail:
        return replace(trail, usual_rules=self.values)


class MapDealt(_TrailEvent, frozen=True):
    """With no stops, the last act is behind the party."""

    act: int
    stops: tuple[Stop, ...] = ()
    name: str = ""
    text: str = ""

    def onward(self, trail: Trail) -> Trail:
        return replace(trail, act=self.act, stops=self.stops, at=FOOT, bonfire=FOOT)

    def besides(self, progress: Progress) -> dict[str, object]:
        if not self.stops:
            # How the last boss fell is told on the way to the final scene.
            return {"name": self.name, "text": "", "stage": "leaving", "sequel": progress.lead}
        return {"name": self.name, "text": self.text}

    def tell(self, state: AdventureState[GameState]) -> Line | None:
        if not self.stops:
            return None
        return Line(f"Act {self.act}: {self.name}. {self.text}".strip(), "story", kind="passage")


class StopReached(_TrailEvent, frozen=True):
    stop: Annotated[int, Meta(ge=0)]
    scene: str
    name: Name

    def onward(self, trail: Trail) -> Trail:
        met = (*trail.met, Visit(self.scene, self.name, trail.stops[self.stop].kind, trail.act))
        return _with_stop(replace(trail, at=self.stop, met=met), scene=self.scene, name=self.name)

    def besides(self, progress: Progress) -> dict[str, object]:
        # Every stop starts fresh, so that a shop or a bonfire can be met twice.
        return {"visited": (), "taken": ()}


class StopWon(_TrailEvent, frozen=True):
    def onward(self, trail: Trail) -> Trail:
        return _with_stop(trail, won=True)


class StopLost(_TrailEvent, frozen=True):
    def onward(self, trail: Trail) -> Trail:
        last = (replace(visit, beaten=True) for visit in trail.met[-1:])
        return replace(trail, met=(*trail.met[:-1], *last))


class RestedAtStop(_TrailEvent, frozen=True):
    def onward(self, trail: Trail) -> Trail:
        return replace(trail, bonfire=trail.at)


class _BackOnTheMap(_TrailEvent, frozen=True):
    name: str
    """Of the act."""

    def besides(self, progress: Progress) -> dict[str, object]:
        told = {"name": self.name, "lead": progress.sequel, "text": "", "sequel": ""}
        return {"stage": "travelling", "scene": ONWARD, **told}


class StopLeft(_BackOnTheMap, frozen=True):
    def onward(self, trail: Trail) -> Trail:
        return _with_stop(trail, standing="cleared")


class FellBack(_BackOnTheMap, frozen=True):
    """T22: the party is back at its last rest, and the ordinary foes beyond it get up again."""

    def onward(self, trail: Trail) -> Trail:
        stops = tuple(
            replace(stop, standing="risen")
            if place > trail.bonfire and (stop.kind, stop.standing) == ("fight", "cleared")
            else stop
            for place, stop in enumerate(trail.stops)
        )
        return _with_stop(replace(trail, stops=stops, at=trail.bonfire), standing="cleared")

    def tell(self, state: AdventureState[GameState]) -> Line:
        text = "The party is back where it last rested, with the road to walk again."
        return Line(text, "story", kind="passage")


class RewardEarned(_TrailEvent, frozen=True):
    scene: str
    pool: str
    characters: tuple[str, ...]

    def onward(self, trail: Trail) -> Trail:
        due = (*trail.due, *(Due(name, self.pool) for name in self.characters))
        paid = trail.here.paid if trail.here else ()
        return _with_stop(replace(trail, due=due), paid=(*paid, self.scene))


class RewardsDealt(_TrailEvent, frozen=True):
    character: Name
    pool: str
    rewards: tuple[str, ...] = ()
    level: int = 0
    """The level that they are for, if they are not for the character's first due."""

    def onward(self, trail: Trail) -> Trail:
        if self.level:
            trail = replace(trail, levels=trail.levels | {self.character: self.level})
        else:
            due = list(trail.due)
            due.remove(Due(self.character, self.pool))
            trail = replace(trail, due=tuple(due))
        if not self.rewards:
            return trail
        deal = Deal(trail.dealt + 1, self.character, self.pool, self.rewards)
        return replace(trail, deals=(*trail.deals, deal), dealt=deal.number)


class RewardTaken(_TrailEvent, frozen=True):
    """With no reward, the character passes."""

    character: Name
    reward: str = ""
    name: str = ""

    def onward(self, trail: Trail) -> Trail:
        deals = tuple(deal for deal in trail.deals if deal.character != self.character)
        picked = (Pick(self.character, self.reward, self.name),) if self.reward else ()
        return replace(trail, deals=deals, picks=(*trail.picks, *picked))

    def tell(self, state: AdventureState[GameState]) -> Line:
        text = f"{self.character} chooses {self.name or 'no reward'}."
        return Line(text, kind="choice", result=Result(self.character, using=self.name))


EVENTS = (
    *(PartyRestored, JourneyBegun, UsualRulesKept, MapDealt),
    *(StopReached, StopWon, StopLost, RestedAtStop, StopLeft, FellBack),
    *(RewardEarned, RewardsDealt, RewardTaken),
)
