"""T14: a declared action as its turn comes, or is lost."""

from typing import Literal

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.games.through.death.kneeling import Stood
from veil.games.through.model.state import (
    Combatant,
    Event,
    Play,
    State,
    fight_of,
    get,
)
from veil.games.through.present.wording import secret

Hitch = Literal["stamina", "magic", "reach", "unable", "nothing"]
_HITCHES = {
    "stamina": "has no Stamina die left to attack with",
    "magic": "has no Magic die left to cast with",
    "reach": "has nobody within reach",
    "unable": "cannot act",
    "nothing": "reaches for something that is not there",
}


def after_turn(state: State) -> State:
    fight = fight_of(state)
    queue = fight.queue or ()
    return replace(state, fight=replace(fight, queue=queue[1:], phase=queue[0].phase))


class TurnTaken(Event, frozen=True):
    def apply(self, state: State) -> State:
        return after_turn(state)


class ActionLost(Event, frozen=True):
    who: str
    hitch: Hitch

    def apply(self, state: State) -> State:
        return after_turn(state)

    def tell(self, state: State) -> Line:
        text = f"{self.who} {_HITCHES[self.hitch]}."
        truth = Line(text, rules=("T14",), kind="action", result=Result(self.who))
        return secret(get(state, self.who), f"{self.who} holds back.", truth)


def take_turn(play: Play, who: Combatant) -> None:
    if who.kneeling:
        play.emit(Stood(who.name))
    play.emit(TurnTaken())


EVENTS = (TurnTaken, ActionLost)
