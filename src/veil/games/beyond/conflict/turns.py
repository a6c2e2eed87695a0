"""A character's action in a conflict (B21, B22)."""

from typing import Literal

from veil.core.log import Line, Result
from veil.core.play import Occasion
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, find
from veil.games.beyond.checks.calls import require_no_draw, require_up
from veil.games.beyond.checks.draws import draw_for
from veil.games.beyond.model.state import (
    Character,
    CharacterCommand,
    Conflict,
    Event,
    Opponent,
    Play,
    State,
    Trial,
    conflict_of,
    with_conflict,
)


def has_turn(conflict: Conflict, character: Character) -> bool:
    out = character.name in conflict.acted or character.name in conflict.fled
    return conflict.phase == "party" and character.grit > 0 and not out


def require_turn(state: State, character: Character, question: int | None) -> Conflict:
    conflict = state.conflict
    if conflict is None:
        raise Refusal("There is no conflict under way.")
    if question not in (None, conflict.question):
        raise Refusal("That round is over.")
    require_no_draw(character)
    require_up(character)
    if not has_turn(conflict, character):
        raise Refusal(f"{character.name} has no action left this round.")
    return conflict


class Attack(CharacterCommand, frozen=True):
    foe: Name
    question: int | None = None

    PURPOSE = "attack"

    def subject(self) -> Subject:
        return Subject(self.character, self.foe)

    def check(self, play: Play) -> None:
        require_turn(play.state, self.own(play), self.question)
        self._foe(play)

    def trial(self, play: Play) -> Trial:
        return Trial(self.who(play).aspect, True, purpose="attack", foe=self._foe(play).name)

    def perform(self, play: Play) -> None:
        draw_for(play, self.who(play).name, self.trial(play))

    def _foe(self, play: Play) -> Opponent:
        return find(conflict_of(play.state).foes, self.foe, "foe standing", "foe")


class ActionSpent(Event, frozen=True):
    character: Name
    on: Literal["item", "flight", "other"] = "other"

    def apply(self, state: State) -> State:
        conflict = conflict_of(state)
        fleeing = (*conflict.fleeing, self.character) if self.on == "flight" else conflict.fleeing
        return with_conflict(state, acted=(*conflict.acted, self.character), fleeing=fleeing)

    def tell(self, state: State) -> Line | None:
        if self.on == "flight":
            return Line(
                f"{self.character} turns to run.",
                rules=("B24",),
                kind="status",
                result=Result(target=self.character),
            )
        return (
            Line(f"{self.character} makes no attack.", kind="bookkeeping")
            if self.on == "other"
            else None
        )


class EndTurn(CharacterCommand, frozen=True):
    question: int | None = None

    PURPOSE = "act"

    def check(self, play: Play) -> None:
        require_turn(play.state, self.own(play), self.question)

    def perform(self, play: Play) -> None:
        play.emit(ActionSpent(self.who(play).name))


class Flee(EndTurn, frozen=True):
    def perform(self, play: Play) -> None:
        play.emit(ActionSpent(self.who(play).name, "flight"))
        play.notice(Occasion("flee", self.who(play).name))


COMMANDS = (Attack, EndTurn, Flee)
EVENTS = (ActionSpent,)
