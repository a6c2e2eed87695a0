"""T23: traders: stocking them, buying and selling."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.games.through.model.content import MAX_ITEMS, Carried, Item
from veil.games.through.model.questions import own_living
from veil.games.through.model.state import Character, Command, Event, Play, State
from veil.games.through.party.gear import ItemGained, ItemLost, carried
from veil.kit import shops


class ShopStocked(Event, frozen=True):
    items: dict[str, Item] = {}

    def apply(self, state: State) -> State:
        return replace(state, shop=self.items)

    def tell(self, state: State) -> Line | None:
        return shops.stock_line(self.items.values(), "T23")


def stock_shop(play: Play, ids: Sequence[str]) -> None:
    items = shops.stock_of(play.library.items, ids)
    if items != play.state.shop:
        play.emit(ShopStocked(items))


class OpenShop(Command, frozen=True):
    """With no `items`, it closes the shop."""

    PURPOSE = "shop"

    items: Annotated[tuple[Name, ...], Meta(max_length=MAX_ITEMS)] = ()

    def _ids(self, play: Play) -> list[str]:
        play.require_gm("open or close a shop")
        if not (self.items or play.state.shop):
            raise Refusal("No shop is open.", "items")
        return shops.ordered(play.library.items, self.items)

    def check(self, play: Play) -> None:
        self._ids(play)

    def perform(self, play: Play) -> None:
        stock_shop(play, self._ids(play))


class _Trade(Command, frozen=True):
    character: Name
    item: Name

    def subject(self) -> Subject:
        return Subject(self.character, using=self.item)

    def customer(self, play: Play) -> Character:
        who = own_living(play, self.character)
        if play.state.fight or not play.state.shop:
            raise Refusal("Nobody here is trading now.")
        return who


class Buy(_Trade, frozen=True):
    PURPOSE = "buy"

    def bought(self, play: Play) -> ItemGained:
        who = self.customer(play)
        id, item = shops.purchase(who, play.state.shop, self.item)
        return ItemGained(who.name, Carried(id=id, item=item), item.price)

    def check(self, play: Play) -> None:
        self.bought(play)

    def perform(self, play: Play) -> None:
        play.emit(self.bought(play))


class Sell(_Trade, frozen=True):
    PURPOSE = "sell"

    def sold(self, play: Play) -> ItemLost:
        who = self.customer(play)
        item = carried(who, self.item).item
        if not (paid := shops.sale_price(item, who.profile.rules.resale)):
            raise Refusal(f"Nobody will pay for {item.name}.", "item")
        return ItemLost(who.name, item.name, "sells", paid)

    def check(self, play: Play) -> None:
        self.sold(play)

    def perform(self, play: Play) -> None:
        play.emit(self.sold(play))


def trades(play: Play, who: Character) -> list[Buy | Sell]:
    if not play.state.shop or play.state.fight:
        return []
    owned = dict.fromkeys(each.item.name for each in who.items)
    found: list[Buy | Sell] = [Buy(who.name, item.name) for item in play.state.shop.values()]
    found += [Sell(who.name, name) for name in owned]
    return [trade for trade in found if play.allows(trade)]


COMMANDS = (OpenShop, Buy, Sell)
EVENTS = (ShopStocked,)
