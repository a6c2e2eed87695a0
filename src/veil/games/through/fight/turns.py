"""T14: a declared action as its turn comes, and whom it falls on."""

from typing import Literal

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.refusal import Refusal
from veil.games.through.model.questions import require_living
from veil.games.through.model.state import (
    Combatant,
    Event,
    Fight,
    Play,
    State,
    allies,
    enemies,
    engaged_with,
    fight_of,
    get,
    named,
)
from veil.games.through.party.vitals import Stood, hp_left
from veil.games.through.present.wording import secret

Hitch = Literal["stamina", "magic", "reach", "unable", "nothing"]
_HITCHES = {
    "stamina": "has no Stamina die left to attack with",
    "magic": "has no Magic die left to cast with",
    "reach": "has nobody within reach",
    "unable": "cannot act",
    "nothing": "reaches for something that is not there",
}


def _after_turn(state: State) -> State:
    fight = fight_of(state)
    queue = fight.queue or ()
    return replace(state, fight=replace(fight, queue=queue[1:], phase=queue[0].phase))


class TurnTaken(Event, frozen=True):
    def apply(self, state: State) -> State:
        return _after_turn(state)


class ActionLost(Event, frozen=True):
    who: str
    hitch: Hitch

    def apply(self, state: State) -> State:
        return _after_turn(state)

    def tell(self, state: State) -> Line:
        text = f"{self.who} {_HITCHES[self.hitch]}."
        truth = Line(text, rules=("T14",), kind="action", result=Result(self.who))
        return secret(get(state, self.who), f"{self.who} holds back.", truth)


def take_turn(play: Play, who: Combatant) -> None:
    if who.kneeling:
        play.emit(Stood(who.name))
    play.emit(TurnTaken())


def nearest(
    state: State, fight: Fight, who: Combatant, wanted: str = "", melee: bool = False
) -> str:
    """T25: the enemy wanted if still there, else one in melee with `who`, else the least beset."""
    is_foe = who.name in state.foes
    others = fight.party if is_foe else (*state.foes,)
    if melee and fight.withdrawn:
        others = tuple([name for name in others if name not in fight.withdrawn])
    if len(others) < 2:
        return others[0] if others else ""
    if wanted in others:
        return wanted
    if is_foe and who.orders.target == "weakest":
        return min(others, key=lambda name: state.characters[name].hp)
    for name in engaged_with(fight, who.name):
        if name in others:
            return name
    # Characters gang up on one foe, while foes spread themselves over the party.
    if not is_foe:
        return max(others, key=[foe for _, foe in fight.engaged].count)
    return min(others, key=beset(state, fight).count)


def beset(state: State, fight: Fight) -> list[str]:
    """T25: each character, once for every foe who is in melee with them or has aimed at them."""
    aims = {(action.target, action.who) for action in fight.declared if action.who in state.foes}
    return [character for character, _ in aims.union(fight.engaged)]


def targets(state: State, who: Combatant, aim: str) -> list[str]:
    """Whom a spell or an item can be aimed at, the likeliest first."""
    if aim == "self":
        return [who.name]
    if aim == "ally":
        friends = [get(state, name) for name in allies(state, who.name)]
        return [each.name for each in sorted(friends, key=lambda c: c.hp - c.profile.max_hp)]
    others = enemies(state, who.name)
    first = nearest(state, fight_of(state), who) if others else ""
    return sorted(others, key=lambda name: name != first)


def health(who: Combatant) -> str:
    """Beside a target's name, what anyone may know of how it stands."""
    return "" if who.hidden else hp_left(who, who.hp)


def aimed(state: State, who: Combatant, aim: str, target: str) -> str:
    """A target as typed or, with none, the likeliest. Empty when there is no foe to aim at."""
    possible = targets(state, who, aim)
    if not target:
        return possible[0] if possible else ""
    other = named(state, target, "target")
    require_living(other, "target")
    if other.name not in possible:
        wanted = {"self": "nobody else", "ally": "an ally at hand", "foe": "an enemy in the fight"}
        raise Refusal(
            f"{who.name} can aim that at {wanted[aim]}, so not at {other.name}.", "target"
        )
    return other.name


EVENTS = (TurnTaken, ActionLost)
