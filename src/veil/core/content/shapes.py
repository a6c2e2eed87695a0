"""Questions about the types of a pack's entries, for whatever walks an entry beside its type."""

from typing import Any

from msgspec import inspect as types

from veil.core.content.reading import bare
from veil.core.language.parsing import parse

_HOLDERS: dict[type, tuple[type, ...]] = {
    bool: (types.BoolType,),
    int: (types.IntType,),
    str: (types.StrType, types.LiteralType, types.EnumType),
    dict: (types.StructType, types.DictType),
    list: (types.CollectionType,),
}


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
    fitting = [each for each in members if isinstance(bare(each), _HOLDERS.get(type(value), ()))]
    if isinstance(value, dict):
        for each in fitting:
            inner = bare(each)
            if isinstance(inner, types.StructType) and value.get(inner.tag_field) == inner.tag:
                return each
    return (fitting or members)[0]


def holds_formula(shape: types.Type) -> bool:
    extras = map(extra_of, [shape, *members_of(shape)])
    return any(extra.get("check") is parse or "roll" in extra for extra in extras)
