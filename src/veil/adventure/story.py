"""Where a party is in an adventure, and the events that move it on."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.play import Event
from veil.core.refusal import Refusal
from veil.core.words import Name

G = TypeVar("G")

Stage = Literal["choosing", "checking", "facing", "fighting", "leaving", "ended"]
Result = Literal["passed", "failed", "won", "lost", "fled"]
Ending = Literal["won", "lost"]
Pause = Literal["", "more", "stopped", "endless", "overrun"]


class Tale(Struct, frozen=True):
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
    result: Result | None = None
    bound_for: str = ""


class Story(Struct, Generic[G], frozen=True):
    """A game's state, and the adventure that is being played over it."""

    play: G
    tale: Tale | None = None
    step: int = 0
    """Counts the story's moves, so that a tap on a choice that has passed is refused."""
    aside: tuple[Tale, ...] = ()
    """The adventures that were set aside, each where it stood."""
    pause: Pause = ""
    """Why play that needs no person has not gone on. With `more`, its next slice is due."""
    slices: int = 0
    """How many of them have been played in a row."""

    def without_aside(self, adventure: str) -> tuple[Tale, ...]:
        return tuple(tale for tale in self.aside if tale.adventure != adventure)


class StoryEvent(Event[Story[Any]], frozen=True):
    """Applies to the whole `Story`, where a game's event applies to its `play`."""

    def changes(self, tale: Tale) -> dict[str, Any]:
        return {}

    def apply(self, state: Story[Any]) -> Story[Any]:
        if state.tale is None:
            raise Refusal("No adventure is being played.")
        tale = replace(state.tale, **self.changes(state.tale))
        return replace(state, tale=tale, step=state.step + 1)


class AdventureBegun(StoryEvent, frozen=True):
    adventure: str
    title: Name
    start: str

    def apply(self, state: Story[Any]) -> Story[Any]:
        tale = Tale(self.adventure, self.title, last_rest=self.start, bound_for=self.start)
        aside = state.without_aside(self.adventure)
        return replace(state, tale=tale, step=state.step + 1, aside=aside)

    def tell(self, state: Story[Any]) -> Line:
        return Line(f"An adventure begins: {self.title}", "heading")


class AdventureClosed(StoryEvent, frozen=True):
    kept: bool = False
    """Its place is kept, so that it can be resumed."""

    def apply(self, state: Story[Any]) -> Story[Any]:
        aside = state.aside
        if self.kept and state.tale:
            aside = (*state.without_aside(state.tale.adventure), state.tale)
        return replace(state, tale=None, step=state.step + 1, aside=aside)

    def tell(self, state: Story[Any]) -> Line:
        return Line("The adventure is set aside.", "ruling")


class AdventureResumed(StoryEvent, frozen=True):
    adventure: str
    title: Name
    stage: Stage

    def apply(self, state: Story[Any]) -> Story[Any]:
        tale = next((each for each in state.aside if each.adventure == self.adventure), None)
        if tale is None:
            raise Refusal(f"{self.title} was not set aside.")
        aside = state.without_aside(self.adventure)
        if (tale.stage, self.stage) == ("checking", "choosing"):
            # A Check whose result the story never heard can be tried again.
            taken = tuple(each for each in tale.taken if each != (tale.scene, tale.choice))
            tale = replace(tale, taken=taken)
        tale = replace(tale, stage=self.stage)
        return replace(state, tale=tale, step=state.step + 1, aside=aside)

    def tell(self, state: Story[Any]) -> Line:
        return Line(f"The adventure resumes: {self.title}.", "ruling")


class SceneEntered(StoryEvent, frozen=True):
    scene: str
    name: Name
    rest: bool = False

    def changes(self, tale: Tale) -> dict[str, Any]:
        return {
            "scene": self.scene,
            "name": self.name,
            "lead": tale.sequel if tale.stage == "leaving" else "",
            "sequel": "",
            "visited": tuple(dict.fromkeys((*tale.visited, self.scene))),
            "last_rest": self.scene if self.rest else tale.last_rest,
            "ending": None,
            "result": None,
        }

    def tell(self, state: Story[Any]) -> Line:
        return Line(self.name, "heading")


class SceneTold(StoryEvent, frozen=True):
    text: str
    fight: bool = False
    ending: Ending | None = None

    def changes(self, tale: Tale) -> dict[str, Any]:
        stage = "ended" if self.ending else "facing" if self.fight else "choosing"
        return {"text": self.text, "stage": stage, "ending": self.ending}

    def tell(self, state: Story[Any]) -> Line:
        return Line(self.text, "story")


class SceneChoiceMade(StoryEvent, frozen=True):
    choice: Annotated[int, Meta(ge=1)]
    label: str
    character: Name
    tested: bool = False

    def changes(self, tale: Tale) -> dict[str, Any]:
        return {
            "taken": tuple(dict.fromkeys((*tale.taken, (tale.scene, self.choice)))),
            "choice": self.choice,
            "chooser": self.character,
            "stage": "checking" if self.tested else "choosing",
        }

    def tell(self, state: Story[Any]) -> Line:
        return Line(f"{self.character}: {self.label}")


class SteppedForward(StoryEvent, frozen=True):
    """What comes next falls on this character."""

    character: Name

    def changes(self, tale: Tale) -> dict[str, Any]:
        return {"chooser": self.character}


class SceneFightFaced(StoryEvent, frozen=True):
    def changes(self, tale: Tale) -> dict[str, Any]:
        return {"stage": "fighting"}


class SceneResultKnown(StoryEvent, frozen=True):
    result: Result

    def changes(self, tale: Tale) -> dict[str, Any]:
        return {"result": self.result}


class WayTaken(StoryEvent, frozen=True):
    to: str = ""
    text: str = ""
    marks: tuple[str, ...] = ()

    def changes(self, tale: Tale) -> dict[str, Any]:
        return {
            "stage": "leaving" if self.to else "choosing",
            "bound_for": self.to,
            "sequel": self.text,
            "marks": tuple(dict.fromkeys((*tale.marks, *self.marks))),
            "result": None,
        }

    def tell(self, state: Story[Any]) -> Line | None:
        return Line(self.text, "story") if self.text else None


EVENTS = (
    AdventureBegun,
    AdventureClosed,
    AdventureResumed,
    SteppedForward,
    SceneEntered,
    SceneTold,
    SceneChoiceMade,
    SceneFightFaced,
    SceneResultKnown,
    WayTaken,
)
