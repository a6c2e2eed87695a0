"""Writes the manual's tables of keys, effects and rule values from the types of a pack.

    python -m scripts.reference

Each table follows a comment that says what it is of, and ends at an empty line:
`<!-- keys of beyond.model.content.Foe less Bearing -->`, `<!-- effects of beyond -->` or
`<!-- rules of beyond -->`. A key's meaning is its docstring, which is also the workshop's help.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import inspect as types

from veil.core.content.emblems import Emblem
from veil.core.content.reading import bare, shape_of
from veil.core.content.rules import describe
from veil.core.content.shapes import extra_of, holds_formula, members_of
from veil.games import GAME_IDS, find_game
from veil.screens.workshop.words import help_of

DOCS = Path(__file__).parents[1] / "docs"
TABLE = re.compile(r"(?m)^(<!-- (keys|effects|rules) of (\S+)(?: less (\w+))? -->\n)(?:\|.*\n)*")


def current(page: str) -> str:
    def table(found: re.Match[str]) -> str:
        comment, what, name, less = found.groups()
        rows = _keys(name, less) if what == "keys" else _OF_A_GAME[what](name)
        heading, *body = (f"| {' | '.join(row)} |\n" for row in rows)
        return "".join([comment, heading, "|---" * heading.count(" |") + "|\n", *body])

    return TABLE.sub(table, page)


def kind_named(name: str) -> type:
    module, _, kind = name.rpartition(".")
    package = "veil.games" if module.partition(".")[0] in GAME_IDS else "veil"
    found: type = getattr(import_module(f"{package}.{module}"), kind)
    return found


def _fields(kind: type) -> Sequence[types.Field]:
    shape = shape_of(kind)
    assert isinstance(shape, types.StructType)
    return shape.fields


def _keys(name: str, less: str | None) -> Iterator[Sequence[str]]:
    kind = kind_named(name)
    known = next((each for each in kind.__mro__ if each.__name__ == less), None)
    fields = [f for f in _fields(kind) if f.name not in getattr(known, "__struct_fields__", ())]

    def about(field: types.Field) -> tuple[str, str, str]:
        return _takes(field.type), _default(field), _sentences(help_of(kind).get(field.name, ""))

    yield "Key", "Takes", "Default", "Meaning"
    for cells, alike in groupby(fields, about):
        yield _codes(each.encode_name for each in alike), *cells


def _effects(game: str) -> Iterator[Sequence[str]]:
    yield "`do`", "Keys, with any default", "Does"
    kinds = get_args(import_module(f"veil.games.{game}.model.effects").AnyEffect)
    for kind in sorted(kinds, key=lambda each: each.__struct_config__.tag):
        # A key that every effect has from its base is told once, in the page's own words.
        own = [each for each in _fields(kind) if each.name not in kind.__base__.__struct_fields__]
        keys = [
            f"`{each.encode_name}`" + (f" ({_default(each)})" if _has_default(each) else "")
            for each in own
        ]
        notes = [f"`{f.encode_name}`: {said}" for f in own if (said := help_of(kind).get(f.name))]
        does = _sentences(" ".join([kind.__doc__, *notes]))
        yield f"`{kind.__struct_config__.tag}`", ", ".join(keys), does


def _rules(game: str) -> Iterator[Sequence[str]]:
    yield "Value", "Rule", "Meaning", "Default", "Takes"
    for value in describe(find_game(game).empty_library.RULES).values():
        takes = _codes(choice for choice, _ in value.choices) or "true or false"
        if value.low is not None and not value.choices:
            takes = _span(value.low, value.high)
        label = value.label if value.personal else f"{value.label} (house rule only)"
        yield f"`{value.name}`", value.number, label, _codes([value.default]), takes


_OF_A_GAME = {"effects": _effects, "rules": _rules}


def _codes(values: Iterable[object]) -> str:
    return ", ".join(f"`{str(each).lower() if type(each) is bool else each}`" for each in values)


def _sentences(text: str) -> str:
    return re.sub(r"“([\w-]+)”", r"`\1`", " ".join(text.split()))


def _span(low: object, high: object) -> str:
    return f"{low:,} to {high:,}".replace("-", "−")


def _has_default(field: types.Field) -> bool:
    return field.default not in (msgspec.NODEFAULT, None, "", ())


def _default(field: types.Field) -> str:
    if field.required:
        return "required"
    if not _has_default(field):
        return ""
    plain: Any = msgspec.to_builtins(field.default)
    values = plain if isinstance(plain, list | tuple) else [plain]
    return "all defaults" if isinstance(values[0], dict) else _codes(values)


def _takes(shape: types.Type) -> str:
    if holds_formula(shape):
        return "formula"
    members = members_of(shape)
    if all(getattr(bare(each), "tag", None) for each in members):
        return "effect"
    return " or ".join(_plainly(each, extra_of(shape) | extra_of(each)) for each in members)


def _plainly(shape: types.Type, extra: dict[str, Any]) -> str:
    match inner := bare(shape):
        case types.DictType() if "rules" in extra:
            return "rule values"
        case types.DictType():
            return f"{_takes(inner.value_type)} for each {_key(inner)}"
        case types.CollectionType():
            # Only a game's effects are left open in a list.
            item = "effect" if type(inner.item_type) is types.AnyType else _takes(inner.item_type)
            most = f"up to {inner.max_length:,}" if inner.max_length else "any number of"
            return f"{most} {_plural(item)}"
        case types.LiteralType() if set(inner.values) == set(get_args(Emblem)):
            return "emblem"
        case types.LiteralType():
            return _codes(inner.values)
        case types.EnumType():
            return _codes(each.value for each in inner.cls)
        case types.IntType():
            return _span(inner.ge, inner.le)
        case types.BoolType():
            return "true or false"
        case types.StructType():
            return "table"
    if section := extra.get("refers") or extra.get("among"):
        return f"id in `{section}`"
    return "word" if "refers" in extra or isinstance(inner, types.AnyType) else "text"


def _plural(item: str) -> str:
    words, found = re.subn(r"^(id|table|effect|text|word)\b", r"\1s", item)
    return words if found else f"({item})"


def _key(table: types.DictType) -> str:
    return re.sub("^`", "of `", _takes(table.key_type).replace("word", "id"))


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(current(path.read_text("utf-8")), "utf-8")
