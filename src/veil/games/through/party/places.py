"""T22, T23: bonfires and traders, and the sessions and house rules under which they are met."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, find_id, for_sale
from veil.games.through.death.death import MAX_BANDS
from veil.games.through.model.content import MAX_COUNT, MAX_ITEMS, Carried, Item, Library
from veil.games.through.model.questions import allowed, own, own_living, whose
from veil.games.through.model.state import Character, Command, Event, Play, State, refit, whole
from veil.games.through.party.gear import ItemGained, ItemLost, carried, parting_cost, require_space
from veil.games.through.party.vitals import age_statuses
from veil.games.through.present.wording import item_words, joined
from veil.kit.party import ChooseHouseRules, house_rule_forms


class Arrived(Event, frozen=True):
    place: str

    def apply(self, state: State) -> State:
        party = {
            name: replace(who, flask_recalled=who.flask_recalled or None)
            for name, who in state.characters.items()
        }
        return replace(state, characters=party, place=self.place)


class Rested(Event, frozen=True):
    bonfire: str = ""

    def apply(self, state: State) -> State:
        party = {
            name: whole(replace(who, flask_recalled=None), state.rules) if who.hp else who
            for name, who in state.characters.items()
        }
        risen = (*state.risen, *state.slain)[-MAX_BANDS:]
        return replace(state, characters=party, bonfire=self.bonfire, slain=(), risen=risen)

    def tell(self, state: State) -> Line:
        text = (
            f"The party rests at {self.bonfire or 'a bonfire'}: hit points, dice and flasks fill."
        )
        if state.slain:
            text += " Out in the dark, the ordinary dead get up again."
        return Line(text, "pass", ("T22",))


class ShopStocked(Event, frozen=True):
    items: dict[str, Item] = {}

    def apply(self, state: State) -> State:
        return replace(state, shop=self.items)

    def tell(self, state: State) -> Line | None:
        return Line(for_sale(self.items.values()), rules=("T23",)) if self.items else None


class SessionBegan(Event, frozen=True):
    def apply(self, state: State) -> State:
        party = {name: replace(who, addressed=False) for name, who in state.characters.items()}
        return replace(state, characters=party, session=state.session + 1)

    def tell(self, state: State) -> Line:
        return Line(f"Session {state.session + 1}", "heading")


class Refitted(Event, frozen=True):
    """Everyone is brought under the house rules that have just changed."""

    def apply(self, state: State) -> State:
        party = {name: refit(who, state.rules) for name, who in state.characters.items()}
        foes = {name: refit(foe, state.rules) for name, foe in state.foes.items()}
        return replace(state, characters=party, foes=foes)


def stock_shop(play: Play, ids: Sequence[str]) -> None:
    items = {id: play.library.items[id] for id in ids if id in play.library.items}
    if items != play.state.shop:
        play.emit(ShopStocked(items))


@by_identity
def item_choices(library: Library) -> tuple[Choice, ...]:
    return tuple(Choice(item.name, id, item_words(item)) for id, item in library.items.items())


class Rest(Command, frozen=True):
    PURPOSE = "rest"
    bonfire: Name | None = None

    def check(self, play: Play) -> None:
        play.require_gm("let the party rest at a bonfire")
        if play.state.fight:
            raise Refusal("Nobody can rest during a fight.")

    def perform(self, play: Play) -> None:
        play.emit(Rested(self.bonfire or play.state.bonfire))


class OpenShop(Command, frozen=True):
    """With no `items`, it closes the shop."""

    PURPOSE = "shop"

    items: Annotated[tuple[Name, ...], Meta(max_length=MAX_ITEMS)] = ()

    def _ids(self, play: Play) -> list[str]:
        play.require_gm("open or close a shop")
        if not (self.items or play.state.shop):
            raise Refusal("No shop is open.", "items")
        return [find_id(play.library.items, word, "item", "items") for word in self.items]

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

    def _bought(self, play: Play) -> ItemGained:
        who = self.customer(play)
        item = play.state.shop[id := find_id(play.state.shop, self.item, "item", "item")]
        if item.price > who.coin:
            raise Refusal(f"{item.name} costs {item.price} coin, and {who.name} has {who.coin}.")
        require_space(who)
        return ItemGained(who.name, Carried(id=id, item=item), item.price)

    def check(self, play: Play) -> None:
        self._bought(play)

    def perform(self, play: Play) -> None:
        play.emit(self._bought(play))


class Sell(_Trade, frozen=True):
    PURPOSE = "sell"

    def _sold(self, play: Play) -> ItemLost:
        who = self.customer(play)
        item = carried(who, self.item).item
        if not sale_price(item):
            raise Refusal(f"Nobody will pay for {item.name}.", "item")
        return ItemLost(who.name, item.name, "sells", sale_price(item))

    def check(self, play: Play) -> None:
        self._sold(play)

    def perform(self, play: Play) -> None:
        play.emit(self._sold(play))


def sale_price(item: Item) -> int:
    return item.price // 2  # G2


class BeginSession(Command, frozen=True):
    PURPOSE = "session"
    session: Annotated[int, Meta(ge=0)] = 0
    """The number of the new one, so that a doubled tap begins only one."""

    def check(self, play: Play) -> None:
        play.require_host("begin a session")
        if self.session not in (0, play.state.session + 1):
            raise Refusal(f"This is session {play.state.session} already.")

    def perform(self, play: Play) -> None:
        play.emit(SessionBegan())
        age_statuses(play, play.state.characters, MAX_COUNT)


class SetHouseRules(ChooseHouseRules, frozen=True):
    def perform(self, play: Play) -> None:
        super().perform(play)
        play.emit(Refitted())


def options(play: Play) -> list[Option]:
    state, found = play.state, list[Option]()
    for who in own(play) if state.shop else ():
        for item in state.shop.values():
            hint, buy = joined([item_words(item), item.text], ". "), Buy(who.name, item.name)
            label = f"{whose(play, who)}Buy {item.name} for {item.price}"
            found.append(Option(label, buy, "Shop", hint))
        for item in {each.item.name: each.item for each in who.items}.values():
            label = f"Sell {item.name} for {sale_price(item)}"
            sell, cost = Sell(who.name, item.name), parting_cost(state, who, item.name)
            found.append(Option(label, sell, "Sell", about=who.name, confirm=cost))
    if state.characters:
        hint = "Hit points, dice and flasks fill, and ordinary foes come back."
        found.append(Option("Rest at the bonfire", Rest(), "Party", hint))
    if play.seat.is_gm or any(who.addressed for who in state.characters.values()):
        number = state.session + 1
        found.append(Option(f"Begin session {number}", BeginSession(number), "Session"))
    return allowed(play, [*found, Option("Close the shop", OpenShop(), "Shop")])


_BONFIRE = Form(
    "bonfire",
    "Light a new bonfire",
    {"type": "rest"},
    (Field("bonfire", "Where is it?", hint="The party rests, and the dead will wake here."),),
    "Rest",
    "Party",
    purpose="rest",
)


def forms(play: Play) -> list[Form]:
    found = []
    if play.seat.is_gm and play.state.fight is None:
        found.append(_BONFIRE)
        if wares := item_choices(play.library):
            field = Field("items", "For sale", "choices", choices=wares)
            found.append(
                Form(
                    "shop",
                    "Open a shop",
                    {"type": "open_shop"},
                    (field,),
                    "Open",
                    "Shop",
                    purpose="shop",
                )
            )
    if play.seat.is_gm or play.seat.host:
        found += house_rule_forms(play.state.rules, play.library.house_rules)
    return found


COMMANDS = (Rest, OpenShop, Buy, Sell, BeginSession, SetHouseRules)
EVENTS = (Arrived, Rested, ShopStocked, SessionBegan, Refitted)
