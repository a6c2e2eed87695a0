"""The story's decisions: the way across a map, and a choice in a scene."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from veil.adventure.journeys.dealing import reseeded
from veil.adventure.journeys.rewards import level_of
from veil.adventure.journeys.trail import Trail
from veil.adventure.planner.builds import gain
from veil.adventure.planner.luck import Luck
from veil.adventure.planner.race import race
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.planner.roads import road_of
from veil.adventure.planner.spoils import PRIZE
from veil.adventure.play import AdventurePlay
from veil.adventure.state import AdventureState, GameState
from veil.core.chance import Chance
from veil.core.content.packs import Pack
from veil.core.game import Game
from veil.core.play import AnyCommand
from veil.kit.party import with_character

State = AdventureState[GameState]
StoryHabit = Callable[[State, Chance], AnyCommand | None]

MOST_STEPS = 120
TO_THE_END = 1_500
"""For a written adventure, whose choices only its ending can judge."""
LONGEST = 200
"""Steps for each character, in one imagined future."""
ENDING = 4.0
"""What winning or losing it all is worth for each character, in lives."""
SETBACK = 1.0
RICH = {"boss": 1.6}
"""In prizes."""


class Foresight:
    """Plays the story on from a move, to the next map or else to the ending."""

    def __init__(
        self,
        rehearsal: Rehearsal,
        referee: Game[State, Pack],
        play: AdventurePlay,
        habit: StoryHabit,
    ) -> None:
        self._rehearsal, self._referee, self._habit = rehearsal, referee, habit
        self._seat, self._size, self._road = play.seat, len(play.party), road_of(play)
        seen = rehearsal.instinct.drilled(rehearsal.instinct.as_seen(play.state.play))
        # One seat plays everyone by habit, so that no companion stops to think within a thought.
        for member in play.party:
            seen = with_character(seen, member.name, seat=play.seat.id)
        self._seen = replace(play.state, play=seen)

    def best(self, moves: Sequence[AnyCommand]) -> AnyCommand:
        rehearsal, progress = self._rehearsal, self._seen.progress
        if progress and (trail := progress.journey) and moves[0].purpose() == "travel":
            moves = _unlike(moves, trail)
        on_a_journey = bool(progress and progress.journey)
        limit = rehearsal.steps + (MOST_STEPS * self._size if on_a_journey else TO_THE_END)
        seed = f"{rehearsal.seed}/{moves}"

        def trial(move: AnyCommand, world: int) -> float:
            return self._future(move, Luck(seed, world), world)

        return race(moves, trial, lambda: rehearsal.steps >= limit, doubt=0)

    def _future(self, first: AnyCommand, luck: Luck, world: int) -> float:
        rehearsal, game = self._rehearsal, self._rehearsal.game
        state, browsing, setbacks = reseeded(self._seen, luck), 0.0, 0
        move: AnyCommand | None = first
        for _ in range(LONGEST * self._size):
            if move is None:
                break
            outcome = self._referee.decide(state, self._seat, move, luck)
            rehearsal.count(outcome.events)
            if game.fighting(state.play):
                verdicts = filter(None, (event.verdict() for event in outcome.events))
                setbacks += sum(1 for verdict in verdicts if verdict.result == "lost")
            state, progress = outcome.state, outcome.state.progress
            if progress is None or state.pause:
                break
            if progress.ending:
                return (
                    self._size * (ENDING if progress.ending == "won" else -ENDING)
                    + self._held_now()
                )
            if owed := rehearsal.owed(state.play, [self._seat]):
                move = owed[1]
            elif progress.stage == "travelling":
                break
            else:
                if first.purpose() == "travel" and progress.scene and self._is_a_shop(state):
                    browsing = rehearsal.instinct.purse(state.play)
                move = self._habit(state, luck)
        return self._worth(state, first, world) + browsing - SETBACK * self._size * setbacks

    def _held_now(self) -> float:
        """What the party holds now, so that an ending counts from the same mark as going on."""
        return self._rehearsal.holdings(self._seen.play)

    def _is_a_shop(self, state: State) -> bool:
        offers = self._rehearsal.instinct.shortlist(state.play, self._seat)
        return any(move.purpose() == "buy" for move in offers)

    def _worth(self, state: State, first: AnyCommand, world: int) -> float:
        rehearsal, road = self._rehearsal, self._road
        worth = rehearsal.holdings(state.play) - rehearsal.instinct.threat(state.play)
        trail = state.progress and state.progress.journey
        if not trail:
            return worth
        pools = [*(each.pool for each in trail.deals), *(each.pool for each in trail.due)]
        worth += PRIZE * road.fights * sum([RICH.get(pool, 1) for pool in pools])
        if first.purpose() == "travel":
            # What an unknown stop might leave behind is too various to spar with.
            return worth + PRIZE * road.fights * (self._levels(state) - self._levels(self._seen))
        return worth + gain(rehearsal, self._seen.play, state.play, road, world % 2)

    def _levels(self, state: State) -> int:
        play = AdventurePlay(state, self._seat, Luck("", 0), self._rehearsal.game, automatic=True)
        return sum([level_of(play, member.name) for member in play.party])


def _unlike(ways: Sequence[AnyCommand], trail: Trail) -> list[AnyCommand]:
    """Unknown stops of one kind are imagined alike, so only the first of them is tried."""
    found: dict[object, AnyCommand] = {}
    for way in ways:
        stop = trail.stops[int(way.subject().using) - 1]
        found.setdefault((stop.kind, stop.scene, stop.won), way)
    return list(found.values())
