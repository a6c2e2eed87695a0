"""The verbs that spells, items, triggers and adventures are written in. They are data only."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from veil.core.content.entries import ItemId, Written, refers
from veil.core.language.formulas import Whose
from veil.core.language.parsing import MAX_FORMULA, parse
from veil.core.language.triggers import MAX_TRIGGERS, Trigger
from veil.core.language.values import amount
from veil.core.pieces.dice import parse_roll
from veil.core.refusal import Refusal
from veil.core.words import Name, Speech, slug
from veil.games.through.model.rules import MAX_CAST
from veil.games.through.model.vocabulary import WITH_ANOTHER

MAX_SUM = 500
_NUMBER = r"(?:\[ ?(?:dice|sum) ?\]|\b[0-9]{1,3}\b)"
_ARITHMETIC = re.compile(rf"(?i){_NUMBER}(?: ?[+×] ?{_NUMBER}(?!d[0-9])){{0,5}}")


def filled(text: str, dice: int, total: int) -> str:
    """T20: a spell's words with `[dice]` and `[sum]` filled in."""
    return _worked_out(text, _Cast(dice, total))


def foreseen(text: str, dice: int, least: int, most: int) -> str:
    """A spell's words before its dice are rolled, when `[sum]` could be `least` to `most`."""
    return _worked_out(text, _Cast(dice, least), _Cast(dice, most))


class _Cast(Struct):
    """The scope of the arithmetic in a spell's words."""

    dice: int
    sum: int

    def value(self, id: str, whose: Whose | None) -> int:
        return self.dice if id == "dice" else self.sum

    def has_fact(self, id: str, whose: Whose) -> bool:
        return False

    def roll(self, notation: str) -> int:
        raise LookupError("A spell's words roll nothing.")


def _worked_out(text: str, *casts: _Cast) -> str:
    def worth(found: re.Match[str]) -> str:
        if "[" not in found[0]:
            return found[0]
        return " to ".join(dict.fromkeys(str(amount(found[0], cast)) for cast in casts))

    return re.sub(r"(?<!to )\b1 rounds\b", "1 round", _ARITHMETIC.sub(worth, text))


@lru_cache(maxsize=4096)
def as_notation(written: str, dice: int = 1, total: int = 1) -> str:
    """The amount as a plain roll, if it is one once `[dice]` and `[sum]` are filled in.

    Outside a trigger any roll is an amount, even one such as `d[sum]` that is no formula.
    """
    text = re.sub(r"(?i)\[ ?dice ?\]", str(dice), written)
    text = re.sub(r"(?i)\[ ?sum ?\]", str(total), text)
    try:
        parse_roll(text)
    except Refusal:
        return ""
    return text


def is_roll(written: str) -> bool:
    return bool(as_notation(written) and as_notation(written, MAX_CAST, MAX_SUM))


@lru_cache(maxsize=4096)
def is_formula(written: str) -> bool:
    try:
        parse(written)
    except Refusal:
        return False
    return True


def check_amount(written: str) -> None:
    if not is_roll(written):
        parse(written)


Amount = Annotated[
    str, Meta(max_length=MAX_FORMULA, extra={"check": check_amount, "roll": is_roll})
]
ALL = "999"
"""An amount that fills any pool, and is worded so."""
Reach = Literal["target", "self", "party", "foes", "other", "them", "friends", "engaged"]
SpellId = Annotated[str, refers("spells")]
GraftId = Annotated[str, refers("grafts")]


_SPELT = "to", "target"


class Effect(Written, frozen=True, kw_only=True, tag_field="do"):
    to: Reach = "target"
    """In a scene the target is the one who chose. `party` is the user's side, `foes` the other."""

    @classmethod
    def before_reading(cls, data: dict[str, object]) -> dict[str, object]:
        """In a trigger, a target that is spelt out must differ from one that is left unsaid."""
        spelt = [key for key, value in data.items() if (slug(key), slug(str(value))) == _SPELT]
        return data | dict.fromkeys(spelt, "other")


class Harm(Effect, frozen=True, kw_only=True, tag="harm"):
    """Takes hit points. Armour does not apply."""

    amount: Amount


class Heal(Effect, frozen=True, kw_only=True, tag="heal"):
    """Restores hit points."""

    amount: Amount


class Kill(Effect, frozen=True, kw_only=True, tag="kill"):
    """A death."""


class Restore(Effect, frozen=True, kw_only=True, tag="restore"):
    """Gives back `stamina`, `magic` or the `flask`."""

    pool: Literal["stamina", "magic", "flask"]
    amount: Amount = "1"


