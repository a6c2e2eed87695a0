"""Seats that reach a real server as a script would."""

import itertools
import json
import socket

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.tables.room import NAMES, sheet

_visitors = itertools.count(1)


def visitor(server):
    """A client with an address of its own, as a proxy would report it, and so its own limits."""
    http = server.client()
    http.headers["X-Forwarded-For"] = f"2001:db8::{next(_visitors):x}"
    return http


class Seat:
    def __init__(self, http, table, reply):
        self.http, self.table = http, table
        self.id, self.token, self.invite = reply["seat"], reply["token"], reply.get("invite")
        self.path = f"/api/tables/{table}"
        self.bearer = {"Authorization": f"Bearer {self.token}"}
        self.cookie = {"Cookie": f"veil-{table}-{self.id}={self.token}"}

    def at(self, http):
        """The same seat, through another server."""
        return Seat(http, self.table, {"seat": self.id, "token": self.token, "invite": self.invite})

    def get(self, path="", **query):
        return self.http.get(self.path + path, params=query, headers=self.bearer)

    def post(self, path, body=None, **headers):
        return self.http.post(self.path + path, json=body, headers=self.bearer | headers)

    def send(self, type, /, key=None, **fields):
        headers = {"Idempotency-Key": key} if key else {}
        return self.post("/commands", {"type": type, **fields}, **headers)

    def do(self, type, /, **fields):
        return answer(self.send(type, **fields))["seq"]

    def take(self):
        """The first option of the seat's prompt."""
        return answer(self.post("/commands", self.view()["prompt"]["options"][0]["command"]))["seq"]

    def view(self):
        return answer(self.get())

    def texts(self):
        return [line["text"] for line in self.view()["log"]]

    def said(self):
        """The chat of the whole log, from the table's export."""
        entries = answer(self.get("/export"))["entries"]
        return [entry["lines"][0]["text"] for entry in entries if entry["deed"] == "say"]

    def join(self, name):
        joined = self.http.post(f"{self.path}/seats", json={"invite": self.invite, "name": name})
        return Seat(self.http, self.table, answer(joined))

    def watcher(self):
        return Seat(self.http, self.table, answer(self.post("/watchers", {})))

    def live(self, query="", headers=None, **options):
        url = f"{str(self.http.base_url).rstrip('/').replace('http', 'ws', 1)}{self.path}/live"
        headers = self.bearer if headers is None else headers
        return connect(url + query, additional_headers=headers, proxy=None, **options)

    def page_feed(self, **options):
        return self.live(f"?seat={self.id}", self.cookie, **options)


def answer(reply):
    assert reply.is_success, reply.text
    assert reply.headers["content-type"].startswith("application/json")
    return reply.json()


def refusal(reply, status=400):
    """The sentence of a refusal, once its form is checked."""
    assert reply.status_code == status, (reply.status_code, reply.text[:500])
    assert reply.headers["content-type"].startswith("application/json")
    sentence = reply.json()["detail"]
    assert sentence.endswith((".", "?")) and "Traceback" not in sentence, sentence
    return sentence


def host_of(http, reply):
    opened = answer(reply)
    return Seat(http, opened["id"], opened)


def table(http, game="beyond", players=2, **more):
    """The host, and then players who each have a character."""
    host = host_of(http, http.post("/api/tables", json={"game": game, "name": "Lantern", **more}))
    seats = [host.join(f"Player {number + 1}") for number in range(players)]
    for number, seat in enumerate(seats):
        name = NAMES[number] if number < len(NAMES) else f"Hero {number + 1}"
        seat.do("create_character", sheet=sheet(game, name))
    http.cookies.clear()
    return [host, *seats]


def heard(live, text):
    """The first push that holds `text`."""
    while text not in (message := live.recv(30)):
        pass
    return json.loads(message)


def close_code(live):
    try:
        while True:
            live.recv(30)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def raw(server, request):
    """A connection that has sent these bytes, and does no more unless told to."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(request.encode())
    return connection
