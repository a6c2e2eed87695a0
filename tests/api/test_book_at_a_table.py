"""A table's Rules page is its book, and its workshop downloads either edition."""

import io
import zipfile

from tests.api.seats import table
from tests.api.test_notebook_routes import browse, upload
from tests.tables.pictures import plain


def prepared_table(http):
    gm, player = table(http, players=1)
    cover, face = (upload(gm, plain(n)).json()["id"] for n in (1, 2))
    gm.do("set_house_rules", rules={"target": 13})
    for section, entry in (
        ("books", {"name": "Salt and Silver", "picture": cover}),
        ("foes", {"name": "Exciseman", "wounds": 9, "harm": 2, "picture": face}),
        ("items", {"name": "Unmet lantern"}),
        ("classes", {"name": "Runner", "aspect": "sense"}),
    ):
        gm.do("write_entry", section=section, entry=entry)
    gm.do("write_page", page="truth", title="Truth", text="It is three eels")
    gm.do("write_page", page="coast", title="Coast", text="There are harbours")
    gm.do("show_page", page="coast")
    player.do("write_page", page="diary", title="Diary", text="I trust nobody")
    return gm, player, cover, face


def test_the_gm_reads_the_whole_book_and_a_player_the_players_edition(http):
    gm, player, cover, face = prepared_table(http)
    whole, theirs = browse(gm, "/rules").text, browse(player, "/rules").text
    for said in ("Salt and Silver", "<mark>13</mark> or more", 'id="B6"', "Runner", cover):
        assert said in whole and said in theirs
    for secret in ("Exciseman", "Unmet lantern", "Empty Coat", face):
        assert secret in whole and secret not in theirs
    assert browse(player, f"/pictures/{cover}.webp").status_code == 200
    assert browse(player, f"/pictures/{face}.webp").status_code == 404
    assert 'id="foes.exciseman"' in browse(gm, "/rules", q="exciseman").text
    assert "No rule holds" in browse(player, "/rules", q="exciseman").text


def test_the_workshop_downloads_either_edition(http):
    gm, _, cover, face = prepared_table(http)

    def files(**query):
        with zipfile.ZipFile(io.BytesIO(browse(gm, "/workshop/book", **query).content)) as site:
            return {name: site.read(name) for name in site.namelist()}

    whole, theirs = files(), files(players="")
    assert [name for name in theirs if "/" in name] == [f"pictures/{cover}.webp"]
    assert {*theirs, f"pictures/{face}.webp"} <= set(whole)
    assert b"There are harbours" in b"".join(theirs.values())
    assert b"I trust nobody" not in b"".join(whole.values())
    for secret in (b"three eels", b"Exciseman"):
        assert secret in b"".join(whole.values()) and secret not in b"".join(theirs.values())
