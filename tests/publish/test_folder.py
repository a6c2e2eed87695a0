"""Publishing harms nobody's files, and a failure leaves the last good site."""

import errno
import sys
import zipfile
from pathlib import Path

import pytest

from tests.serving import veil
from tests.tables.pictures import plain
from veil.core.refusal import Refusal
from veil.publish import archive
from veil.publish.editions import publish
from veil.publish.folder import write_site

FIRST = {"index.html": b"first", "pictures/a.webp": b"a"}


def everything(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_a_folder_in_other_use_is_refused_and_untouched(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(Refusal, match=r"holds thesis\.txt"):
        write_site(tmp_path, FIRST)
    with pytest.raises(Refusal, match="is a file"):
        write_site(tmp_path / "thesis.txt", FIRST)
    assert everything(tmp_path) == {"thesis.txt": b"mine"}


def test_a_new_site_replaces_only_what_veil_wrote(tmp_path):
    write_site(tmp_path, FIRST)
    (tmp_path / "CNAME").write_text("mine")
    write_site(tmp_path, {"index.html": b"second"})
    assert sorted(path.name for path in tmp_path.iterdir()) == [".veil-site", "CNAME", "index.html"]
    (tmp_path / "index.html").write_text("edited")
    with pytest.raises(Refusal, match="edited"):
        write_site(tmp_path, FIRST)
    assert (tmp_path / "index.html").read_text() == "edited"


def test_a_link_is_never_taken_for_a_file_of_the_last_site(tmp_path):
    site, mine = tmp_path / "site", tmp_path / "mine.webp"
    write_site(site, FIRST)
    (site / "pictures/a.webp").rename(mine)
    (site / "pictures/a.webp").symlink_to(mine)
    write_site(site, {"index.html": b"second"})
    assert (site / "pictures/a.webp").is_symlink()


def test_a_zip_has_the_index_on_top_and_replaces_only_one_that_veil_wrote(tmp_path):
    out = tmp_path / "new" / "Game.ZIP"
    archive.write_site(out, FIRST)
    publish("beyond", out, players=True)
    assert [path.name for path in out.parent.iterdir()] == [out.name]
    with zipfile.ZipFile(out, "a") as site:
        assert site.testzip() is None and b"Beyond the Veil" in site.read("index.html")
        assert "pictures/a.webp" not in site.namelist()
        site.writestr("notes.txt", "mine")
    for theirs in (out.read_bytes(), b"mine"):
        out.write_bytes(theirs)
        with pytest.raises(Refusal, match="did not write"):
            publish("beyond", out, players=True)
        assert out.read_bytes() == theirs


def test_a_full_disk_leaves_the_last_site(tmp_path, monkeypatch):
    write_site(tmp_path, FIRST)
    before, write = everything(tmp_path), Path.write_bytes

    def filling(path, content):
        if content == b"too much":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", filling)
    with pytest.raises(Refusal, match="No space"):
        write_site(tmp_path, {"pictures/a.webp": b"b", "index.html": b"too much"})
    assert everything(tmp_path) == before


def test_an_unsound_pack_is_refused_in_the_words_of_pack_check(tmp_path):
    pack, out = tmp_path / "bad.toml", tmp_path / "site"
    pack.write_text('game = "beyond"\n[foes.x]\nname = "X"\nwounds = 0\nharm = 1')
    write_site(out, FIRST)
    before = everything(out)
    refused = veil("publish", "beyond", "--out", out, "--pack", pack)
    assert (refused.returncode, refused.stderr) == (2, veil("pack", "check", pack).stderr)
    assert everything(out) == before


def test_without_the_extra_one_line_says_so_and_the_book_is_written(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "weasyprint", None)
    [line] = publish("beyond", tmp_path, players=True, with_pdf=True)
    assert "veil[publish]" in line
    assert "book.pdf" not in (tmp_path / "index.html").read_text("utf-8")


def test_the_cover_is_a_picture_beside_the_pack(tmp_path):
    pack = tmp_path / "p.toml"
    pack.write_text('game = "beyond"\n[books.b]\nname = "B"\ncover = "front.png"')
    with pytest.raises(Refusal, match=r"front\.png is not in the same folder"):
        publish("beyond", tmp_path / "site", [pack], players=True)
    (tmp_path / "front.png").write_bytes(plain(1))
    publish("beyond", tmp_path / "site", [pack], players=True)
    [cover] = (tmp_path / "site/pictures").iterdir()
    assert f'src="pictures/{cover.name}"' in (tmp_path / "site/index.html").read_text("utf-8")
