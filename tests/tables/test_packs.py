"""A table's packs, the files that they come in, and the size that they bring it to."""

from base64 import b64encode

import pytest

from tests.tables.room import Room, texts
from veil.core.content.files import Source, open_source
from veil.core.refusal import Forbidden, Refusal
from veil.tables.packs.editions import open_edition


def pack(name, *foes):
    entries = (f'[foes.{id}]\nname = "{id.title()}"\nwounds = 2\nharm = 1\n' for id in foes)
    return {"name": name, "text": 'game = "beyond"\n' + "".join(entries)}


def reimported(room, host):
    return room.run(room.hall.import_(room.run(host.export())))


@pytest.mark.long
def test_an_upload_replaces_those_of_its_name_in_their_place_and_no_starter_file(room):
    (gm,) = room.table("beyond", players=0)
    starter, foes = gm.packs, set(gm.referee.library.foes)
    room.do(gm, "add_pack", file=pack("foes.toml", "moth"))
    room.do(gm, "add_pack", file=pack("foes.toml", "gnat"))
    room.do(gm, "add_pack", file=pack("later.toml", "wasp"))
    assert set(gm.referee.library.foes) - foes == {"moth", "gnat", "wasp"}
    (form,) = [form for form in gm.forms if form.id == "add-pack"]
    for number in range(50):
        room.run(gm.perform(form.command | {"file": pack("foes.toml", f"fly{number}")}))
    with Room(room.database) as restarted:
        for host in (gm, restarted.sit(gm), reimported(room, gm)):
            assert host.packs == [*starter, "foes.toml", "later.toml"]
            assert set(host.referee.library.foes) == foes | {"fly49", "wasp"}
    room.do(gm, "undo")
    assert set(reimported(room, gm).referee.library.foes) == foes | {"fly48", "wasp"}


def test_a_blank_id_is_refused_in_an_upload_and_borne_in_a_file_that_is_already_stored(room):
    (gm,) = room.table("beyond", players=0)
    text = 'game = "beyond"\n[classes.monk]\nname = "Monk"\naspect = "sense"\ngear = [""]'
    refusal = room.refused(gm, "add_pack", file={"name": "a.toml", "text": text})
    assert refusal.sentence == "a.toml: classes.monk.gear.1: Give the id of one of the items."
    assert "monk" in open_edition("beyond", [Source("a.toml", text)], False).given.classes


def test_the_host_removes_a_pack_but_no_starter_file(room):
    gm, player, _ = room.table("beyond")
    starter = gm.packs
    room.do(gm, "add_pack", file=pack("mine.toml", "moth"))
    (form,) = [form for form in gm.forms if form.id == "remove-pack"]
    assert [choice.value for choice in form.fields[0].choices] == ["mine.toml"]
    assert isinstance(room.refused(player, "remove_pack", name="mine.toml"), Forbidden)
    room.refused(gm, "remove_pack", name=starter[0])
    room.do(gm, "remove_pack", name="mine.toml")
    assert "moth" not in gm.referee.library.foes and "mine" not in str(texts(player))
    assert reimported(room, gm).packs == starter


def test_what_is_in_play_outlives_its_pack(room):
    gm, *_ = room.table("beyond")
    file = pack("mine.toml", "moth")
    room.do(gm, "add_pack", file=file | {"text": file["text"] + '[items.jar]\nname = "Jar"'})
    room.do(gm, "give_item", character="Brann", item="jar")
    room.do(gm, "add_foes", foes=["moth"])
    before = gm.game
    room.do(gm, "remove_pack", name="mine.toml")
    assert reimported(room, gm).game == gm.game == before


def test_a_pack_that_another_needs_is_not_removed(room):
    (gm,) = room.table("beyond", players=0)
    room.do(gm, "add_pack", file=pack("mine.toml", "moth"))
    progress = """game = "beyond"
        [adventures.night]
        name = "Night"
        start = "end"
        scenes.end = { name = "End", text = "Over.", shop = ["jar"], ending = "won" }"""
    room.do(
        gm, "add_pack", file={"name": "jar.toml", "text": 'game="beyond"\nitems.jar.name="Jar"'}
    )
    room.do(gm, "add_pack", file={"name": "tale.toml", "text": progress})
    assert "still needs jar.toml" in room.refused(gm, "remove_pack", name="jar.toml").sentence


def test_bytes_are_read_as_the_command_line_reads_them(room, tmp_path):
    (gm,) = room.table("beyond", players=0)
    text = pack("", "zoe")["text"].replace("Zoe", "Zoë").replace("\n", "\r\n")

    def upload(encoding):
        return {"name": "z.toml", "base64": b64encode(text.encode(encoding)).decode()}

    (tmp_path / "z.toml").write_bytes(text.encode("cp1252"))
    with pytest.raises(Refusal) as on_disk:
        open_source(tmp_path / "z.toml")
    refusal = room.refused(gm, "add_pack", file=upload("cp1252"))
    assert on_disk.value.sentence.endswith(refusal.sentence) and refusal.field == "file"
    assert "base64" in room.refused(gm, "add_pack", file={"name": "z", "base64": "?"}).sentence
    room.do(gm, "add_pack", file=upload("utf-8-sig"))
    assert gm.referee.library.foes["zoe"].name == "Zoë"


@pytest.mark.parametrize("name", ["my  pack.toml", "p" * 76 + ".toml", "p" * 250 + ".toml"])
def test_any_file_name_makes_a_table_that_opens_and_imports(room, tmp_path, name):
    text = pack(name, "moth")["text"]
    (tmp_path / name).write_text(text)
    # The second is as earlier tables have it stored.
    for source in (open_source(tmp_path / name), Source(name, text)):
        (gm,) = room.table("beyond", players=0, packs=[source])
        host = reimported(room, gm)
        assert "moth" in host.referee.library.foes
        room.do(host, "remove_pack", name=open_source(tmp_path / name).name)
        assert "moth" not in host.referee.library.foes


def test_a_table_is_warned_before_it_outgrows_an_import(room, monkeypatch):
    monkeypatch.setattr("veil.tables.limits.IMPORT_BYTES", limit := 600_000)
    (gm,) = room.table("beyond", players=0)
    warned_at = []
    while (size := len(room.run(gm.export()))) < limit * 1.03:
        if "an import" in texts(gm)[-1]:
            warned_at.append(size / limit)
        room.do(gm, "say", text="я" * 3_000)
    assert warned_at == pytest.approx([0.8, 0.85, 0.9, 0.95, 1], abs=0.04)
    with Room(room.database) as next_evening:
        host = next_evening.sit(gm)
        next_evening.do(host, "say", text="Hello")
        assert "has reached the limit" in texts(host)[-1]
