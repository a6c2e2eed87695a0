"""Every route, as everyone who might try it. A new route fails here until it has an entry."""

import re

import pytest

from tests.api.seats import Seat, close_code, table, visitor
from tests.tables.pictures import plain
from veil.tables.notebook.imaging import id_of, prepared
from veil.web.app import create_app
from veil.web.site import Site

ROLES = ("stranger", "other gm", "watcher", "player", "owner", "gm")
ANYONE, SEATED, PLAYING, OWNER, GM = (ROLES[first:] for first in (0, 2, 3, 4, 5))
NOBODY = ()
T, PAGE = "/api/tables/{id}", "/t/{id}/{seat}"
SECRET = "The miller did it"
PICTURE, DIARY = id_of(prepared(plain(1))), {"page": "diary"}

# Who gets in, and what they send. Where one route is several pages, it has a list.
ROUTES = {
    "GET /": (ANYONE, {}),
    "GET /healthz": (ANYONE, {}),
    "GET /openapi.json": (ANYONE, {}),
    "GET /static/{name}": (ANYONE, {"name": "base.css"}),
    "GET /new/{game}": (ANYONE, {}),
    "GET /rules/{game}": (ANYONE, {}),
    "GET /rules/{game}/reference": (ANYONE, {}),
    "GET /rules/{game}/sheet": (ANYONE, {}),
    "GET /lab": (ANYONE, {}),
    "GET /lab/{game}/{question}": (ANYONE, {"question": "check"}),
    "POST /lab/{game}/{question}": (ANYONE, {"question": "check"}),
    "GET /t/{id}/join": (ANYONE, {}),
    "POST /t/{id}/join": [
        (ANYONE, {"json": lambda gm: {"invite": gm.invite}}),
        (NOBODY, {"json": lambda gm: {"invite": gm.token}}),
    ],
    "GET /t/{id}/link": (ANYONE, {}),
    "POST /api/tables": (ANYONE, {"json": {"game": "beyond"}}),
    "POST /api/tables/import": (ANYONE, {"json": lambda gm: gm.get("/export").json()}),
    f"POST {T}/seats": [
        (ANYONE, {"json": lambda gm: {"invite": gm.invite, "name": "Guest"}}),
        (NOBODY, {"json": lambda gm: {"invite": gm.token, "name": "Guest"}}),
    ],
    f"GET {T}": (SEATED, {}),
    f"DELETE {T}": (GM, {}),
    f"WEBSOCKET {T}/live": (SEATED, {}),
    f"POST {T}/commands": (PLAYING, {"json": {"type": "say", "text": "Hello"}}),
    f"POST {T}/sit": (SEATED, {}),
    f"DELETE {T}/sit": (SEATED, {}),
    f"POST {T}/seats/{{seat}}/link": (GM, {}),
    f"POST {T}/invite": (GM, {}),
    f"POST {T}/watchers": (GM, {}),
    f"GET {T}/export": (GM, {}),
    f"GET {T}/pack": (GM, {}),
    f"POST {T}/pack": (GM, {"content": b'game = "beyond"'}),
    f"GET {T}/log": (SEATED, {}),
    f"GET {T}/fairness": (SEATED, {}),
    f"GET {T}/recap": (SEATED, {}),
    f"GET {T}/sheet": (OWNER, {"params": {"character": "Brann"}}),
    f"GET {T}/pages": (SEATED, {}),
    f"GET {T}/page": (OWNER, {"params": DIARY}),
    f"GET {T}/page/versions": (OWNER, {"params": DIARY}),
    f"POST {T}/pictures": (PLAYING, {"content": plain(2)}),
    f"GET {T}/pictures/{{picture}}": (OWNER, {"picture": PICTURE}),
    f"DELETE {T}/pictures/{{picture}}": (GM, {"picture": id_of(prepared(plain(3)))}),
    "GET /files/{id}/pictures/{picture}": (OWNER, {"picture": PICTURE}),
    f"GET {PAGE}/notebook": [(SEATED, {}), (PLAYING, {"params": DIARY})],
    f"GET {PAGE}/notebook/{{part}}": [
        *((SEATED, {"part": part}) for part in ("panel", "found", "bin", "pictures", "last-time")),
        *((OWNER, {"part": part, "params": DIARY}) for part in ("panel", "preview", "versions")),
        (PLAYING, {"part": "clock"}),
        (OWNER, {"part": "portrait", "params": {"name": "Brann"}}),
    ],
    "GET /files/{id}/recap": (SEATED, {}),
    "GET /files/{id}/sheet": (OWNER, {"params": {"character": "Brann"}}),
    f"GET {PAGE}": (SEATED, {}),
    f"GET {PAGE}/news": (SEATED, {}),
    f"GET {PAGE}/form": [
        (PLAYING, {"params": {"id": "roll"}}),
        (OWNER, {"params": {"id": "notes-brann"}}),
        (GM, {"params": {"id": "note"}}),
        (GM, {"params": {"id": "give-status@Brann"}}),
    ],
    f"GET {PAGE}/panels/{{panel}}": [
        *((SEATED, {"panel": n}) for n in ("menu", "undo", "forecast")),
        (GM, {"panel": "palette"}),
    ],
    f"GET {PAGE}/panels/own-link": (SEATED, {}),
    f"GET {PAGE}/panels/invite": (GM, {}),
    f"GET {PAGE}/panels/seats": (GM, {}),
    f"POST {PAGE}/link": (SEATED, {"json": {"token": "abc", "who": "Ada"}}),
    f"POST {PAGE}/forecast": (GM, {"json": {"type": "add_foes", "foes": ["empty-coat"]}}),
    f"GET {PAGE}/lab/{{question}}": (GM, {"question": "check"}),
    f"GET {PAGE}/workshop": [(GM, {}), (GM, {"params": {"section": "foes"}})],
    f"GET {PAGE}/workshop/book": (GM, {}),
    f"GET {PAGE}/pictures/{{file}}": (NOBODY, {"file": f"{PICTURE}.webp"}),
    f"GET {PAGE}/workshop/entry": (GM, {"params": {"section": "foes", "id": "empty-coat"}}),
    f"POST {PAGE}/workshop/preview": (GM, {"json": {"section": "items", "entry": {}}}),
    f"POST {PAGE}/workshop/save": (GM, {"json": {"section": "items", "entry": {"name": "Wick"}}}),
    f"POST {PAGE}/rehearsal": (GM, {"json": {"adventure": "morning-stakes", "scene": "morning"}}),
    f"POST {PAGE}/scratch": (GM, {"json": {"adventure": "morning-stakes"}}),
    f"GET {PAGE}/rules": (SEATED, {}),
    f"GET {PAGE}/log": (SEATED, {}),
    f"GET {PAGE}/recaps": (SEATED, {}),
    f"GET {PAGE}/deeds": (SEATED, {}),
    f"GET {PAGE}/fairness": (SEATED, {}),
    f"GET {PAGE}/paper/sheet": (SEATED, {"params": {"name": "Brann"}}),
    f"GET {PAGE}/paper/reference": (SEATED, {}),
    f"GET {PAGE}/paper/blank": (SEATED, {}),
    f"GET {PAGE}/paper/foes": (GM, {}),
}


