"""Beginning an adventure, setting it aside, resuming it and moving it to another scene."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.adventure.journeys import difficulty, outset
from veil.adventure.journeys.dealing import deal_wares
from veil.adventure.play import AdventureCommand, AdventurePlay, story_in
from veil.adventure.scenes import narrator, whom
from veil.adventure.state import (
    AdventureBegun,
    AdventureClosed,
    AdventureResumed,
    Progress,
    Stage,
    SteppedForward,
)
from veil.core.content.stories.journeys import Journey
from veil.core.content.stories.scenes import Adventure, Scene
from veil.core.offers import Choice, Field, Form, Option, Prompt
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, counted, find, spelling_of

_UNHEARD: dict[Stage, Stage] = {"checking": "choosing", "fighting": "facing"}


def _id_of(play: AdventurePlay, adventure: str) -> str:
    return spelling_of(play.library.stories(), adventure, "adventure", "adventure")


def _require_free(play: AdventurePlay, adventure: str, deed: str) -> None:
    play.require_host(deed)
    _id_of(play, adventure)
    if play.running:
        raise Refusal(f"{play.progress.title} is still being played.")


def _require_party(play: AdventurePlay) -> None:
    if not play.party:
        raise Refusal("An adventure needs at least one character.")


def _lead_with(play: AdventurePlay, character: str | None) -> None:
    if character:
        play.emit(SteppedForward(narrator.member_named(play, character).name))


class BeginAdventure(AdventureCommand, frozen=True):
    """With `rested`, the party rests first. The first scene's effects fall on `character`.

    With `scene`, it is tried out from there, even if it is half written.
    A journey takes a `seed` and a `difficulty`. `afresh` puts the party back as it last set out.
    """

    PURPOSE = "begin"
    GOES_ON = True

    adventure: Name
    rested: bool = False
    character: Name | None = None
    scene: Name | None = None
    seed: Annotated[str, Meta(max_length=40)] = ""
    difficulty: Annotated[int, Meta(ge=1)] = 1
    afresh: bool = False

    def subject(self) -> Subject:
        return Subject(actor=self.character or "")

    def check(self, play: AdventurePlay) -> None:
        _require_free(play, self.adventure, "begin an adventure")
        if not self.afresh:
            _require_party(play)
        elif play.state.outset is None:
            raise Refusal("No journey has been begun at this table.", "afresh")
        elif not play.game.party(play.state.play):
            _require_party(play)
        adventure = find(play.library.stories(), self.adventure, "adventure")
        if self.difficulty > (most := adventure.hardest):
            raise Refusal(f"{adventure.name} goes up to difficulty {most}.", "difficulty")
        if self.scene:
            find(adventure.scenes, self.scene, "scene", "scene")
        elif adventure.draft and (gap := next(adventure.gaps(play.library.facts()), None)):
            raise Refusal(f"{adventure.name} is half written. {gap.cause}", "adventure")
        narrator.require_calm(play)
        if self.character:
            narrator.member_named(play, self.character)

    def perform(self, play: AdventurePlay) -> None:
        id = _id_of(play, self.adventure)
        adventure = play.library.stories()[id]
        start = (
            spelling_of(adventure.scenes, self.scene, "scene") if self.scene else adventure.start
        )
        difficulty.lift(play)
        if self.afresh:
            outset.restore_party(play)
        if play.automatic:
            with play.cue() as cue:
                play.game.cue_unattended(cue)
        play.emit(AdventureBegun(id, adventure.name, start))
        if isinstance(adventure, Journey):
            outset.set_out(play, self.seed, self.difficulty)
        _lead_with(play, self.character)
        if self.rested:
            narrator.enter(play, start, rested=True)


class CloseAdventure(AdventureCommand, frozen=True):
    """Sets the adventure aside, and keeps its place unless it has ended."""

    PURPOSE = "direct"
    GOES_ON = True

    def check(self, play: AdventurePlay) -> None:
        play.require_host("set an adventure aside")
        if play.state.progress is None:
            raise Refusal("No adventure is being played.")

    def perform(self, play: AdventurePlay) -> None:
        difficulty.lift(play)
        play.emit(AdventureClosed(kept=play.progress.stage != "ended"))


class ResumeAdventure(AdventureCommand, frozen=True):
    """Takes up an adventure where it was set aside."""

    PURPOSE = "begin"
    GOES_ON = True

    adventure: Name

    def check(self, play: AdventurePlay) -> None:
        _require_free(play, self.adventure, "resume an adventure")
        _require_party(play)
        self._kept(play)

    def _kept(self, play: AdventurePlay) -> Progress:
        id = _id_of(play, self.adventure)
        for progress in play.state.aside:
            if progress.adventure == id:
                return progress
        raise Refusal("That adventure was not set aside.", "adventure")

    def perform(self, play: AdventurePlay) -> None:
        progress = self._kept(play)
        # A fight or Check that ended meanwhile is put to the party again, and not taken as won.
        unheard = progress.result is None and not play.busy
        stage = _UNHEARD.get(progress.stage, progress.stage) if unheard else progress.stage
        play.emit(AdventureResumed(progress.adventure, progress.title, stage))
        if progress.journey and progress.adventure in play.library.journeys:
            difficulty.impose(play)
        if play.running and stage not in ("leaving", "travelling") and not play.busy:
            with play.cue() as cue:
                play.game.cue_place(cue, play.scene.name, False, deal_wares(play))


def _scenes(play: AdventurePlay) -> dict[str, Scene[Struct, str]]:
    adventure = story_in(play.library, play.progress.adventure)
    return dict(adventure.scenes) if adventure else {}


class GoToScene(AdventureCommand, frozen=True):
    """The scene's own effects fall on `character`."""

    PURPOSE = "direct"

    scene: Name
    character: Name | None = None

    def subject(self) -> Subject:
        return Subject(actor=self.character or "")

    def check(self, play: AdventurePlay) -> None:
        play.require_gm("move the story to another scene")
        find(play.library.stories(), play.progress.adventure, "adventure")
        find(_scenes(play), self.scene, "scene", "scene")
        narrator.require_calm(play)
        if self.character:
            narrator.member_named(play, self.character)

    def perform(self, play: AdventurePlay) -> None:
        _lead_with(play, self.character)
        narrator.enter(play, spelling_of(_scenes(play), self.scene, "scene"))


