"""A decision between fights. What lasts, such as gear or a level, is judged by sparring with it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from math import sqrt
from statistics import fmean

from veil.adventure.planner.luck import BATCH, Luck
from veil.adventure.planner.race import SLIGHT
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.planner.roads import BATCHES, Road
from veil.adventure.planner.sparring import strength
from veil.adventure.state import GameState
from veil.core.play import AnyCommand, Seat
from veil.core.refusal import Refusal

MOST_STEPS = 150
MOST_OUTFITS = 3

Builds = dict[str, GameState]


def builds_in(rehearsal: Rehearsal, state: GameState) -> Builds:
    party = [member.name for member in rehearsal.game.party(state) if not member.gone]
    builds = {name: rehearsal.instinct.build(state, name) for name in party}
    return {name: build for name, build in builds.items() if build is not None}


def gain(
    rehearsal: Rehearsal, before: GameState, after: GameState, road: Road, batch: int
) -> float:
    """What a change in the party's builds is worth, by one batch of bouts."""
    old, worth = builds_in(rehearsal, before), 0.0
    for name, build in builds_in(rehearsal, after).items():
        if old.get(name, build) != build:
            was, now = (strength(rehearsal, each, road, batch) for each in (old[name], build))
            worth += now - was
    return road.fights * worth


def winnow(
    places: Sequence[int],
    worth: Callable[[int, int], float],
    slack: float,
    tired: Callable[[], bool],
) -> tuple[int, list[float]]:
    """The best of these, or the first of equals, with its `worth` by each batch of bouts.

    One that is `slack` behind after the first batch is dropped, and less will do after more.
    """
    running: Mapping[int, list[float]] = {place: [] for place in places}
    for batch in range(BATCHES):
        for place, worths in running.items():
            worths.append(worth(place, batch))
        last = batch + 1 == BATCHES or tired()
        margin = 0 if last else slack / sqrt(batch + 1)
        least = max(map(fmean, running.values())) - margin - SLIGHT
        running = {place: each for place, each in running.items() if fmean(each) >= least}
        if last or len(running) == 1:
            break
    return next(iter(running.items()))


def change_of_gear(
    rehearsal: Rehearsal, seen: GameState, seat: Seat, moves: Sequence[AnyCommand], road: Road
) -> AnyCommand | None:
    """One that does better in two batches of bouts. They are always the same, so swapping ends."""
    for move in moves[:MOST_OUTFITS]:
        with suppress(Refusal):
            after = rehearsal.play(seen, Luck(rehearsal.seed, 0), (seat, move)).state
            gains = accumulate(gain(rehearsal, seen, after, road, batch) for batch in range(2))
            if all(each > SLIGHT for each in gains):
                return move
    return None


def calm_move(
    rehearsal: Rehearsal,
    seen: GameState,
    seat: Seat,
    moves: Sequence[AnyCommand | None],
    road: Road,
) -> AnyCommand | None:
    """The first move, where None is doing nothing, unless another leaves better prospects."""
    limit, worn = rehearsal.steps + MOST_STEPS, _gear_changes(rehearsal, seen, seat)

    def after(move: AnyCommand, luck: Luck) -> GameState:
        state = rehearsal.play(seen, luck, (seat, move)).state
        # A thing that has just been gained is judged as it would be in use.
        new = [each for each in _gear_changes(rehearsal, state, seat) if each not in worn]
        if new:
            state = rehearsal.play(state, luck, (seat, new[0])).state
        return state

    held: dict[int, float] = {}
    builds: dict[int, list[Builds]] = {}
    for place, move in enumerate(moves):
        luck = Luck(rehearsal.seed, 0)
        with suppress(Refusal):
            states = [after(move, luck) if move else seen]
            if move and luck.used:
                states += [after(move, Luck(rehearsal.seed, n)) for n in range(1, BATCH)]
            held[place] = fmean(map(rehearsal.holdings, states))
            builds[place] = [builds_in(rehearsal, each) for each in states]
    if not held:
        return moves[0]
    names = _at_stake([each for outcomes in builds.values() for each in outcomes])

    def worth(place: int, batch: int) -> float:
        own = builds[place][batch % len(builds[place])]
        strengths = [strength(rehearsal, own[name], road, batch) for name in names if name in own]
        return held[place] + road.fights * sum(strengths)

    # One throw of a new hit die says little about the next.
    chancy = any(len(each) > 1 for each in builds.values())
    slack = road.fights * (0.3 if chancy else 0.15)
    best, _ = winnow(list(held), worth, slack, lambda: not names or rehearsal.steps >= limit)
    return moves[best]


def _at_stake(outcomes: Sequence[Builds]) -> list[str]:
    """The characters whose builds differ between these. Nobody else needs to spar."""
    first, *others = outcomes
    return [name for name in first if any(each.get(name) != first[name] for each in others)]


def _gear_changes(rehearsal: Rehearsal, state: GameState, seat: Seat) -> list[AnyCommand]:
    return [each for each in rehearsal.instinct.shortlist(state, seat) if each.purpose() == "equip"]
