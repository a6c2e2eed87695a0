"""Beginning an adventure, setting it aside, resuming it and moving it to another scene."""

from collections.abc import Iterator
from typing import Any

from veil.adventure import narrator, whom
from veil.adventure.story import (
    AdventureBegun,
    AdventureClosed,
    AdventureResumed,
    Stage,
    SteppedForward,
)
from veil.adventure.telling import StoryCommand, Telling
from veil.core.offers import Choice, Field, Form, Option, Prompt
from veil.core.refusal import Refusal
from veil.core.scenes import Adventure, Scene
from veil.core.words import Name, counted, find, slug

_UNHEARD: dict[Stage, Stage] = {"checking": "choosing", "fighting": "facing"}


def _require_free(telling: Telling, adventure: str, deed: str) -> None:
    telling.require_host(deed)
    find(telling.library.adventures, adventure, "adventure", "adventure")
    if telling.running:
        raise Refusal(f"{telling.tale.title} is still being played.")
    if not telling.party:
        raise Refusal("An adventure needs at least one character.")


def _lead_with(telling: Telling, character: str | None) -> None:
    if character:
        telling.emit(SteppedForward(narrator.member_named(telling, character).name))


class BeginAdventure(StoryCommand, frozen=True):
    """With `rested`, the party rests first. The first scene's effects fall on `character`."""

    adventure: Name
    rested: bool = False
    character: Name | None = None

    def check(self, play: Telling) -> None:
        _require_free(play, self.adventure, "begin an adventure")
        narrator.require_calm(play)
        if self.character:
            narrator.member_named(play, self.character)

    def perform(self, play: Telling) -> None:
        adventure = play.library.adventures[slug(self.adventure)]
        if play.automatic:
            with play.cue() as cue:
                play.game.cue_unattended(cue)
        play.emit(AdventureBegun(slug(self.adventure), adventure.name, adventure.start))
        _lead_with(play, self.character)
        if self.rested:
            narrator.enter(play, adventure.start, rested=True)


class CloseAdventure(StoryCommand, frozen=True):
    """Sets the adventure aside, and keeps its place unless it has ended."""

    def check(self, play: Telling) -> None:
        play.require_host("set an adventure aside")
        if play.state.tale is None:
            raise Refusal("No adventure is being played.")

    def perform(self, play: Telling) -> None:
        play.emit(AdventureClosed(kept=play.tale.stage != "ended"))


class ResumeAdventure(StoryCommand, frozen=True):
    """Takes up an adventure where it was set aside."""

    adventure: Name

    def check(self, play: Telling) -> None:
        _require_free(play, self.adventure, "resume an adventure")
        if not any(tale.adventure == slug(self.adventure) for tale in play.state.aside):
            raise Refusal("That adventure was not set aside.", "adventure")

    def perform(self, play: Telling) -> None:
        tale = next(each for each in play.state.aside if each.adventure == slug(self.adventure))
        # A fight or Check that ended meanwhile is put to the party again, and not taken as won.
        unheard = tale.result is None and not play.busy
        stage = _UNHEARD.get(tale.stage, tale.stage) if unheard else tale.stage
        play.emit(AdventureResumed(tale.adventure, tale.title, stage))
        if play.running and stage != "leaving" and not play.busy:
            with play.cue() as cue:
                play.game.cue_place(cue, play.scene.name, False, play.scene.shop)


def _scenes(telling: Telling) -> dict[str, Scene[Any, Any]]:
    adventure = telling.library.adventures.get(telling.tale.adventure)
    return dict(adventure.scenes) if adventure else {}


class GoToScene(StoryCommand, frozen=True):
    """The scene's own effects fall on `character`."""

    scene: Name
    character: Name | None = None

    def check(self, play: Telling) -> None:
        play.require_gm("move the story to another scene")
        find(play.library.adventures, play.tale.adventure, "adventure")
        find(_scenes(play), self.scene, "scene", "scene")
        narrator.require_calm(play)
        if self.character:
            narrator.member_named(play, self.character)

    def perform(self, play: Telling) -> None:
        _lead_with(play, self.character)
        narrator.enter(play, slug(self.scene))


