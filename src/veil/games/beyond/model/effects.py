"""What abilities, items and scenes can do, as data. `hands/applying_effects.py` carries it out."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from veil.core.content.packs import refers
from veil.core.content.scenes import ItemId, Written
from veil.core.pieces.poker import Hand

StatusId = Annotated[str, refers("statuses")]
Amount = Annotated[int, Meta(ge=1, le=999)]
Few = Annotated[int, Meta(ge=1, le=9)]

Friends = Literal["self", "ally", "party"]
"""Whoever acted or chose; one character of their choice; or everyone."""
Foes = Literal["foe", "foes"]


def _verb(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class Effect(Written, frozen=True, kw_only=True, tag_field="do", tag=_verb):
    """Written as `{ do = "heal", amount = 2, to = "party" }`."""


class Harm(Effect, frozen=True, kw_only=True):
    amount: Amount
    to: Friends = "self"


class Heal(Effect, frozen=True, kw_only=True):
    amount: Amount
    to: Friends = "self"


class Wound(Effect, frozen=True, kw_only=True):
    amount: Amount
    to: Foes = "foe"


class Stagger(Effect, frozen=True, kw_only=True):
    attacks: Few = 1
    to: Foes = "foe"


class GiveStatus(Effect, frozen=True, kw_only=True):
    status: StatusId
    to: Literal["self", "ally", "party", "foe", "foes"] = "self"


class Cure(Effect, frozen=True, kw_only=True):
    status: StatusId = ""
    """Left out, it ends every harmful status."""
    to: Friends = "self"


class Draw(Effect, frozen=True, kw_only=True):
    cards: Few = 1
    to: Friends = "self"


class Restack(Effect, frozen=True, kw_only=True):
    to: Friends = "self"


class GiveItem(Effect, frozen=True, kw_only=True):
    item: ItemId
    to: Friends = "self"


class TakeItem(Effect, frozen=True, kw_only=True):
    item: ItemId
    to: Friends = "self"


class Coin(Effect, frozen=True, kw_only=True):
    amount: Annotated[int, Meta(ge=-9999, le=9999)]
    to: Friends = "self"


class Level(Effect, frozen=True, kw_only=True):
    to: Friends = "party"


class SpendHand(Effect, frozen=True, kw_only=True):
    hand: Hand
    to: Friends = "self"


class NewSession(Effect, frozen=True, kw_only=True):
    pass


Mending = Heal | Cure | Restack
OnFoe = Wound | Stagger | GiveStatus
OnBelongings = GiveItem | TakeItem | Coin | SpendHand
OnCharacter = Harm | Heal | GiveStatus | Cure | Draw | Restack | Level | OnBelongings
AnyEffect = OnCharacter | OnFoe | NewSession
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=10)]


def aims(effects: Effects) -> set[str]:
    """Whom the effects reach: any of self, ally, party, foe and foes."""
    return {effect.to for effect in effects if not isinstance(effect, NewSession)}
