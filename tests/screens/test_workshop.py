"""The workshop's cards and shelves, with no server."""

import asyncio

import pytest
from markupsafe import escape

from tests.tables.room import GAMES
from veil.core.content.made.own_pack import as_written
from veil.screens.pages.paper import foe_cards
from veil.screens.workshop import pages
from veil.tables.opening import open_table
from veil.tables.packs.workbench import Workbench
from veil.tables.storage.memory import MemoryStore


def bench_for(game):
    return Workbench(asyncio.run(open_table(MemoryStore(), game, "The Lantern")))


@pytest.mark.parametrize("game", GAMES)
def test_every_starter_entry_has_a_card_and_no_mistake(game):
    bench = bench_for(game)
    for section, entries in bench.library.contents().items():
        for id, entry in entries.items():
            found = pages.preview(bench, pages.Draft(section, as_written(entry), id))
            assert (found["problems"], escape(entry.name) in found["card"]) == ([], True), id


@pytest.mark.parametrize("game", GAMES)
def test_unfinished_work_may_hold_anything(game):
    bench, odd = bench_for(game), {"name": ["<b>"], "text": 3, "emblem": {}, "scenes": 1}

    async def pages_of(section):
        command = {"section": section, "id": "odd", "entry": odd, "unfinished": True}
        await bench.sitting.perform({"type": "write_entry", **command})
        shelf = await pages.shelves(bench, pages.ShelfQuery(section))
        return shelf, await pages.entry_page(bench, pages.EntryQuery(section, "odd"))

    for section in bench.library.contents():
        shelf, form = asyncio.run(pages_of(section))
        assert "Unfinished" in shelf
        assert "<b>&" not in shelf + form
        assert "&lt;b&gt;" in form
        assert pages.preview(bench, pages.Draft(section, odd, "odd"))["problems"]


@pytest.mark.parametrize("game", GAMES)
def test_a_made_up_foe_is_listed_and_printed(game):
    sitting = bench_for(game).sitting
    asyncio.run(sitting.perform({"type": "make_up_foe", "name": "Moth King", "prepare": True}))
    picking = next(form for form in sitting.forms if form.command["type"] == "add_foes")
    assert "Moth King" in [choice.label for choice in picking.fields[0].choices]
    assert "Moth King" in foe_cards(sitting)


def test_an_encounters_card_counts_its_foes_in_words():
    bands = [{"foe": "bailiff", "count": 2, "each": True}, {"foe": "church-grim", "count": 1}]
    draft = pages.Draft("encounters", {"name": "Rent day", "foes": bands}, "rent-day")
    card = pages.preview(bench_for("beyond"), draft)["card"]
    assert "<li>Bailiff ×2, for each character</li><li>Church Grim</li>" in card