def _footholds(telling: Telling) -> list[str]:
    """What is left of the scenes that the party has seen, latest first, and the start."""
    scenes, tale = _scenes(telling), telling.tale
    if not scenes:
        return []
    here = tale.bound_for if tale.stage == "leaving" else tale.scene
    known = dict.fromkeys((here, *reversed(tale.visited), telling.adventure.start))
    return [id for id in known if id in scenes]


class PickUpStory(StoryCommand, frozen=True):
    """Goes on from `scene` after a pack took the party's own away, or else sets the story aside."""

    scene: Name | None = None

    def check(self, play: Telling) -> None:
        narrator.require_voice(play)
        if not narrator.is_adrift(play):
            raise Refusal("The story has moved on since that choice was offered.")
        narrator.require_calm(play)
        if self.scene and self.scene not in _footholds(play):
            raise Refusal("The story can go on only from its start or a scene it knows.", "scene")

    def perform(self, play: Telling) -> None:
        if self.scene:
            narrator.enter(play, self.scene)
        else:
            play.emit(AdventureClosed(kept=True))


COMMANDS = (BeginAdventure, CloseAdventure, ResumeAdventure, GoToScene, PickUpStory)


def adrift_prompt(telling: Telling) -> Prompt | None:
    if not telling.allows(aside := PickUpStory()):
        return None
    scenes, title = _scenes(telling), telling.tale.title
    options = [
        Option(f"Go on from {scenes[id].name}", PickUpStory(id)) for id in _footholds(telling)
    ]
    options.append(Option("Set the adventure aside", aside, hint="Its place is kept."))
    if not scenes:
        return Prompt(f"{title} is no longer in this table's packs.", tuple(options))
    return Prompt(f"A pack has changed {title}, and the way on from here is gone.", tuple(options))


def options(telling: Telling) -> list[Option]:
    found = [
        Option(f"Resume {tale.title}", command, "Adventure", f"From {tale.name}.", weight="main")
        for tale in reversed(telling.state.aside)
        if telling.allows(command := ResumeAdventure(tale.adventure))
    ]
    for id, adventure in telling.library.adventures.items():
        if telling.allows(BeginAdventure(id)):
            found += _openings(telling, id, adventure)
    return found


def _openings(telling: Telling, id: str, adventure: Adventure[Any, Any]) -> Iterator[Option]:
    # An earlier adventure may have left the party beaten.
    rested = telling.state.step > 0
    hint = f"The party rests first. {adventure.text}".strip() if rested else adventure.text
    kept = next((tale for tale in telling.state.aside if tale.adventure == id), None)
    label = f"Begin {adventure.name} again" if kept else f"Begin {adventure.name}"
    bearers = whom.bearers(telling, whom.opening_effects(adventure))
    leaders: list[str | None] = [member.name for member in bearers]
    for leader in leaders or [None]:
        yield Option(
            f"{label}, led by {leader}" if leader else label,
            BeginAdventure(id, rested, leader),
            "Adventure",
            hint,
            weight="plain" if kept else "main",
            confirm=f"The place that was kept at {kept.name} will be lost." if kept else "",
        )


def forms(telling: Telling) -> Iterator[Form]:
    if not telling.allows(CloseAdventure()):
        return
    hint = f"{counted(len(telling.party), 'character')} will keep all that they have gained."
    if telling.tale.stage != "ended":
        hint += f" You can resume from {telling.tale.name}."
    close = {"type": "close_adventure"}
    yield Form("close-adventure", "Set the adventure aside", close, (), "Set aside", "Table", hint)
    if telling.seat.is_gm and _scenes(telling):
        fields = tuple(_scene_fields(telling))
        yield Form("scene", "Go to a scene", {"type": "go_to_scene"}, fields, "Go", "Adventure")


def _scene_fields(telling: Telling) -> Iterator[Field]:
    scenes = _scenes(telling)
    places = tuple(Choice(scene.name, id, scene.notes) for id, scene in scenes.items())
    yield Field("scene", "Scene", "choice", choices=places)
    personal = tuple(
        id
        for id, scene in scenes.items()
        if id not in telling.tale.visited and whom.bearers(telling, scene.effects)
    )
    if personal:
        party = tuple(Choice(m.name, m.name, when={"scene": personal}) for m in telling.party)
        yield Field("character", "Who arrives first?", "choice", choices=party)
