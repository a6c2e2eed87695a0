"""How shops and sessions are offered."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.core.memo import by_identity
from veil.core.offers import Form, Option
from veil.core.words import listed
from veil.games.beyond.model.content import Library
from veil.games.beyond.model.state import (
    Character,
    Play,
    State,
)
from veil.games.beyond.party.sessions import BeginSession, EndSession
from veil.games.beyond.party.shops import MAX_STOCK, Buy, trades
from veil.games.beyond.present.offers.gear import item_choices
from veil.games.beyond.present.wording import does
from veil.kit.sessions import beginning_option
from veil.kit.shops import opening_form


def trade_options(play: Play, character: Character) -> Iterator[Option]:
    name = character.name
    for trade in trades(play, character):
        if isinstance(trade, Buy):
            _, item = trade.bought(play)
            label = f"Buy {item.name} for {item.price} coin"
            yield Option(label, trade, "Shop", does(item, play.library) or item.text)
        else:
            sale = trade.sold(play)
            label = f"Sell {trade.item} for {sale.paid} coin"
            in_use = character.items[sale.place].equipped
            confirm = f"{name} has {trade.item} equipped." if in_use else ""
            yield Option(label, trade, "Sell", about=name, confirm=confirm)


@by_identity
def shop_forms(library: Library) -> list[Form]:
    priced = [id for id, item in library.items.items() if item.price][:MAX_STOCK]
    form = opening_form("open-shop", library.items, item_choices(library), priced)
    return [form] if library.items else []


def session_options(state: State) -> Iterator[Option]:
    if state.pause:
        kept = state.pause == "mid-conflict" or state.conflict
        hint = f"Every Baize is {'kept' if kept else 'dealt afresh'}, and Stack the Deck returns."
        deciding = [name for name, each in state.characters.items() if each.draw and not kept]
        warning = f"The undecided draw of {listed(deciding)} will be accepted as it fell."
        confirm = warning if deciding else ""
        begin = beginning_option(state.session + 1, BeginSession())
        yield replace(begin, hint=hint, weight="main", confirm=confirm)
        return
    if state.conflict is None:
        yield Option("End the session", EndSession(), "Session", "Next time, Baizes start afresh.")
    yield Option("End the session in mid-conflict", EndSession(True), "Session", "Baizes are kept.")
