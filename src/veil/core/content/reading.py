"""Reads what people wrote into typed structs: forgiving on spelling, exact on meaning.

Commands, sheets, packs and house rules all come through here, so they forgive the same things
and complain in the same words. A type steers the reader with `Meta(extra=…)`:

- `one_line`: a name, tidied to one line
- `check`: a function that raises a `Refusal` for a bad value
- `refers`: an id that must exist in that section of a pack
- `rules`: a table of rule values to `"set"` or to `"add"` to

A struct's `before_reading` class method, if it has one, may convert or refuse what was written.
"""

import re
from collections.abc import Hashable
from functools import cache
from typing import TYPE_CHECKING, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME, listed, one_line, plain, quoted, slug, snake, suggest, titled

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")
Path = tuple[str | int, ...]

MAX_ENTRIES = 2_000
MAX_WHOLE = 10**9
MAX_PROBLEMS = 100
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Problem(Struct, frozen=True):
    path: Path
    cause: str

    @property
    def field(self) -> str:
        return ".".join(map(str, self.path))


class Reference(Struct, frozen=True):
    path: Path
    section: str
    id: str


def read(data: object, kind: "TypeForm[T]", rules: type[Struct] | None = None, name: str = "") -> T:
    """The value, or a `Refusal` for the first thing wrong with it. `name` says what it is."""
    reader = ValueReader(rules)
    value = reader.read(data, kind, (name,) if name else ())
    if reader.problems:
        raise Refusal(reader.problems[0].cause, reader.problems[0].field)
    return cast(T, value)


