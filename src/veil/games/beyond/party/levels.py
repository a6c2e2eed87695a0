"""Gaining a level (B4)."""

from veil.core.log import Line, Result
from veil.core.play import Occasion
from veil.core.words import Name, listed
from veil.games.beyond.model.state import (
    Event,
    Play,
    State,
    with_character,
)


class LevelGained(Event, frozen=True):
    character: Name
    level: int

    def apply(self, state: State) -> State:
        return with_character(state, self.character, level=self.level)

    def tell(self, state: State) -> Line:
        abilities = state.characters[self.character].abilities
        new = [each.ability.name for each in abilities if each.level == self.level]
        learns = f", and learns {listed(new)}" if new else ""
        return Line(
            f"{self.character} reaches level {self.level}{learns}.",
            "pass",
            ("B4",),
            kind="level",
            result=Result(target=self.character, amount=self.level),
        )


def gain_level(play: Play, name: str, level: int) -> None:
    play.emit(LevelGained(name, level))
    play.notice(Occasion("level", name))


EVENTS = (LevelGained,)
