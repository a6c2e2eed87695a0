"""T25: standing orders to leave."""

from functools import cache

from veil.core.memo import by_identity
from veil.core.offers import Choice, Field, Form, Option
from veil.core.purposes import Subject
from veil.core.words import slug, titled
from veil.games.through.fight.orders import PRESETS, LeaveOrders, orders_words
from veil.games.through.model.content import ASK_ME, Library, Orders
from veil.games.through.model.questions import own
from veil.games.through.model.state import Combatant, Play
from veil.games.through.moves.unasked import preset_orders
from veil.games.through.present.wording import dice_words


@cache
def _preset_words(orders: Orders) -> tuple[str, str]:
    title = next(title for title, preset in PRESETS.items() if preset == orders)
    return (
        f"Orders: {title}",
        f"{(orders_words(orders) or 'every question is asked').capitalize()}.",
    )


def options(play: Play) -> list[Option]:
    found = []
    for who in own(play):
        for move in preset_orders(play, who):
            label, hint = _preset_words(move.orders)
            found.append(Option(label, move, "Standing orders", hint, who.name))
    for foe in play.state.foes.values() if play.seat.is_gm else ():
        manual = foe.orders == ASK_ME
        label = f"Let {foe.name} follow its orders" if manual else f"Play {foe.name} by hand"
        orders = foe.kind.orders if manual else ASK_ME
        found.append(Option(label, LeaveOrders(foe.name, orders), about=foe.name))
    return found


_ASK = Choice("Ask me", "ask")
_DICE = tuple(Choice(dice_words(n), n) for n in (1, 2, 3))
_OFFERS = (_ASK, Choice("Use it", "use"), Choice("Decline it", "decline"))
_QUESTIONS = (
    ("attack", "Attack each round with", (_ASK, *_DICE)),
    ("contest", "Contest with", (_ASK, Choice("Never contest", 0), *_DICE)),
    ("keep", "Never contest with my last", (Choice("Spend them all", 0), *_DICE)),
    (
        "both_pass",
        "When both pass",
        (_ASK, Choice("Damage", "damage"), Choice("Maneuver", "maneuver")),
    ),
)


def _words(order: int | str) -> str:
    return dice_words(order) if isinstance(order, int) else titled(order)


@by_identity
def _form(who: Combatant, library: Library) -> Form:
    fields = []
    names = {id: id.title() for id in ("none", "drain", "trip", "disarm", "shove", "disengage")}
    names |= {id: each.name for id, each in library.maneuvers.items()}
    maneuvers = (_ASK, *(Choice(name, id) for id, name in names.items()))
    questions = [*_QUESTIONS, ("maneuver", "Maneuver", maneuvers)]
    if who.profile.moments or who.profile.rules.sets:
        questions.append(("offers", "When a rule asks first", _OFFERS))
    for name, label, usual in questions:
        now = getattr(who.orders, name)
        # A pack can order a number of dice that the form would not think of.
        unusual = [Choice(_words(now), now)] if all(c.value != now for c in usual) else []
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
        return [_form(who, play.library) for who in own(play)]
    everyone = [
        *(c for c in play.state.characters.values() if not c.gone),
        *play.state.foes.values(),
    ]
    return [_form(who, play.library) for who in everyone]
