"""The shop: a front on the stage, and behind it a counter for buying and selling."""

from collections.abc import Iterator

from veil.core.offers import Option
from veil.core.purposes import Purpose
from veil.screens.rendering import Piece, macros
from veil.screens.screen import Screen

_PARTS = macros("shop.html")


def front(screen: Screen) -> Iterator[Piece]:
    for counter in screen.shop_views[:1]:
        yield _PARTS.front, len(counter.wares), counter.coin if counter.customer else None
        if screen.seat.role == "watcher":
            yield _PARTS.window, counter.wares, _emblems(screen)


def _emblems(screen: Screen) -> dict[str, str]:
    return {ware.name: ware.emblem for ware in screen.view.shop}


def counters(screen: Screen) -> Iterator[Piece]:
    for place, counter in enumerate(screen.shop_views):
        buy, sell, equip = (_deals(screen, counter.customer, p) for p in ("buy", "sell", "equip"))
        yield _PARTS.counter, counter, _emblems(screen), buy, sell, equip, place == 0


def _deals(screen: Screen, customer: str, purpose: Purpose) -> dict[str, Option]:
    """By the name of the item. Of several ways to equip one, the first."""
    offered = (*screen.offers.at("shop"), *screen.offers.about(customer))
    return {
        each.subject.using: each
        for each in reversed(offered)
        if isinstance(each, Option) and (each.purpose, each.subject.actor) == (purpose, customer)
    }
