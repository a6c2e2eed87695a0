"""The way across a journey's maps."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from veil.adventure.journeys import latecomers, rewards
from veil.adventure.journeys.dealing import deal_map, deal_scene
from veil.adventure.journeys.events import FellBack, MapDealt, StopLeft, StopReached
from veil.adventure.journeys.trail import FOOT, Stop, Trail
from veil.adventure.play import AdventureCommand, AdventurePlay
from veil.adventure.scenes import narrator
from veil.core.content.stories.journeys import StopKind
from veil.core.content.stories.scenes import LAST_REST
from veil.core.offers import Option, Prompt
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import listed

KINDS: dict[StopKind, str] = {
    "fight": "Fight",
    "elite": "Elite",
    "event": "Event",
    "shop": "Shop",
    "rest": "Rest",
    "boss": "Boss",
}
_HINTS: dict[StopKind, str] = {
    "fight": "Foes, and a reward.",
    "elite": "A hard fight, and a better reward.",
    "event": "Anything but a quiet road.",
    "shop": "Spend your coin.",
    "rest": "A place to recover.",
    "boss": "The end of the act.",
}
_LANES = {2: ("left", "right"), 3: ("left", "middle", "right")}
_MANY_LANES = ("far left", "left", "right", "far right")


class GoToStop(AdventureCommand, frozen=True):
    """Takes the party to one of the next stops on a journey's map."""

    PURPOSE = "travel"

    stop: Annotated[int, Meta(ge=1)]
    """Its number on the map, counting along each row from the first."""
    step: int | None = None

    def subject(self) -> Subject:
        return Subject(using=str(self.stop))

    def check(self, play: AdventurePlay) -> None:
        narrator.require_turn(play, "travelling", self.step)
        if deals := rewards.open_deals(play):
            raise Refusal(f"The party waits for {listed(d.character for d in deals)} to choose.")
        if self.stop - 1 not in play.trail.ways_on():
            raise Refusal("No path leads there from here.", "stop")

    def perform(self, play: AdventurePlay) -> None:
        scene = deal_scene(play, self.stop - 1)
        play.emit(StopReached(self.stop - 1, scene, play.journey.scenes[scene].name))
        narrator.enter(play, scene)
        if play.automatic and _was_expected(play):
            narrator.begin_fight(play)


def _was_expected(play: AdventurePlay) -> bool:
    """Whether the party chose this fight on the map, and has nothing new to prepare with."""
    here, scene = play.trail.here, play.scene
    chosen = here is not None and here.kind in ("fight", "elite")
    ready = play.progress.stage == "facing" and bool(play.party) and not play.busy
    return chosen and ready and not (scene.shop or scene.rest or scene.effects)


COMMANDS = (GoToStop, rewards.TakeReward)


def move_on(play: AdventurePlay) -> bool:
    """Takes the journey's next step, if it has one that needs nobody. True if it did."""
    if not play.is_between_stops or play.busy:
        return False
    trail, progress = play.trail, play.progress
    name = play.act.name if trail.stops else progress.title
    if progress.stage == "leaving" and progress.bound_for == LAST_REST:
        play.emit(FellBack(name))
        with play.cue() as cue:
            bonfire = name if trail.bonfire == FOOT else trail.stops[trail.bonfire].name
            play.game.cue_place(cue, bonfire, True, ())
    elif progress.stage == "leaving":
        play.emit(StopLeft(name))
    elif trail.is_act_over and trail.act >= len(play.journey.acts):
        play.emit(MapDealt(trail.act))
        narrator.enter(play, play.journey.end)
    elif latecomers.move_on(play) or rewards.move_on(play):
        return True
    elif trail.is_act_over and not rewards.open_deals(play):
        act = play.journey.acts[trail.act]
        play.emit(MapDealt(trail.act + 1, deal_map(play, trail.act + 1), act.name, act.text))
    else:
        return False
    return True


def moves(play: AdventurePlay) -> Sequence[GoToStop]:
    """For a seat that has the story's voice."""
    if rewards.open_deals(play):
        return []
    return [GoToStop(place + 1, play.state.step) for place in play.trail.ways_on()]


def label_of(stop: Stop) -> str:
    risen = ", risen again" if stop.standing == "risen" else ""
    return f"{stop.name}{risen}" if stop.name else KINDS[stop.kind]


def _option(trail: Trail, move: GoToStop) -> Option:
    place = move.stop - 1
    stop = trail.stops[place]
    row = [n for n, each in enumerate(trail.stops) if each.row == stop.row]
    side = f" ({_LANES.get(len(row), _MANY_LANES)[row.index(place) % 4]})"
    if [label_of(trail.stops[way]) for way in trail.ways_on()].count(label_of(stop)) == 1:
        side = ""
    hint = "Its reward is already yours." if stop.won else _HINTS[stop.kind]
    if following := dict.fromkeys(KINDS[trail.stops[to].kind].lower() for to in stop.leads):
        hint += f" Then: {listed(following, 'or')}."
    return Option(f"{label_of(stop)}{side}", move, hint=hint)


def prompt(play: AdventurePlay) -> Prompt | None:
    options = tuple(_option(play.trail, move) for move in moves(play))
    return Prompt("Which way?", options) if options else None
