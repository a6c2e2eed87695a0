"""Shops (B4, T23): what they stock, who can buy, and what they pay."""

from collections.abc import Collection, Iterable, Mapping
from math import inf
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.offers import Choice, Field, Form, Option
from veil.core.play import AnyCommand
from veil.core.refusal import Refusal
from veil.core.words import find, find_id, listed
from veil.kit.gear import require_space
from veil.kit.model import Character, Ware

W = TypeVar("W", bound=Ware)

MAX_WARES_NAMED = 6


class WareView(Struct, frozen=True):
    """A ware, or a customer's belonging, as a shop shows it."""

    name: str
    text: str
    does: str
    slots: tuple[str, ...]
    price: int
    """What the shop asks for a ware, or pays for a belonging."""
    displaces: tuple[str, ...] = ()
    """What the customer would have to put away, to use it."""
    in_use: bool = False


class ShopView(Struct, frozen=True):
    """A shop as one customer sees it. An onlooker's has only wares."""

    wares: tuple[WareView, ...]
    customer: str = ""
    coin: int = 0
    belongings: tuple[WareView, ...] = ()


def ordered(items: Mapping[str, Ware], words: Iterable[str]) -> list[str]:
    """The ids of the items that a GM asks for."""
    return [find_id(items, word, "item", "items") for word in words]


def stock_of(items: Mapping[str, W], ids: Iterable[str]) -> dict[str, W]:
    """Passes over an unknown id, since a scene's shop opens whatever has become of the packs."""
    return {id: items[id] for id in ids if id in items}


def purchase(who: Character, stock: Mapping[str, W], word: str) -> tuple[str, W]:
    """The id and the ware that `who` asks for, if they can pay for it and carry it."""
    # Names come last, so that a refusal suggests them in place of ids.
    ids = {id: id for id in stock} | {ware.name: id for id, ware in stock.items()}
    ware = stock[id := find(ids, word, "item for sale", "item")]
    if ware.price > who.coin:
        raise Refusal(f"{ware.name} costs {ware.price} coin, and {who.name} has {who.coin}.")
    require_space(who)
    return id, ware


def sale_price(ware: Ware, resale: int) -> int:
    """`resale` is the seller's own rule value, in percent."""
    return ware.price * resale // 100  # G2


def stock_line(wares: Collection[Ware], rule: str) -> Line | None:
    if not wares:
        return None
    text = f"A shop opens, with {len(wares)} things for sale."
    if len(wares) <= MAX_WARES_NAMED:
        text = f"For sale, in coin: {listed(f'{ware.name} ({ware.price})' for ware in wares)}."
    return Line(text, rules=(rule,), kind="bookkeeping")


def opening_form(
    id: str, items: Mapping[str, Ware], choices: Iterable[Choice], ticked: list[str] | None = None
) -> Form:
    """The cheapest come first, and last those with no price, which a shop would give away."""
    priced = [(items[str(each.value)].price, each) for each in choices]
    wares = tuple(
        replace(each, hint=f"{f'{price} coin' if price else 'Free'}. {each.hint}".strip())
        for price, each in sorted(priced, key=lambda pair: pair[0] or inf)
    )
    field = Field("items", "For sale", "choices", ticked, choices=wares)
    return Form(id, "Open a shop", {"type": "open_shop"}, (field,), "Open", "Shop", purpose="shop")


def closing_option(command: AnyCommand) -> Option:
    return Option("Close the shop", command, "Shop")
