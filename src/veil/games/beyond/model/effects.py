"""What abilities, items and scenes can do, as data. `hands/applying_effects.py` carries it out."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from veil.core.content.packs import refers
from veil.core.content.scenes import ItemId, Written
from veil.core.language.parsing import FormulaText
from veil.core.pieces.poker import Hand
from veil.core.words import Speech

StatusId = Annotated[str, refers("statuses")]
CounterId = Annotated[str, refers("counters")]
Amount = Annotated[int, Meta(ge=1, le=999)] | FormulaText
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
    amount: Amount
    to: Whom = "self"


class Heal(Effect, frozen=True, kw_only=True):
    amount: Amount
    to: Whom = "self"


class Wound(Effect, frozen=True, kw_only=True):
    amount: Amount
    to: Whom = "foe"


class Stagger(Effect, frozen=True, kw_only=True):
    attacks: Few = 1
    to: Whom = "foe"


class GiveStatus(Effect, frozen=True, kw_only=True):
    status: StatusId
    to: Whom = "self"


class Cure(Effect, frozen=True, kw_only=True):
    status: StatusId = ""
    """Left out, it ends every harmful status."""
    to: Whom = "self"


class Draw(Effect, frozen=True, kw_only=True):
    cards: Few = 1
    to: Whom = "self"


class Restack(Effect, frozen=True, kw_only=True):
    to: Whom = "self"


class GiveItem(Effect, frozen=True, kw_only=True):
    item: ItemId
    to: Whom = "self"


class TakeItem(Effect, frozen=True, kw_only=True):
    item: ItemId
    to: Whom = "self"


class Coin(Effect, frozen=True, kw_only=True):
    amount: Step
    to: Whom = "self"


class Level(Effect, frozen=True, kw_only=True):
    to: Whom = "party"


class Learn(Effect, frozen=True, kw_only=True):
    """An ability that is theirs at once, whatever their class and level."""

    ability: Annotated[str, refers("abilities")]
    to: Whom = "self"


class SpendHand(Effect, frozen=True, kw_only=True):
    hand: Hand
    to: Whom = "self"


class NewSession(Effect, frozen=True, kw_only=True):
    pass


class Discard(Effect, frozen=True, kw_only=True):
    cards: Few = 1
    which: Which = "worst"
    to: Whom = "self"


class StealCard(Effect, frozen=True, kw_only=True):
    """The foe that does it holds the cards until it falls."""

    cards: Few = 1
    which: Which = "best"
    to: Whom = "other"


class PassCard(Effect, frozen=True, kw_only=True):
    """From the bearer's Baize or, with `played`, from the cards that have just been spent."""

    cards: Few = 1
    which: Literal[Which, "played"] = "played"
    to: Whom = "friend"


class Counter(Effect, frozen=True, kw_only=True):
    counter: CounterId
    amount: Step = 1
    to: Whom = "self"


class Summon(Effect, frozen=True, kw_only=True):
    foe: Annotated[str, refers("foes")]
    amount: Few = 1


class Say(Effect, frozen=True, kw_only=True):
    text: Speech


class Succeed(Effect, frozen=True, kw_only=True):
    critical: bool = False
    """The table is shown it as a great moment."""


class Fail(Effect, frozen=True, kw_only=True):
    pass


class Bonus(Effect, frozen=True, kw_only=True):
    amount: Step


class MoreWounds(Effect, frozen=True, kw_only=True):
    amount: Step


class MoreHarm(Effect, frozen=True, kw_only=True):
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


def aims(effects: Effects) -> set[Whom]:
    return {effect.to for effect in effects if isinstance(effect, Aimed)}


def amounts(effect: AnyEffect) -> dict[str, int | str]:
    """By the name of the field that holds each."""
    fields = ("amount", "cards", "attacks")
    return {name: getattr(effect, name) for name in fields if hasattr(effect, name)}


def known(amount: int | str) -> int:
    """An amount of effects that have been `foreseen`, and so hold no formula."""
    return amount if isinstance(amount, int) else 0
