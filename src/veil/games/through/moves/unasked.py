"""What a character can do that nobody is waiting for."""

from veil.games.through.checks.checks import Check
from veil.games.through.death.compulsions import SpeakTo, dreamers
from veil.games.through.fight.attacks.targets import targets
from veil.games.through.fight.fights import JoinFight
from veil.games.through.fight.orders import PRESETS, LeaveOrders
from veil.games.through.magic.casting import Cast, dice_range
from veil.games.through.model.questions import legal
from veil.games.through.model.rules import STATS
from veil.games.through.model.state import Character, Play, State, fighting, get
from veil.games.through.party.flask import Drink, Remind, forgets
from veil.games.through.party.gear import Equip, place_of
from veil.games.through.party.using_items import UseItem, uses


def stat_checks(who: Character) -> list[Check]:
    return [Check(who.name, stat) for stat in STATS] if who.hp else []


def joinings(play: Play) -> list[JoinFight]:
    return legal(play, map(JoinFight, play.state.characters)) if play.state.fight else []


def _wants_a_sip(state: State, who: Character) -> bool:
    """A Ritual can call for a sip from someone who is unhurt."""
    compelled = state.fight is not None and who.name in state.fight.compelled
    ritual = who.first_action if compelled else None
    return who.hp < who.profile.max_hp or (ritual is not None and ritual.action == "flask")


def reminders(play: Play) -> list[Remind]:
    found = []
    for who in play.state.characters.values():
        if who.compulsions and forgets(who) and who.flask and _wants_a_sip(play.state, who):
            found += legal(play, [Remind(who.name)])
    return found


def greetings(play: Play) -> list[SpeakTo]:
    return legal(play, (SpeakTo(who.name) for who in dreamers(play.state)))


def sips(play: Play, who: Character) -> list[Drink]:
    return legal(play, [Drink(who.name)])


def item_uses(play: Play, who: Character) -> list[UseItem]:
    found = (UseItem(who.name, item.name, at) for item, worth in uses(play, who) for at in worth)
    return legal(play, found)


def can_cast_at_leisure(state: State, who: Character) -> bool:
    return bool(who.hp and who.spells and who.magic) and not fighting(state, who.name)


def mendings(state: State, who: Character) -> list[Cast]:
    """Outside a fight, mending the wounded is the one cast common enough for a single tap."""
    if not can_cast_at_leisure(state, who):
        return []
    worst = get(state, targets(state, who, "ally")[0])
    return [
        Cast(spell.name, dice_range(who)[0], worst.name, character=who.name)
        for spell in who.spells
        if spell.aim == "ally" and worst.hp < worst.profile.max_hp
    ]


def gear_changes(play: Play, who: Character) -> list[Equip]:
    worn = [each for each in who.items if place_of(each.item)]
    return legal(play, dict.fromkeys(Equip(who.name, c.item.name, not c.in_use) for c in worn))


def preset_orders(play: Play, who: Character) -> list[LeaveOrders]:
    others = [orders for orders in PRESETS.values() if orders != who.orders]
    return legal(play, (LeaveOrders(who.name, orders) for orders in others))
