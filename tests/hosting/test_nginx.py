"""Behind a real nginx, with HTTPS and a subpath, as the manual sets it up."""

import re
import ssl
from pathlib import Path

import httpx
import pytest

from tests.api.seats import answer, heard, host_of, refusal, table
from tests.chromium import chromium
from tests.hosting.programs import certificate, nginx
from tests.serving import Server, free_port

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    origin = f"https://127.0.0.1:{port}"
    trust = ssl.create_default_context(cafile=certificate(folder))
    (block,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    with Server(folder, "--base-url", f"{origin}/veil") as server:
        for printed, here in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/veil": str(folder),
            "http://127.0.0.1:8000": server.url,
        }.items():
            assert printed in block
            block = block.replace(printed, here)
        with (
            nginx(folder, block, port),
            httpx.Client(
                base_url=f"{origin}/veil", verify=trust, timeout=60, trust_env=False
            ) as http,
        ):
            yield http, origin, trust, folder


def test_links_cookies_pushes_and_large_imports_pass_through(club):
    http, origin, trust, folder = club
    made = http.post("/api/tables", json={"game": "beyond"}, headers={"Origin": origin})
    gm = host_of(http, made)
    assert made.json()["link"].startswith(f"{origin}/veil/t/")
    assert {"Path=/veil", "Secure", "HttpOnly"} <= {*made.headers["set-cookie"].split("; ")}
    assert answer(http.get("/openapi.json"))["servers"] == [{"url": "/veil"}]
    with gm.page_feed(ssl=trust, origin=origin) as live:
        gm.do("say", text="Through the proxy")
        heard(live, "Through the proxy")
    refusal(gm.post("/invite", Origin=origin.replace("https", "http")), 403)
    host_of(
        http, http.post("/api/tables/import", content=gm.get("/export").content + b" " * 5_000_000)
    )
    assert gm.token not in (folder / "access.log").read_text()


def test_every_address_in_the_pages_keeps_the_subpath(club):
    http, origin, _, _ = club
    gm, _ = table(http, players=1)
    here = f"/veil/t/{gm.table}/{gm.id}"
    invite = http.get(f"{origin}{here}/panels/invite", headers=gm.cookie).text
    assert f"{origin}/veil/t/{gm.table}/join#{gm.invite}" in invite
    ahead, seen = ["/veil/", here, f"{here}/panels/menu"], set()
    # A sheet's link is in a fold, which is fetched when it is opened.
    folds = ",".join(re.findall(r'id="([\w-]+)"', http.get(origin + here, headers=gm.cookie).text))
    news = http.get(f"{origin}{here}/news", params={"open": folds}, headers=gm.cookie).json()
    ahead += re.findall(r'\bhref=\\"(/[^\\#]*)', news["update"])
    while ahead:
        path = ahead.pop()
        if path.partition("?")[0] in seen:
            continue
        seen.add(path.partition("?")[0])
        reply = http.get(origin + path.replace("&amp;", "&"), headers=gm.cookie)
        assert path.startswith("/veil/") and reply.status_code == 200, path
        if "html" in reply.headers["content-type"]:
            ahead += re.findall(r'\b(?:href|src|action)="(/[^"#]*)', reply.text)
    downloads = {
        f"/veil{gm.path}/export",
        *(f"/veil/files/{gm.table}/{f}" for f in ("sheet", "recap")),
    }
    assert downloads < seen and any("/static/" in path for path in seen)


def test_a_browser_sits_down_and_hears_the_table(club):
    http, origin, _, _ = club
    gm, player = table(http, players=1)
    replies = []
    with chromium() as browser:
        page = browser.new_page(ignore_https_errors=True)
        page.on("response", lambda reply: replies.append((reply.url, reply.status)))
        with page.expect_websocket() as opened:
            page.goto(answer(player.post("/sit"))["link"])
        assert opened.value.url.startswith(f"{origin.replace('https', 'wss')}/veil/api/")
        gm.do("say", text="Can you hear me?")
        page.get_by_text("Can you hear me?").first.wait_for(state="attached")
    assert all(url.startswith(f"{origin}/veil/") and status < 400 for url, status in replies), (
        replies
    )
