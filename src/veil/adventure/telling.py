"""One command in progress at a table that may be playing an adventure."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from veil.adventure.story import SceneResultKnown, Story, Tale
from veil.core.budget import Budget
from veil.core.chance import Chance
from veil.core.game import Member, Staged
from veil.core.play import Command, Event, Play, Seat
from veil.core.refusal import Refusal
from veil.core.scenes import Adventure, Scene

AUTOMATIC_GM = Seat("auto", "The GM", "gm", host=True)


def is_bot(seat: str) -> bool:
    return seat.startswith("bot:")


class Telling(Play[Story[Any], Any]):
    __slots__ = ("automatic", "began", "game", "stand_ins")

    def __init__(
        self,
        state: Story[Any],
        seat: Seat,
        chance: Chance,
        game: Staged[Any, Any],
        automatic: bool,
        stand_ins: frozenset[str] = frozenset(),
        budget: Budget | None = None,
    ) -> None:
        super().__init__(state, seat, game.library, chance, budget)
        self.began = state
        """The state before the command."""
        self.game = game
        self.automatic = automatic
        self.stand_ins = stand_ins

    def by_bot(self, member: Member) -> bool:
        return is_bot(member.seat) or member.name in self.stand_ins

    @property
    def tale(self) -> Tale:
        if self.state.tale is None:
            raise Refusal("No adventure is being played.")
        return self.state.tale

    @property
    def running(self) -> bool:
        """Whether an adventure is under way, and no later pack has taken its scene away."""
        tale = self.state.tale
        if tale is None or tale.stage == "ended":
            return False
        scenes = getattr(self.library.adventures.get(tale.adventure), "scenes", {})
        return (tale.bound_for if tale.stage == "leaving" else tale.scene) in scenes

    @property
    def adventure(self) -> Adventure[Any, Any]:
        adventure: Adventure[Any, Any] = self.library.adventures[self.tale.adventure]
        return adventure

    @property
    def scene(self) -> Scene[Any, Any]:
        return self.adventure.scenes[self.tale.scene]

    @property
    def busy(self) -> bool:
        return self.game.busy(self.state.play)

    @property
    def party(self) -> list[Member]:
        return [member for member in self.game.party(self.state.play) if not member.gone]

    @property
    def known(self) -> frozenset[str]:
        return self.game.facts(self.state.play).union(self.tale.marks)

    @contextmanager
    def cue(self, seat: Seat = AUTOMATIC_GM) -> Iterator[Play[Any, Any]]:
        """A play in the game itself, with the GM's authority unless it is a seat's."""
        play = Play(self.state.play, seat, self.library, self.chance, self.budget)
        yield play
        self.absorb(play.events, play.state)

    def move(self, seat: Seat, command: Command[Any]) -> None:
        with self.cue(seat) as play:
            self.game.perform(play, command)

    def absorb(self, events: Sequence[Event[Any]], play: Any) -> None:
        """Takes in the game's events, and notes the result that the scene was waiting for."""
        tale = self.state.tale
        self.state = replace(self.state, play=play)
        self.events += events
        if tale is None or tale.stage not in ("checking", "fighting"):
            return
        for verdict in filter(None, (event.verdict() for event in events)):
            of_a_check = verdict.result in ("passed", "failed")
            if tale.stage == "checking":
                awaited = of_a_check and verdict.character == tale.chooser
            else:
                awaited = not of_a_check
            if awaited and self.tale.result is None:
                self.emit(SceneResultKnown(verdict.result))


class StoryCommand(Command[Telling], frozen=True):
    """A command for the adventure around the game, rather than for the game."""
