"""The protocol that both games follow. Tables, pages, bots and the lab know only this."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from veil.core.chance import Chance
from veil.core.content.emblems import Pictured
from veil.core.content.packs import Pack
from veil.core.content.reading import read
from veil.core.content.rules import Rules
from veil.core.content.stories.scenes import Surprise
from veil.core.language.values import Scope
from veil.core.log import Line
from veil.core.offers import Form, Odds, Option, Prompt
from veil.core.play import AnyCommand, AnyEvent, Play, Seat

S = TypeVar("S")
K = TypeVar("K", bound=Pack)


class About(Struct, frozen=True):
    id: str
    title: str
    pitch: str
    credit: str
    folder: Path
    """Holds `rulebook.md`, `reference.md`, `example.toml` and `starter/*.toml`."""


class Member(Struct, frozen=True):
    """A character, as far as anything outside its game needs to know."""

    name: str
    seat: str
    able: bool = True
    """Can make a Check now."""
    gone: bool = False


class Outcome(Struct, Generic[S], frozen=True):
    """The events of one command, and the state that they lead to."""

    events: Sequence[AnyEvent]
    state: S


_NO_CHANCE = Chance(0)


class Game(ABC, Generic[S, K]):
    """One game's rules over one library of content. It holds no state of play."""

    about: About
    commands: tuple[type[AnyCommand], ...]
    events: tuple[type[AnyEvent], ...]
    state_type: type[S]

    def __init__(self, library: K) -> None:
        self.library = library

    @cached_property
    def any_command(self) -> Any:
        """The union of `commands`, which no annotation can spell."""
        return reduce(operator.or_, self.commands)

    def read_command(self, written: object) -> AnyCommand:
        command: AnyCommand = read(written, self.any_command, self.library.RULES)
        return command

    @abstractmethod
    def start(self, house_rules: Mapping[str, object]) -> S:
        """An empty table under house rules as typed, which are refused if wrong."""

    @abstractmethod
    def decide(self, state: S, seat: Seat, command: AnyCommand, chance: Chance) -> Outcome[S]:
        """The command's events, or a `Refusal`."""

    def evolve(self, state: S, event: AnyEvent) -> S:
        evolved: S = event.apply(state)
        return evolved

    def narrate(self, state: S, event: AnyEvent) -> Line | None:
        return event.tell(state)

    def asking(self, state: S, seat: Seat) -> Play[S, K]:
        """A play for `check` alone, which never draws or rolls."""
        return Play(state, seat, self.library, _NO_CHANCE)

    @abstractmethod
    def view(self, state: S, seat: Seat) -> Any:
        """A struct built up from permitted fields.

        It depends on the seat's role alone, so that a table builds it once for all players.
        """

    def has_secrets(self, state: S) -> bool:
        """False only while every role has the same view."""
        return True

    @abstractmethod
    def owes(self, state: S, seat: Seat) -> bool:
        """Whether play waits for a decision from this seat: whether it has a `prompt`."""

    @abstractmethod
    def moves(self, state: S, seat: Seat) -> Sequence[AnyCommand]:
        """Every command of one tap that is legal for the seat's own characters, made without words.

        While the seat `owes` a decision, the suggestion comes first. A GM's moves are the answers
        to what the GM owes.
        """

    def suggestion(self, state: S, seat: Seat) -> AnyCommand | None:
        """The first answer to the decision that the seat owes, if it owes one."""
        return self.moves(state, seat)[0] if self.owes(state, seat) else None

    @abstractmethod
    def prompt(self, state: S, seat: Seat) -> Prompt | None:
        """The decision that play waits for from this seat, a turn in a fight included."""

    @abstractmethod
    def options(self, state: S, seat: Seat) -> Sequence[Option]:
        """What else the seat can do with one tap."""

    @abstractmethod
    def forms(self, state: S, seat: Seat) -> Sequence[Form]:
        """What the seat can do by answering questions."""

    @abstractmethod
    def odds(self, state: S, seat: Seat, command: AnyCommand) -> tuple[Odds, ...]:
        """The exact chances of an offered command, from what this seat may know."""

    @abstractmethod
    def rules(self, state: S) -> Rules:
        """The table's rule values, house rules included."""

    @abstractmethod
    def party(self, state: S) -> Sequence[Member]: ...

    @abstractmethod
    def waiting(self, state: S) -> Sequence[str]:
        """The characters who owe a decision, and "the GM" if the GM does."""

    @abstractmethod
    def sheet(self, state: S, character: str) -> dict[str, object]:
        """A sheet with the character's progress, which `create_character` accepts."""

    @abstractmethod
    def verify(self, state: S) -> None:
        """Refuses a state that play could not have led to, such as one with 55 cards."""

    def hear(self, state: S, seat: Seat, text: str, chance: Chance) -> Outcome[S]:
        """Lets the game react to talk at the table (T9)."""
        return Outcome((), state)

    def forgotten(self, state: S) -> Sequence[str]:
        """Texts that the log must no longer show (T7)."""
        return ()


