"""T22: the Estus flask, with the compulsion to forget it (T9)."""

import re

from veil.core.log import Line, Result
from veil.core.pieces.dice import Die
from veil.core.purposes import Subject
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Name, counted, plain
from veil.games.through.checks.checks import roll_check
from veil.games.through.model.questions import own_living, require_living
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Event,
    Play,
    State,
    changed,
    character_named,
)
from veil.games.through.party.using_items import at_leisure
from veil.games.through.party.vitals import hp_left
from veil.games.through.present.wording import because, hp_result
from veil.games.through.triggers.noticing import notice

FLASK = "Estus flask"


def forgets(who: Character) -> bool:
    return "flask" in who.compulsions and not who.flask_recalled


def is_alone(state: State, who: Character) -> bool:
    """Whether no other player is there to do the reminding."""
    return all(other.gone or other.seat == who.seat for other in state.characters.values())


def rolls_to_remember(state: State, who: Character) -> bool:
    """T9: with nobody to remind them, a Luck check stands in."""
    return forgets(who) and is_alone(state, who)


def require_flask(state: State, who: Combatant) -> None:
    if not (isinstance(who, Character) and who.flask):
        raise Refusal(f"{who.name} has no Estus left to drink.")
    if forgets(who) and not is_alone(state, who):
        raise Refusal(f"{who.name} has forgotten the flask, until another player reminds them.")


class Sipped(Event, frozen=True):
    character: str
    die: Die
    amount: int

    def apply(self, state: State) -> State:
        who = state.characters[self.character]
        hp = who.hp + self.amount
        return changed(state, who.name, hp=hp, flask=who.flask - 1, flask_recalled=None)

    def tell(self, state: State) -> Line:
        who = self.apply(state).characters[self.character]
        bonus = f"+{self.amount - self.die.face}{because(state, who, 'flask_bonus')}"
        text = (
            f"{who.name} drinks from the Estus flask: {self.die.face}{bonus} heals {self.amount}, "
            f"to {hp_left(who, who.hp)}, with {counted(who.flask, 'sip')} left."
        )
        return Line(
            text,
            "pass",
            ("T22",),
            dice=(self.die,),
            kind="heal",
            result=hp_result(who, self.amount, who.hp, who.name, FLASK),
        )


class Reminded(Event, frozen=True):
    character: str
    by: str

    def apply(self, state: State) -> State:
        return changed(state, self.character, flask_recalled=True)

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.by} reminds {self.character} of the Estus flask.",
            rules=("T9",),
            kind="compulsion",
            result=Result(target=self.character),
        )


class FlaskForgotten(Event, frozen=True):
    character: str

    def apply(self, state: State) -> State:
        return changed(state, self.character, flask_recalled=False)

    def tell(self, state: State) -> Line:
        text = f"{self.character} pats every pocket, and cannot think what for."
        return Line(
            text, "fail", ("T9",), kind="compulsion", result=Result(self.character, outcome="fail")
        )


def drink(play: Play, name: str) -> None:
    who = play.state.characters[name]
    if forgets(who) and not (
        rolls_to_remember(play.state, who)
        and roll_check(play, name, "luck", stakes="to remember the flask", aside=True)
    ):
        play.emit(FlaskForgotten(name))
        return
    rules = who.profile.rules
    (face,) = play.chance.dice(1, rules.flask_die, name, f"{name}'s sip of Estus")
    play.emit(Sipped(name, Die(rules.flask_die, face), face + rules.flask_bonus))
    notice(play, "drink", name, amount=face + rules.flask_bonus)
    if (gained := play.state.characters[name].hp - who.hp) > 0:
        notice(play, "healed", name, amount=gained)


class Drink(Command, frozen=True):
    PURPOSE = "use"
    character: Name

    def subject(self) -> Subject:
        return Subject(self.character, using=FLASK)

    def check(self, play: Play) -> None:
        who = at_leisure(play, self.character)
        require_flask(play.state, who)
        if who.hp == who.profile.max_hp:
            raise Refusal(f"{who.name} is unhurt, so a sip would be wasted.")
        if forgets(who) and who.flask_recalled is False:
            raise Refusal(f"{who.name} will not think of the flask again until the story moves on.")

    def perform(self, play: Play) -> None:
        drink(play, own_living(play, self.character).name)


class Remind(Command, frozen=True):
    """Good for one sip."""

    PURPOSE = "remind"

    character: Name

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: Play) -> None:
        who = character_named(play.state, self.character)
        if play.seat.role == "watcher" or (who.seat == play.seat.id and not play.seat.is_gm):
            raise Forbidden(f"Only another player can remind {who.name} of the flask.")
        require_living(who)
        if not forgets(who):
            raise Refusal(f"{who.name} needs no reminding.")

    def perform(self, play: Play) -> None:
        play.emit(Reminded(character_named(play.state, self.character).name, play.seat.name))


def remind_in_talk(play: Play, who: Character, text: str) -> None:
    if forgets(who) and re.search(r"\b(?:flask|estus)\b", plain(text)):
        play.emit(Reminded(who.name, play.seat.name))


COMMANDS = (Drink, Remind)
EVENTS = (Sipped, Reminded, FlaskForgotten)
