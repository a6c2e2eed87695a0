"""Two people's edits of one entry of a pack, put together field by field."""

from typing import Any

from msgspec import inspect as types

from veil.core.content.reading import bare
from veil.core.content.shapes import member_for
from veil.core.words import MAX_TEXT
from veil.kit.editing.merging import merged


def joined(base: Any, theirs: Any, mine: Any, shape: types.Type) -> Any:
    """`base` with both sets of changes, where None is a key left out. In a tie, mine stands."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    if theirs is None or mine is None:
        # What one took out and the other worked on is kept.
        return theirs if mine is None else mine
    inner = bare(member_for(shape, mine))
    if type(theirs) is not type(mine) or inner != bare(member_for(shape, theirs)):
        return mine
    if type(base) is not type(mine):
        base = type(mine)()
    if isinstance(mine, dict):
        keys = dict.fromkeys([*mine, *theirs])
        both = {k: joined(base.get(k), theirs.get(k), mine.get(k), _at(inner, k)) for k in keys}
        return {key: value for key, value in both.items() if value is not None}
    if isinstance(mine, list) and isinstance(inner, types.CollectionType):
        return _lists(base, theirs, mine, inner.item_type)
    if isinstance(inner, types.StrType) and inner.max_length == MAX_TEXT and isinstance(mine, str):
        return merged(base, theirs, mine)
    return mine


def _at(shape: types.Type, key: str) -> types.Type:
    if isinstance(shape, types.DictType):
        return shape.value_type
    fields = shape.fields if isinstance(shape, types.StructType) else ()
    return next((each.type for each in fields if each.encode_name == key), types.AnyType())


def _lists(base: list[Any], theirs: list[Any], mine: list[Any], item: types.Type) -> list[Any]:
    if _keeps_places(base, theirs) and _keeps_places(base, mine):
        rows = [joined(*row, item) for row in zip(base, theirs, mine, strict=False)]
        added = theirs[len(base) :]
        return [*rows, *added, *(each for each in mine[len(base) :] if each not in added)]
    kept = [each for each in mine if each in theirs or each not in base]
    return [*kept, *(each for each in theirs if each not in base and each not in mine)]


def _keeps_places(base: list[Any], edited: list[Any]) -> bool:
    """Whether each row is where it was, changed or not, with any new ones at the end."""
    return len(edited) >= len(base) and all(
        old == new or new not in base for old, new in zip(base, edited, strict=False)
    )
