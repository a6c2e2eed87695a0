"""Other sites, old links, limits and slow clients."""

import asyncio
import contextlib
import json
import socket
import sqlite3
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.api.seats import answer, close_code, heard, raw, refusal, table, visitor
from tests.serving import Server, wait_until
from veil.tables import limits
from veil.tables.refusals import TooMany
from veil.web.requests import rates
from veil.web.requests.middleware import Middleware
from veil.web.site import Site

SAY = {"type": "say", "text": "Forged"}
ELSEWHERE = ["https://elsewhere.example", "null", "http://127.0.0.1:1"]


def test_a_cookie_alone_never_acts(http):
    gm, _ = table(http, players=1)
    for path in ("/commands", f"/commands?seat={gm.id}"):
        refusal(http.post(gm.path + path, json=SAY, headers=gm.cookie), 401)
    refusal(http.delete(f"{gm.path}?seat={gm.id}", headers=gm.cookie), 401)
    assert "Forged" not in gm.texts()
    own_page = gm.cookie | {"Veil-Seat": gm.id, "Origin": str(http.base_url).rstrip("/")}
    answer(http.post(f"{gm.path}/commands", json=SAY, headers=own_page))


@pytest.mark.parametrize(
    "source",
    [
        *({"Origin": o} for o in ELSEWHERE),
        {"Sec-Fetch-Site": "cross-site"},
        {"Origin": ELSEWHERE[0], "Sec-Fetch-Site": "same-site", "X-Forwarded-Host": "a.example"},
        {"Origin": ELSEWHERE[0], "Cookie": "__Host-veil-origin=https://a.example"},
    ],
)
def test_a_page_of_another_site_can_neither_write_nor_listen(http, source):
    (gm,) = table(http, players=0)
    headers = gm.cookie | {"Veil-Seat": gm.id} | source
    assert "another site" in refusal(
        http.post(f"{gm.path}/commands", json=SAY, headers=headers), 403
    )
    refusal(http.post("/api/tables", json={"game": "beyond"}, headers=source), 403)
    asking = http.options(f"{gm.path}/commands", headers=source)
    assert not [name for name in asking.headers if name.startswith("access-control")]
    with pytest.raises(InvalidStatus, match="403"), gm.live(f"?seat={gm.id}", gm.cookie | source):
        pass


@pytest.mark.parametrize(("scheme", "status"), [("https", 201), ("http", 403)])
def test_the_base_urls_host_under_another_scheme_is_another_site(scheme, status):
    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 201, "headers": []})
        await send({"type": "http.response.body"})

    async def write():
        site = SimpleNamespace(base_url="https://veil.test", prefix="")
        in_process = httpx.ASGITransport(Middleware(app, site))
        async with httpx.AsyncClient(transport=in_process, base_url=site.base_url) as client:
            return await client.post("/api/tables", headers={"Origin": f"{scheme}://veil.test"})

    assert asyncio.run(write()).status_code == status


def test_the_cookie_is_out_of_reach_of_scripts_and_other_sites(http):
    cookie = http.post("/api/tables", json={"game": "beyond"}).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie and "secure" not in cookie


def test_every_reply_carries_a_strict_policy(http):
    (gm,) = table(http, players=0)
    paths = ["/", "/nothing", "/lab", "/static/base.css", gm.path, f"/t/{gm.table}/{gm.id}"]
    for path in paths:
        headers = http.get(path, headers=gm.cookie).headers
        policy = dict(
            part.split(maxsplit=1) for part in headers["content-security-policy"].split(";")
        )
        assert policy["script-src"] == "'self'", path
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        assert headers["referrer-policy"] == "same-origin"
        assert headers["x-content-type-options"] == "nosniff"
    assert gm.get().headers["cache-control"] == "no-store"


def test_tokens_stay_out_of_the_log_the_database_addresses_and_other_seats_views(http, server):
    seats = gm, player, other = table(http)
    link = answer(player.post("/sit"))["link"]
    assert link == f"{server.url}/t/{gm.table}/link#{player.token}"
    refusal(player.send("undo"), 403)
    with other.live() as live:
        shown = live.recv(30) + other.get().text + gm.get().text + gm.get("/export").text
    shown += http.get(f"/t/{gm.table}/{other.id}", headers=other.cookie).text
    with contextlib.closing(sqlite3.connect(server.folder / "veil.db")) as database:
        stored = "".join(database.iterdump())
    assert gm.table in stored
    for secret in (gm.invite, *(seat.token for seat in seats)):
        assert secret not in server.output + stored + shown


def test_a_preview_of_a_link_takes_no_seat(http):
    gm, player = table(http, players=1)
    before = gm.view()
    for door in ("link", "join"):
        reply = http.get(f"/t/{gm.table}/{door}")
        assert reply.status_code == 200 and "set-cookie" not in reply.headers
    assert gm.view() == before
    answer(player.post("/sit"))
    assert "Brann" in http.get(f"/t/{gm.table}/{player.id}").text


@pytest.mark.parametrize("feed", ["live", "page_feed"])
def test_a_removed_seat_or_an_ended_link_loses_its_connection(http, feed):
    gm, first, second = table(http)
    with getattr(first, feed)() as removed, getattr(second, feed)() as relinked:
        heard(removed, '"seq"'), heard(relinked, '"seq"')
        gm.do("remove_seat", seat=first.id)
        answer(gm.post(f"/seats/{second.id}/link"))
        assert (close_code(removed), close_code(relinked)) == (4404, 4401)
    for seat in (first, second):
        refusal(seat.get(), 401)


