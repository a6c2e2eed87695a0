"""Two people's edits of one entry of a pack, put together field by field."""

from collections.abc import Mapping

from msgspec import inspect as types

from veil.core.content.reading import bare
from veil.core.content.shapes import member_for
from veil.core.words import MAX_TEXT
from veil.kit.editing.merging import merged


def joined(base: object, theirs: object, mine: object, shape: types.Type) -> object:
    """`base` with both sets of changes, where None is a key left out. In a tie, mine stands."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    if theirs is None or mine is None:
        # What one took out and the other worked on is kept.
        return theirs if mine is None else mine
    inner = bare(member_for(shape, mine))
    if inner != bare(member_for(shape, theirs)):
        return mine
    if isinstance(mine, dict) and isinstance(theirs, dict):
        return joined_tables(base if isinstance(base, dict) else {}, theirs, mine, inner)
    if (
        isinstance(mine, list)
        and isinstance(theirs, list)
        and isinstance(inner, types.CollectionType)
    ):
        return _lists(base if isinstance(base, list) else [], theirs, mine, inner.item_type)
    is_prose = isinstance(inner, types.StrType) and inner.max_length == MAX_TEXT
    if isinstance(mine, str) and isinstance(theirs, str) and is_prose:
        return merged(base if isinstance(base, str) else "", theirs, mine)
    return mine


def joined_tables(
    base: Mapping[str, object],
    theirs: Mapping[str, object],
    mine: Mapping[str, object],
    shape: types.Type,
) -> dict[str, object]:
    keys = dict.fromkeys([*mine, *theirs])
    both = {k: joined(base.get(k), theirs.get(k), mine.get(k), _at(shape, k)) for k in keys}
    return {key: value for key, value in both.items() if value is not None}


def _at(shape: types.Type, key: str) -> types.Type:
    if isinstance(shape, types.DictType):
        return shape.value_type
    fields = shape.fields if isinstance(shape, types.StructType) else ()
    return next((each.type for each in fields if each.encode_name == key), types.AnyType())


def _lists(
    base: list[object], theirs: list[object], mine: list[object], item: types.Type
) -> list[object]:
    if _keeps_places(base, theirs) and _keeps_places(base, mine):
        rows = [joined(*row, item) for row in zip(base, theirs, mine, strict=False)]
        added = theirs[len(base) :]
        return [*rows, *added, *(each for each in mine[len(base) :] if each not in added)]
    kept = [each for each in mine if each in theirs or each not in base]
    return [*kept, *(each for each in theirs if each not in base and each not in mine)]


def _keeps_places(base: list[object], edited: list[object]) -> bool:
    """Whether each row is where it was, changed or not, with any new ones at the end."""
    return len(edited) >= len(base) and all(
        old == new or new not in base for old, new in zip(base, edited, strict=False)
    )
