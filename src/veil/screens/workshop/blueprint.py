"""A form's blueprint, derived from the type of an entry. `static/workshop/` builds the form.

A type steers it with `Meta(extra=…)`, as it does the reader:

- `refers`, `may_name`: a picker of that section's entries, and of any words in `also`
- `among`: a picker of the entry's own parts under that key, such as its scenes
- `moment`: a picker of the moments that triggers wait for
- `pasted_as`: a list that is typed as one text, and then written under this other key
- `unasked`: no field, but the value is kept
- `picture`: an upload

A number, or the formula of a new part, starts as the first of its `Meta(examples=…)`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from veil.core.content.emblems import Emblem
from veil.core.content.packs import Pack, kinds_of
from veil.core.content.reading import bare, shape_of
from veil.core.content.rules import RuleValue, describe
from veil.core.content.shapes import extra_of, holds_formula, members_of
from veil.core.content.stories.journeys import ONWARD, Journey
from veil.core.content.stories.scenes import LAST_REST
from veil.core.language.vocabulary import Moment, Term
from veil.core.memo import by_identity
from veil.core.words import MAX_TEXT, titled
from veil.screens.workshop import words
from veil.screens.workshop.words import EntryWords

Node = dict[str, object]
"""As JSON."""

_COMMON = 0.3
"""A key is asked for up front when this share of the packs' entries of its type use it."""
_UP_FRONT = ("price",)
"""Most items are a journey's rewards and have none, but a GM's own is often for a shop."""


def blueprint(library: Pack, given: Pack, section: str, own: EntryWords) -> dict[str, object]:
    drafting, kind = _Drafting(library, _common_keys(given), own), kinds_of(type(library))[section]
    drafting.has_map = issubclass(words.class_of(kind), Journey)
    root = drafting.node(shape_of(kind))
    vocabulary = library.vocabulary()
    return {
        "root": root,
        "structs": drafting.structs,
        "names": {name: _names(library, name) for name in drafting.sections},
        "rules": [_rule(each) for each in describe(library.RULES).values()],
        "terms": [_term(each) for each in vocabulary.terms.values()],
        "moments": [_moment(each) for each in vocabulary.moments.values()],
        "facts": _choices(sorted(vocabulary.facts)),
    }


def _choices(values: Iterable[object]) -> list[tuple[object, str]]:
    return [(value, titled(str(value))) for value in values]


def _names(library: Pack, section: str) -> list[tuple[str, str]]:
    named = [(id, entry.name or titled(id)) for id, entry in library.section(section).items()]
    return sorted(named, key=lambda each: each[1].casefold())


def _term(term: Term) -> Node:
    return {"id": term.id, "words": term.words, "choices": term.choices}


def _moment(moment: Moment) -> Node:
    said = f"you {moment.you}" if moment.you else moment.someone
    return {"id": moment.id, "words": said, "terms": [_term(each) for each in moment.terms]}


def _rule(value: RuleValue) -> Node:
    node: Node = {"kind": "number", "low": value.low, "high": value.high}
    if isinstance(value.default, bool):
        node = {"kind": "choice", "choices": [(True, "Yes"), (False, "No")]}
    elif value.choices:
        node = {"kind": "choice", "choices": value.choices}
    elif isinstance(value.default, str):
        node = {"kind": "text"}
    about: Node = {"id": value.name, "label": value.label, "personal": value.personal}
    return about | {"node": node | {"start": value.default}, "adds": type(value.default) is int}


@by_identity
def _common_keys(given: Pack) -> set[tuple[type, str]]:
    parts: Counter[type] = Counter()
    uses: Counter[tuple[type, str]] = Counter()
    for part in _structs_in(given.contents()):
        parts[type(part)] += 1
        uses.update((type(part), name) for name in _given_fields(part))
    return {key for key, count in uses.items() if count >= _COMMON * parts[key[0]]}


def _given_fields(part: Struct) -> list[str]:
    """Those that differ from their defaults."""
    names, defaults = part.__struct_fields__, _defaults(type(part))
    return [name for name in names if getattr(part, name) != defaults.get(name, msgspec.NODEFAULT)]


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {
        each.name: each.default
        if each.default_factory is msgspec.NODEFAULT
        else each.default_factory()
        for each in msgspec.structs.fields(kind)
    }


def _structs_in(value: object) -> Iterator[Struct]:
    if isinstance(value, Struct):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _structs_in(each)


