"""A published book, read from a plain static server under a subpath."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.devices import SMALL
from tests.tables.pictures import plain
from veil.core.content.made.bundles import zipped
from veil.publish.editions import publish
from veil.tables.notebook import imaging

PACK = """game = "through"
[books.b]
name = "Ash and Sealing Wax"
picture = "{}"
[foes.cafe]
name = "Café <b>Ghoul</b>"
text = "It never sleeps."
picture = "{}"
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    pictures = {imaging.id_of(each): each for each in map(imaging.prepared, map(plain, (1, 2)))}
    (folder / "pack.zip").write_bytes(zipped(PACK.format(*pictures), pictures))
    assert publish("through", folder / "blog/my game", [folder / "pack.zip"]) == []
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}/blog/my%20game/"
        host.shutdown()


def is_drawn(picture):
    return picture.evaluate("async img => { await img.decode(); return img.naturalWidth > 0 }")


def test_a_search_leads_to_a_stat_block_with_its_picture_and_back(site, device):
    page = device(SMALL).page
    page.goto(site)
    assert is_drawn(page.locator(".cover img"))
    page.get_by_role("link", name="Search").click()
    page.get_by_role("searchbox").fill("SLEEPS cafe")
    expect(page.get_by_role("status")).to_have_text("1 found")
    page.get_by_role("link", name="Café <b>Ghoul</b>").click()
    expect(page.locator("article:target")).to_be_in_viewport()
    assert is_drawn(page.locator("article:target img"))
    page.go_back()
    expect(page.locator(".found li")).to_contain_text(["It never sleeps."])


def test_next_leads_through_every_chapter_within_the_width_of_a_small_phone(site, device):
    page, asked = device(SMALL).page, []
    page.on("response", lambda response: asked.append((response.url, response.status)))
    page.goto(site)
    chapters = page.locator(".contents > ol > li > a").all_inner_texts()
    onward = page.get_by_role("link", name="Begin reading")
    for title in chapters:
        onward.click()
        expect(page.locator(".opener h2")).to_have_text(title)
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL[0], title
        onward = page.locator("[rel=next]")
    assert [each for each in asked if not each[0].startswith(site) or each[1] >= 400] == []
