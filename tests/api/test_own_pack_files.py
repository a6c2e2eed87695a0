"""A table's own pack, out as a file and in again."""

import base64
import io
import tomllib
import zipfile

import pytest
from PIL import Image

from tests.api.seats import answer, refusal, table, visitor
from tests.serving import Server, veil
from tests.tables.pictures import plain
from tests.tables.room import GAMES
from veil.core.content.files import open_source
from veil.core.content.made.bundles import zipped
from veil.core.content.made.own_pack import as_written
from veil.core.words import slug
from veil.games import open_game
from veil.publish.editions import publish
from veil.tables.notebook import imaging


def upload(gm, path, content):
    return gm.http.post(f"/api/tables/{gm.table}{path}", content=content, headers=gm.bearer)


def add_pack(gm, content, name="ours.zip"):
    return gm.send("add_pack", file={"name": name, "base64": base64.b64encode(content).decode()})


def zip_of(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, content in members.items():
            bundle.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("game", GAMES)
def test_out_and_in_again_changes_nothing(http, game, tmp_path):
    [gm], [other], library = table(http, game, 0), table(http, game, 0), open_game(game).library
    copies = {}
    for section, entries in library.contents().items():
        for entry in list(entries.values())[-1:]:
            gm.do(
                "write_entry", section=section, id=f"our-{slug(section)}", entry=as_written(entry)
            )
            copies[section] = entry
    (tmp_path / "ours.toml").write_bytes(content := gm.get("/pack").content)
    again = open_game(game, (open_source(tmp_path / "ours.toml"),)).library
    assert {section: again.section(section)[f"our-{slug(section)}"] for section in copies} == copies
    answer(add_pack(other, content, "ours.toml"))


def test_a_pack_with_pictures_is_a_zip_that_tables_and_the_command_line_take(http, tmp_path):
    [gm], [other], [third] = (table(http, "beyond", 0) for _ in range(3))
    Image.new("RGB", (40, 30), "teal").save(photo := io.BytesIO(), "PNG")
    id = answer(upload(gm, "/pictures", photo.getvalue()))["id"]
    story = as_written(next(iter(open_game("beyond").library.adventures.values())))
    story["scenes"][story["start"]]["picture"] = id
    gm.do("write_entry", section="adventures", id="ours", entry=story)
    reply = gm.get("/pack")
    assert reply.headers["content-type"] == "application/zip"
    answer(add_pack(other, reply.content))
    answer(upload(third, "/pack", reply.content))
    for host in (other, third):
        assert host.get(f"/pictures/{id}").content == gm.get(f"/pictures/{id}").content
    (tmp_path / "ours.zip").write_bytes(reply.content)
    assert tomllib.loads(open_source(tmp_path / "ours.zip").text)["adventures"]["ours"] == story


def test_a_pack_holds_no_players_page_and_none_from_the_bin(http):
    gm, player = table(http, players=1)
    for seat, page in ((gm, "mill"), (gm, "binned"), (player, "diary")):
        seat.do("write_page", page=page, text="Words")
    gm.do("remove_page", page="binned")
    assert list(tomllib.loads(gm.get("/pack").text)["pages"]) == ["mill"]


def test_pages_that_no_one_file_could_hold_go_out_and_come_in_again(http, tmp_path):
    [gm], [other], [third] = (table(http, "beyond", 0) for _ in range(3))
    gm.do("write_entry", section="items", entry={"name": "Lantern"})
    for n in range(14):
        gm.do("write_page", page=f"p{n}", title=f"Page {n}", text="é" * 19_000, notes="\\" * 9_000)
    content = gm.get("/pack").content
    assert len(zipfile.ZipFile(io.BytesIO(content)).namelist()) == 2
    answer(add_pack(other, content))
    answer(upload(third, "/pack", content))

    def pages(host):
        with zipfile.ZipFile(io.BytesIO(host.get("/pack").content)) as bundle:
            files = [tomllib.loads(bundle.read(name).decode()) for name in bundle.namelist()]
        return {id: page for file in files for id, page in file["pages"].items()}

    assert pages(other) == pages(third) == pages(gm) and len(pages(gm)) == 14
    (tmp_path / "ours.zip").write_bytes(content)
    publish("beyond", tmp_path / "site", [tmp_path / "ours.zip"])
    assert len(list(tmp_path.glob("site/pages.*"))) == 14


def test_a_server_gives_the_pictures_of_its_packs_to_each_new_table_of_their_game(tmp_path):
    id = imaging.id_of(picture := imaging.prepared(plain(1)))
    (tmp_path / "ours.zip").write_bytes(zipped(PACK, {id: picture}))
    with Server(tmp_path, "--pack", tmp_path / "ours.zip") as server, visitor(server) as http:
        [gm], [other] = table(http, "beyond", 0), table(http, "through", 0)
        assert gm.get(f"/pictures/{id}").content == picture
        assert other.get(f"/pictures/{id}").status_code == 404
    (tmp_path / "ours.zip").write_bytes(zipped(PACK, {id: picture + b"!"}))
    assert "picture was changed" in veil("pack", "check", tmp_path / "ours.zip").stderr


PACK = 'game = "beyond"'


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zip_of({"a.toml": PACK})[:40], "damaged, cut off or locked"),
        (lambda: zip_of({"notes.txt": ""}), "exactly one .toml file, and it has 0"),
        (lambda: zip_of({"a.toml": PACK, "b.toml": PACK}), "and it has 2"),
        (lambda: zip_of({"a.toml": "#" * 3_000_000}), "longer than the limit"),
        (lambda: zip_of({"a.toml": PACK, "big": b"0" * 61_000_000}), "60 MB, once unpacked"),
        (lambda: zip_of({"a.toml": PACK, f"{'a' * 32}.webp": "no"}), "picture was changed"),
        (lambda: zip_of({"a.toml": PACK, "more-pages-1.toml": "["}), "not valid TOML"),
    ],
)
def test_a_bad_zip_is_refused_with_its_cause(http, make, cause):
    [gm] = table(http, "beyond", 0)
    assert cause in str(refusal(add_pack(gm, make())))


def test_a_zip_made_again_on_a_mac_is_taken(http):
    [gm] = table(http, "beyond", 0)
    answer(add_pack(gm, zip_of({"ours/pack.toml": PACK, "__MACOSX/ours/._pack.toml": b"\0\5"})))
