"""How strong a build is: it spars alone with foes that may come, and the result is remembered."""

from contextlib import suppress
from hashlib import blake2b
from math import asinh
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from veil.adventure.planner.luck import BATCH, Luck
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.planner.roads import Band, Road
from veil.adventure.play import AUTOMATIC_GM
from veil.adventure.state import GameState
from veil.core.game import AnyGame
from veil.core.play import Play
from veil.core.refusal import Refusal

BOUT_ROUNDS = 6
EASY = 0.3
"""Above this many lives a fight, a tenth off the toll is worth the same however great it is."""
HEADWAY = 0.05
"""Added to the progress of each bout, so that one rout cannot outweigh all the rest."""
MAX_REMEMBERED = 50_000


class _Score(Struct, frozen=True):
    strength: float
    steps: int


_known: WeakKeyDictionary[AnyGame, dict[bytes, _Score]] = WeakKeyDictionary()
"""Their steps are counted again, so that remembering changes no result."""


def strength(rehearsal: Rehearsal, build: GameState, road: Road, batch: int) -> float:
    """By one batch of bouts, whose luck is the same for every build."""
    known, bands = _known.setdefault(rehearsal.game, {}), road.batch(batch)
    grounds = msgspec.msgpack.encode((build, bands, batch, rehearsal.seed))
    key = blake2b(grounds, digest_size=16).digest()
    if (found := known.get(key)) is None:
        own = Rehearsal(rehearsal.instinct, rehearsal.seed)
        tolls = [
            _toll(own, build, band, Luck(f"{own.seed}/{bands}", batch * BATCH + place))
            for place, band in enumerate(bands)
        ]
        if len(known) >= MAX_REMEMBERED:
            known.clear()
        found = known[key] = _Score(-sum([asinh(each / EASY) for each in tolls]) / BATCH, own.steps)
    if key not in rehearsal.sparred:
        rehearsal.sparred.add(key)
        rehearsal.steps += found.steps
    return found.strength


def _toll(rehearsal: Rehearsal, build: GameState, band: Band, luck: Luck) -> float:
    """What the whole fight would cost, as a part of all that can be spent between rests.

    It is reckoned from the part that was won, so that falling early never looks cheap.
    """
    game, instinct = rehearsal.game, rehearsal.instinct
    start = instinct.drilled(instinct.midway(build, luck))
    play = Play(start, AUTOMATIC_GM, game.library, luck)
    # A build may set off more than a command can, which would halt a real fight.
    with suppress(Refusal):
        game.cue_fight(play, band, "nobody")
        end = rehearsal.play(play.state, luck, rounds=BOUT_ROUNDS)
        if end.defeated:
            # What a fall itself takes is left out, as it would drown the rest in noise.
            lives = instinct.health(start) + instinct.reserves(start) - instinct.reserves(end.state)
        else:
            lives = rehearsal.holdings(start) - rehearsal.holdings(end.state)
        won = max(instinct.progress(play.state, end.state), 0) + HEADWAY
        return lives / (1 + instinct.reserves(build)) / won
    return 1 / HEADWAY