class ValueReader:
    """Gathers every problem, and every id that the caller has yet to look up."""

    def __init__(self, rules: type[Struct] | None = None) -> None:
        self.problems: list[Problem] = []
        self.references: list[Reference] = []
        self._rules = rules

    def read(self, data: object, kind: "TypeForm[T]", path: Path = ()) -> T | None:
        """The value as `kind`, or None when it added to `problems`."""
        known = len(self.problems)
        tidy = self._tidy(data, shape_of(cast(Hashable, kind)), path)
        if len(self.problems) > known or known >= MAX_PROBLEMS:
            return None
        try:
            value: T = msgspec.convert(tidy, kind)
        except msgspec.ValidationError as error:
            self._wrong(path, f"{_subject(path)} cannot be read: {error}.")
        except Refusal as refusal:
            self._wrong(path, refusal.sentence)
        else:
            return value
        return None

    def _wrong(self, path: Path, cause: str) -> object:
        """Gives None, which stands for the value that could not be read."""
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(path, cause))
        return None

    def _expected(self, path: Path, wanted: str, data: object) -> object:
        found = {dict: "a table", list: "a list", type(None): "nothing"}.get(type(data))
        return self._wrong(path, f"{_subject(path)} must be {wanted}, not {found or quoted(data)}.")

    def _tidy(self, data: object, shape: types.Type, path: Path) -> object:
        match shape:
            case _ if len(self.problems) >= MAX_PROBLEMS:
                return None
            case types.Metadata():
                return self._annotated(data, shape, path)
            case types.UnionType():
                return self._union(data, shape, path)
            case types.StructType():
                return self._struct(data, shape, path)
            case types.DictType():
                return self._table(data, shape, path)
            case types.VarTupleType() | types.ListType():
                return self._list(data, shape, path)
            case types.LiteralType() | types.EnumType():
                return self._word(data, shape, path)
            case types.IntType():
                return self._whole(data, shape, path)
            case types.StrType():
                return self._text(data, shape, path)
            case types.BoolType():
                truth = _TRUTHS.get(plain(str(data)).strip()) if _is_scalar(data) else None
                return self._expected(path, "true or false", data) if truth is None else truth
        return data

    def _annotated(self, data: object, shape: types.Metadata, path: Path) -> object:
        extra = shape.extra or {}
        if "rules" in extra and self._rules:
            return self._rule_values(data, self._rules, extra["rules"] == "add", path)
        if extra.get("one_line") and isinstance(data, str):
            data = one_line(data)
        value = self._tidy(data, shape.type, path)
        if isinstance(value, str) and "refers" in extra:
            value = slug(value)
            self.references.append(Reference(path, extra["refers"], value))
        if value is not None and "check" in extra:
            try:
                extra["check"](value)
            except Refusal as refusal:
                self._wrong(path, refusal.sentence)
        return value

    def _union(self, data: object, shape: types.UnionType, path: Path) -> object:
        if data is None and shape.includes_none:
            return None
        members = [m for m in shape.types if not isinstance(m, types.NoneType)]
        structs = [m for m in members if isinstance(m, types.StructType)]
        if len(structs) > 1 and isinstance(data, dict):
            tagged = {str(member.tag): member for member in structs}
            key = str(structs[0].tag_field)
            tag = next((value for name, value in data.items() if slug(name) == key), None)
            if not isinstance(tag, str):
                return self._wrong(path, f"{_subject(path)} needs “{key}” to say what it is.")
            word = self._word(tag, types.LiteralType(tuple(tagged)), (*path, key))
            return word and self._struct(data, tagged[str(word)], path)
        natural = HOLDERS.get(type(data), ())
        if isinstance(data, str) and isinstance(bare(members[0]), types.IntType):
            natural = (types.IntType,) if _is_whole(data) else natural
        fitting = (m for m in members if isinstance(bare(m), natural))
        return self._tidy(data, next(fitting, members[0]), path)

    def _keyed(self, data: dict[str, object], known: list[str], path: Path) -> dict[str, object]:
        """`data` under the proper spelling of each key."""
        spelling = {slug(name).replace("-", ""): name for name in known}
        keyed: dict[str, object] = {}
        for key, value in data.items():
            name = spelling.get(slug(key[:MAX_NAME]).replace("-", ""))
            if len(self.problems) >= MAX_PROBLEMS:
                break
            if name is None:
                self._wrong((*path, key), f"{quoted(key)} is not known here{self._way(key, known)}")
            elif name in keyed:
                self._wrong((*path, name), f"“{name}” is given twice.")
            else:
                keyed[name] = value
        return keyed

    def _way(self, key: str, known: list[str]) -> str:
        name = snake(key[:MAX_NAME])
        if self._rules and "set" in known and name in self._rules.__struct_fields__:
            return f"; it is a rule value, so write set = {{ {name} = … }}, or use add."
        return suggest(key, known)

    def _struct(self, data: object, shape: types.StructType, path: Path) -> object:
        known = [field.encode_name for field in shape.fields]
        if not isinstance(data, dict):
            return self._expected(path, f"a table with keys such as {listed(known[:5])}", data)
        if prepare := getattr(shape.cls, "before_reading", None):
            try:
                data = prepare(data)
            except Refusal as refusal:
                return self._wrong(path, refusal.sentence)
        keyed = self._keyed(data, [*known, shape.tag_field] if shape.tag_field else known, path)
        if shape.tag_field in keyed:
            tag = types.LiteralType((str(shape.tag),))
            keyed[shape.tag_field] = self._word(keyed[shape.tag_field], tag, (*path, "type"))
        for field in shape.fields:
            name = field.encode_name
            if keyed.get(name) == "" == field.default:
                continue  # A field that was cleared is as one left out.
            if name in keyed:
                keyed[name] = self._tidy(keyed[name], field.type, (*path, name))
            elif field.required:
                self._wrong((*path, name), f"{_subject((name,))} is missing.")
        return keyed

    def _rule_values(self, data: object, rules: type[Struct], adding: bool, path: Path) -> object:
        if not isinstance(data, dict):
            return self._expected(path, "a table of rule values", data)
        shapes = {f.name: f.type for f in cast(types.StructType, shape_of(rules)).fields}
        values = self._keyed(data, list(shapes), path)
        for name, value in values.items():
            if adding and not isinstance(bare(shapes[name]), types.IntType):
                self._wrong((*path, name), f"“{name}” is no number, so use set instead of add.")
            else:
                shape = types.IntType(ge=-1000, le=1000) if adding else shapes[name]
                values[name] = self._tidy(value, shape, (*path, name))
        return values

    def _table(self, data: object, shape: types.DictType, path: Path) -> object:
        if not isinstance(data, dict):
            return self._expected(path, "a table such as { name = value }", data)
        if len(data) > (most := shape.max_length or MAX_ENTRIES):
            return self._wrong(path, f"{_subject(path)} holds at most {most:,} entries.")
        table: dict[object, object] = {}
        for written, value in data.items():
            key = self._tidy(written, shape.key_type, (*path, written))
            if key in table and key is not None:
                self._wrong((*path, written), f"{quoted(written)} is given twice.")
            table[key] = self._tidy(value, shape.value_type, (*path, str(key or written)))
        return table

    def _list(self, data: object, shape: types.CollectionType, path: Path) -> object:
        # One value stands for a list of one: `slots = "head"`.
        items = data if isinstance(data, list | tuple) else [data]
        if len(items) > (most := shape.max_length or MAX_ENTRIES):
            return self._wrong(path, f"{_subject(path)} holds at most {most:,} entries.")
        if len(items) < (least := shape.min_length or 0):
            return self._wrong(path, f"{_subject(path)} must list at least {least}.")
        return [self._tidy(item, shape.item_type, (*path, n)) for n, item in enumerate(items, 1)]

    def _word(self, data: object, shape: types.LiteralType | types.EnumType, path: Path) -> object:
        known = shape.values if isinstance(shape, types.LiteralType) else tuple(shape.cls)
        if not _is_scalar(data):
            return self._expected(path, listed(known[:12], "or"), data)
        for word in known:
            if slug(str(word)) == slug(str(data)[:MAX_NAME]):
                return word
        hint = suggest(str(data), [str(word) for word in known if word != ""])
        return self._wrong(path, f"{_subject(path)} cannot be {quoted(data)}{hint}")

    def _whole(self, data: object, shape: types.IntType, path: Path) -> object:
        number = data
        if isinstance(data, str) and _is_whole(data):
            number = int(plain(data).replace(" ", ""))
        elif isinstance(data, float) and data.is_integer():
            number = int(data)
        if type(number) is not int:
            return self._expected(path, "a whole number", data)
        low = -MAX_WHOLE if shape.ge is None else shape.ge
        high = MAX_WHOLE if shape.le is None else shape.le
        if not low <= number <= high:
            return self._expected(path, f"from {low:,} to {high:,}".replace("-", "−"), data)
        return number

    def _text(self, data: object, shape: types.StrType, path: Path) -> object:
        if type(data) not in (str, int):
            return self._expected(path, "text", data)
        text = str(data).replace("\r\n", "\n").strip()
        if shape.max_length and len(text) > shape.max_length:
            limit = f"{shape.max_length:,}"
            return self._wrong(path, f"{_subject(path)} holds at most {limit} characters.")
        if shape.min_length and not text:
            return self._wrong(path, f"{_subject(path)} cannot be empty.")
        return text


HOLDERS: dict[type, tuple[type, ...]] = {
    bool: (types.BoolType,),
    int: (types.IntType,),
    str: (types.StrType, types.LiteralType, types.EnumType),
    dict: (types.StructType, types.DictType),
    list: (types.CollectionType,),
}
"""The shapes that a written value of each type is likeliest to be meant as."""


@cache
def shape_of(kind: Hashable) -> types.Type:
    return types.type_info(kind)


def bare(shape: types.Type) -> types.Type:
    return shape.type if isinstance(shape, types.Metadata) else shape


def _is_whole(text: str) -> bool:
    return re.fullmatch(r"\s*[+-]? ?[0-9]{1,38}\s*", plain(text[:60])) is not None


def _is_scalar(data: object) -> bool:
    return isinstance(data, str | int)


def _subject(path: Path) -> str:
    return next((titled(one_line(s))[:40] for s in reversed(path) if isinstance(s, str)), "This")
