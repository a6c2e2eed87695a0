"""T25: standing orders, which answer a fight's questions before they are asked."""

from typing import Literal

from msgspec.structs import asdict, replace

from veil.core.log import Line
from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, slug
from veil.games.through.model.content import ASK_ME, Maneuver, Orders, Pool
from veil.games.through.model.questions import allowed, controlled, own
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Event,
    Play,
    Record,
    State,
    get,
    put,
)
from veil.games.through.present.wording import dice_words, joined

PRESETS = {
    "Steady": Orders(attack="ask", contest=1, keep=1, maneuver="drain"),
    "Fierce": Orders(attack="ask", contest=0, maneuver="drain"),
    "Hands off": Orders(attack=1, contest=1, keep=1, maneuver="drain"),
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
        contest += f", keeping {orders.keep} back" * bool(orders.contest and orders.keep)
    both = {"ask": "", "damage": "damage when both pass", "maneuver": "maneuver when both pass"}
    maneuver = {"ask": "", "none": "no maneuvers"}.get(orders.maneuver, f"always {orders.maneuver}")
    return joined([attack, contest, both[orders.both_pass], maneuver])


class OrdersLeft(Event, frozen=True):
    who: str
    orders: Orders

    def apply(self, state: State) -> State:
        return put(state, replace(get(state, self.who), orders=self.orders))

    def tell(self, state: State) -> Line:
        text = f"{self.who}'s standing orders: {orders_words(self.orders) or 'none'}."
        return Line(text, rules=("T25",), only=() if self.who in state.foes else None)


class LeaveOrders(Command, frozen=True):
    PURPOSE = "orders"
    character: Name
    orders: Orders

    def subject(self) -> Subject:
        return Subject(self.character)

    def check(self, play: Play) -> None:
        who = controlled(play, self.character)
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
    maneuver: Literal["ask", "none", Maneuver] | None = None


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


@by_identity
def _presets(name: str) -> list[tuple[Orders, Option]]:
    found = []
    for title, orders in PRESETS.items():
        hint = f"{(orders_words(orders) or 'every question is asked').capitalize()}."
        option = Option(
            f"Orders: {title}", LeaveOrders(name, orders), "Standing orders", hint, name
        )
        found.append((orders, option))
    return found


def options(play: Play) -> list[Option]:
    found = [o for who in own(play) for orders, o in _presets(who.name) if orders != who.orders]
    for foe in play.state.foes.values() if play.seat.is_gm else ():
        manual = foe.orders == ASK_ME
        label = f"Let {foe.name} follow its orders" if manual else f"Play {foe.name} by hand"
        orders = foe.kind.orders if manual else ASK_ME
        found.append(Option(label, LeaveOrders(foe.name, orders), about=foe.name))
    return allowed(play, found)


_ASK = Choice("Ask me", "ask")
_DICE = tuple(Choice(dice_words(n), n) for n in (1, 2, 3))
_QUESTIONS = (
    ("attack", "Attack each round with", (_ASK, *_DICE)),
    ("contest", "Contest with", (_ASK, Choice("Never contest", 0), *_DICE)),
    ("keep", "Never contest with my last", (Choice("Spend them all", 0), *_DICE)),
    (
        "both_pass",
        "When both pass",
        (_ASK, Choice("Damage", "damage"), Choice("Maneuver", "maneuver")),
    ),
    (
        "maneuver",
        "Maneuver",
        (
            _ASK,
            *(
                Choice(m.title(), m)
                for m in ("none", "drain", "trip", "disarm", "shove", "disengage")
            ),
        ),
    ),
)


@by_identity
def _form(who: Combatant) -> Form:
    fields = []
    for name, label, usual in _QUESTIONS:
        now = getattr(who.orders, name)
        # A pack can order a number of dice that the form would not think of.
        unusual = [Choice(dice_words(now), now)] if all(c.value != now for c in usual) else []
        fields.append(Field(f"orders.{name}", label, "choice", now, choices=(*usual, *unusual)))
    id, command = f"orders-{slug(who.name)}", {"type": "amend_orders", "character": who.name}
    return Form(
        id,
        "Standing orders",
        command,
        tuple(fields),
        "Save",
        about=who.name,
        edits=True,
        purpose="orders",
        subject=Subject(who.name),
    )


def forms(play: Play) -> list[Form]:
    if not play.seat.is_gm:
        return [_form(who) for who in own(play)]
    everyone = [
        *(c for c in play.state.characters.values() if not c.gone),
        *play.state.foes.values(),
    ]
    return [_form(who) for who in everyone]


COMMANDS = (LeaveOrders, AmendOrders)
EVENTS = (OrdersLeft,)
