"""T27: rolling clear of what the foes intend, and covering a friend from it."""

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.games.through.checks.rolls import highest_pass, passes
from veil.games.through.death.kneeling import kneel_if_spent
from veil.games.through.fight.turns import ActionLost, after_turn, take_turn
from veil.games.through.model.content import Status
from veil.games.through.model.rules import Stat
from veil.games.through.model.state import (
    Action,
    Combatant,
    Event,
    Play,
    State,
    fight_of,
    get,
    in_fight,
    put,
)
from veil.games.through.party.statuses import StatusGained, outlasting
from veil.games.through.present.wording import best_of, hardship, roll_words, sources
from veil.games.through.triggers.noticing import notice

BEHIND = Status(
    name="Behind them",
    text="Your next attack deals 2 more.",
    add={"damage_bonus": 2},
    until="attack",
)
COVERING = Status(
    name="Covering",
    text="Armour +1, and the first die of each contest is free.",
    set={"free_contest": True},
    add={"armour": 1},
    rounds=1,
)


def dodge_stat(who: Combatant) -> Stat:
    return "luck" if who.profile.rules.luck > who.profile.rules.small else "small"


def dodge_number(who: Combatant) -> int:
    rules = who.profile.rules
    number = max(rules.small, rules.luck)
    return number - rules.difficulty if rules.hindered else number


class Dodged(Event, frozen=True):
    who: str
    faces: tuple[int, ...]
    passed: bool

    def apply(self, state: State) -> State:
        who = get(state, self.who)
        who = replace(who, stamina=who.stamina - len(self.faces))
        state = put(state, outlasting(who, state.rules, "roll"))
        return in_fight(state, clear=(*fight_of(state).clear, self.who)) if self.passed else state

    def tell(self, state: State) -> Line:
        who = get(state, self.who)
        rules = who.profile.rules
        hard = hardship(state, who, rules.hindered, sources(state, who, "hindered"))
        roll = roll_words(state, who, self.faces, dodge_stat(who), [hard])
        deed = "rolls clear" if self.passed else "tries to roll clear, too soon"
        result = Result(
            self.who,
            using="Roll clear",
            outcome="pass" if self.passed else "fail",
            total=min(self.faces),
            needed=highest_pass(dodge_number(who), rules),
        )
        return Line(
            f"{self.who} {deed}: {roll}.",
            "pass" if self.passed else "fail",
            ("T27",),
            dice=best_of(self.faces, who.profile.rules.stamina_die),
            kind="check",
            result=result,
        )


class Evaded(Event, frozen=True):
    foe: str
    target: str
    dice: int = 0

    def apply(self, state: State) -> State:
        foe = state.foes[self.foe]
        foe = outlasting(replace(foe, stamina=foe.stamina - self.dice), state.rules, "attack")
        return after_turn(put(state, foe))

    def tell(self, state: State) -> Line:
        text = f"{self.foe} strikes where {self.target} was."
        result = Result(self.foe, self.target, outcome="fail")
        return Line(text, "pass", ("T27",), kind="blow", result=result)


class Covered(Event, frozen=True):
    who: str
    friend: str

    def apply(self, state: State) -> State:
        queue = tuple(
            replace(each, target=self.who)
            if each.who in state.foes and each.target == self.friend
            else each
            for each in fight_of(state).queue or ()
        )
        return in_fight(state, queue=queue)

    def tell(self, state: State) -> Line:
        text = f"{self.who} steps in front of {self.friend}."
        result = Result(self.who, self.friend, "Cover")
        return Line(text, rules=("T27",), kind="action", result=result)


def dodge(play: Play, who: Combatant, action: Action) -> None:
    if not (dice := min(action.dice, who.stamina)):
        play.emit(ActionLost(who.name, "nothing"))
        return
    take_turn(play, who)
    faces = play.chance.dice(
        dice, who.profile.rules.stamina_die, who.name, f"{who.name} to roll clear"
    )
    passed = passes(faces, dodge_number(who), who.profile.rules)
    notice(play, "dodge", who.name, "", faces, passed=int(passed))
    notice(play, "spend", who.name, amount=dice)
    if dice == who.stamina:
        notice(play, "exhausted", who.name)
    play.emit(Dodged(who.name, faces, passed))
    if passed:
        play.emit(StatusGained(who.name, BEHIND))
    kneel_if_spent(play, who.name)


def cover(play: Play, who: Combatant, action: Action) -> None:
    take_turn(play, who)
    notice(play, "cover", who.name, action.target)
    play.emit(Covered(who.name, action.target))
    play.emit(StatusGained(who.name, COVERING))


EVENTS = (Dodged, Evaded, Covered)
