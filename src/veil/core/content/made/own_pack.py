"""What a table has made: a pack that is kept, and read, one entry at a time."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Generic

import msgspec
import tomli_w
from msgspec import Struct, structs

from veil.core.content.packs import K, Loading, Pack, Reading, kinds_of, read_entry
from veil.core.content.reading import Problem
from veil.core.words import MAX_NAME, slug

Key = tuple[str, str]
"""A section, and an id in it."""

MAX_VERSIONS = 50


class Made(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One entry, as JSON of what a file would say. With neither text, it has been deleted."""

    text: str = ""
    """What the table plays with."""
    unfinished: str = ""
    """Later work that does not pass the checks yet."""
    versions: tuple[int, ...] = ()
    """The entries of the log that wrote it, oldest first."""
    was: tuple[str, ...] = ()
    """The ids that it had before, which a form left open may still use."""

    @property
    def latest(self) -> dict[str, object] | None:
        text = self.unfinished or self.text
        return from_text(text) if text else None


OwnPack = dict[str, dict[str, Made]]


def from_text(text: str) -> dict[str, object]:
    return msgspec.json.decode(text, type=dict[str, object])


def to_text(written: Mapping[str, object]) -> str:
    return msgspec.json.encode(written).decode()


def as_written(entry: Struct) -> dict[str, object]:
    """An entry as a file would have it."""
    return _table_without_nulls(msgspec.to_builtins(entry, str_keys=True))


def _table_without_nulls(table: Mapping[str, object]) -> dict[str, object]:
    return {key: _without_nulls(each) for key, each in table.items() if each is not None}


def _without_nulls(value: object) -> object:
    if isinstance(value, dict):
        return _table_without_nulls(value)
    if isinstance(value, list | tuple):
        return [_without_nulls(each) for each in value]
    return value


def texts_of(own: OwnPack) -> dict[Key, str]:
    return {
        (section, id): made.text
        for section, entries in own.items()
        for id, made in entries.items()
        if made.text
    }


@lru_cache(maxsize=4096)
def reading_of(pack: type[Pack], section: str, id: str, text: str) -> Reading:
    return read_entry(pack, section, id, from_text(text))


class Merged(Struct, Generic[K], frozen=True):
    library: K
    left_out: dict[Key, list[Problem]]
    """The entries that do not fit, as when the pack that they lean on has been taken back."""


def merge_own(library: K, texts: Mapping[Key, str]) -> Merged[K]:
    """`library` with each of these entries that passes the checks of a file."""
    left_out: dict[Key, list[Problem]] = {
        key: [Problem(key, "A pack has no such section.")]
        for key in texts
        if key[0] not in kinds_of(type(library))
    }
    while fitting := [key for key in texts if key not in left_out]:
        loading = Loading(library)
        for key in fitting:
            loading.take("", key[0], reading_of(type(library), *key, texts[key]))
        merged = structs.replace(library, **loading.sections)
        loading.check(merged)
        if not loading.problems:
            return Merged(merged, left_out)
        ids = {(key[0], slug(key[1])): key for key in fitting}
        for problem in loading.problems:
            key = ids[str(problem.path[0]), slug(str(problem.path[1]))]
            left_out.setdefault(key, []).append(problem)
    return Merged(library, left_out)


def free_id(name: str, taken: Mapping[str, object]) -> str:
    """An id that a formula can spell, made from a name."""
    spelt = "".join(each for each in slug(name) if each.isalnum() or each == "-")
    stem = slug(spelt)[: MAX_NAME - 10].strip("-") or "entry"
    ids = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(id for id in ids if id not in taken)


@lru_cache(maxsize=4096)
def entry_toml(section: str, id: str, text: str) -> str:
    return tomli_w.dumps({section: {id: from_text(text)}}, multiline_strings=True)


def as_toml(game: str, name: str, texts: Mapping[Key, str]) -> str:
    """The entries as one file, each section's together."""
    head = tomli_w.dumps({"game": game, "name": name})
    keys = sorted(texts, key=lambda key: key[0])
    return "\n".join([head, *(entry_toml(*key, texts[key]) for key in keys)])