class AdventureGame(Game[S, K]):
    """A game that an adventure can direct. Each cue acts with the GM's authority."""

    empty_library: ClassVar[Pack]
    retreat: ClassVar[AnyCommand]
    """The GM's command that ends a fight as if the party had fled."""

    def decide(self, state: S, seat: Seat, command: AnyCommand, chance: Chance) -> Outcome[S]:
        play = Play(state, seat, self.library, chance)
        self.perform(play, command)
        return Outcome(play.events, play.state)

    def perform(self, play: Play[S, K], command: AnyCommand) -> None:
        command.check(play)
        command.perform(play)
        self.carry_on(play)

    @abstractmethod
    def carry_on(self, play: Play[S, K]) -> None:
        """Plays whatever follows from a command with no one's decision, such as the foes' turn.

        Where that can be long, it stops once `play.budget.pausing`, and a later call goes on.
        """

    @abstractmethod
    def read_sheet(self, written: Mapping[str, object], rules: Rules) -> dict[str, object]:
        """A sheet as typed, checked, with at least its own keys and any `warnings`."""

    @abstractmethod
    def foe_card(self, rules: Rules, foe: str) -> Pictured:
        """A foe of the library as the GM's view would show it, for printing."""

    @abstractmethod
    def given_by(self, effect: Any) -> tuple[str, str] | None:
        """The section and id of the entry that an effect gives, if it gives one."""

    @abstractmethod
    def reward_words(self, effects: Sequence[Any]) -> str:
        """What a reward's effects come to, with the rules of whatever they give written out."""

    @abstractmethod
    def cue_character(self, play: Play[S, K], ready_made: str, seat: str) -> None:
        """Brings a ready-made character in for a seat."""

    @abstractmethod
    def cue_check(
        self, play: Play[S, K], character: str, check: Any, risky: bool, stakes: str
    ) -> None:
        """Draws or rolls at once. Some event, now or later, carries its `verdict`."""

    @abstractmethod
    def cue_fight(self, play: Play[S, K], foes: Sequence[str], surprised: Surprise) -> None:
        """Begins a fight with one foe for each id. The event that ends it has a `verdict`."""

    @abstractmethod
    def cue_effect(self, play: Play[S, K], effect: Any, character: str) -> None:
        """Applies a scene's effect. `character` made the choice. Never refuses."""

    @abstractmethod
    def cue_place(self, play: Play[S, K], name: str, rest: bool, shop: Sequence[str]) -> None:
        """The party arrives somewhere: it rests there or not, and these items are for sale."""

    def cue_unattended(self, play: Play[S, K]) -> None:
        """An adventure with no GM begins."""

    def automatic_answer(self, state: S, seat: Seat) -> AnyCommand | None:
        """What the automatic GM does about a decision that it owes."""
        return self.suggestion(state, seat)

    def needs_gm(self, command: AnyCommand) -> str:
        """Why an adventure with no GM cannot allow the command, or empty if it can."""
        return ""

    @abstractmethod
    def fighting(self, state: S) -> bool:
        """Whether foes are on the field."""

    @abstractmethod
    def busy(self, state: S) -> bool:
        """Whether a fight or any decision is open, so that the story must wait."""

    @abstractmethod
    def facts(self, state: S) -> frozenset[str]:
        """What is true of the party, for a scene's `needs` and `unless`: `has-lantern`, `died`."""

    def scope(self, state: S, character: str) -> Scope | None:
        """How a character sees the table, for a scene's `if`."""
        return None

    @abstractmethod
    def check_odds(self, state: S, character: str, check: Any, risky: bool) -> tuple[Odds, ...]:
        """The chances of what `cue_check` would do."""


AnyGame = AdventureGame[Any, Pack]
"""Either game, for code outside it, which hands its state on and never looks inside."""
