"""Where a party is in an adventure, and the events that move it on."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from veil.adventure.journeys.trail import Trail
from veil.core.log import Line, Result
from veil.core.play import Event
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.kit import model

G = TypeVar("G")

GameState = model.State
"""As much of either game's state as code outside that game may look at."""

Stage = Literal["choosing", "checking", "facing", "fighting", "leaving", "ended", "travelling"]
SceneResult = Literal["passed", "failed", "won", "lost", "fled"]
Ending = Literal["won", "lost"]
Pause = Literal["", "more", "stopped", "endless", "overrun"]


class Progress(Struct, frozen=True):
    """An adventure in progress."""

    adventure: str
    title: str
    stage: Stage = "leaving"
    scene: str = ""
    name: str = ""
    text: str = ""
    lead: str = ""
    """What happened on the way here, told before the scene."""
    sequel: str = ""
    """What has happened since, without leaving."""
    ending: Ending | None = None
    last_rest: str = ""
    visited: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    taken: tuple[tuple[str, int], ...] = ()
    choice: int = 0
    chooser: str = ""
    result: SceneResult | None = None
    bound_for: str = ""
    journey: Trail | None = None


class AdventureState(Struct, Generic[G], frozen=True):
    """A game's state, and the adventure that is being played over it."""

    play: G
    progress: Progress | None = field(default=None, name="tale")
    step: int = 0
    """Counts the story's moves, so that a tap on a choice that has passed is refused."""
    aside: tuple[Progress, ...] = ()
    """The adventures that were set aside, each where it stood."""
    pause: Pause = ""
    """Why play that needs no person has not gone on. With `more`, its next slice is due."""
    slices: int = 0
    """How many of them have been played in a row."""
    outset: G | None = None
    """The game as it stood when the latest journey began, for trying again."""
    met: tuple[str, ...] = ()
    """The encounters that the GM has sent in."""

    def without_aside(self, adventure: str) -> tuple[Progress, ...]:
        return tuple(progress for progress in self.aside if progress.adventure != adventure)


class AdventureEvent(Event[AdventureState[GameState]], frozen=True):
    """Applies to the whole `AdventureState`, where a game's event applies to its `play`."""

    def changes(self, progress: Progress) -> dict[str, object]:
        return {}

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        if state.progress is None:
            raise Refusal("No adventure is being played.")
        progress = replace(state.progress, **self.changes(state.progress))
        return replace(state, progress=progress, step=state.step + 1)


class AdventureBegun(AdventureEvent, frozen=True):
    adventure: str
    title: Name
    start: str

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        progress = Progress(self.adventure, self.title, last_rest=self.start, bound_for=self.start)
        aside = state.without_aside(self.adventure)
        return replace(state, progress=progress, step=state.step + 1, aside=aside)

    def tell(self, state: AdventureState[GameState]) -> Line:
        return Line(f"An adventure begins: {self.title}", "heading", kind="adventure")


class AdventureClosed(AdventureEvent, frozen=True):
    kept: bool = False
    """Its place is kept, so that it can be resumed."""

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        aside = state.aside
        if self.kept and state.progress:
            aside = (*state.without_aside(state.progress.adventure), state.progress)
        return replace(state, progress=None, step=state.step + 1, aside=aside)

    def tell(self, state: AdventureState[GameState]) -> Line:
        return Line("The adventure is set aside.", "ruling", kind="adventure")


class AdventureResumed(AdventureEvent, frozen=True):
    adventure: str
    title: Name
    stage: Stage

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        progress = next((each for each in state.aside if each.adventure == self.adventure), None)
        if progress is None:
            raise Refusal(f"{self.title} was not set aside.")
        aside = state.without_aside(self.adventure)
        if (progress.stage, self.stage) == ("checking", "choosing"):
            # A Check whose result the story never heard can be tried again.
            taken = tuple(
                each for each in progress.taken if each != (progress.scene, progress.choice)
            )
            progress = replace(progress, taken=taken)
        progress = replace(progress, stage=self.stage)
        return replace(state, progress=progress, step=state.step + 1, aside=aside)

    def tell(self, state: AdventureState[GameState]) -> Line:
        return Line(f"The adventure resumes: {self.title}.", "ruling", kind="adventure")


