"""Questions about the types of a pack's entries, for whatever walks an entry beside its type."""

from typing import Any

from msgspec import inspect as types

from veil.core.content.reading import HOLDERS, bare
from veil.core.language.parsing import parse


def extra_of(shape: types.Type) -> dict[str, Any]:
    return shape.extra or {} if isinstance(shape, types.Metadata) else {}


def members_of(shape: types.Type) -> list[types.Type]:
    """What it can be, other than nothing."""
    inner = bare(shape)
    if not isinstance(inner, types.UnionType):
        return [shape]
    return [each for each in inner.types if not isinstance(each, types.NoneType)]


def member_for(shape: types.Type, value: object) -> types.Type:
    """The member of a union that a written value is meant as."""
    members = members_of(shape)
    fitting = [each for each in members if isinstance(bare(each), HOLDERS.get(type(value), ()))]
    if isinstance(value, dict):
        for each in fitting:
            inner = bare(each)
            if isinstance(inner, types.StructType) and value.get(inner.tag_field) == inner.tag:
                return each
    return (fitting or members)[0]


def formula_extra(shape: types.Type) -> dict[str, Any] | None:
    """What the `Meta` of a field that holds a formula adds. None for any other field."""
    extras = map(extra_of, [shape, *members_of(shape)])
    return next((each for each in extras if each.get("check") is parse or "roll" in each), None)


def holds_formula(shape: types.Type) -> bool:
    return formula_extra(shape) is not None
