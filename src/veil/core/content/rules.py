"""Rule values, and the one mechanism by which anything changes them (G1).

A game lists its values in a `Rules` struct. House rules change them for the table; a `Trait`
(a class, foe, ability, item or status) changes them for its bearer.
"""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, TypeVar, cast

from msgspec import Meta, Struct, structs
from msgspec import inspect as types

from veil.core.content.emblems import Emblem
from veil.core.content.reading import bare, read, shape_of
from veil.core.refusal import Refusal
from veil.core.words import Name, Text

HOUSE_RULE = "house rule"
"""Stands among the names of traits, as a cause of a rule value."""

Origin = Literal["draft", "reading", "added"]
Value = bool | int | str
Settings = Annotated[dict[str, Value], Meta(extra={"rules": "set"})]
Additions = Annotated[dict[str, int], Meta(extra={"rules": "add"})]


class Rules(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    cache_hash=True,
):
    """Each field is `Annotated[type, rule(…)] = default`, and the default is the draft's."""

    FIRST_DEFAULTS: ClassVar[Path]
    """Each value's default when it was first released, which a save that lacks it still means."""
    RULEBOOK: ClassVar[Path]

    sets: Annotated[str, Meta(max_length=2_000)] = ""
    """The ids of the sets of house rules whose triggers apply (G3), with spaces between them.

    It is kept with the rule values so that it goes wherever they go, but is not described as one.
    """


R = TypeVar("R", bound=Rules)


def rule(
    number: str,
    origin: Origin,
    label: str,
    *,
    low: int | None = None,
    high: int | None = None,
    choices: Mapping[Value, str] | None = None,
    featured: bool = False,
    personal: bool = True,
    reach: int | None = None,
) -> Meta:
    """Describes a rule value for the GM, in plain words.

    `featured` values are offered first. One that is not `personal` holds for the whole table,
    so no trait can change it. `reach` is the `high` of an earlier release: adding still stops
    there, as its packs expect, unless the value was set higher.
    """
    about = (number, origin, label, tuple((choices or {}).items()), featured, personal, reach)
    return Meta(ge=low, le=high, extra={"about": about})


class RuleValue(Struct, frozen=True):
    name: str
    default: Value
    low: int | None
    high: int | None
    number: str
    origin: Origin
    label: str
    choices: tuple[tuple[Value, str], ...]
    featured: bool
    personal: bool
    reach: int | None

    def words(self, value: Value) -> str:
        plain = str(value)
        if isinstance(value, bool):
            plain = "yes" if value else "no"
        return dict(self.choices).get(value, plain)


@cache
def describe(rules: type[Rules]) -> dict[str, RuleValue]:
    values = {}
    for field in cast(types.StructType, shape_of(rules)).fields:
        if field.name == "sets":
            continue
        about = (cast(types.Metadata, field.type).extra or {})["about"]
        low, high = (getattr(bare(field.type), bound, None) for bound in ("ge", "le"))
        values[field.name] = RuleValue(field.name, field.default, low, high, *about)
    return values


class Trait(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything with a name that can bend the rules for whoever bears it."""

    name: Name
    text: Text = ""
    set: Settings = {}
    add: Additions = {}
    emblem: Emblem = ""


def read_rules(base: R, written: Mapping[str, object]) -> R:
    """`base` with house rules as typed: `{"check_cards": "Sum", "jokers_wild": "no"}`."""
    values: dict[str, Value] = read(dict(written), Settings, type(base))
    return structs.replace(base, **values)


def house_rules(rules: Rules) -> dict[str, Value]:
    """The values that differ from the defaults."""
    values = describe(type(rules)).values()
    return {v.name: now for v in values if (now := getattr(rules, v.name)) != v.default}


def to_save(rules: Rules) -> dict[str, Value]:
    """Every value, so that the save depends on no default."""
    return structs.asdict(rules)


def as_saved(kind: type[Rules], values: Mapping[str, Value]) -> dict[str, Value]:
    """What a save's values meant when it was written, whatever the defaults are now."""
    return {**first_defaults(kind), **values}


def first_rules(kind: type[R]) -> R:
    """What the characters and classes of any pack are held to, so that old packs stay sound."""
    return structs.replace(kind(), **first_defaults(kind))


@cache
def first_defaults(kind: type[Rules]) -> Mapping[str, Value]:
    return tomllib.loads(kind.FIRST_DEFAULTS.read_text("utf-8"))


def bend(rules: R, traits: Iterable[Trait]) -> R:
    """The rules for one bearer. Pass traits in G1's order: class or foe, ability, item, status."""
    # Only a value's name says whether it is a number, as those that are added to all are.
    changed: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    for trait in traits:
        if trait.set:
            changed |= trait.set
            settings |= trait.set
        for name, step in trait.add.items():
            changed[name] = changed.get(name, getattr(rules, name)) + step
    if not changed:
        return rules
    values = describe(type(rules))
    for name, value in changed.items():
        if (low := values[name].low) is not None and (high := values[name].high) is not None:
            reach = values[name].reach
            if reach is not None and settings.get(name, getattr(rules, name)) <= reach:
                high = reach
            changed[name] = min(max(value, low), high)
    return structs.replace(rules, **changed)


def causes(name: str, rules: Rules, traits: Iterable[Trait]) -> tuple[str, ...]:
    """What moved one value off its default, for a result's explanation."""
    found = [HOUSE_RULE] if getattr(rules, name) != describe(type(rules))[name].default else []
    for trait in traits:
        if name in trait.set:
            found = [trait.name]
        elif trait.add.get(name):
            found.append(trait.name)
    return tuple(found)


def verify_trait(rules: type[Rules], trait: Trait) -> None:
    """Refuses a trait that `bend` could not apply. Call it on any that came from outside."""
    for written, kind in ((trait.set, Settings), (trait.add, Additions)):
        if written and read(written, kind, rules) != written:
            raise Refusal(f"{trait.name} changes a rule value that is misspelt.")
        for name in written:
            if name == "sets" or not describe(rules)[name].personal:
                raise Refusal(f"“{name}” holds for the whole table, so only a house rule sets it.")
