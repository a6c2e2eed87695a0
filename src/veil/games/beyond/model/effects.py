"""What abilities, items and scenes can do, as data. `hands/applying_effects.py` carries it out."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from veil.core.content.entries import ItemId, Written, refers
from veil.core.language.parsing import FormulaText
from veil.core.pieces.poker import Hand
from veil.core.words import Speech

StatusId = Annotated[str, refers("statuses")]
CounterId = Annotated[str, refers("counters")]
ALL = 999
"""The largest amount, which is as much Grit as any rule allows."""
Amount = Annotated[int, Meta(ge=1, le=ALL)] | FormulaText
Few = Annotated[int, Meta(ge=1, le=9)] | FormulaText
Step = Annotated[int, Meta(ge=-9999, le=9999)] | FormulaText

Whom = Literal["self", "ally", "friend", "party", "foe", "foes", "them", "other"]
"""The bearer; one character, one other than the bearer, or all; one foe, or all; whoever the
moment happened to; or whoever else was in it."""
Which = Literal["worst", "best", "lowest", "highest", "random"]


def _verb(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class Effect(Written, frozen=True, kw_only=True, tag_field="do", tag=_verb):
    """Written as `{ do = "heal", amount = 2, to = "party" }`."""


class Harm(Effect, frozen=True, kw_only=True):
    """Takes a character's Grit, or wounds a foe. Armour does not lower it."""

    amount: Amount
    to: Whom = "self"


class Heal(Effect, frozen=True, kw_only=True):
    """Restores Grit, even to someone Down, or a foe's Wounds."""

    amount: Amount
    to: Whom = "self"


class Wound(Effect, frozen=True, kw_only=True):
    """Deals wounds to a foe, or takes a character's Grit."""

    amount: Amount
    to: Whom = "foe"


class Stagger(Effect, frozen=True, kw_only=True):
    """Cancels that many coming attacks."""

    attacks: Few = 1
    to: Whom = "foe"


class GiveStatus(Effect, frozen=True, kw_only=True):
    """Gives a status."""

    status: StatusId
    to: Whom = "self"


class Cure(Effect, frozen=True, kw_only=True):
    """Ends a status."""

    status: StatusId = ""
    """Left out, it ends every harmful status."""
    to: Whom = "self"


class Draw(Effect, frozen=True, kw_only=True):
    """Draws to the Baize."""

    cards: Few = 1
    to: Whom = "self"


class Restack(Effect, frozen=True, kw_only=True):
    """Restores Stack the Deck."""

    to: Whom = "self"


class GiveItem(Effect, frozen=True, kw_only=True):
    """Gives an item."""

    item: ItemId
    to: Whom = "self"


class TakeItem(Effect, frozen=True, kw_only=True):
    """Takes an item."""

    item: ItemId
    to: Whom = "self"


class Coin(Effect, frozen=True, kw_only=True):
    """Gives coin, or takes it if below 0."""

    amount: Step
    to: Whom = "self"


class Level(Effect, frozen=True, kw_only=True):
    """Awards a level."""

    to: Whom = "party"


class Learn(Effect, frozen=True, kw_only=True):
    """An ability that is theirs at once, whatever their class and level."""

    ability: Annotated[str, refers("abilities")]
    to: Whom = "self"


class SpendHand(Effect, frozen=True, kw_only=True):
    """Discards that hand."""

    hand: Hand
    to: Whom = "self"


class NewSession(Effect, frozen=True, kw_only=True):
    """Begins a new session."""


class Discard(Effect, frozen=True, kw_only=True):
    """Discards from the Baize."""

    cards: Few = 1
    which: Which = "worst"
    to: Whom = "self"


class StealCard(Effect, frozen=True, kw_only=True):
    """The foe that does it holds the cards until it falls."""

    cards: Few = 1
    which: Which = "best"
    to: Whom = "other"


class PassCard(Effect, frozen=True, kw_only=True):
    """Gives cards of the bearer's Baize or, with `played`, those just spent, even to `self`."""

    cards: Few = 1
    which: Literal[Which, "played"] = "played"
    to: Whom = "friend"


class Counter(Effect, frozen=True, kw_only=True):
    """Moves a counter up, or down if below 0."""

    counter: CounterId
    amount: Step = 1
    to: Whom = "self"


class Summon(Effect, frozen=True, kw_only=True):
    """Brings foes into the conflict."""

    foe: Annotated[str, refers("foes")]
    amount: Few = 1


class Say(Effect, frozen=True, kw_only=True):
    """Puts your words in the log."""

    text: Speech


class Succeed(Effect, frozen=True, kw_only=True):
    """At `check`: it passes."""

    critical: bool = False
    """The table is shown it as a great moment."""


class Fail(Effect, frozen=True, kw_only=True):
    """At `check`: it fails."""


class Bonus(Effect, frozen=True, kw_only=True):
    """At `check`: adds to the total, or takes from it."""

    amount: Step


class MoreWounds(Effect, frozen=True, kw_only=True):
    """At `check`: adds to what this attack deals."""

    amount: Step


class MoreHarm(Effect, frozen=True, kw_only=True):
    """At `check`: adds to what failing costs against a foe, or takes from it."""

    amount: Step


Mending = Heal | Cure | Restack
OnFoe = Wound | Stagger | GiveStatus
OnBelongings = GiveItem | TakeItem | Coin | SpendHand
OnBaize = Draw | Discard | StealCard | PassCard
OnAnyone = Harm | Wound | Heal | Stagger | GiveStatus | Cure | Counter
OnCharacter = Restack | Level | Learn | OnBaize | OnBelongings
Aimed = OnAnyone | OnCharacter
Deciding = Succeed | Fail | Bonus
OnResult = Deciding | MoreWounds | MoreHarm
"""These change the Check whose cards are down."""
AnyEffect = Aimed | OnResult | Say | Summon | NewSession
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=10)]


def aims(effects: Iterable[object]) -> set[Whom]:
    return {effect.to for effect in effects if isinstance(effect, Aimed)}


def amounts(effect: AnyEffect) -> dict[str, int | str]:
    """By the name of the field that holds each."""
    fields = ("amount", "cards", "attacks")
    return {name: getattr(effect, name) for name in fields if hasattr(effect, name)}


def amount_in(effect: AnyEffect) -> int | str:
    """1 for an effect that has none."""
    return next(iter(amounts(effect).values()), 1)


def known(amount: int | str) -> int:
    """An amount of effects that have come `with_likely_amounts`, and so hold no formula."""
    return amount if isinstance(amount, int) else 0
