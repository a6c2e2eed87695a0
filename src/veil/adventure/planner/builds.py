"""What lasts, such as gear, levels and rewards, is judged by sparring with it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import blake2b
from math import asinh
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
BOUT_ROUNDS = 7
EASY = 0.2
"""Above this many lives a fight, a tenth off the toll is worth the same however great it is."""
HEADWAY = 0.05
"""Added to the progress of each bout, so that one rout cannot outweigh all the rest."""
PRIZE = 0.13
"""What a reward or a level that is yet to be dealt is likely to be worth in each fight."""
MARGINS = (0.22, 0.12, 0.07, 0)
"""After each batch of bouts, how far behind the best a move may lie and still be tried further."""
MOST_STEPS = 900
MAX_REMEMBERED = 20_000

Band = tuple[str, ...]


class Road(Struct, frozen=True):
    """What lies ahead, as far as anyone who has read the pack could say."""

    bands: tuple[Band, ...]
    """For each bout, the foes of a fight that may come, as one character would meet them.

    Those in the same place in each batch are of one kind."""
    fights: float
    """How many such fights a lasting gain will serve in."""


class _Bout(Struct, frozen=True):
    lives: float
    """Those that it cost, as a part of all that the character can spend between rests."""
    progress: float


class _Score(Struct, frozen=True):
    bouts: Sequence[_Bout]
    steps: int


_known: WeakKeyDictionary[object, dict[bytes, _Score]] = WeakKeyDictionary()
"""For each game. Their steps are counted again, so that remembering changes no result."""


def _strength(scores: Sequence[_Score]) -> float:
    """By the lives that a whole fight would cost, so that falling early never looks cheap."""
    toll = 0.0
    for alike in zip(*(each.bouts for each in scores), strict=True):
        progress = sum([max(each.progress, 0) + HEADWAY for each in alike])
        toll += sum([each.lives for each in alike]) / progress / BATCH
    return -asinh(toll / EASY)


def _spar(rehearsal: Rehearsal, build: Any, road: Road, batch: int) -> _Score:
    known = _known.setdefault(rehearsal.game, {})
    key = blake2b(msgspec.msgpack.encode((build, road.bands, batch, rehearsal.seed))).digest()
    if (found := known.get(key)) is None:
        sparring = Rehearsal(rehearsal.instinct, rehearsal.seed)
        worlds = range(batch * BATCH, (batch + 1) * BATCH)
        bouts = [_bout(sparring, build, road, world) for world in worlds]
        if len(known) >= MAX_REMEMBERED:
            known.clear()
        found = known[key] = _Score(bouts, sparring.steps)
    if key not in rehearsal.sparred:
        rehearsal.sparred.add(key)
        rehearsal.steps += found.steps
    return found


def _bout(rehearsal: Rehearsal, build: Any, road: Road, world: int) -> _Bout:
    game, instinct = rehearsal.game, rehearsal.instinct
    luck = Luck(f"{rehearsal.seed}/{road.bands[0]}", world)
    start = instinct.drilled(instinct.midway(build, luck))
    play = Play(start, AUTOMATIC_GM, game.library, luck)
    try:
        game.cue_fight(play, road.bands[world], "nobody")
        end = rehearsal.play(play.state, luck, rounds=BOUT_ROUNDS)
    except Refusal:  # It sets off more than a command may, which would halt a real fight.
        return _Bout(1, 0)
    if end.defeated:
        # What a fall itself takes is left out, as it would drown the rest in noise.
        lives = instinct.health(start) + instinct.reserves(start) - instinct.reserves(end.state)
    else:
        lives = rehearsal.holdings(start) - rehearsal.holdings(end.state)
    return _Bout(lives / (1 + instinct.reserves(build)), instinct.progress(play.state, end.state))


def _builds(rehearsal: Rehearsal, state: Any, road: Road) -> dict[str, Any]:
    party = [member.name for member in rehearsal.game.party(state) if not member.gone]
    builds = {name: rehearsal.instinct.build(state, name) for name in party if road.bands}
    return {name: build for name, build in builds.items() if build is not None}


def gain(rehearsal: Rehearsal, before: Any, after: Any, road: Road, world: int) -> float:
    """What a change in the party's builds is worth, by one batch of bouts."""
    old, worth = _builds(rehearsal, before, road), 0.0
    for name, build in _builds(rehearsal, after, road).items():
        if old.get(name, build) != build:
            was, now = (_spar(rehearsal, each, road, world % BATCH) for each in (old[name], build))
            worth += _strength([now]) - _strength([was])
    return road.fights * worth


class _Prospect:
    """Where one move may lead: to one state or, if it needs luck, to one for each batch."""

    def __init__(self, rehearsal: Rehearsal, states: Sequence[Any], road: Road) -> None:
        self._rehearsal, self._road = rehearsal, road
        self.held = sum(map(rehearsal.holdings, states)) / len(states)
        self.builds = [_builds(rehearsal, each, road) for each in states]
        self._scores: dict[str, list[_Score]] = {}

    def spar(self, names: Sequence[str], batch: int) -> None:
        builds = self.builds[batch % len(self.builds)]
        for name in filter(builds.__contains__, names):
            score = _spar(self._rehearsal, builds[name], self._road, batch)
            self._scores.setdefault(name, []).append(score)

    @property
    def worth(self) -> float:
        return self.held + self._road.fights * sum(map(_strength, self._scores.values()))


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
    Such a move is a gift, which is passed over only when it clearly does harm.
    """
    limit, worn = rehearsal.steps + MOST_STEPS, _gear_changes(rehearsal, seen, seat)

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

    running: dict[int, _Prospect] = {}
    for place, move in enumerate(moves):
        luck = Luck(rehearsal.seed, 0)
        with suppress(Refusal):
            states = [after(move, luck) if move else seen]
            if move and luck.used:
                states += [after(move, Luck(rehearsal.seed, n)) for n in range(1, BATCH)]
            running[place] = _Prospect(rehearsal, states, road)
            if make and not move:
                running[place].held -= PRIZE * road.fights

    names = _at_stake(list(running.values())) if running else []
    for batch, margin in enumerate(MARGINS):
        if not (running and _at_stake(list(running.values()))):
            break
        if len(running) == 1 or (batch and rehearsal.steps >= limit):
            break
        for each in running.values():
            each.spar(names, batch)
        # One throw of a new hit die says little about the next.
        chancy = any(len(each.builds) > 1 for each in running.values())
        slack = road.fights * margin * (2 if chancy else 1)
        least = max(each.worth for each in running.values()) - slack - SLIGHT
        running = {place: each for place, each in running.items() if each.worth >= least}
    most = max((each.worth for each in running.values()), default=0)
    return next((moves[n] for n, each in running.items() if each.worth >= most - SLIGHT), moves[0])


def _at_stake(prospects: Sequence[_Prospect]) -> list[str]:
    """The characters whose builds differ between these. Nobody else needs to spar."""
    first, *others = (builds for each in prospects for builds in each.builds)
    return [name for name in first if any(each.get(name) != first[name] for each in others)]


def _gear_changes(rehearsal: Rehearsal, state: Any, seat: Seat) -> list[Command[Any]]:
    return [each for each in rehearsal.instinct.shortlist(state, seat) if each.purpose() == "equip"]
