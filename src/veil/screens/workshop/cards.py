"""An entry as a card, and what is wrong with one that is being written."""

from collections.abc import Iterator, Mapping
from typing import cast

from msgspec import Struct, structs
from msgspec import inspect as types

from veil.core.content.packs import Loading, Pack, read_entry
from veil.core.content.reading import Path, Problem, bare, shape_of
from veil.core.content.rules import describe
from veil.core.content.shapes import extra_of, members_of
from veil.core.content.stories.encounters import Band
from veil.core.language.triggers import Trigger
from veil.core.language.wording import Voice
from veil.core.words import capital, signed, titled
from veil.kit.foes.muster import band_words
from veil.screens.workshop import words
from veil.screens.workshop.words import EntryWords

_HEADING = ("name", "label", "text", "emblem", "picture", "game")
_MOST_ROWS = 12
_RULES = "Rules"


class Card(Struct, frozen=True):
    name: str
    text: str
    emblem: str
    picture: str
    facts: list[tuple[str, str]]
    """Short ones, such as a price."""
    lines: list[tuple[str, list[str]]]


class Tried(Struct, frozen=True):
    """One entry, tried against a library without being kept."""

    entry: Struct | None
    """None unless it could be read."""
    library: Pack
    problems: list[Problem]


def tried(library: Pack, section: str, id: str, written: Mapping[str, object]) -> Tried:
    loading, reading = Loading(library), read_entry(type(library), section, id, written)
    loading.take("", section, reading)
    merged = structs.replace(library, **loading.sections)
    loading.check(merged)
    return Tried(reading.entry, merged, [Problem(p.path[2:], p.cause) for p in loading.problems])


def parts_of(value: object, path: Path = ()) -> Iterator[tuple[Path, Struct]]:
    """Every struct within a value, by the path that a mistake in it would have."""
    inside: list[tuple[str | int, object]] = []
    if isinstance(value, Struct):
        yield path, value
        inside = list(zip(value.__struct_encode_fields__, structs.astuple(value), strict=True))
    elif isinstance(value, dict | tuple):
        inside = list(value.items() if isinstance(value, dict) else enumerate(value, 1))
    for key, each in inside:
        yield from parts_of(each, (*path, key))


class Describing:
    """Triggers and effects are put into words only if `sound`, as all that they name must exist."""

    def __init__(self, library: Pack, section: str, own: EntryWords, sound: bool = True) -> None:
        self._library, self._own, self._sound = library, own, sound
        self._names: dict[tuple[object, object], str] = {}
        self._voice: Voice = "it" if section == "foes" else "you"
        # A foe with no emblem of its own comes to the table as a shade.
        self._emblem = "shade" if section == "foes" else words.section_words(section).emblem

    def card(self, entry: Struct, part: Struct | None = None, whole: bool = False) -> Card:
        """Of the entry, or of one of its parts. Unless `whole`, a long list is cut short."""
        named = ((at, getattr(each, "name", "")) for at, each in parts_of(entry) if len(at) == 2)
        self._names = {(within, key): name for (within, key), name in named}
        entry = part or entry
        facts: list[tuple[str, str]] = []
        lines: list[tuple[str, list[str]]] = []
        for label, said, is_list in self._fields(entry):
            if lines and lines[-1][0] == label:
                lines[-1][1].extend(said)
            elif is_list or len(said[0]) > 24:
                if said[_MOST_ROWS:] and not whole:
                    said = [*said[:_MOST_ROWS], f"and {len(said) - _MOST_ROWS} more"]
                lines.append((label, list(said)))
            else:
                facts.append((label, said[0]))
        name, text, emblem, picture = (
            getattr(entry, key, "") for key in ("name", "text", "emblem", "picture")
        )
        return Card(name, text, emblem or self._emblem, picture, facts, lines)

    def sentences(self, entry: Struct) -> list[tuple[Path, str]]:
        """What each trigger says."""
        triggers = [(at, part) for at, part in parts_of(entry) if isinstance(part, Trigger)]
        return [(at, self._part(trigger)) for at, trigger in triggers if self._sound]

    def _fields(self, part: Struct) -> Iterator[tuple[str, list[str], bool]]:
        for field in cast(types.StructType, shape_of(type(part))).fields:
            value = getattr(part, field.name)
            if field.encode_name in _HEADING or value == field.default or value in ({}, ()):
                continue
            label = words.label(self._own, type(part), field.encode_name)
            if "rules" in extra_of(field.type):
                label = _RULES
            if said := [each for each in self._values(value, field.type) if each]:
                yield label, said, isinstance(value, tuple | dict)

    def _values(self, value: object, shape: types.Type) -> list[str]:
        inner = bare(members_of(shape)[0])
        if isinstance(value, dict) and (how := extra_of(shape).get("rules")):
            rules = describe(self._library.RULES)
            return [
                f"{rules[name].label}: {signed(each) if how == 'add' else rules[name].words(each)}"
                for name, each in value.items()
            ]
        if isinstance(value, dict):
            if len(value) > _MOST_ROWS and all(hasattr(each, "name") for each in value.values()):
                return [each.name for each in value.values()]
            key = inner.key_type if isinstance(inner, types.DictType) else inner
            return [
                self._part(each) if isinstance(each, Struct) else f"{self._one(id, key)}: {each}"
                for id, each in value.items()
            ]
        if not isinstance(value, tuple):
            return [self._one(value, members_of(shape)[0])]
        if isinstance(value[0], Struct) and value[0].__struct_config__.tag:
            said = self._own.effects_sentence(value, self._library) if self._sound else ""
            return [capital(said)]
        item = inner.item_type if isinstance(inner, types.CollectionType) else inner
        return [self._one(each, item) for each in value]

    def _one(self, value: object, shape: types.Type) -> str:
        extra = extra_of(shape)
        if isinstance(value, Struct):
            return self._part(value)
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if "among" in extra and (name := self._names.get((extra["among"], value))):
            return name
        if isinstance(value, str) and (section := extra.get("refers")):
            named = self._library.section(section).get(value)
            return str(named.name) if named and named.name else titled(value)
        is_word = "refers" in extra or isinstance(bare(shape), types.LiteralType)
        return titled(value) if is_word and isinstance(value, str) else str(value)

    def _part(self, part: Struct) -> str:
        if isinstance(part, Trigger):
            sound = self._sound
            return self._own.trigger_sentence(part, self._library, self._voice) if sound else ""
        if isinstance(part, Band):
            foe = self._library.foes.get(part.foe)
            band = band_words(foe.name if foe else titled(part.foe), part.count)
            return f"{band}, for each character" if part.each else band
        if label := getattr(part, "label", ""):
            return str(label)
        name, fields = getattr(part, "name", ""), list(self._fields(part))
        told = "; ".join(
            ", ".join(said) if label == _RULES else f"{label}: {', '.join(said)}"
            for label, said, _ in fields
        )
        if name:
            return f"{name} ({told})" if 0 < len(told) <= 160 else str(name)
        return told or str(getattr(part, "text", ""))
