"""The choice of a reward.

It is sparred with by the character as they usually are in each act that is left. That is the same
on every journey, so many bouts are fought once and remembered.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.journeys.rewards import is_meant_for, take
from veil.adventure.planner.builds import builds_in, winnow
from veil.adventure.planner.luck import Luck
from veil.adventure.planner.rehearsal import Rehearsal
from veil.adventure.planner.roads import Road, act_ahead, bands_in, road_of
from veil.adventure.planner.sparring import strength
from veil.adventure.play import AUTOMATIC_GM, AdventurePlay
from veil.adventure.state import GameState
from veil.core.content.stories.journeys import Reward
from veil.core.play import AnyCommand, Play
from veil.core.refusal import Refusal

PRIZE = 0.13
"""What a reward or a level that is yet to be dealt is likely to be worth in each fight."""
MOST_STEPS = 560
SLACK = 0.4
"""About how far one batch of bouts may misjudge a reward beside another, in each fight."""


class _Ring(Struct, frozen=True):
    """A build, and the foes that it spars with."""

    build: GameState
    road: Road


def reward_move(
    rehearsal: Rehearsal, play: AdventurePlay, moves: Sequence[AnyCommand]
) -> AnyCommand:
    """`moves` ends with passing, which is only for a reward that clearly does harm."""
    *offers, passing = moves
    by_id = {move.subject().using: move for move in offers}
    return by_id.get(_Choice(rehearsal, play, passing.subject().actor).best(list(by_id)), passing)


class _Choice:
    def __init__(self, rehearsal: Rehearsal, play: AdventurePlay, name: str) -> None:
        self._rehearsal, self._play, self._name = rehearsal, play, name
        self._seen = rehearsal.instinct.as_seen(play.state.play)
        self._road = road_of(play)

    def best(self, ids: Sequence[str]) -> str:
        """Empty if none is worth taking."""
        rehearsal, fights, held = self._rehearsal, self._road.fights, {}
        for id in ids:
            with suppress(Refusal):
                held[id] = rehearsal.holdings(self._taken(self._seen, id))
        if not (ids := list(held)):
            return ""
        held[""] = rehearsal.holdings(self._seen) - PRIZE * fights
        rings = self._usual_rings(ids) or self._own_ring()
        sparring = Rehearsal(rehearsal.instinct, rehearsal.seed)
        if not self._play.trail.act:
            # Everyone of a class sets out alike, and one run of luck must not choose for them all.
            sparring.seed += f"/{ids}"

        @cache
        def build(id: str, ring: int) -> GameState | None:
            state = rings[ring].build
            return self._build(self._taken(state, id) if id else state)

        def worth(id: str, batch: int) -> float:
            turn, ring = divmod(batch, len(rings) or 1)
            if rings and (made := build(id, ring)):
                return held[id] + fights * strength(sparring, made, rings[ring].road, turn)
            return held[id]

        place, worths = winnow(
            range(len(ids)),
            lambda place, batch: worth(ids[place], batch),
            SLACK * fights,
            lambda: sparring.steps >= MOST_STEPS,
        )
        # Going without spars only for as long as it looks better.
        gains: list[float] = []
        while len(gains) < len(worths) and not (gains and fmean(gains) > 0):
            gains.append(worths[len(gains)] - worth("", len(gains)))
        rehearsal.steps += sparring.steps
        return ids[place] if fmean(gains) > 0 else ""

    def _build(self, state: GameState) -> GameState | None:
        """None for a latecomer at the outset, and for someone whom an effect has ended."""
        return builds_in(self._rehearsal, state).get(self._name)

    def _taken(self, state: GameState, id: str) -> GameState:
        play, luck = self._play, Luck(self._rehearsal.seed, 0)
        imagined = replace(play.state, play=state)
        taking = AdventurePlay(imagined, AUTOMATIC_GM, luck, play.game, play.automatic)
        take(taking, next(each for each in taking.party if each.name == self._name), id)
        return self._rehearsal.play(taking.state.play, luck).state

    def _given(self, state: GameState, effects: Sequence[Struct]) -> GameState:
        luck, game = Luck("", 0), self._play.game
        for effect in effects:
            cue = Play(state, AUTOMATIC_GM, game.library, luck)
            game.cue_effect(cue, effect, self._name)
            state = self._rehearsal.play(cue.state, luck).state
        return state

    def _suits(self, state: GameState, reward: Reward[Struct]) -> bool:
        scope = self._play.game.scope(state, self._name)
        return scope is not None and is_meant_for(reward, scope)

    def _own_ring(self) -> list[_Ring]:
        build = self._build(self._seen)
        return [_Ring(build, self._road)] if build else []

    def _usual_rings(self, ids: Sequence[str]) -> list[_Ring]:
        """From the last act back. There are none if a reward builds on what only this one has."""
        play, instinct = self._play, self._rehearsal.instinct
        journey, rewards, outset = play.journey, play.library.rewards, play.state.outset
        first = self._build(outset) if play.trail.act and outset else None
        if not (first and (state := instinct.usual(first, self._seen))):
            return []
        start = journey.scenes[journey.start]
        keepsakes = [each for each in rewards.values() if start.reward in each.pools]
        keepsake = next((each.effects for each in keepsakes if self._suits(state, each)), ())
        effects, rings, finds = [*start.effects, *keepsake], [], 0
        for number, act in enumerate(journey.acts, 1):
            state = self._given(state, [*effects, *act.spoils.get("elite", ())])
            effects, finds = list(act.spoils.get("boss", ())), finds + len(act.rows) * 2 // 3
            if number >= act_ahead(play):
                build = self._build(state)
                if not (build and all(self._suits(build, rewards[id]) for id in ids)):
                    return []
                road = Road(bands_in(journey, number))
                rings.append(_Ring(instinct.seasoned(build, finds), road))
        return rings[::-1]
