"""What lies ahead of a party, as far as anyone who has read the pack could say."""

from collections.abc import Iterable
from typing import Any

from veil.adventure.planner.builds import BOUTS, Band, Road
from veil.adventure.play import AdventurePlay
from veil.core.content.stories.scenes import Scene

USUAL_FIGHTS = 3
MOST_FIGHTS = 4


def open_road(library: Any) -> Road:
    """With no story to go by, any foe of the packs may come."""
    return Road(_bouts([[(id,) for id in library.foes]]), USUAL_FIGHTS)


def road_of(play: AdventurePlay) -> Road:
    if not play.running:
        return open_road(play.library)
    scenes, trail = play.adventure.scenes, play.progress.journey
    if trail is None:
        return Road(_bouts([_bands(scenes.values())]), USUAL_FIGHTS)
    acts = play.journey.acts
    number = min(max(trail.act + trail.is_act_over, 1), len(acts))
    act, later = acts[number - 1], acts[number:]
    row = trail.here.row if trail.here and number == trail.act else 0
    left = len(act.rows) - row + sum(len(each.rows) + 1 for each in later)
    bosses, elites, fights = (
        _bands(scenes[id] for id in pool) for pool in (act.bosses, act.elites, act.fights)
    )
    # Bosses decide a journey, so half of the bouts are with them.
    bouts = _bouts([bosses, elites, bosses[::-1], fights]) or _bouts([_bands(scenes.values())])
    return Road(bouts, min(1 + left / 4, MOST_FIGHTS))


def _bands(scenes: Iterable[Scene[Any, Any]]) -> list[Band]:
    bands = (
        tuple(g.foe for g in scene.fight.foes if g.from_party == 1 for _ in range(g.count))
        for scene in scenes
        if scene.fight
    )
    return [band for band in dict.fromkeys(bands) if band]


def _bouts(pools: list[list[Band]]) -> tuple[Band, ...]:
    """Each batch has a bout from every pool, and the batches range over all of each."""
    pools = [pool for pool in pools if pool]
    return tuple(
        (pool := pools[bout % len(pools)])[bout * len(pool) // BOUTS]
        for bout in range(BOUTS if pools else 0)
    )