class Drain(Effect, frozen=True, kw_only=True, tag="drain"):
    """Takes from `stamina`, `magic` or the `flask`."""

    pool: Literal["stamina", "magic", "flask"]
    amount: Amount = "1"


class Afflict(Effect, frozen=True, kw_only=True, tag="status"):
    """Gives a status."""

    status: Annotated[str, refers("statuses")]
    rounds: Amount = "0"
    """In place of the status's own number of rounds, unless 0."""


class Cure(Effect, frozen=True, kw_only=True, tag="cure"):
    """Ends a status."""

    status: Annotated[str, refers("statuses")]


class Shove(Effect, frozen=True, kw_only=True, tag="shove"):
    """Out of melee."""


class Give(Effect, frozen=True, kw_only=True, tag="give"):
    """Gives an item."""

    item: ItemId


class Take(Effect, frozen=True, kw_only=True, tag="take"):
    """Takes an item from anyone in the party, the target first."""

    item: ItemId


class Coin(Effect, frozen=True, kw_only=True, tag="coin"):
    """Gives coin, or takes it if below 0."""

    amount: Amount


class Teach(Effect, frozen=True, kw_only=True, tag="teach"):
    """Teaches a spell."""

    spell: SpellId


class Level(Effect, frozen=True, kw_only=True, tag="level"):
    """Awards a level."""


class Engraft(Effect, frozen=True, kw_only=True, tag="graft"):
    """Gives a graft (T11)."""

    graft: GraftId


class Befriend(Effect, frozen=True, kw_only=True, tag="befriend"):
    """Gives a true friend (T12)."""

    friend: Annotated[str, refers("friends")]


class Meet(Effect, frozen=True, kw_only=True, tag="meet"):
    """Someone new, to whom anyone in Reverie must recite."""

    who: Name


class Strike(Effect, frozen=True, kw_only=True, tag="strike"):
    """A blow with the user's weapon, with no roll to hit. Armour applies, and it is no `hit`."""


class Damage(Effect, frozen=True, kw_only=True, tag="damage"):
    """At `hit` or `struck`: adds to that blow, after armour. Below 0, it takes from it."""

    amount: Amount


class Forget(Effect, frozen=True, kw_only=True, tag="forget"):
    """Takes a memory: `home`, `mother`, `love`, `heart-friend`, `class`, or else any."""

    memory: Literal["any", "home", "mother", "love", "heart-friend", "class"] = "any"
    """Someone who has lost that one already pays with another, at random."""


class Compel(Effect, frozen=True, kw_only=True, tag="compel"):
    """Gives a compulsion."""

    compulsion: Annotated[str, refers("compulsions")] = ""
    """One at random, unless it is named."""


class Count(Effect, frozen=True, kw_only=True, tag="counter"):
    """Moves a counter up, or down if below 0: `amount = "-my fury"` empties one."""

    counter: Annotated[str, refers("counters")]
    amount: Amount = "1"


class Say(Effect, frozen=True, kw_only=True, tag="say"):
    """Tells the table."""

    text: Speech


class Summon(Effect, frozen=True, kw_only=True, tag="summon"):
    """More foes join a fight that is under way, as far as there is room."""

    foe: Annotated[str, refers("foes")]
    amount: Amount = "1"


OnCharacter = Give | Take | Coin | Teach | Level | Engraft | Befriend
"""What only a character can gain or lose."""
Hostile = Harm | Strike | Kill | Drain | Afflict | Shove
OnSomeone = Hostile | Damage | Heal | Restore | Cure | Forget | Compel | OnCharacter
AnyEffect = OnSomeone | Meet | Count | Say | Summon
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=10)]
Triggers = Annotated[tuple[Trigger[AnyEffect], ...], Meta(max_length=MAX_TRIGGERS)]


def amount_in(effect: AnyEffect) -> str:
    """Empty for an effect that has none."""
    if isinstance(effect, Harm | Damage | Heal | Restore | Drain | Coin | Count | Summon):
        return effect.amount
    return effect.rounds if isinstance(effect, Afflict) else ""


def weighs_in(trigger: Trigger[AnyEffect]) -> bool:
    """Whether it changes a blow, and so fires before that lands."""
    return any(isinstance(effect, Damage) for effect in trigger.effects)


def reach_in_trigger(effect: AnyEffect, moment: str, befell_an_enemy: bool) -> Reach:
    """G3: left unsaid, what is hostile goes to the enemy in the moment, and the rest to oneself."""
    if effect.to != "target":
        return effect.to
    if not isinstance(effect, Hostile):
        return "self"
    if befell_an_enemy:
        return "them"
    return "other" if moment in WITH_ANOTHER else "self"
