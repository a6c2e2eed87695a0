"""What a bot does between fights: mending, shopping, and changing to better gear."""

from veil.games.through.bot.fighting import does
from veil.games.through.fight.attacks.damage import greatest
from veil.games.through.model.content import Item, Weapon
from veil.games.through.model.effects import Harm, Heal
from veil.games.through.model.state import Character, Command, Play
from veil.games.through.moves import unasked
from veil.games.through.party.gear import carried
from veil.games.through.party.shops import Buy, trades


def chore(play: Play, me: Character, bold: bool) -> Command | None:
    if me.hp * (3 if bold else 2) <= me.profile.max_hp:
        if sips := unasked.sips(play, me):
            return sips[0]
        for use in unasked.item_uses(play, me):
            if does(carried(me, use.item).item.use, Heal):
                return use
    wares = {item.name: item for item in play.state.shop.values()}
    for trade in trades(play, me):
        if isinstance(trade, Buy) and _is_worth_buying(me, wares[trade.item]):
            return trade
    better = {each.item.name for each in me.items if not each.in_use and _is_better(me, each.item)}
    changes = unasked.gear_changes(play, me) if better else []
    return next((each for each in changes if each.in_use and each.item in better), None)


def _is_worth_buying(me: Character, item: Item) -> bool:
    useful = _is_better(me, item) or does(item.use, Heal) or does(item.use, Harm)
    return useful and all(each.item.name != item.name for each in me.items)


def _is_better(me: Character, item: Item) -> bool:
    in_use = [each.item for each in me.items if each.in_use]
    if item.weapon:
        return all(_outdoes(me, item.weapon, each.weapon) for each in in_use if each.weapon)
    return item.slot is not None and all(each.slot != item.slot for each in in_use)


def _outdoes(me: Character, new: Weapon, held: Weapon) -> bool:
    def worth(weapon: Weapon) -> int:
        return greatest(weapon) * int(getattr(me.profile.rules, weapon.stat))

    # Taking a weapon up can shift the stats, so more damage is asked for as well.
    return greatest(new) > greatest(held) and worth(new) > worth(held)
