"""One command in progress at a table that may be playing an adventure."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from veil.adventure.journeys.trail import Trail
from veil.adventure.state import AdventureState, GameState, Progress, SceneResultKnown
from veil.core.budget import Budget
from veil.core.chance import Chance
from veil.core.content.packs import Pack
from veil.core.content.stories.journeys import ONWARD, Act, Journey
from veil.core.content.stories.scenes import LAST_REST, Adventure, Conditional, Scene
from veil.core.game import AnyGame, Member
from veil.core.language.formulas import Whose
from veil.core.language.values import Scope, Value, holds
from veil.core.play import AnyCommand, AnyEvent, Command, Play, Seat
from veil.core.refusal import Refusal
from veil.core.words import find

AUTOMATIC_GM = Seat("auto", "The GM", "gm", host=True)


def is_bot(seat: str) -> bool:
    return seat.startswith("bot:")


def story_in(library: Pack, id: str) -> Adventure[Struct, str] | None:
    return library.adventures.get(id) or library.journeys.get(id)


def find_story(games: Sequence[AnyGame], typed: str) -> tuple[AnyGame, str]:
    """Which game has this adventure or journey, given by id or title, and its id there."""
    stories = [(game, *each) for game in games for each in game.library.stories().items()]
    ids = {id: (game, id) for game, id, _ in stories}
    titles = {story.name: (game, id) for game, id, story in stories}
    return find(ids if typed in ids else titles | ids, typed, "adventure")


class _SceneScope:
    """A mark or a fact that stands alone speaks of the whole party, as it does in `needs`."""

    def __init__(self, own: Scope, known: frozenset[str], terms: Container[str]) -> None:
        self._own, self._known, self._terms = own, known, terms

    def value(self, id: str, whose: Whose | None) -> Value:
        return self._own.value(id, whose) if whose or id in self._terms else id in self._known

    def has_fact(self, id: str, whose: Whose) -> bool:
        return self._own.has_fact(id, whose)

    def roll(self, notation: str) -> int:
        """A choice could not come and go with each look, so `pack check` refuses dice here."""
        return 0


class AdventurePlay(Play[AdventureState[GameState], Pack]):
    __slots__ = ("automatic", "began", "game", "stand_ins")

    def __init__(
        self,
        state: AdventureState[GameState],
        seat: Seat,
        chance: Chance,
        game: AnyGame,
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
    def progress(self) -> Progress:
        if self.state.progress is None:
            raise Refusal("No adventure is being played.")
        return self.state.progress

    @property
    def running(self) -> bool:
        """Whether an adventure is under way, and no later pack has taken its scene away."""
        progress = self.state.progress
        if progress is None or progress.stage == "ended":
            return False
        if self.is_between_stops:
            return True
        story = story_in(self.library, progress.adventure)
        here = progress.bound_for if progress.stage == "leaving" else progress.scene
        return story is not None and here in story.scenes

    @property
    def adventure(self) -> Adventure[Struct, str]:
        if story := story_in(self.library, self.progress.adventure):
            return story
        raise Refusal(f"{self.progress.title} is no longer in this table's packs.")

    @property
    def is_between_stops(self) -> bool:
        """Whether the party is on a journey's map, or on its way back to it."""
        progress = self.state.progress
        if not (progress and progress.journey and progress.adventure in self.library.journeys):
            return False
        leaving = progress.stage == "leaving" and progress.bound_for in (ONWARD, LAST_REST)
        return leaving or progress.stage == "travelling"

    @property
    def trail(self) -> Trail:
        if self.progress.journey is None:
            raise Refusal("No journey is being played.")
        return self.progress.journey

    @property
    def journey(self) -> Journey[Struct, str]:
        return self.library.journeys[self.progress.adventure]

    @property
    def act(self) -> Act[Struct]:
        """A later pack may have taken the party's own away, and then the last stands for it."""
        return self.journey.acts[: max(self.trail.act, 1)][-1]

    @property
    def scene(self) -> Scene[Struct, str]:
        return self.adventure.scenes[self.progress.scene]

    @property
    def busy(self) -> bool:
        return self.game.busy(self.state.play)

    @property
    def party(self) -> list[Member]:
        return [member for member in self.game.party(self.state.play) if not member.gone]

    @property
    def known(self) -> frozenset[str]:
        return self.game.facts(self.state.play).union(self.progress.marks)

    def meets(self, part: Conditional, known: frozenset[str]) -> bool:
        if not (part.applies(known) and part.condition):
            return part.applies(known)
        terms = self.library.vocabulary().terms
        scopes = (self.game.scope(self.state.play, member.name) for member in self.party)
        return any(holds(part.condition, _SceneScope(own, known, terms)) for own in scopes if own)

    @contextmanager
    def cue(self, seat: Seat = AUTOMATIC_GM) -> Iterator[Play[GameState, Pack]]:
        """A play in the game itself, with the GM's authority unless it is a seat's."""
        play = Play(self.state.play, seat, self.library, self.chance, self.budget)
        yield play
        self.absorb(play.events, play.state)

    def move(self, seat: Seat, command: AnyCommand) -> None:
        with self.cue(seat) as play:
            self.game.perform(play, command)

    def absorb(self, events: Sequence[AnyEvent], play: GameState) -> None:
        """Takes in the game's events, and notes the result that the scene was waiting for."""
        progress = self.state.progress
        self.state = replace(self.state, play=play)
        self.events += events
        if progress is None or progress.stage not in ("checking", "fighting"):
            return
        for verdict in filter(None, (event.verdict() for event in events)):
            of_a_check = verdict.result in ("passed", "failed")
            if progress.stage == "checking":
                awaited = of_a_check and verdict.character == progress.chooser
            else:
                awaited = not of_a_check
            if awaited and self.progress.result is None:
                self.emit(SceneResultKnown(verdict.result))


class AdventureCommand(Command[AdventurePlay], frozen=True):
    """A command for the adventure around the game, rather than for the game."""
