"""T22, T23: the Estus flask and items that are used up, with the compulsion to forget it (T9)."""

import re

from veil.core.log import Line, Result
from veil.core.pieces.dice import Die
from veil.core.purposes import Subject
from veil.core.refusal import Forbidden, Refusal
from veil.core.words import Name, Text, counted, plain
from veil.games.through.checks.checks import roll_check
from veil.games.through.fight.turns import aimed, targets
from veil.games.through.magic.applying_effects import Source, enact, is_wasted
from veil.games.through.model.content import Item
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
    fighting,
)
from veil.games.through.party.gear import ItemLost, carried
from veil.games.through.party.vitals import hp_left
from veil.games.through.present.wording import because, hp_result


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
            result=hp_result(who, self.amount, who.hp, who.name, "Estus flask"),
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


def usable(who: Combatant, name: str) -> Item:
    item = carried(who, name).item
    if not item.use:
        raise Refusal(f"{item.name} is not something to use up.", "item")
    return item


def worth_using_on(play: Play, who: Combatant, item: Item) -> list[str]:
    """Those on whom an item would not be wasted, the likeliest first."""
    possible = targets(play.state, who, item.aim)
    return [name for name in possible if not is_wasted(play, item.use, Source(who.name, name))]


def uses(play: Play, who: Combatant) -> list[tuple[Item, list[str]]]:
    """Each item that is worth using up now, and on whom."""
    items = {each.item.name: each.item for each in who.items if each.item.use}
    return [(item, worth) for item in items.values() if (worth := worth_using_on(play, who, item))]


def use(play: Play, name: str, item: Item, target: str) -> None:
    play.emit(ItemLost(name, item.name, "uses"))
    enact(play, item.use, Source(name, target, item.name))


def _at_leisure(play: Play, name: str) -> Character:
    who = own_living(play, name)
    if fighting(play.state, who.name):
        raise Refusal(f"In a fight that is {who.name}'s action for the round, so declare it.")
    return who


class Drink(Command, frozen=True):
    PURPOSE = "use"
    character: Name

    def subject(self) -> Subject:
        return Subject(self.character)

    def check(self, play: Play) -> None:
        who = _at_leisure(play, self.character)
        require_flask(play.state, who)
        if who.hp == who.profile.max_hp:
            raise Refusal(f"{who.name} is unhurt, so a sip would be wasted.")
        if forgets(who) and who.flask_recalled is False:
            raise Refusal(f"{who.name} will not think of the flask again until the story moves on.")

    def perform(self, play: Play) -> None:
        drink(play, own_living(play, self.character).name)


class UseItem(Command, frozen=True):
    PURPOSE = "use"
    character: Name
    item: Name
    target: Text = ""

    def subject(self) -> Subject:
        return Subject(self.character, self.target, self.item)

    def check(self, play: Play) -> None:
        who = _at_leisure(play, self.character)
        item = usable(who, self.item)
        if not aimed(play.state, who, item.aim, self.target):
            raise Refusal(f"There is no foe here to use {item.name} on.", "item")

    def perform(self, play: Play) -> None:
        who = own_living(play, self.character)
        item = usable(who, self.item)
        use(play, who.name, item, aimed(play.state, who, item.aim, self.target))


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


COMMANDS = (Drink, UseItem, Remind)
EVENTS = (Sipped, Reminded, FlaskForgotten)
