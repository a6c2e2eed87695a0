"""Published games, on a plain static server and in a real browser."""

import gzip
import os
import re
import zlib
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.chromium import chromium
from tests.devices import LAPTOP, Device
from tests.playable.hosts import Reader, static_server
from tests.playable.record import recorded
from tests.serving import Server, veil
from tests.tables.pictures import plain
from veil.core.content.made.bundles import zipped
from veil.games import open_game
from veil.tables.notebook.imaging import id_of, prepared

ADVENTURES = {"beyond": "The Morning Stakes", "through": "The Tallow Road"}
GULL, MAP = prepared(plain(1)), prepared(plain(2))
OWN = f"""game = "beyond"
books.salt = {{ name = "Salt & <b>Silver</b>", text = "Tides.", leave_out = ["all"] }}
chapters.truth = {{ name = "Truth", text = "He is three eels.", secret = true }}
pages.body = {{ title = "Body", text = "It is under the mill.", picture = "{id_of(MAP)}" }}
[adventures.run]
name = "The Midnight Run"
start = "cove"
fallen = "home"
[adventures.run.scenes]
home = {{ name = "Dry Socks", text = "All is well.", ending = "won" }}
[adventures.run.scenes.cove]
name = "Gull Cove"
text = "The lantern winks twice."
picture = "{id_of(GULL)}"
choices = [{{ label = "Row home", then.to = "home" }}]
"""

_STORE = """async ({ table, parts }) => {
    const storage = await import('./play/static/play/storage.js');
    return storage.write(table, 0, JSON.stringify(parts));
}"""
_REFUSE = """self.BroadcastChannel = IDBFactory.prototype.open = function () {
    throw new DOMException('', 'SecurityError');
};"""
_LEADS = """() => [...document.querySelectorAll('a[href], [data-open]')].map(each => {
    const here = `page.html?at=/t/${document.body.dataset.table}/own`;
    return each.getAttribute('href') ?? here + each.dataset.open;
})"""
_WATCH_PROGRESS = """window.shares = [];
new MutationObserver(([{ target }]) => target.id === 'progress' && shares.push(target.value))
    .observe(document, {subtree: true, attributeFilter: ['value']})"""
_STATUS = "async address => (await fetch(address)).status"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """It begins with no cache, so the first game fetches all that it needs."""
    folder = tmp_path_factory.mktemp("host")
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}

    def publish(game, path, *options):
        arguments = "publish", game, "--out", folder / path, "--playable", "--players", *options
        done = veil(*arguments, env=environment, timeout=400)
        assert (done.returncode, done.stderr) == (0, "")
        return folder / path

    with static_server(folder) as server:
        server.publish, server.folder = publish, folder
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def reader(browser, host):
    host.asked.clear()
    host.prelude = ""
    made = Reader(browser)
    yield made
    made.context.close()
    assert made.errors == []
    assert [path for path, status in host.asked if status >= 400] == []
    assert {urlsplit(each).port for each in made.requests if "blob:" not in each} == {
        host.server_port
    }


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as serving:
        yield serving


def last_lines(device):
    return device.log.locator("li").all_text_contents()[-5:]


@pytest.mark.parametrize("game", ADVENTURES)
@pytest.mark.sampled
def test_an_adventure_is_played_to_its_end_and_taken_to_a_server(game, host, reader, server):
    site = host.publish(game, f"blog/{game}")
    files = [path.read_bytes() for path in (site / "play").rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(file, 1)) for file in files) < 10e6 and len(files) < 200
    reader.tab.goto(f"{host.url}/blog/{game}/")
    assert not any("/play/" in path for path, _ in host.asked)
    reader.context.add_init_script(_WATCH_PROGRESS)
    reader.tab.get_by_role("link", name="Play", exact=True).first.click()
    progress = reader.look().tab.evaluate("shares")
    assert progress == sorted(progress) and len(set(progress)) > 3
    reader.begin(ADVENTURES[game])
    assert len(reader.answer(4)) == 4
    reader.say("Before the reload")
    before, asked = last_lines(reader), reader.asked()
    reader.reload().seated()
    assert (last_lines(reader), reader.asked()) == (before, asked)
    reader.answer(1000)
    expect(reader.stage).to_contain_text("An ending")
    assert reader.too_wide() == []
    reader.say("At the end")
    file = reader.export(site.parent / f"{game}.veil.json")

    friend = Device(reader.context.browser, LAPTOP)
    friend.page.goto(server.url)
    friend.unfold("Import a table")
    friend.page.get_by_label("An exported table").set_input_files(file)
    friend.tap("Import")
    expect(friend.seated().stage).to_contain_text("An ending")
    assert last_lines(friend) == last_lines(reader)
    assert "/join#" in friend.invite()
    friend.context.close()


def own_pack(folder, text):
    path = folder / "salt.zip"
    path.write_bytes(zipped(text, {id_of(GULL): GULL, id_of(MAP): MAP}))
    return path


def everything_in(site):
    for path in filter(os.path.isfile, site.rglob("*")):
        content = path.read_bytes()
        yield zlib.decompress(content) if path.suffix == ".bin" else content


