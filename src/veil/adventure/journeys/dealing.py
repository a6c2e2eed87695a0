"""What a seed deals. Each deal has a stream of its own, which no card or die ever touches."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.journeys.trail import Stop, Trail
from veil.adventure.play import AdventurePlay
from veil.adventure.state import AdventureState, GameState
from veil.core.chance import Chance
from veil.core.content.stories.journeys import Act, JourneyScene, Rarity, Reward, StopKind
from veil.core.content.stories.scenes import Conditional

T = TypeVar("T")

_TICKETS: dict[Rarity, int] = {"common": 4, "uncommon": 2, "rare": 1}


def fresh_seed(chance: Chance) -> str:
    """Short enough to read out to a friend."""
    return str(chance.pick(range(100_000, 1_000_000)))


def reseeded(state: AdventureState[GameState], chance: Chance) -> AdventureState[GameState]:
    """The state with all that players cannot yet see left to another seed, for looking ahead."""
    if state.progress is None or state.progress.journey is None:
        return state
    trail = replace(state.progress.journey, seed=fresh_seed(chance))
    return replace(state, progress=replace(state.progress, journey=trail))


def _stream(trail: Trail, *what: object) -> Chance:
    return Chance(" ".join(map(str, (trail.seed, *what))))


def _shuffled(among: Sequence[T], chance: Chance) -> Iterator[T]:
    left = list(among)
    while left:
        yield left.pop(chance.pick(range(len(left))))


def deal_map(play: AdventurePlay, number: int) -> tuple[Stop, ...]:
    act = play.journey.acts[number - 1]
    *stops, boss = deal_stops(act, _stream(play.trail, "map", number))
    scene = _scene_for(play, act, boss, _stream(play.trail, "boss", number))
    return (*stops, replace(boss, scene=scene, name=play.journey.scenes[scene].name))


def deal_stops(act: Act[Struct], chance: Chance) -> list[Stop]:
    """The kinds and the paths of a map, with the boss last."""
    rows: list[list[StopKind]] = [
        list(islice(_shuffled(row, chance), act.lanes)) for row in act.rows
    ]
    rows.append(["boss"])
    stops: list[Stop] = []
    forced: set[int] = set()
    for row, (kinds, following) in enumerate(pairwise(rows), 1):
        paths, first = _paths(len(kinds), len(following), forced, chance), len(stops) + len(kinds)
        forced = {leads[0] for leads in paths if len(leads) == 1}
        for kind, leads in zip(kinds, paths, strict=True):
            stops.append(Stop(kind, row, tuple(first + lane for lane in leads)))
    return [*stops, Stop("boss", len(rows))]


def _paths(below: int, above: int, forced: set[int], chance: Chance) -> list[list[int]]:
    """For each lane of a row, the lanes of the next that it leads to. No stop is left out.

    A lane that is `forced` can be reached with no choice, so it forks if it can.
    """

    def apart(at: int, to: int) -> int:
        return abs(2 * (at - to) + above - below)

    walk = [(0, 0)]
    while walk[-1] != (below - 1, above - 1):
        at, to = walk[-1]
        steps = [(at + 1, to), (at, to + 1), (at + 1, to + 1)]
        steps = [(a, b) for a, b in steps if a < below and b < above]
        walk.append(chance.pick([step for step in steps if apart(*step) <= 2] or steps))
    paths = [[to for at, to in walk if at == lane] for lane in range(below)]
    for lane in sorted(forced):
        others = [to for to in range(above) if to not in paths[lane] and apart(lane, to) <= 3]
        if others and len(paths[lane]) == 1:
            paths[lane] = sorted([*paths[lane], chance.pick(others)])
    return paths


def deal_scene(play: AdventurePlay, place: int) -> str:
    """The first scene of a stop. One that has been met, or a boss, keeps its own."""
    trail = play.trail
    stop = trail.stops[place]
    if stop.scene in play.journey.scenes:
        return stop.scene
    return _scene_for(play, play.act, stop, _stream(trail, "stop", trail.act, place))


def _scene_for(play: AdventurePlay, act: Act[Struct], stop: Stop, chance: Chance) -> str:
    scenes, known, route = play.journey.scenes, play.known, play.trail.route
    # A changed pack may have emptied the pool, and every act has a boss.
    pool = list(_shuffled(act.pool(stop.kind) or act.bosses, chance))
    fitting = [
        id
        for id in pool
        if scenes[id].from_row <= stop.row
        and play.meets(Conditional(condition=scenes[id].condition), known)
    ]
    return min(fitting or pool, key=route.count)


def deal_wares(play: AdventurePlay) -> Sequence[str]:
    scene, trail = play.scene, play.progress.journey
    if not (trail and isinstance(scene, JourneyScene) and scene.wares):
        return scene.shop
    chance = _stream(trail, "wares", trail.act, trail.at, play.progress.scene)
    return list(islice(_shuffled(scene.shop, chance), scene.wares))


def reward_order(
    rewards: Mapping[str, Reward[Struct]], trail: Trail, pool: str, *occasion: object
) -> Iterator[str]:
    """The whole pool, in an order that does not depend on who could take what."""
    chance = _stream(trail, "rewards", pool, *occasion)
    tickets = [
        id
        for id, reward in sorted(rewards.items())
        if pool in reward.pools
        for _ in range(_TICKETS[reward.rarity])
    ]
    while tickets:
        yield (drawn := chance.pick(tickets))
        tickets = [id for id in tickets if id != drawn]