def test_a_public_host_can_ask_for_a_key(tmp_path):
    with Server(tmp_path, "--creation-key", "Źle hasło") as server, visitor(server) as http:
        assert "asks for its key" in refusal(http.post("/api/tables", json={"game": "beyond"}), 403)
        refusal(http.post("/api/tables", json={"game": "beyond", "key": "guess"}), 403)
        gm, _ = table(http, players=1, key="Źle hasło")
        file = gm.get("/export").content
        refusal(http.post("/api/tables/import", content=file), 403)
        headers = {"Veil-Key": "%C5%B9le%20has%C5%82o"}
        answer(http.post("/api/tables/import", content=file, headers=headers))
        scratch, trial = f"/t/{gm.table}/{gm.id}/scratch", {"adventure": "morning-stakes"}
        refusal(http.post(scratch, json=trial, headers=gm.bearer), 403)
        answer(http.post(scratch, json=trial | {"key": "Źle hasło"}, headers=gm.bearer))
        assert "hasło" not in server.output + http.get("/").text + file.decode()


def test_texts_nesting_and_keys_have_limits(http):
    (gm,) = table(http, players=0)
    gm.do("say", text="😀" * 20_000)
    assert "20,000 characters" in refusal(gm.send("say", text="x" * 20_001))
    assert "200 characters" in refusal(gm.send("say", key="k" * 201, text="x"))
    for depth in (limits.NESTING + 1, 100_000):
        for path in (f"{gm.path}/commands", "/api/tables"):
            reply = http.post(path, content="[" * depth + "]" * depth, headers=gm.bearer)
            assert "nested at most 32 deep" in refusal(reply)
    assert "nested" in refusal(http.post("/api/tables/import", content='{"a":' * 100_000))
    endless = (b" " * 100_000 for _ in range(limits.BODY_BYTES // 100_000 + 1))
    assert "4 MB" in refusal(
        http.post(f"{gm.path}/commands", content=endless, headers=gm.bearer), 413
    )


@pytest.mark.parametrize(("path", "limit"), [("/api/tables", 4), ("/api/tables/import", 100)])
def test_a_body_past_its_limit_is_refused_before_it_is_sent(server, path, limit):
    head = f"POST {path} HTTP/1.1\r\nHost: veil\r\nContent-Length: {limit * 10**6 + 1}\r\n\r\n"
    with raw(server, head) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_address_that_floods_is_slowed_and_its_neighbour_is_not(server, http):
    replies = (http.post("/api/tables/import", content=b"") for _ in range(10_000))
    count, slowed = next((n, reply) for n, reply in enumerate(replies) if reply.status_code == 429)
    assert count >= limits.TABLES_PER_MINUTE and slowed.headers["retry-after"] == "1"
    assert "120 tables a minute" in refusal(slowed, 429)
    with visitor(server) as neighbour:
        answer(neighbour.post("/api/tables", json={"game": "beyond"}))


def test_stalled_imports_fill_only_their_own_addresss_places(server, http):
    address = f"X-Forwarded-For: {http.headers['X-Forwarded-For']}"
    head = f"POST /api/tables/import HTTP/1.1\r\nHost: veil\r\n{address}\r\nContent-Length: 9\r\n"
    with contextlib.ExitStack() as stalled, visitor(server) as neighbour:
        for _ in range(limits.IMPORTS_AT_ONCE // 2):
            connection = stalled.enter_context(raw(server, f"{head}Expect: 100-continue\r\n\r\n"))
            assert connection.recv(12) == b"HTTP/1.1 100"
        assert "at once" in refusal(http.post("/api/tables/import", json={}), 429)
        assert "not a table" in refusal(neighbour.post("/api/tables/import", json={}))
    wait_until(lambda: http.post("/api/tables/import", json={}).status_code == 400)


def test_the_promised_rates_hold_for_minutes_on_end(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(rates, "time", clock := Clock())
    site = Site(hall=None)
    for second in range(600):
        clock.now = second
        for _ in range(100):
            site.seat_rate.spend("seat")
        for _ in range(30 * (second % 60 == 0)):
            site.creation_rate.spend("address")
    with pytest.raises(TooMany, match="250 requests a second"):
        for _ in range(limits.REQUEST_BURST):
            site.seat_rate.spend("seat")
    site.seat_rate.spend("another seat")
    clock.now += 1
    site.seat_rate.spend("seat")


def test_a_connection_that_floods_is_closed(http):
    (gm,) = table(http, players=0)
    with gm.live() as live:
        live.send("x" * 5_000)
        assert close_code(live) == 1009


def test_slow_clients_hold_up_no_one(server, http):
    gm, player, sleeper = table(http)
    authorized = f"Host: veil\r\nAuthorization: Bearer {sleeper.token}\r\n"
    half_sent = f"POST {gm.path}/commands HTTP/1.1\r\n{authorized}Content-Length: 99\r\n\r\n{{"
    narrow = socket.create_connection(("127.0.0.1", server.port))
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    with (
        raw(server, half_sent),
        raw(server, "GET / HT"),
        sleeper.live(sock=narrow, max_queue=1, max_size=None) as asleep,
        player.live(max_size=None) as awake,
    ):
        # About 12 MB, which is more than the buffers between the server and the sleeper hold.
        for number in range(150):
            last = gm.do("say", text=f"{number} ".ljust(20_000, "😀"))
            heard(awake, f'{{"seq":{last},')
        pushes = [json.loads(asleep.recv(30))]
        while pushes[-1]["seq"] < last:
            pushes.append(json.loads(asleep.recv(30)))
    assert len(pushes) < 150, "nothing queues up for a slow screen: it skips to the latest state"
    assert pushes[-1]["log"]["lines"][-1]["text"].startswith("149 ")