def leads_somewhere(reader):
    """Every link and panel of the page is answered. Gives their addresses."""
    addresses = {each for each in reader.page.evaluate(_LEADS) if not each.startswith("#")}
    inside = {each for each in addresses if each.startswith(("page.html", "?"))}
    assert addresses - inside <= {"../index.html", "licences.html"}
    assert [each for each in inside if reader.page.evaluate(_STATUS, each) != 200] == []
    return addresses


@pytest.mark.long
def test_an_authors_game_plays_in_a_frame_and_a_new_version_loses_nothing(host, reader, tmp_path):
    site = host.publish(
        "beyond", "html/1", "--pack", own_pack(tmp_path, OWN), "--rule", "target=13"
    )
    for secret in (b"three eels", b"under the mill", MAP):
        assert not any(secret in file for file in everything_in(site))
    assert any(b"Gull Cove" in file for file in everything_in(site))
    assert "Mozilla Public License" in (site / "play/licences/pyodide/MPL-2.0.txt").read_text()
    assert "Permission is hereby granted" in (site / "play/licences/veil.txt").read_text()

    def framed(path):
        """As on itch.io: in another site's page, at a path that changes with each upload."""
        frame = f'<iframe src="{host.url}/{path}/play/" width="370" height="800"></iframe>'
        (host.folder / "shop.html").write_text(f'<link rel="icon" href="data:,">{frame}')
        reader.tab.goto(f"http://127.0.0.1:{host.server_port}/shop.html?{path}")
        return reader.look(reader.tab.locator("iframe").element_handle().content_frame())

    expect(framed("html/1").page.locator("h1")).to_have_text("Salt & <b>Silver</b>")
    assert "licences.html" in leads_somewhere(reader)
    reader.begin()
    expect(reader.button(re.compile("^Begin "))).to_have_count(1)
    leads_somewhere(reader)
    reader.tap("Begin The Midnight Run")
    reader.page.wait_for_function("() => document.querySelector('#stage img').naturalWidth > 0")
    reader.show("party")
    reader.unfold("Sheet")
    reader.tap("Menu")
    assert len(leads_somewhere(reader)) > 10
    expect(reader.page.locator("body")).not_to_contain_text(re.compile("Invite|workshop|Portrait"))
    reader.tap("Rulebook")
    expect(reader.page.locator("main")).to_contain_text("13 or more")

    newer = OWN.replace("All is well.", "All is new.").replace("Salt &", "Brine &")
    host.publish("beyond", "html/2", "--pack", own_pack(tmp_path, newer))
    framed("html/2").unfold("Missing a save?")
    reader.tap("From Salt")
    reader.seated().tap("Row home")
    expect(reader.stage).to_contain_text("All is well.")
    reader.menu("My other games")
    reader.begin("The Midnight Run").tap("Row home")
    expect(reader.stage).to_contain_text("All is new.")


@pytest.fixture(scope="module")
def address(host):
    if not (host.folder / "blog/through").exists():
        host.publish("through", "blog/through")
    return f"{host.url}/blog/through/"


@pytest.mark.long
def test_a_stored_save_opens_and_two_tabs_play_it_together(reader, address):
    old = recorded(1, "through")
    reader.tab.goto(address)
    assert reader.tab.evaluate(_STORE, old) == "kept"
    assert reader.tab.evaluate(_STORE, old) == "overtaken"
    other = reader.other_tab()
    other.tab.goto(f"{address}play/page.html?at=/t/{old['table']}/own")
    reader.visit(f"{address}play/").unfold("Missing a save?")
    reader.tap("From A game")
    reader.seated().reads(old["log"][-1])
    other.look().seated().say("From the second tab")
    reader.reads("From the second tab")
    reader.say("From the first tab")
    other.reads("From the first tab")
    expect(reader.shell.locator("#warning")).to_be_hidden()
    reader.tap("Menu")
    reader.unfold("Delete this table")
    reader.tap("Delete it for good")
    expect(reader.button("Begin a new game")).to_be_visible()
    expect(reader.button("From A game")).to_have_count(0)
    expect(other.page.locator("#status")).to_contain_text("deleted")


@pytest.mark.long
def test_a_browser_that_keeps_nothing_says_so_and_plays_a_shared_journey_with_a_bot(
    reader, address, host, tmp_path
):
    host.prelude = _REFUSE  # As Firefox does, when it is set to block all cookies.
    journey = next(iter(open_game("through").library.journeys))
    reader.visit(f"{address}play/page.html?at=/?game=through&journey={journey}&seed=heron")
    expect(reader.page.locator("main")).to_contain_text("A friend has dealt you a journey")
    expect(reader.shell.locator("#warning")).to_contain_text("not keeping your game")
    expect(reader.shell.locator("#warning")).to_be_visible()
    reader.begin(open_game("through").library.journeys[journey].name, companion=["Thoughtful"])
    assert len(reader.answer(8)) == 8
    reader.say("Only in memory")
    file = reader.export(tmp_path / "kept.veil.json")
    assert '"heron"' in file.read_text("utf-8")
    reader.menu("My other games")
    reader.unfold("Import a game")
    reader.page.get_by_label("An exported game").set_input_files(file)
    reader.tap("Import")
    reader.seated().reads("Only in memory")
    expect(reader.shell.locator("#warning")).to_be_visible()
