"""Pages, versions and pictures in each store, and on their way from one to another."""

import asyncio

import sqlalchemy as sql
from alembic import command
from alembic.config import Config

from tests.tables.pictures import plain
from tests.tables.room import Room, view
from veil.tables import limits
from veil.tables.notebook.album import Album
from veil.tables.notebook.saving import saved_notebook
from veil.tables.opening import open_table
from veil.tables.storage import backups, schema
from veil.tables.storage import database as databases
from veil.tables.storage.memory import MemoryStore


async def write(gm):
    picture = await Album(gm).add(plain(1))
    await Album(gm).remove(await Album(gm).add(plain(2)))
    for number in range(limits.VERSIONS + 3):
        await gm.perform({"type": "write_page", "page": "gate", "text": f"a\x00 門 {number}"})
    for type, fields in (
        ("write_page", {"page": "gate", "base_text": "", "notes": "Mimic", "picture": picture}),
        ("show_page", {"page": "gate"}),
        *[("write_page", {"page": "gone", "text": words}) for words in ("One", "Two")],
        ("remove_page", {"page": "gone"}),
        ("remove_page", {"page": "gone", "erase": True}),
    ):
        await gm.perform({"type": type, **fields})
    return picture


def check(saved, picture):
    (page,) = saved.pages
    assert (page.words.text, page.words.notes, page.shown) == ("a\x00 門 32", "Mimic", True)
    assert [each.number for each in saved.versions["gate"]] == list(range(32, 2, -1))
    assert [each.id for each in saved.pictures] == [page.words.picture] == [picture]


def test_the_memory_store_keeps_the_same_and_its_export_opens_in_a_database(room):
    async def alone():
        gm = await open_table(MemoryStore(), "beyond", "Alone")
        return await write(gm), await gm.table.read(saved_notebook), await gm.export()

    picture, saved, file = asyncio.run(alone())
    check(saved, picture)
    imported = room.run(room.hall.import_(file))
    assert room.run(imported.table.read(saved_notebook)) == saved
    room.do(imported, "write_page", page="next")
    assert [page.id for page in imported.notebook.pages] == ["next", "gate"]


def test_a_backup_holds_it_all_and_a_deleted_table_leaves_none(room, tmp_path):
    (gm,) = room.table("beyond", players=0)
    picture = room.run(write(gm))
    backups.back_up(databases.read_url(room.database), tmp_path / "backup.db")
    with Room(f"sqlite:///{tmp_path / 'backup.db'}") as restored:
        check(restored.run(restored.sit(gm).table.read(saved_notebook)), picture)
        assert view(restored.sit(gm)) == view(gm)
    room.run(gm.delete())
    with room.hall.store.engine.connect() as connection:
        for table in schema.pages, schema.page_versions, schema.pictures:
            assert connection.execute(sql.select(table)).all() == []


def test_typing_on_two_servers_loses_neithers_words(room):
    (gm,) = room.table("beyond", players=0)
    room.do(gm, "write_page", page="gate", base_text="", text="Rust.")
    with Room(room.database) as other:
        there = other.sit(gm)
        room.do(gm, "write_page", page="gate", base_text="Rust.", text="Moss. Rust.")
        other.do(there, "write_page", page="gate", base_text="Rust.", text="Rust. Ivy.")
    room.run(gm.table.refresh())
    assert gm.notebook.page("gate").words.text == "Moss. Rust. Ivy."


def test_a_table_from_before_the_notebook_gains_one(database, tmp_path):
    with Room(f"sqlite:///{tmp_path / 'source.db'}") as source:
        (gm,) = source.table("beyond", players=0)
        engine, config = databases.connect(databases.read_url(database)), Config()
        config.set_main_option("script_location", "veil.tables.storage:migrations")
        with engine.begin() as old, source.hall.store.engine.connect() as rows:
            config.attributes["connection"] = old
            command.upgrade(config, "0001")
            then = sql.MetaData()
            then.reflect(old, only=["tables", "entries", "packs", "table_packs"])
            for table in then.sorted_tables:
                old.execute(
                    table.insert(), list(map(dict, rows.execute(table.select()).mappings()))
                )
        engine.dispose()
    with Room(database) as room:
        seat = room.sit(gm)
        picture = room.run(write(seat))
        check(room.run(seat.table.read(saved_notebook)), picture)
