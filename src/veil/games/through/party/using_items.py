"""T23: items that are used up."""

from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Text
from veil.games.through.fight.attacks.targets import aimed, targets
from veil.games.through.magic.applying_effects import Source, enact, is_wasted
from veil.games.through.model.content import Item
from veil.games.through.model.questions import own_living
from veil.games.through.model.state import Character, Combatant, Command, Play, fighting, get
from veil.games.through.party.gear import ItemLost, carried
from veil.games.through.triggers.noticing import notice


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
    id = carried(get(play.state, name), item.name).id
    notice(play, "use", name, "" if target == name else target, item=id)
    play.emit(ItemLost(name, item.name, "uses"))
    enact(play, item.use, Source(name, target, item.name))


def at_leisure(play: Play, name: str) -> Character:
    who = own_living(play, name)
    if fighting(play.state, who.name):
        raise Refusal(f"In a fight that is {who.name}'s action for the round, so declare it.")
    return who


class UseItem(Command, frozen=True):
    PURPOSE = "use"
    character: Name
    item: Name
    target: Text = ""

    def subject(self) -> Subject:
        return Subject(self.character, self.target, self.item)

    def uses_up_an_item(self) -> bool:
        return True

    def check(self, play: Play) -> None:
        who = at_leisure(play, self.character)
        item = usable(who, self.item)
        if not aimed(play.state, who, item.aim, self.target):
            raise Refusal(f"There is no foe here to use {item.name} on.", "item")

    def perform(self, play: Play) -> None:
        who = own_living(play, self.character)
        item = usable(who, self.item)
        use(play, who.name, item, aimed(play.state, who, item.aim, self.target))


COMMANDS = (UseItem,)
EVENTS = ()
