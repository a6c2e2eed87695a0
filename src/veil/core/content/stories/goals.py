"""What a pack's author wants of it, for the lab to judge."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from veil.core.content.entries import FoeId, Written
from veil.core.content.reading import Problem
from veil.core.content.stories.journeys import Journey
from veil.core.content.stories.scenes import Adventure
from veil.core.words import Name, Text, quoted, suggest

Bot = Literal["planner", "suggested", "cautious", "bold"]
HABITS: tuple[Bot, ...] = ("cautious", "bold")
Measure = Literal[
    "wins", "rounds", "lead", "class-gap", "reward-takes", "second-opinion", "shared-stops"
]
_OF_A_JOURNEY: tuple[Measure, ...] = ("reward-takes", "second-opinion", "shared-stops")
Bound = Annotated[int, Meta(ge=-100, le=10_000)]


class Goal(Written, frozen=True, kw_only=True):
    """A range within which a figure should lie, when bots play an adventure or a fight."""

    name: Name
    measure: Measure = "wins"
    adventure: Text = ""
    """The id of an adventure or a journey."""
    foes: Annotated[tuple[FoeId, ...], Meta(max_length=20)] = ()
    """In place of an adventure: one fight against these."""
    bot: Bot = "cautious"
    over: Bot = "suggested"
    """For a lead: the bot that it is measured over."""
    size: Annotated[int, Meta(ge=1, le=8)] = 1
    """How many ready-made characters are drawn for each run."""
    difficulty: Annotated[int, Meta(ge=1, le=9)] = 1
    least: Bound | None = None
    """In rounds, or else in percent: 60 is 60%."""
    most: Bound | None = None

    def problems(self, stories: Mapping[str, Adventure[Struct, str]]) -> Iterator[Problem]:
        story = stories.get(self.adventure)
        if bool(self.adventure) == bool(self.foes):
            yield Problem(("adventure",), "Name an adventure or some foes, but not both.")
        elif self.adventure and story is None:
            missing = f"There is no adventure or journey {quoted(self.adventure)}"
            yield Problem(("adventure",), missing + suggest(self.adventure, stories))
        elif self.measure in _OF_A_JOURNEY and not isinstance(story, Journey):
            yield Problem(("measure",), "Only a journey has rewards and stops.")
        elif self.difficulty > (story.hardest if story else 1):
            yield Problem(("difficulty",), "There is no such difficulty to play at.")
        if self.least is None and self.most is None:
            yield Problem(("least",), "Give the range: “least”, “most” or both.")
        elif self.least is not None and self.most is not None and self.least > self.most:
            yield Problem(("most",), "It is below “least”.")
        if self.measure != "rounds" and max(self.least or 0, self.most or 0) > 100:
            yield Problem(("most",), "This figure is in percent, so it cannot pass 100.")
        if self.measure == "class-gap" and self.size > 1:
            yield Problem(("size",), "Classes are compared alone, so leave the size at 1.")
        if self.measure == "second-opinion" and self.bot != "planner":
            yield Problem(("bot",), "Only the planner has a second opinion.")
        if self.measure == "lead" and self.bot == self.over:
            yield Problem(("over",), "A bot has no lead over itself.")
