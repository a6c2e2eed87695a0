"""Giving an entry a new id, wherever another entry names it."""

import re
from collections.abc import Mapping
from typing import cast

from msgspec import Struct
from msgspec import inspect as types

from veil.core.content.reading import bare, shape_of
from veil.core.content.shapes import extra_of, holds_formula, member_for
from veil.core.language.formulas import Comparison, Fact, Name, parts_of
from veil.core.language.parsing import parse
from veil.core.refusal import Refusal

_FACTS = {
    "items": "has-",
    "compulsions": "has-",
    "statuses": "is-",
    "classes": "class-",
    "counters": "",
}
"""How a condition names an entry of each section."""
_COMPARED = {
    "items": Name("item"),
    "statuses": Name("status"),
    "spells": Name("spell"),
    "maneuvers": Name("maneuver"),
}
"""The term by which a moment tells which entry it was about, as in `item is lantern`."""


def renamed(
    written: Mapping[str, object], kind: type[Struct], section: str, old: str, new: str
) -> dict[str, object]:
    """An entry of `kind`, with `new` wherever it named the entry `old` of `section`."""
    return _Renaming(section, old, new).in_struct(written, cast(types.StructType, shape_of(kind)))


class _Renaming:
    def __init__(self, section: str, old: str, new: str) -> None:
        self._section, self._old, self._new = section, old, new
        prefix = _FACTS.get(section)
        self._facts = {} if prefix is None else {prefix + old: prefix + new}

    def within(self, value: object, shape: types.Type) -> object:
        if isinstance(value, str) and holds_formula(shape):
            return self._formula(value)
        shape = member_for(shape, value)
        inner, extra = bare(shape), extra_of(shape)
        if isinstance(value, str):
            if self._section in (extra.get("refers"), extra.get("may_name")):
                return self._new if value == self._old else value
            is_mark = extra.get("refers") == "" and self._section != "counters"
            return self._facts.get(value, value) if is_mark else value
        if isinstance(value, list) and isinstance(inner, types.CollectionType):
            return [self.within(each, inner.item_type) for each in value]
        if isinstance(value, dict) and isinstance(inner, types.DictType):
            return {
                self.within(key, inner.key_type): self.within(each, inner.value_type)
                for key, each in value.items()
            }
        if isinstance(value, dict) and isinstance(inner, types.StructType):
            return self.in_struct(value, inner)
        return value

    def in_struct(self, table: Mapping[str, object], shape: types.StructType) -> dict[str, object]:
        fields = {field.encode_name: field.type for field in shape.fields}
        return {
            key: self.within(each, fields[key]) if key in fields else each
            for key, each in table.items()
        }

    def _formula(self, text: str) -> str:
        """A name has many spellings and can be part of another, so the parser judges each place."""
        spelt = r"[-_\s]+".join(map(re.escape, self._old.split("-")))
        for place in reversed(list(re.finditer(spelt, text, re.IGNORECASE))):
            tried = text[: place.start()] + self._new + text[place.end() :]
            if self._mentions(tried) > self._mentions(text):
                text = tried
        return text

    def _mentions(self, text: str) -> int:
        """How often a formula names the entry by its new id."""
        try:
            parts = list(parts_of(parse(text)))
        except Refusal:
            return 0
        count = 0
        for part in parts:
            if isinstance(part, Name | Fact) and part.id in self._facts.values():
                count += 1
            elif isinstance(part, Comparison) and part.left == _COMPARED.get(self._section):
                count += part.right.count(Name(self._new))
        return count