class SceneEntered(AdventureEvent, frozen=True):
    scene: str
    name: Name
    rest: bool = False

    def changes(self, progress: Progress) -> dict[str, object]:
        return {
            "scene": self.scene,
            "name": self.name,
            "lead": progress.sequel if progress.stage == "leaving" else "",
            "sequel": "",
            "visited": tuple(dict.fromkeys((*progress.visited, self.scene))),
            "last_rest": self.scene if self.rest else progress.last_rest,
            "ending": None,
            "result": None,
        }

    def tell(self, state: AdventureState[GameState]) -> Line:
        return Line(self.name, "heading", kind="scene")


class SceneTold(AdventureEvent, frozen=True):
    text: str
    fight: bool = False
    ending: Ending | None = None

    def changes(self, progress: Progress) -> dict[str, object]:
        stage = "ended" if self.ending else "facing" if self.fight else "choosing"
        return {"text": self.text, "stage": stage, "ending": self.ending}

    def tell(self, state: AdventureState[GameState]) -> Line:
        if self.ending:
            return Line(self.text, "story", kind="ending", result=Result(outcome=self.ending))
        return Line(self.text, "story", kind="passage")


class SceneChoiceMade(AdventureEvent, frozen=True):
    choice: Annotated[int, Meta(ge=1)]
    label: str
    character: Name
    tested: bool = False

    def changes(self, progress: Progress) -> dict[str, object]:
        return {
            "taken": tuple(dict.fromkeys((*progress.taken, (progress.scene, self.choice)))),
            "choice": self.choice,
            "chooser": self.character,
            "stage": "checking" if self.tested else "choosing",
        }

    def tell(self, state: AdventureState[GameState]) -> Line:
        return Line(
            f"{self.character}: {self.label}", kind="choice", result=Result(actor=self.character)
        )


class SteppedForward(AdventureEvent, frozen=True):
    """What comes next falls on this character."""

    character: Name

    def changes(self, progress: Progress) -> dict[str, object]:
        return {"chooser": self.character}


class FightFaced(AdventureEvent, frozen=True, tag="scene_fight_faced"):
    """Foes that were prepared take the field: those of an `encounter`, or else the scene's."""

    encounter: str = ""

    def apply(self, state: AdventureState[GameState]) -> AdventureState[GameState]:
        if self.encounter:
            return replace(state, met=tuple(dict.fromkeys((*state.met, self.encounter))))
        return super().apply(state)

    def changes(self, progress: Progress) -> dict[str, object]:
        return {"stage": "fighting"}


class SceneResultKnown(AdventureEvent, frozen=True):
    result: SceneResult

    def changes(self, progress: Progress) -> dict[str, object]:
        return {"result": self.result}


class WayTaken(AdventureEvent, frozen=True):
    to: str = ""
    text: str = ""
    marks: tuple[str, ...] = ()

    def changes(self, progress: Progress) -> dict[str, object]:
        return {
            "stage": "leaving" if self.to else "choosing",
            "bound_for": self.to,
            "sequel": self.text,
            "marks": tuple(dict.fromkeys((*progress.marks, *self.marks))),
            "result": None,
        }

    def tell(self, state: AdventureState[GameState]) -> Line | None:
        return Line(self.text, "story", kind="passage") if self.text else None


EVENTS = (
    AdventureBegun,
    AdventureClosed,
    AdventureResumed,
    SteppedForward,
    SceneEntered,
    SceneTold,
    SceneChoiceMade,
    FightFaced,
    SceneResultKnown,
    WayTaken,
)
