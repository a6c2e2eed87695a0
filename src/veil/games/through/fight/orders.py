"""T25: standing orders, which answer a fight's questions before they are asked."""

from typing import Literal

from msgspec.structs import asdict, replace

from veil.core.log import Line
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, joined
from veil.games.through.model.content import ASK_ME, Id, Orders, Pool
from veil.games.through.model.questions import controlled
from veil.games.through.model.state import (
    Character,
    Command,
    Event,
    Play,
    Record,
    State,
    get,
    put,
)
from veil.games.through.present.wording import dice_words

PRESETS = {
    "Steady": Orders(attack="ask", contest=1, keep=1, maneuver="drain"),
    "Fierce": Orders(attack="ask", contest=0, maneuver="drain"),
    "Hands off": Orders(attack=1, contest=1, keep=1, maneuver="drain", offers="use"),
    "Ask me": ASK_ME,
}


def orders_words(orders: Orders) -> str:
    """Empty when every question is left open."""
    attack = contest = ""
    if orders.attack != "ask":
        attack = f"attack with {dice_words(orders.attack)}" if orders.attack else "never attack"
    if orders.contest != "ask":
        contest = (
            f"contest with {dice_words(orders.contest)}" if orders.contest else "never contest"
        )
        if orders.contest and orders.keep:
            contest += f", keeping {orders.keep} back"
    both = {"ask": "", "damage": "damage when both pass", "maneuver": "maneuver when both pass"}
    maneuver = {"ask": "", "none": "no maneuvers"}.get(orders.maneuver, f"always {orders.maneuver}")
    offers = {"ask": "", "use": "use what is offered", "decline": "decline what is offered"}
    return joined([attack, contest, both[orders.both_pass], maneuver, offers[orders.offers]])


class OrdersLeft(Event, frozen=True):
    who: str
    orders: Orders

    def apply(self, state: State) -> State:
        return put(state, replace(get(state, self.who), orders=self.orders))

    def tell(self, state: State) -> Line:
        text = f"{self.who}'s standing orders: {orders_words(self.orders) or 'none'}."
        return Line(
            text, rules=("T25",), only=() if self.who in state.foes else None, kind="bookkeeping"
        )


class LeaveOrders(Command, frozen=True):
    PURPOSE = "orders"
    character: Name
    orders: Orders

    def subject(self) -> Subject:
        return Subject(self.character)

    def check(self, play: Play) -> None:
        who = controlled(play, self.character)
        for cause in play.library.part_problems(self.orders, None):
            raise Refusal(cause, "orders.maneuver")
        if (
            isinstance(who, Character)
            and self.orders.attack != "ask"
            and not who.profile.max_stamina
        ):
            raise Refusal(f"{who.name} has no Stamina dice to attack with.", "orders.attack")

    def perform(self, play: Play) -> None:
        play.emit(OrdersLeft(controlled(play, self.character).name, self.orders))


class Amendment(Record, frozen=True):
    attack: Pool | Literal["ask"] | None = None
    contest: Pool | Literal["ask"] | None = None
    keep: Pool | None = None
    both_pass: Literal["ask", "damage", "maneuver"] | None = None
    maneuver: Id | None = None
    offers: Literal["ask", "use", "decline"] | None = None


class AmendOrders(Command, frozen=True):
    """Changes the orders that it names, and leaves the others as they stand."""

    PURPOSE = "orders"

    character: Name
    orders: Amendment = Amendment()

    def subject(self) -> Subject:
        return Subject(self.character)

    def _in_full(self, play: Play) -> LeaveOrders:
        who = controlled(play, self.character)
        named = {name: order for name, order in asdict(self.orders).items() if order is not None}
        return LeaveOrders(who.name, replace(who.orders, **named))

    def check(self, play: Play) -> None:
        self._in_full(play).check(play)

    def perform(self, play: Play) -> None:
        self._in_full(play).perform(play)


COMMANDS = (LeaveOrders, AmendOrders)
EVENTS = (OrdersLeft,)
