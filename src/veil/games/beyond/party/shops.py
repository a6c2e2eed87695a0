"""Shops: stocking them, buying and selling (B4)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.games.beyond.model.content import Carried, Item
from veil.games.beyond.model.state import (
    Character,
    Command,
    Event,
    Play,
    State,
)
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.party.belongings import ItemLost, give_item
from veil.games.beyond.party.gear import ItemCommand, require_calm
from veil.kit import shops

MAX_STOCK = 100


class ShopStocked(Event, frozen=True):
    """With no stock, the party has simply left the shop behind."""

    stock: tuple[Carried, ...] = ()

    def apply(self, state: State) -> State:
        return replace(state, shop=self.stock)

    def tell(self, state: State) -> Line | None:
        return shops.stock_line([each.item for each in self.stock], "B4")


class ShopClosed(ShopStocked, frozen=True):
    def tell(self, state: State) -> Line:
        return Line("The shop closes.", kind="bookkeeping")


def stock_shop(play: Play, ids: Sequence[str]) -> None:
    items = shops.stock_of(play.library.items, ids)
    stock = tuple(Carried(id=id, item=item) for id, item in items.items())
    if stock != play.state.shop:
        play.emit(ShopStocked(stock[:MAX_STOCK]))


class OpenShop(Command, frozen=True):
    PURPOSE = "shop"
    items: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_STOCK)]

    def check(self, play: Play) -> None:
        play.require_gm("open a shop")
        shops.ordered(play.library.items, self.items)

    def perform(self, play: Play) -> None:
        stock_shop(play, shops.ordered(play.library.items, self.items))


class CloseShop(Command, frozen=True):
    PURPOSE = "shop"

    def check(self, play: Play) -> None:
        play.require_gm("close a shop")
        _require_shop(play)

    def perform(self, play: Play) -> None:
        play.emit(ShopClosed())


def _require_shop(play: Play) -> None:
    if not play.state.shop:
        raise Refusal("No shop is open.")
    require_calm(play, "trade")


class Buy(ItemCommand, frozen=True):
    PURPOSE = "buy"

    def bought(self, play: Play) -> tuple[str, Item]:
        character = self.own(play)
        _require_shop(play)
        stock = {each.id: each.item for each in play.state.shop}
        return shops.purchase(character, stock, self.item)

    def check(self, play: Play) -> None:
        self.bought(play)

    def perform(self, play: Play) -> None:
        id, item = self.bought(play)
        give_item(play, self.who(play).name, id, item, "bought", item.price)


class Sell(ItemCommand, frozen=True):
    PURPOSE = "sell"

    def sold(self, play: Play) -> ItemLost:
        character = self.own(play)
        _require_shop(play)
        item = character.items[place := self.place(character)].item
        if not item.price:
            raise Refusal(f"Nobody will put a price on {item.name}.", "item")
        paid = shops.sale_price(item, rules_for(play.state, character).resale)
        return ItemLost(character.name, place, "sold", paid)

    def check(self, play: Play) -> None:
        self.sold(play)

    def perform(self, play: Play) -> None:
        play.emit(self.sold(play))


def trades(play: Play, character: Character) -> list[Buy | Sell]:
    if not play.state.shop or play.state.conflict:
        return []
    owned = dict.fromkeys(each.item.name for each in character.items)
    found: list[Buy | Sell] = [Buy(character.name, each.item.name) for each in play.state.shop]
    found += [Sell(character.name, name) for name in owned]
    return [trade for trade in found if play.allows(trade)]


COMMANDS = (OpenShop, CloseShop, Buy, Sell)
EVENTS = (ShopStocked, ShopClosed)
