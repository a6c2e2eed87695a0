"""A browser's saves: their stored format, two tabs, and storage that fails."""

import asyncio
import json
from functools import wraps

import pytest

from tests.playable.record import PAGE, recorded
from tests.playable.tabs import Storage, Tab
from tests.tables.pictures import plain
from veil.core.content.files import Source
from veil.games import GAME_IDS
from veil.publish.playable.saves import VERSION
from veil.tables import opening
from veil.tables.notebook.imaging import id_of, prepared
from veil.tables.saves.exports import read_export
from veil.tables.storage.memory import MemoryStore


def in_a_loop(test):
    return wraps(test)(lambda **given: asyncio.run(test(**given)))


async def lists(tab, table):
    """Whether its home page has the save in sight. Any other is in the fold."""
    own, _, others = (await tab.ask("GET", "/"))[1].partition("Missing a save?")
    assert (f"/t/{table}/" in own) != (f"/t/{table}/" in others)
    return f"/t/{table}/" in own


async def reopened(storage, tab):
    return await Tab(storage, table=tab.table).export()


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("version", range(1, VERSION + 1))
@pytest.mark.parametrize("snapshot", [{}, {"snapshot": "null"}])
@in_a_loop
async def test_a_save_of_every_version_opens_and_plays_on(version, game, snapshot):
    old = recorded(version, game)
    assert old["parts"]["snapshot"] != "null"
    tab = Tab(Storage({old["table"]: old["parts"] | snapshot}), game, table=old["table"])
    assert await lists(tab, tab.table)
    sitting = await tab.sitting()
    assert [line.text for line in sitting.log()][-20:] == old["log"]
    assert sitting.notebook.page("diary").words.text == PAGE["text"]
    before = sitting.seq
    await tab.play(3)
    await tab.do("say", text="Still here")
    saved, _ = read_export((await tab.export()).encode())
    assert len(saved.entries) > before


@in_a_loop
async def test_the_notebooks_editor_reads_back_what_was_saved():
    tab = await Tab(Storage()).enter()
    await tab.do("write_page", **PAGE)
    address = f"/api/tables/{tab.table}/page?page="
    status, page = await tab.ask("GET", address + PAGE["page"])
    assert (status, json.loads(page).get("text")) == (200, PAGE["text"])
    assert (await tab.ask("GET", address + "unwritten"))[0] == 404


@in_a_loop
async def test_a_new_save_has_the_parts_of_its_version():
    storage = Storage()
    tab = await Tab(storage).enter()
    now, then = storage.tables[tab.table], recorded(VERSION, "beyond")["parts"]
    assert {name.split()[0] for name in now} == {name.split()[0] for name in then}
    assert json.loads(now["label"]).keys() == json.loads(then["label"]).keys() | {"site"}


@pytest.mark.parametrize(
    ("title", "then", "site", "own"),
    [
        ("Salt", "Brine", "/", True),
        ("Salt", "Salt", "/2/", True),
        ("Salt", "Brine", "/2/", False),
        ("Beyond the Veil", "Beyond the Veil", "/2/", False),
    ],
)
@in_a_loop
async def test_a_game_lists_the_saves_of_its_address_or_its_own_title(title, then, site, own):
    storage = Storage()
    table = (await Tab(storage, title=title).enter()).table
    later = Tab(storage, table=table, title=then, site=site)
    assert await lists(later, table) == own
    await later.do("say", text="Found it")
    assert await lists(later, table)


@pytest.mark.parametrize("harm", [{"format": str(VERSION + 1)}, {"entry 1": "{"}, {"seats": "[]"}])
@in_a_loop
async def test_a_newer_or_damaged_save_is_refused_and_left_alone(harm):
    storage = Storage()
    table = (await Tab(storage).enter()).table
    before = storage.tables[table] = storage.tables[table] | harm
    status, reply = await Tab(storage).ask("GET", f"/t/{table}/own")
    assert status == 503 and "This save cannot be read" in reply
    assert storage.tables[table] == before


@in_a_loop
async def test_two_tabs_that_hear_nothing_of_each_other_lose_nothing():
    storage = Storage()
    one = await Tab(storage).enter()
    two = Tab(storage, table=one.table)
    await two.sitting()
    await one.do("take_ready_made", character="hob")
    await two.do("say", text="From two")
    await one.do("write_page", **PAGE)
    await two.do("write_page", page="map", title="Map", text="North is up.")
    await one.do("say", text="A slip")
    await two.do("unsay", seq=(await one.sitting()).seq)
    await one.do("say", text="From one")
    file = await reopened(storage, one)
    assert file == await one.export() == await two.export()
    for words in ("Hob Marrable", "From two", "From one", PAGE["text"], "North is up."):
        assert words in file
    assert "A slip" not in json.dumps(storage.tables)


@in_a_loop
async def test_moves_that_a_full_browser_refuses_are_kept_once_it_has_room():
    storage = Storage()
    tab = await Tab(storage).enter()
    storage.full = True
    await tab.do("say", text="In memory")
    assert storage.warned and "In memory" in await tab.export()
    assert "In memory" not in await reopened(storage, tab)
    storage.full = False
    await tab.do("say", text="With room")
    assert not storage.warned and await reopened(storage, tab) == await tab.export()


@in_a_loop
async def test_a_save_that_is_cleared_under_a_game_comes_back_but_a_deleted_one_does_not():
    storage = Storage()
    one = await Tab(storage).enter()
    await one.do("say", text="Before")
    storage.tables.clear()
    await one.do("say", text="After")
    assert await reopened(storage, one) == await one.export()
    await Tab(storage).ask("DELETE", f"/api/tables/{one.table}")
    line = json.dumps({"type": "say", "text": "Too late"}).encode()
    assert (await one.ask("POST", f"/api/tables/{one.table}/commands", line))[0] == 404
    assert storage.tables == {one.table: {"stamp": "-1"}}


@in_a_loop
async def test_an_export_takes_the_sites_pictures_along_and_comes_back_without_them():
    content = prepared(plain(1))
    pictures = {id_of(content): content}
    text = """game = "beyond"\n[foes.eel]\nname = "Eel"\nwounds = 1\nharm = 1\n"""
    packs = (Source("eel.toml", f"{text}picture = {id_of(content)!r}"),)
    file = (await (await Tab(Storage(), packs=packs, pictures=pictures).enter()).export()).encode()
    assert [each.content for each in read_export(file)[0].notebook.pictures] == [content]
    back = await Tab(Storage(), packs=packs, pictures=pictures).enter("/api/tables/import", file)
    assert (await back.export()).encode() == file
    assert (
        "pictures of its own" in (await Tab(Storage()).ask("POST", "/api/tables/import", file))[1]
    )


@in_a_loop
async def test_a_file_that_cannot_be_played_here_is_refused_with_its_cause():
    storage = Storage()
    with_gm = await opening.open_table(MemoryStore(), "beyond", "Ours")
    other = await Tab(Storage(), "through").enter()
    for file, cause in (
        (await with_gm.export(), "has a GM"),
        ((await other.export()).encode(), "of another game"),
        ((await with_gm.export())[:-9], "cut off"),
        (b"\xff", "not JSON"),
    ):
        status, reply = await Tab(storage).ask("POST", "/api/tables/import", file)
        assert status == 400 and cause in reply
    assert storage.tables == {}
