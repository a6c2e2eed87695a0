"""The verbs that spells, items, mishaps and adventures are written in. They are data only."""

import re
from math import prod
from typing import Annotated, Literal

from msgspec import Meta

from veil.core.content.packs import refers
from veil.core.content.scenes import ItemId, Written
from veil.core.pieces.dice import Roll, parse_roll
from veil.core.refusal import Refusal
from veil.core.words import Name, quoted
from veil.games.through.model.rules import MAX_CAST

MAX_SUM = 500
_NUMBER = r"(?:\[ ?(?:dice|sum) ?\]|\b[0-9]{1,3}\b)"
_ARITHMETIC = re.compile(rf"(?i){_NUMBER}(?: ?[+×] ?{_NUMBER}(?!d[0-9])){{0,5}}")


def filled(text: str, dice: int, total: int) -> str:
    """T20: a spell's words with `[dice]` and `[sum]` filled in."""
    return _worked_out(text, (dice, total))


def foreseen(text: str, dice: int, least: int, most: int) -> str:
    """A spell's words before its dice are rolled, when `[sum]` could be `least` to `most`."""
    return _worked_out(text, (dice, least), (dice, most))


def _worked_out(text: str, *casts: tuple[int, int]) -> str:
    def worth(found: re.Match[str]) -> str:
        if "[" not in found[0]:
            return found[0]
        sums = (re.split(r" ?\+ ?", _substituted(found[0], *cast)) for cast in casts)
        totals = [sum(prod(map(int, re.split(" ?× ?", term))) for term in terms) for terms in sums]
        return " to ".join(map(str, dict.fromkeys(totals)))

    return re.sub(r"(?<!to )\b1 rounds\b", "1 round", _ARITHMETIC.sub(worth, text))


def _substituted(text: str, dice: int, total: int) -> str:
    text = re.sub(r"(?i)\[ ?dice ?\]", str(dice), text)
    return re.sub(r"(?i)\[ ?sum ?\]", str(total), text)


def amount_of(formula: str, dice: int = 1, total: int = 1) -> Roll:
    return parse_roll(_substituted(formula, dice, total))


def _check_amount(formula: str) -> None:
    try:
        amount_of(formula, MAX_CAST, MAX_SUM)
        amount_of(formula)
    except Refusal:
        if "[" not in formula:
            raise
        raise Refusal(
            f"{quoted(formula)} is not an amount; write one as [sum], [sum]+[dice] or [dice]d6."
        ) from None


Amount = Annotated[str, Meta(max_length=100, extra={"check": _check_amount})]
SpellId = Annotated[str, refers("spells")]
GraftId = Annotated[str, refers("grafts")]


class Effect(Written, frozen=True, kw_only=True, tag_field="do"):
    to: Literal["target", "self", "party", "foes"] = "target"
    """In a scene the target is the one who chose. `party` is the user's side, `foes` the other."""


class Harm(Effect, frozen=True, kw_only=True, tag="harm"):
    amount: Amount


class Heal(Effect, frozen=True, kw_only=True, tag="heal"):
    amount: Amount


class Kill(Effect, frozen=True, kw_only=True, tag="kill"):
    pass


class Restore(Effect, frozen=True, kw_only=True, tag="restore"):
    pool: Literal["stamina", "magic", "flask"]
    amount: Amount = "1"


class Drain(Effect, frozen=True, kw_only=True, tag="drain"):
    pool: Literal["stamina", "magic", "flask"]
    amount: Amount = "1"


class Afflict(Effect, frozen=True, kw_only=True, tag="status"):
    status: Annotated[str, refers("statuses")]
    rounds: Amount = "0"
    """In place of the status's own number of rounds, unless 0."""


class Cure(Effect, frozen=True, kw_only=True, tag="cure"):
    status: Annotated[str, refers("statuses")]


class Shove(Effect, frozen=True, kw_only=True, tag="shove"):
    pass


class Give(Effect, frozen=True, kw_only=True, tag="give"):
    item: ItemId


class Take(Effect, frozen=True, kw_only=True, tag="take"):
    item: ItemId


class Coin(Effect, frozen=True, kw_only=True, tag="coin"):
    amount: Amount


class Teach(Effect, frozen=True, kw_only=True, tag="teach"):
    spell: SpellId


class Level(Effect, frozen=True, kw_only=True, tag="level"):
    pass


class Engraft(Effect, frozen=True, kw_only=True, tag="graft"):
    graft: GraftId


class Befriend(Effect, frozen=True, kw_only=True, tag="befriend"):
    friend: Annotated[str, refers("friends")]


class Meet(Effect, frozen=True, kw_only=True, tag="meet"):
    who: Name


Reward = Give | Take | Coin | Teach | Level | Engraft | Befriend
"""What only a character can gain or lose."""
OnSomeone = Harm | Heal | Kill | Restore | Drain | Afflict | Cure | Shove | Reward
AnyEffect = OnSomeone | Meet
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=10)]
