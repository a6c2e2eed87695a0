"""How shops, bonfires, sessions and house rules are offered."""

from msgspec.structs import replace

from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.core.words import joined
from veil.games.through.model.content import Library
from veil.games.through.model.questions import own
from veil.games.through.model.state import Character, Play
from veil.games.through.party.rests import Rest
from veil.games.through.party.sessions import BeginSession, EndSession
from veil.games.through.party.shops import Buy, OpenShop, Sell, trades
from veil.games.through.present.offers.gear import parting_cost
from veil.games.through.present.offers.parts import allowed, whose
from veil.games.through.present.wording import item_words
from veil.kit.house_rules import house_rule_forms
from veil.kit.sessions import beginning_option
from veil.kit.shops import closing_option, opening_form


@by_identity
def item_choices(library: Library) -> tuple[Choice, ...]:
    return tuple(Choice(item.name, id, item_words(item)) for id, item in library.items.items())


def _trade_option(play: Play, who: Character, trade: Buy | Sell) -> Option:
    if isinstance(trade, Buy):
        item = trade.bought(play).item.item
        label = f"{whose(play, who)}Buy {item.name} for {item.price}"
        return Option(label, trade, "Shop", joined([item_words(item), item.text], ". "))
    label = f"Sell {trade.item} for {trade.sold(play).price}"
    cost = parting_cost(play.state, who, trade.item)
    return Option(label, trade, "Sell", about=who.name, confirm=cost)


def options(play: Play) -> list[Option]:
    state, found = play.state, list[Option]()
    if state.characters:
        hint = "Hit points, dice and flasks fill, and ordinary foes come back."
        found.append(Option("Rest at the bonfire", Rest(), "Party", hint))
    addressed = any(who.addressed for who in state.characters.values())
    if play.seat.is_gm or addressed or state.session_over:
        number = state.session + 1
        begin = beginning_option(number, BeginSession(number))
        found.append(replace(begin, weight="main") if state.session_over else begin)
    if play.seat.is_gm:
        found.append(Option("End the session", EndSession(), "Session"))
    trading = [_trade_option(play, who, trade) for who in own(play) for trade in trades(play, who)]
    return trading + allowed(play, [*found, closing_option(OpenShop())])


_BONFIRE = Form(
    "bonfire",
    "Light a new bonfire",
    {"type": "rest"},
    (Field("bonfire", "Where is it?", hint="The party rests, and the dead will wake here."),),
    "Rest",
    "Party",
    purpose="rest",
)


@by_identity
def _shop_form(library: Library) -> Form:
    return opening_form("shop", library.items, item_choices(library))


def forms(play: Play) -> list[Form]:
    found = []
    if play.seat.is_gm and play.state.fight is None:
        found.append(_BONFIRE)
        if play.library.items:
            found.append(_shop_form(play.library))
    if play.seat.is_gm or play.seat.host:
        found += house_rule_forms(play.state.rules, play.library.house_rules)
    return found