class _Drafting:
    def __init__(self, library: Pack, common: set[tuple[type, str]], own: EntryWords) -> None:
        self.structs: list[list[Node]] = []
        self.sections: set[str] = set()
        self.has_map = False
        self._places: dict[type, int] = {}
        self._library, self._common, self._own = library, common, own

    def node(self, shape: types.Type) -> Node:
        members = members_of(shape)
        if holds_formula(shape):
            whole = isinstance(bare(members[0]), types.IntType)
            return {"kind": "formula", "whole": whole, "fresh": _example(shape, None)}
        if len(members) > 1:
            return self._either(members)
        extra, inner = extra_of(shape) | extra_of(members[0]), bare(members[0])
        if "rules" in extra:
            return {"kind": "rules", "adding": extra["rules"] == "add"}
        if extra.get("unasked"):
            return {"kind": "unasked"}
        return self._plain(shape, inner, extra)

    def _plain(self, shape: types.Type, inner: types.Type, extra: dict[str, Any]) -> Node:
        match inner:
            case types.StructType():
                return {"kind": "struct", "struct": self._struct(inner)}
            case types.DictType():
                key, value = self.node(inner.key_type), self.node(inner.value_type)
                return {"kind": "table", "key": key, "item": value, "most": inner.max_length}
            case types.CollectionType() if "pasted_as" in extra:
                return {"kind": "lines", "pasted_as": extra["pasted_as"]}
            case types.CollectionType():
                item = self.node(inner.item_type)
                return {"kind": "list", "item": item, "most": inner.max_length}
            case types.LiteralType() if set(inner.values) == set(get_args(Emblem)):
                return {"kind": "emblem"}
            case types.LiteralType() | types.EnumType():
                return {"kind": "choice", "choices": _choices(_values(inner))}
            case types.IntType():
                start = _example(shape, max(inner.ge or 0, 0))
                return {"kind": "number", "low": inner.ge, "high": inner.le, "start": start}
            case types.FloatType():
                return {"kind": "formula", "whole": True}
            case types.BoolType():
                return {"kind": "flag"}
            case types.StrType():
                return self._text(inner, extra)
        raise TypeError(f"the workshop has no field for {inner}")

    def _text(self, shape: types.StrType, extra: dict[str, Any]) -> Node:
        also = _choices(extra.get("also", ()))
        if section := extra.get("refers") or extra.get("may_name"):
            self.sections.add(section)
            return {"kind": "choice", "section": section, "choices": also}
        if LAST_REST in extra.get("also", ()) and self.has_map:
            also.append((ONWARD, "Onward, to the map"))
        if "among" in extra:
            return {"kind": "choice", "among": extra["among"], "choices": also}
        if extra.get("moment"):
            return {"kind": "choice", "moment": True, "choices": []}
        if extra.get("picture"):
            return {"kind": "picture"}
        if shape.max_length == MAX_TEXT:
            return {"kind": "prose"}
        return {"kind": "text", "mark": "refers" in extra}

    def _either(self, members: list[types.Type]) -> Node:
        inners = [bare(each) for each in members]
        if structs := [each for each in inners if isinstance(each, types.StructType)]:
            options = [(each.tag, titled(str(each.tag)), self._struct(each)) for each in structs]
            return {"kind": "variant", "tag": structs[0].tag_field, "options": options}
        if all(values := [_values(each) for each in inners]):
            return {"kind": "choice", "choices": _choices(v for each in values for v in each)}
        return {"kind": "text", "whole": True}

    def _struct(self, shape: types.StructType) -> int:
        if shape.cls not in self._places:
            self._places[shape.cls] = len(self.structs)
            self.structs.append(fields := [])
            fields += [self._field(shape, each) for each in shape.fields]
        return self._places[shape.cls]

    def _field(self, within: types.StructType, field: types.Field) -> Node:
        kind, key = words.class_of(within.cls), field.encode_name
        default = None if field.default is msgspec.NODEFAULT else field.default
        node = self.node(field.type)
        item = node.get("item")
        named = item.get("among") or item.get("section") if isinstance(item, dict) else ""
        return {
            "key": key,
            "label": words.label(self._own, kind, key),
            "one": words.singular(named or key),
            "help": words.help_of(kind).get(field.name, ""),
            "node": node,
            "required": field.required,
            "default": msgspec.to_builtins(default),
            "common": field.required or key in _UP_FRONT or (kind, field.name) in self._common,
        }


def _example(shape: types.Type, otherwise: object) -> object:
    schema = shape.extra_json_schema if isinstance(shape, types.Metadata) else None
    return (schema or {}).get("examples", [otherwise])[0]


def _values(shape: types.Type) -> list[object]:
    """All that it can be, if that is few enough to pick from."""
    if isinstance(shape, types.LiteralType):
        return [each for each in shape.values if each != ""]
    if isinstance(shape, types.EnumType):
        return [each.value for each in shape.cls]
    if isinstance(shape, types.IntType) and shape.ge is not None and shape.le is not None:
        return list(range(shape.ge, shape.le + 1)) if shape.le - shape.ge < 100 else []
    return []
