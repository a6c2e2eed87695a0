"""T23: the shop as each customer sees it."""

from collections.abc import Callable

from msgspec.structs import replace

from veil.core.words import titled
from veil.games.through.model.content import Carried, Item
from veil.games.through.model.questions import own
from veil.games.through.model.state import Character, Play, State
from veil.games.through.party.gear import Equip, ItemGained, place_of
from veil.games.through.present.wording import item_words
from veil.kit.shops import ShopView, WareView, sale_price


def _shown(item: Item) -> WareView:
    slots = (titled(place),) if (place := place_of(item)) else ()
    return WareView(item.name, item.text, item_words(replace(item, slot=None)), slots, item.price)


def _belonging(who: Character, carried: Carried) -> WareView:
    paid = sale_price(carried.item, who.profile.rules.resale)
    return replace(_shown(carried.item), price=paid, in_use=carried.in_use)


def shop_views(state: State, asking: Callable[[State], Play]) -> list[ShopView]:
    if state.fight or not state.shop:
        return []

    def ware(who: Character, id: str, item: Item) -> WareView:
        trying_on = asking(ItemGained(who.name, Carried(id=id, item=item)).apply(state))
        equip = Equip(who.name, item.name)
        if not trying_on.allows(equip):
            return _shown(item)
        after = equip.change(trying_on).apply(trying_on.state).characters[who.name]
        pairs = zip(who.items, after.items, strict=False)
        stowed = tuple(was.item.name for was, now in pairs if was.in_use and not now.in_use)
        return replace(_shown(item), displaces=stowed)

    return [
        ShopView(
            tuple(ware(who, id, item) for id, item in state.shop.items()),
            who.name,
            who.coin,
            tuple(_belonging(who, each) for each in who.items),
        )
        for who in own(asking(state))
        if who.hp
    ] or [ShopView(tuple(map(_shown, state.shop.values())))]
