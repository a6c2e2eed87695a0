"""What lies ahead of a party, as far as anyone who has read the pack could say."""

from collections.abc import Iterable
from typing import Any

from veil.adventure.planner.builds import Road
from veil.adventure.play import AdventurePlay
from veil.core.content.scenes import Scene

MOST_BANDS = 8
USUAL_FIGHTS = 3
MOST_FIGHTS = 4


def open_road(library: Any) -> Road:
    """With no story to go by, any foe of the packs may come."""
    return Road(_sample([(id,) for id in library.foes]), USUAL_FIGHTS)


def road_of(play: AdventurePlay) -> Road:
    if not play.running:
        return open_road(play.library)
    scenes, trail = play.adventure.scenes, play.progress.journey
    if trail is None:
        return Road(_bands(scenes.values()), USUAL_FIGHTS)
    acts = play.journey.acts
    number = min(max(trail.act + trail.is_act_over, 1), len(acts))
    act, later = acts[number - 1], acts[number:]
    row = trail.here.row if trail.here and number == trail.act else 0
    left = len(act.rows) - row + sum(len(each.rows) + 1 for each in later)
    # Only the hard fights decide a journey, and what is gained now must serve in the next act too.
    coming = later[0] if later else act
    ahead = (scenes[id] for id in (*act.bosses, *coming.elites[:2], *coming.bosses))
    return Road(_bands(ahead) or _bands(scenes.values()), min(1 + left / 4, MOST_FIGHTS))


def _bands(scenes: Iterable[Scene[Any, Any]]) -> tuple[tuple[str, ...], ...]:
    bands = (
        tuple(g.foe for g in scene.fight.foes if g.from_party == 1 for _ in range(g.count))
        for scene in scenes
        if scene.fight
    )
    return _sample([band for band in dict.fromkeys(bands) if band])


def _sample(bands: list[tuple[str, ...]]) -> tuple[tuple[str, ...], ...]:
    count = min(len(bands), MOST_BANDS)
    return tuple(bands[place * len(bands) // count] for place in range(count))
