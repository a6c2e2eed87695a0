"""Pages and pictures over HTTP, and every door by which a secret one might leak."""

import io
import tomllib
import zipfile

import pytest

from tests.api.seats import answer, heard, host_of, refusal, table
from tests.tables.pictures import CORNERS, bomb, corners_of, photo, plain
from tests.tables.room import GAMES
from veil.tables import limits

PARTS = ("panel", "found", "preview", "versions", "bin", "pictures", "last-time")


def upload(seat, file):
    return seat.http.post(f"{seat.path}/pictures", content=file, headers=seat.bearer)


def browse(seat, path, **query):
    return seat.http.get(f"/t/{seat.table}/{seat.id}{path}", params=query, headers=seat.cookie)


def test_a_picture_keeps_its_id_and_its_page_through_an_export(http):
    gm, ana = table(http, players=1)
    id = answer(upload(gm, photo(8)))["id"]
    gm.do("write_page", page="gate", title="The Gate", text="*Rust*", picture=id)
    refusal(ana.get(f"/pictures/{id}"), 404)
    with ana.live() as live:
        gm.do("show_page", page="gate")
        assert heard(live, "Rust")["view"]["pages"][0]["picture"] == id
    assert corners_of(ana.get(f"/pictures/{id}").content) == CORNERS
    again = host_of(http, http.post("/api/tables/import", content=gm.get("/export").content))
    assert again.get(f"/pictures/{id}").content == gm.get(f"/pictures/{id}").content
    assert again.view()["pages"] == gm.view()["pages"]
    (elsewhere,) = table(http, players=0)
    refusal(elsewhere.get(f"/pictures/{id}"), 404)


def test_a_file_that_cannot_be_a_picture_is_refused_with_its_cause(http):
    (gm,) = table(http, players=0)
    assert "no picture" in refusal(upload(gm, b"Dear GM,"))
    assert "million pixels" in refusal(upload(gm, bomb(50_000)))
    assert "at most 30 MB" in refusal(upload(gm, bytes(limits.PICTURE_FILE_BYTES + 1)), 413)
    assert "id that it was given" in refusal(gm.send("write_page", page="a", picture="map.png"))
    refusal(gm.get("/pictures/%00"), 404)


def test_a_secret_page_changes_nothing_that_a_player_or_a_watcher_can_ask_for(http):
    gm, ana = table(http, players=1)
    television = gm.watcher()
    gm.do("write_page", page="road", title="Road", text="To [[crypt|the stairs]], under the moss.")
    gm.do("show_page", page="road")
    gm.do("end_session")
    gm.do("begin_session")
    picture = answer(upload(table(http, players=0)[0], plain(1)))["id"]

    def all_doors(seat):
        replies = [seat.get(path, page="crypt") for path in ("/page", "/page/versions")]
        replies += [seat.get("/pages", search="moss"), seat.get("/log"), seat.get("/recap")]
        replies += [seat.get(f"/pictures/{picture}"), browse(seat, ""), browse(seat, "/recaps")]
        replies.append(http.get(f"/files/{gm.table}/pictures/{picture}", headers=seat.cookie))
        for asked in {}, {"q": "moss"}, {"page": "road"}, {"page": "crypt"}:
            replies += [browse(seat, f"/notebook/{part}", **asked) for part in PARTS]
            replies.append(browse(seat, "/notebook", **asked))
        # The link to a new page holds a fresh id each time.
        lines = (line for reply in replies for line in reply.text.splitlines())
        return seat.view() | {"seq": 0}, [line for line in lines if "New page" not in line]

    before = all_doors(ana), all_doors(television)
    assert answer(upload(gm, plain(1)))["id"] == picture
    for words in "Moss.", "More moss by the [[Road]].":
        gm.do("write_page", page="crypt", title="Crypt", text=words, picture=picture, kind="person")
    gm.do("pin_page", page="crypt")
    gm.do("write_page", page="road", notes="Moss hides the [[Crypt]].")
    gm.do("set_clock", page="doom", title="Moss", segments=4)
    gm.do("set_clock", page="doom", filled=4)
    gm.do("write_page", page="old", title="Moss")
    gm.do("remove_page", page="old")
    assert (all_doors(ana), all_doors(television)) == before
    assert "Crypt" in browse(gm, "/notebook/panel", page="road").text


@pytest.mark.parametrize("game", GAMES)
def test_a_foes_picture_is_seen_once_the_foe_is(http, game):
    gm, ana = table(http, game, players=1)
    id = answer(upload(gm, plain(1)))["id"]
    numbers = {"wounds": 3, "harm": 1} if game == "beyond" else {}
    gm.do("write_entry", section="foes", entry={"name": "Eel", "picture": id, **numbers})
    refusal(ana.get(f"/pictures/{id}"), 404)
    gm.do("add_foes", foes=["eel"])
    assert ana.get(f"/pictures/{id}").headers["content-type"] == "image/webp"
    assert f'src="/files/{gm.table}/pictures/{id}"' in browse(ana, "").text


def test_a_scenes_picture_is_seen_once_the_story_comes_to_it(http):
    gm, ana = table(http, players=1)
    id = answer(upload(gm, plain(1)))["id"]
    scenes = {"end": {"name": "Home", "text": "At last.", "ending": "won", "picture": id}}
    adventure = {"name": "Way", "start": "end", "fallen": "end", "scenes": scenes}
    gm.do("write_entry", section="adventures", entry=adventure)
    refusal(ana.get(f"/pictures/{id}"), 404)
    gm.do("begin_adventure", adventure="way")
    assert ana.get(f"/pictures/{id}").is_success and f"/pictures/{id}" in browse(ana, "").text


def test_the_hosts_pages_go_out_in_the_pack_and_come_in_as_secrets(http):
    gm, ana = table(http, players=1)
    id = answer(upload(gm, plain(1)))["id"]
    written = {"title": "Gate", "text": 'One """\n\nTwo \\', "notes": "Mimic", "picture": id}
    gm.do("write_page", page="Old Gate", **written)
    gm.do("show_page", page="Old Gate")
    ana.do("write_page", page="diary", text="Mine", picture=answer(upload(ana, plain(2)))["id"])
    file, before = gm.get("/pack").content, gm.view()["pages"]
    bundle = zipfile.ZipFile(io.BytesIO(file))
    assert bundle.namelist() == ["pack.toml", f"pictures/{id}.webp"]
    pages = tomllib.loads(bundle.read("pack.toml").decode())["pages"]
    assert pages == {"old-gate": written | {"secret": False}}
    other, ben = table(http, players=1)
    for host in gm, other:
        answer(http.post(f"{host.path}/pack", content=file, headers=host.bearer))
    assert gm.view()["pages"] == before and ben.view()["pages"] == []
    assert written.items() <= other.view()["pages"][0].items()
    assert other.get(f"/pictures/{id}").is_success
    untitled = {"name": "bad.toml", "text": 'game = "beyond"\n[pages.a]\ntext = "x"'}
    assert "Title is missing" in gm.send("add_pack", file=untitled).text
