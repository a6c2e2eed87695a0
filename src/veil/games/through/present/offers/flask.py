"""T22, T23: the Estus flask, and items to use up."""

from veil.core.offers import Option
from veil.core.words import counted
from veil.games.through.model.content import Item
from veil.games.through.model.questions import own
from veil.games.through.model.state import Character, Combatant, Play, State
from veil.games.through.moves.unasked import item_uses, reminders, sips
from veil.games.through.party.flask import forgets, rolls_to_remember
from veil.games.through.party.using_items import usable


def use_words(who: Combatant, item: Item, target: str) -> str:
    return f"Use {item.name}" if target == who.name else f"Use {item.name} on {target}"


def sip_words(state: State, who: Character) -> str:
    if not who.flask:
        return "The flask is empty, so the action will be lost."
    rules = who.profile.rules
    heals = f"Heals d{rules.flask_die}+{rules.flask_bonus}; {counted(who.flask, 'sip')} left."
    if rolls_to_remember(state, who):
        return f"{heals} A Luck check comes first, to remember it."
    if forgets(who):
        return "Forgotten: the action will be lost, unless another player reminds you first."
    return heals


def options(play: Play) -> list[Option]:
    found = [
        Option(f"Remind {move.character} of the Estus flask", move, "Party")
        for move in reminders(play)
    ]
    for who in own(play):
        for sip in sips(play, who):
            hint = sip_words(play.state, who)
            found.append(Option("Drink from the Estus flask", sip, "Flask", hint, who.name))
        for move in item_uses(play, who):
            item = usable(who, move.item)
            label = use_words(who, item, move.target)
            found.append(Option(label, move, "Gear", item.text, who.name))
    return found
