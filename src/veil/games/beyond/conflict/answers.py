"""B28: what a character can do about an intent, besides striking first."""

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.pieces.cards import parse_cards
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, find
from veil.games.beyond.checks.calls import CardsText
from veil.games.beyond.conflict.intents import blows_in_sight, wind_up_of
from veil.games.beyond.conflict.planning import break_wind_up
from veil.games.beyond.conflict.turns import require_turn
from veil.games.beyond.hands.playing import PlayHand
from veil.games.beyond.model.state import (
    Blow,
    Character,
    CharacterCommand,
    Event,
    Opponent,
    Play,
    State,
    conflict_of,
    with_conflict,
)


class Braced(Event, frozen=True):
    character: Name

    def apply(self, state: State) -> State:
        old = conflict_of(state)
        acted, braced = (*old.acted, self.character), (*old.braced, self.character)
        return with_conflict(state, acted=acted, braced=braced)

    def tell(self, state: State) -> Line:
        result = Result(self.character, using="Brace")
        return Line(f"{self.character} braces.", rules=("B28",), kind="action", result=result)


class Brace(CharacterCommand, frozen=True):
    question: int | None = None

    PURPOSE = "defend"

    def check(self, play: Play) -> None:
        require_turn(play.state, self.own(play), self.question)

    def perform(self, play: Play) -> None:
        play.emit(Braced(self.who(play).name))

    def blows(self, play: Play) -> list[Blow]:
        """Those in sight that it would soften, as they would then fall."""
        name, coming = self.who(play).name, blows_in_sight(play.state, conflict_of(play.state))
        return [replace(b, braced=True) for b in coming if b.character == name and not b.braced]


class Guarded(Event, frozen=True):
    character: Name
    friend: Name

    def apply(self, state: State) -> State:
        old = conflict_of(state)
        guards = {**old.guards, self.friend: self.character}
        return with_conflict(state, acted=(*old.acted, self.character), guards=guards)

    def tell(self, state: State) -> Line:
        text = f"{self.character} steps in front of {self.friend}."
        result = Result(self.character, self.friend, "Guard")
        return Line(text, rules=("B28",), kind="action", result=result)


class Guard(CharacterCommand, frozen=True):
    friend: Name
    question: int | None = None

    PURPOSE = "defend"

    def subject(self) -> Subject:
        return Subject(self.character, self.friend)

    def _friend(self, play: Play) -> Character:
        return find(play.state.characters, self.friend, "character", "friend")

    def check(self, play: Play) -> None:
        character = self.own(play)
        conflict, friend = require_turn(play.state, character, self.question), self._friend(play)
        if friend is character:
            raise Refusal("To guard yourself, brace.", "friend")
        if not friend.grit or friend.name in conflict.fled:
            raise Refusal(f"{friend.name} is out of the fray.", "friend")
        if guard := conflict.guards.get(friend.name):
            raise Refusal(f"{guard} is already guarding {friend.name}.", "friend")

    def perform(self, play: Play) -> None:
        play.emit(Guarded(self.who(play).name, self._friend(play).name))

    def blows(self, play: Play) -> list[Blow]:
        """Those in sight that it would take over, as they would then fall."""
        name, friend = self.who(play).name, self._friend(play).name
        coming = blows_in_sight(play.state, replace(conflict_of(play.state), guards={}))
        return [replace(b, character=name, braced=True) for b in coming if b.character == friend]


class BreakWindUp(CharacterCommand, frozen=True):
    """The turn's hand. Without `cards`, the cheapest that serve are spent."""

    foe: Name
    cards: CardsText = ""
    question: int | None = None

    PURPOSE = "ability"

    def subject(self) -> Subject:
        return Subject(self.character, self.foe, cards=parse_cards(self.cards))

    def _foe(self, play: Play) -> Opponent:
        return find(conflict_of(play.state).foes, self.foe, "foe standing", "foe")

    def _payment(self, play: Play) -> PlayHand:
        foe = self._foe(play)
        move = None if foe.plan.hidden else wind_up_of(foe)
        if move is None:
            raise Refusal(f"{foe.name} shows no wind-up to break.", "foe")
        return PlayHand(self.character, move.broken_by, self.cards, question=self.question)

    def check(self, play: Play) -> None:
        require_turn(play.state, self.own(play), self.question)
        self._payment(play).check(play)

    def perform(self, play: Play) -> None:
        self._payment(play).perform(play)
        break_wind_up(play, self._foe(play))


Answer = Brace | Guard | BreakWindUp

COMMANDS = (Brace, Guard, BreakWindUp)
EVENTS = (Braced, Guarded)
