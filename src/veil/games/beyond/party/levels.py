"""Gaining a level (B4), and learning an ability."""

from veil.core.log import Line, Result
from veil.core.play import Occasion
from veil.core.words import Name, listed
from veil.games.beyond.model.content import MAX_ABILITIES, Ability, Learned
from veil.games.beyond.model.state import (
    Character,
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


class AbilityLearned(Event, frozen=True):
    character: Name
    ability: Ability

    def apply(self, state: State) -> State:
        # One that their class would have taught later comes early, and not twice.
        known = state.characters[self.character].abilities
        others = (each for each in known if each.ability.name != self.ability.name)
        abilities = (*others, Learned(ability=self.ability))
        return with_character(state, self.character, abilities=abilities)

    def tell(self, state: State) -> Line:
        result = Result(target=self.character, using=self.ability.name)
        text = f"{self.character} learns {self.ability.name}."
        return Line(text, "pass", ("B4",), kind="bookkeeping", result=result)


def learn(play: Play, character: Character, ability: Ability) -> None:
    known = character.abilities
    has = any(each.ability == ability and each.level <= character.level for each in known)
    if not has and len(known) < MAX_ABILITIES:
        play.emit(AbilityLearned(character.name, ability))


EVENTS = (LevelGained, AbilityLearned)