def _footholds(play: AdventurePlay) -> list[str]:
    """What is left of the scenes that the party has seen, latest first, and the start."""
    scenes, progress = _scenes(play), play.progress
    if not scenes:
        return []
    here = progress.bound_for if progress.stage == "leaving" else progress.scene
    known = dict.fromkeys((here, *reversed(progress.visited), play.adventure.start))
    return [id for id in known if id in scenes]


class PickUpStory(AdventureCommand, frozen=True):
    """Goes on from `scene` after a pack took the party's own away, or else sets the story aside."""

    PURPOSE = "choose"

    scene: Name | None = None

    def check(self, play: AdventurePlay) -> None:
        narrator.require_voice(play)
        if not narrator.is_adrift(play):
            raise Refusal("The story has moved on since that choice was offered.")
        narrator.require_calm(play)
        if self.scene and self.scene not in _footholds(play):
            raise Refusal("The story can go on only from its start or a scene it knows.", "scene")

    def perform(self, play: AdventurePlay) -> None:
        if self.scene:
            narrator.enter(play, self.scene)
        else:
            difficulty.lift(play)
            play.emit(AdventureClosed(kept=True))


COMMANDS = (BeginAdventure, CloseAdventure, ResumeAdventure, GoToScene, PickUpStory)


def adrift_prompt(play: AdventurePlay) -> Prompt | None:
    if not play.allows(aside := PickUpStory()):
        return None
    scenes, title = _scenes(play), play.progress.title
    options = [Option(f"Go on from {scenes[id].name}", PickUpStory(id)) for id in _footholds(play)]
    options.append(Option("Set the adventure aside", aside, hint="Its place is kept."))
    if not scenes:
        return Prompt(f"{title} is no longer in this table's packs.", tuple(options))
    return Prompt(f"A pack has changed {title}, and the way on from here is gone.", tuple(options))


def options(play: AdventurePlay) -> list[Option]:
    found = [
        Option(
            f"Resume {progress.title}",
            command,
            "Adventure",
            f"From {progress.name}.",
            weight="main",
        )
        for progress in reversed(play.state.aside)
        if play.allows(command := ResumeAdventure(progress.adventure))
    ]
    for id, adventure in play.library.stories().items():
        if (again := _again(play, id)) and play.allows(again):
            hint = "A new map, with the party as it last set out."
            found.append(Option(f"Begin {adventure.name} again", again, "Adventure", hint))
        elif play.allows(BeginAdventure(id)):
            found += _openings(play, id, adventure)
    if play.automatic:
        # Gold marks the one likely move.
        found[1:] = (replace(each, weight="plain") for each in found[1:])
    return found


def _again(play: AdventurePlay, id: str) -> BeginAdventure | None:
    """Another try, if this is the journey that the table is on."""
    progress = play.state.progress
    if progress and progress.journey and progress.adventure == id:
        return BeginAdventure(id, difficulty=progress.journey.difficulty, afresh=True)
    return None


def _openings(play: AdventurePlay, id: str, adventure: Adventure[Struct, str]) -> Iterator[Option]:
    # An earlier adventure may have left the party beaten.
    rested = play.state.step > 0
    hint = f"The party rests first. {adventure.text}".strip() if rested else adventure.text
    kept = next((progress for progress in play.state.aside if progress.adventure == id), None)
    label = f"Begin {adventure.name} again" if kept else f"Begin {adventure.name}"
    bearers = whom.bearers(play, whom.opening_effects(adventure))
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


def forms(play: AdventurePlay) -> Iterator[Form]:
    for id in play.library.journeys:
        if play.allows(begin := _again(play, id) or BeginAdventure(id)):
            yield outset.form(play, id, begin.afresh)
    if not play.allows(CloseAdventure()):
        return
    hint = f"{counted(len(play.party), 'character')} will keep all that they have gained."
    if play.progress.stage != "ended":
        hint += f" You can resume from {play.progress.name}."
    close = {"type": "close_adventure"}
    yield Form(
        "close-adventure",
        "Set the adventure aside",
        close,
        (),
        "Set aside",
        "Table",
        hint,
        purpose="direct",
    )
    if play.seat.is_gm and _scenes(play):
        fields = tuple(_scene_fields(play))
        yield Form(
            "scene",
            "Go to a scene",
            {"type": "go_to_scene"},
            fields,
            "Go",
            "Adventure",
            purpose="direct",
        )


def _scene_fields(play: AdventurePlay) -> Iterator[Field]:
    scenes = _scenes(play)
    places = tuple(Choice(scene.name, id, scene.notes) for id, scene in scenes.items())
    yield Field("scene", "Scene", "choice", choices=places)
    personal = tuple(
        id
        for id, scene in scenes.items()
        if id not in play.progress.visited and whom.bearers(play, scene.effects)
    )
    if personal:
        party = tuple(Choice(m.name, m.name, when={"scene": personal}) for m in play.party)
        yield Field("character", "Who arrives first?", "choice", choices=party)
