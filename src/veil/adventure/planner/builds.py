"""What lasts, such as gear, levels and rewards, is judged by sparring with it."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct

from veil.adventure.planner.luck import BATCH, Luck
from veil.adventure.planner.race import SLIGHT
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.play import AUTOMATIC_GM
from veil.core.chance import Chance
from veil.core.play import Command, Play, Seat
from veil.core.refusal import Refusal

BOUTS = BATCH * BATCH
BOUT_ROUNDS = 6
DEFEAT = 0.5
MOST_STEPS = 1_500
MAX_REMEMBERED = 20_000

_known: WeakKeyDictionary[object, dict[bytes, tuple[float, int]]] = WeakKeyDictionary()
"""For each game, what builds came to and the steps that it took, which are counted again so
that remembering changes no result."""


class Road(Struct, frozen=True):
    """What lies ahead, as far as anyone who has read the pack could say."""

    bands: tuple[tuple[str, ...], ...]
    """The foes of fights that may come, as one character would meet them."""
    fights: float
    """How many such fights a lasting gain will serve in."""


def prospects(rehearsal: Rehearsal, state: Any, road: Road, batch: int | None = None) -> float:
    """What the party holds, less what the road will take from it as it is built.

    A `batch` is a part of the bouts, for one of that many outcomes that will be averaged.
    """
    party = [member.name for member in rehearsal.game.party(state) if not member.gone]
    builds = [rehearsal.instinct.build(state, name) for name in party] if road.bands else []
    batches = range(BATCH) if batch is None else [batch % BATCH]
    tolls = [_toll(rehearsal, build, road, each) for build in builds if build for each in batches]
    return rehearsal.holdings(state) - road.fights * sum(tolls) / len(batches)


def _toll(rehearsal: Rehearsal, build: Any, road: Road, batch: int) -> float:
    known = _known.setdefault(rehearsal.game, {})
    key = blake2b(msgspec.msgpack.encode((build, road.bands, batch, rehearsal.seed))).digest()
    if (found := known.get(key)) is None:
        sparring = Rehearsal(rehearsal.instinct, rehearsal.seed)
        worlds = range(batch * BATCH, (batch + 1) * BATCH)
        toll = sum([_bout(sparring, build, road, world) for world in worlds]) / BATCH
        if len(known) >= MAX_REMEMBERED:
            known.clear()
        found = known[key] = toll, sparring.steps
    if key not in rehearsal.sparred:
        rehearsal.sparred.add(key)
        rehearsal.steps += found[1]
    return found[0]


def _bout(rehearsal: Rehearsal, build: Any, road: Road, world: int) -> float:
    """The lives that one fight costs, counting what its foes would still take."""
    game, instinct = rehearsal.game, rehearsal.instinct
    luck = Luck(f"{rehearsal.seed}/{road.bands}", world)
    start = instinct.midway(build, luck)
    play = Play(start, AUTOMATIC_GM, game.library, luck)
    try:
        game.cue_fight(play, road.bands[world * len(road.bands) // BOUTS], "nobody")
        end = rehearsal.play(play.state, luck, rounds=BOUT_ROUNDS)
    except Refusal:  # It sets off more than a command may, which would halt a real fight.
        return instinct.health(start)
    lost = instinct.health(end.state) + DEFEAT if end.defeated else 0
    spent = rehearsal.holdings(start) - rehearsal.holdings(end.state)
    return spent + lost + instinct.threat(end.state)


def calm_move(
    rehearsal: Rehearsal,
    seen: Any,
    seat: Seat,
    moves: Sequence[Command[Any] | None],
    road: Road,
    make: Callable[[Command[Any], Chance], Any] | None = None,
) -> Command[Any] | None:
    """The first move, where None is doing nothing, unless another leaves better prospects.

    `make` gives the game's state after a move that is the story's, and not the game's own.
    """
    limit, best, most = rehearsal.steps + MOST_STEPS, moves[0], None
    worn = _gear_changes(rehearsal, seen, seat)

    def after(move: Command[Any], luck: Luck) -> Any:
        if make:
            state = rehearsal.play(make(move, luck), luck).state
        else:
            state = rehearsal.play(seen, luck, (seat, move)).state
        # A thing that has just been gained is judged as it would be in use.
        new = [each for each in _gear_changes(rehearsal, state, seat) if each not in worn]
        if new and move.purpose() != "equip":
            state = rehearsal.play(state, luck, (seat, new[0])).state
        return state

    def promise(move: Command[Any]) -> float:
        first = after(move, luck := Luck(rehearsal.seed, 0))
        if not luck.used:
            return prospects(rehearsal, first, road)
        states = [first, *(after(move, Luck(rehearsal.seed, n)) for n in range(1, BATCH))]
        return sum([prospects(rehearsal, each, road, n) for n, each in enumerate(states)]) / BATCH

    for move in moves:
        if rehearsal.steps >= limit:
            break
        try:
            worth = promise(move) if move else prospects(rehearsal, seen, road)
        except Refusal:
            continue
        if most is None or worth > most + SLIGHT:
            best, most = move, worth
    return best


def _gear_changes(rehearsal: Rehearsal, state: Any, seat: Seat) -> list[Command[Any]]:
    return [each for each in rehearsal.instinct.shortlist(state, seat) if each.purpose() == "equip"]
