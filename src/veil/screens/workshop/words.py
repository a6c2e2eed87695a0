"""What the workshop calls sections and keys. One that is not listed goes by its own name."""

import ast
import inspect
import itertools
import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Protocol, get_origin

from msgspec import Struct

from veil.core.content.emblems import Emblem
from veil.core.content.packs import Pack
from veil.core.language.triggers import Trigger
from veil.core.language.wording import Voice
from veil.core.words import titled


class EntryWords(Protocol):
    """A game's `present/entries.py`."""

    LABELS: Mapping[str, str]
    """By key, or by `Class.key`."""

    def trigger_sentence(self, trigger: Trigger[Struct], library: Pack, voice: Voice, /) -> str: ...

    def effects_sentence(self, effects: Sequence[Struct], library: Pack, /) -> str: ...


class Section(Struct, frozen=True):
    id: str
    many: str
    one: str
    emblem: Emblem

    @property
    def a(self) -> str:
        return f"{'an' if self.one[0] in 'aeiou' else 'a'} {self.one}"


_SECTIONS: dict[str, tuple[str, Emblem]] = {
    "foes": ("foe", "horned-skull"),
    "encounters": ("encounter", "crossed-swords"),
    "items": ("item", "chest"),
    "spells": ("spell", "wisp"),
    "statuses": ("status", "hex"),
    "classes": ("class", "knight"),
    "abilities": ("ability", "card-fan"),
    "adventures": ("adventure", "archway"),
    "journeys": ("journey", "signpost"),
    "rewards": ("reward", "chalice"),
    "tables": ("random table", "dice"),
    "house_rules": ("set of house rules", "ledger"),
    "counters": ("counter", "hourglass"),
    "characters": ("ready-made character", "wanderer"),
    "grafts": ("graft", "paw"),
    "friends": ("true friend", "pilgrims"),
    "compulsions": ("compulsion", "mask"),
    "maneuvers": ("maneuver", "rapiers"),
    "mishaps": ("mishap", "smoke"),
    "dooms": ("doom", "grave"),
    "books": ("title page", "book"),
    "chapters": ("chapter", "scroll"),
    "wordings": ("reworded rule", "ledger"),
}
_LABELS = {
    "text": "Description",
    "Book.name": "Title",
    "Book.picture": "Cover",
    "Chapter.text": "Words",
    "Wording.text": "Words",
    "Scene.text": "Read aloud",
    "Way.text": "Read aloud",
    "Aside.text": "Read aloud",
    "Say.text": "Words",
    "Trigger.text": "In your own words",
    "Trigger.who": "To whom",
    "Trigger.effects": "Then",
    "Way.to": "Leads to",
    "SceneChoice.then": "What comes of it",
    "if": "Only if",
    "at": "Aimed at",
    "to": "For whom",
    "set": "Sets rule values",
    "add": "Adds to rule values",
    "ask": "Asks first",
    "again": "On later visits",
    "from_party": "From a party of",
    "wind_up": "Wind-up",
}


def section_words(id: str) -> Section:
    return Section(id, titled(id), singular(id), _SECTIONS[id][1] if id in _SECTIONS else "scroll")


def in_order(sections: Mapping[str, object]) -> list[Section]:
    """Those that a GM makes most often come first."""
    return [section_words(id) for id in dict.fromkeys([*_SECTIONS, *sections]) if id in sections]


def singular(key: str) -> str:
    if key in _SECTIONS:
        return _SECTIONS[key][0]
    return re.sub("ies$", "y", titled(key).lower()).removesuffix("s")


def class_of(kind: type) -> type:
    found: type = get_origin(kind) or kind
    return found


def label(own: EntryWords, kind: type, key: str) -> str:
    labels = {**_LABELS, **own.LABELS}
    return labels.get(f"{class_of(kind).__name__}.{key}") or labels.get(key) or titled(key)


@cache
def help_of(kind: type) -> dict[str, str]:
    """The docstring under each field, by the field's name in Python."""
    found: dict[str, str] = {}
    for each in reversed(kind.__mro__):
        if each.__module__.startswith("veil."):
            found |= _docstrings(each)
    return found


@cache
def _docstrings(kind: type) -> dict[str, str]:
    classes = (each for each in ast.walk(_module_tree(kind.__module__)) if _defines(each, kind))
    body: list[ast.stmt] = next((getattr(each, "body", []) for each in classes), [])
    return {
        ast.unparse(field.target): _for_people(str(below.value.value))
        for field, below in itertools.pairwise(body)
        if isinstance(field, ast.AnnAssign)
        and isinstance(below, ast.Expr)
        and isinstance(below.value, ast.Constant)
    }


def _defines(node: ast.AST, kind: type) -> bool:
    return isinstance(node, ast.ClassDef) and node.name == kind.__name__


@cache
def _module_tree(module: str) -> ast.Module:
    return ast.parse(inspect.getsource(sys.modules[module]))


def _for_people(docstring: str) -> str:
    return re.sub("`([^`]*)`", r"“\1”", " ".join(docstring.partition("\n\n")[0].split()))
