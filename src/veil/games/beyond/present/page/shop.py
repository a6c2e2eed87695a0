"""The shop as each customer sees it (B4)."""

from collections.abc import Callable

from msgspec.structs import replace

from veil.core.words import titled
from veil.games.beyond.model.content import Carried
from veil.games.beyond.model.state import Character, Play, State, with_character
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.moves.gear import stowed_by
from veil.games.beyond.party.gear import Equip
from veil.games.beyond.present.wording import does
from veil.kit.shops import ShopView, WareView, sale_price


def shop_views(state: State, asking: Callable[[State], Play]) -> list[ShopView]:
    if state.conflict or not state.shop:
        return []
    play = asking(state)

    def shown(carried: Carried) -> WareView:
        item = carried.item
        slots = tuple(map(titled, item.slots))
        return WareView(item.name, item.text, does(item, play.library), slots, item.price)

    def ware(who: Character, carried: Carried) -> WareView:
        trying_on = asking(with_character(state, who.name, items=(*who.items, carried)))
        equip = Equip(who.name, carried.item.name)
        stowed = stowed_by(trying_on, trying_on.state.characters[who.name], equip)
        return replace(shown(carried), displaces=tuple(sorted(stowed)))

    def belonging(who: Character, carried: Carried) -> WareView:
        paid = sale_price(carried.item, rules_for(state, who).resale)
        return replace(shown(carried), price=paid, in_use=carried.equipped)

    return [
        ShopView(
            tuple(ware(who, each) for each in state.shop),
            who.name,
            who.coin,
            tuple(belonging(who, each) for each in who.items),
        )
        for who in state.characters.values()
        if who.seat == play.seat.id
    ] or [ShopView(tuple(map(shown, state.shop)))]
