"""The manual's tables are as the types of a pack give them, and leave no key out."""

import pytest
from msgspec import inspect as types

from scripts.reference import DOCS, TABLE, current, kind_named
from veil.core.content.reading import bare, shape_of
from veil.core.content.shapes import members_of
from veil.games import GAME_IDS, find_game
from veil.screens.workshop.words import class_of

PAGES = {path.name: path.read_text("utf-8") for path in sorted(DOCS.glob("*.md"))}


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if TABLE.search(page)])
def test_each_table_is_current(name):
    assert current(PAGES[name]) == PAGES[name], "run python -m scripts.reference"


def written_in(shape):
    """Each kind of part that an author writes. Veil writes a sheet's progress."""
    for inner in map(bare, members_of(shape)):
        if isinstance(inner, types.StructType) and not inner.tag:
            yield class_of(inner.cls)
            inside = [each.type for each in inner.fields if each.name != "progress"]
        else:
            inside = [
                getattr(inner, key) for key in ("item_type", "value_type") if hasattr(inner, key)
            ]
        for each in inside:
            yield from written_in(each)


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_key_is_in_some_table(game):
    tables = [found.groups()[1:3] for page in PAGES.values() for found in TABLE.finditer(page)]
    assert {("effects", game), ("rules", game)} <= set(tables)
    tabled = {kind_named(name) for what, name in tables if what == "keys"}
    _, *kinds = written_in(shape_of(type(find_game(game).empty_library)))
    for kind in set(kinds):
        told = {key for each in tabled if issubclass(kind, each) for key in each.__struct_fields__}
        assert told == set(kind.__struct_fields__), kind