def cast(http, game="beyond"):
    """Each role at one table. Outsiders claim the GM's seat, with what token they have."""
    gm, owner, player = table(http, game)
    (elsewhere,) = table(http, game, players=0)
    outsiders = [Seat(http, gm.table, {"seat": gm.id, "token": t}) for t in ("0", elsewhere.token)]
    return dict(zip(ROLES, (*outsiders, gm.watcher(), player, owner, gm), strict=True))


def test_every_route_has_an_entry():
    served = {
        f"{method} {route.path_format}"
        for route in create_app(Site(hall=None)).routes
        for method in getattr(route, "methods", None) or ["WEBSOCKET"]
        if method != "OPTIONS"
    }
    assert served == set(ROUTES)


def attempt(seat, route, sent, gm, credentials):
    """The status and text of the reply."""
    method, path = route.split()
    if method == "WEBSOCKET":
        with seat.live(f"?seat={seat.id}", credentials) as live:
            return (200, live.recv(30)) if seat.get().is_success else (close_code(live) - 4000, "")
    sent = {name: value(gm) if callable(value) else value for name, value in sent.items()}
    path = path.format(id=seat.table, seat=seat.id, game="beyond", **sent)
    asked = {name: sent[name] for name in ("json", "params", "content") if name in sent}
    reply = seat.http.request(method, path, headers=credentials, **asked)
    seat.http.cookies.clear()
    return reply.status_code, reply.text


def ways_in(seat, route):
    """As a browser and, except for pages, as a script."""
    browser = seat.cookie | {"Veil-Seat": seat.id}
    return [browser] if PAGE in route or "/files/{id}/pictures" in route else [browser, seat.bearer]


def keep_a_diary(owner, gm):
    for seat, file in (owner, plain(1)), (gm, plain(3)):
        seat.http.post(f"{seat.path}/pictures", content=file, headers=seat.bearer)
    owner.do("write_page", **DIARY, text="Dear diary", picture=PICTURE)
    for notes in SECRET, f"{SECRET}!":
        gm.do("write_page", **DIARY, notes=notes)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_opens_to_those_whom_it_should(server, route):
    for allowed, sent in ROUTES[route] if isinstance(ROUTES[route], list) else [ROUTES[route]]:
        with visitor(server) as http:
            roles = cast(http)
            gm = roles["gm"]
            if re.search("page|picture|notebook", route):
                keep_a_diary(roles["owner"], gm)
            seq = gm.do("note", text=SECRET)
            if "stranger" not in allowed:
                assert attempt(roles["stranger"], route, sent, gm, {})[0] in (401, 403)
            for role in (role for role in ROLES if role not in allowed):
                for credentials in ways_in(roles[role], route):
                    status, text = attempt(roles[role], route, sent, gm, credentials)
                    assert status in (401, 403, 404) and SECRET not in text, (role, status)
            assert gm.view()["seq"] == seq
            for role in allowed:
                # Once is all that the GM can delete a table, or end a link.
                for credentials in ways_in(roles[role], route)[: 1 if allowed == GM else 2]:
                    status, text = attempt(roles[role], route, sent, gm, credentials)
                    assert status in (200, 201), (role, status, text[:300])
                    assert role == "gm" or SECRET not in text, role
