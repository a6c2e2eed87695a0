"""What lies ahead of a party, as far as anyone who has read the pack could say."""

from collections.abc import Iterable

from msgspec import Struct

from veil.adventure.planner.luck import BATCH
from veil.adventure.play import AdventurePlay
from veil.core.content.packs import Pack
from veil.core.content.stories.journeys import Journey
from veil.core.content.stories.scenes import Scene
from veil.core.memo import by_identity

USUAL_FIGHTS = 3
MOST_FIGHTS = 4
BATCHES = 6
"""Of bouts, with the foes of one road."""

Band = tuple[str, ...]


class Road(Struct, frozen=True):
    bands: tuple[Band, ...]
    """For each bout, the foes of a fight that may come, as one character would meet them."""
    fights: float = USUAL_FIGHTS
    """How many such fights a lasting gain will serve in."""

    def batch(self, number: int) -> tuple[Band, ...]:
        first = number % BATCHES * BATCH
        return self.bands[first : first + BATCH]


@by_identity
def open_road(library: Pack) -> Road:
    """With no story to go by, any foe may come. A journey's would rout a build with no rewards."""
    scenes = (scene for each in library.journeys.values() for scene in each.scenes.values())
    theirs, foes = {id for band in _bands(scenes) for id in band}, library.section("foes")
    return Road(_bouts([[(id,) for id in [each for each in foes if each not in theirs] or foes]]))


def road_of(play: AdventurePlay) -> Road:
    if not play.running:
        return open_road(play.library)
    if (trail := play.progress.journey) is None:
        return Road(_bouts([_bands(play.adventure.scenes.values())]))
    acts, number = play.journey.acts, act_ahead(play)
    act, later = acts[number - 1], acts[number:]
    row = trail.here.row if trail.here and number == trail.act else 0
    left = len(act.rows) - row + sum(len(each.rows) + 1 for each in later)
    return Road(bands_in(play.journey, number), min(1 + left / 4, MOST_FIGHTS))


def act_ahead(play: AdventurePlay) -> int:
    """The number of the act in which the next fight will be."""
    trail = play.trail
    return min(max(trail.act + 1 if trail.is_act_over else trail.act, 1), len(play.journey.acts))


@by_identity
def bands_in(journey: Journey[Struct, str], number: int) -> tuple[Band, ...]:
    act, scenes = journey.acts[number - 1], journey.scenes
    bosses, elites, fights = (
        _bands(scenes[id] for id in pool) for pool in (act.bosses, act.elites, act.fights)
    )
    # Bosses decide a journey, so half of the bouts are with them.
    later = bosses[1:] + bosses[:1]
    return _bouts([bosses, elites, later, fights]) or _bouts([_bands(scenes.values())])


def _bands(scenes: Iterable[Scene[Struct, str]]) -> list[Band]:
    bands = (
        tuple(g.foe for g in scene.fight.foes if g.from_party == 1 for _ in range(g.count))
        for scene in scenes
        if scene.fight
    )
    return [band for band in dict.fromkeys(bands) if band]


def _bouts(pools: list[list[Band]]) -> tuple[Band, ...]:
    """Each batch has a bout from every pool. A long pool is met at even steps along it."""
    pools = [pool for pool in pools if pool]
    bouts = []
    for bout in range(BATCH * BATCHES if pools else 0):
        turn, place = divmod(bout, len(pools))
        pool = pools[place]
        stride = max(len(pool) * len(pools) // (BATCH * BATCHES), 1)
        bouts.append(pool[turn * stride % len(pool)])
    return tuple(bouts)
