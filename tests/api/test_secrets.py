"""Two tables that differ only in secrets send a player exactly the same."""

import random
from types import SimpleNamespace

import httpx
import pytest

from tests.tables.room import GAMES, Room, any_command
from veil.screens.live.feeds import ScriptFeed
from veil.screens.live.pushes import PageFeed
from veil.web.app import create_app
from veil.web.site import Site

API = ("", "/log", "/log?search=miller", "/fairness", "/recap")
PAGES = ("", "/log", "/recaps", "/fairness", "/rules", "/panels/menu", "/panels/undo")
PAPER = ("/paper/sheet?name=Дарья", "/paper/foes")
# Whatever a GM does by these is meant to show, or depends on, a secret.
TELLING = ("send_in_foes", "forget_foes", "put_away_foes", "overrule", "overrule_foe", "add_foes")


def secrets(game, word, number):
    """Each is by a seat, as an index: the GM is 0, and the player who must learn nothing is 1."""
    life = {"beyond": "wounds", "through": "hp"}[game]
    unseen = {"beyond": {"harm": number}, "through": {"roll_under": number, "armour": number}}[game]
    pack = f'game = "{game}"\n[tables.clues]\nname = "Clues"\nentries = ["{word}"]'
    return [
        (0, {"type": "make_up_foe", "name": "Lurker", life: 100 * number + 300, "hidden": True}),
        (0, {"type": "make_up_foe", "name": word, "count": number, "prepare": True, **unseen}),
        (0, {"type": "note", "text": f"The {word} did it"}),
        (0, {"type": "roll", "dice": f"{number}d6", "secret": True}),
        (2, {"type": "say", "text": f"/secret {number}d10"}),
        (2, {"type": "whisper", "to": "GM", "text": f"I suspect the {word}"}),
        (0, {"type": "whisper", "to": "Player 2", "text": word}),
        (2, {"type": "write_notes", "character": "Дарья", "notes": word}),
        (0, {"type": "add_pack", "file": {"name": f"{word}.toml", "text": pack}}),
    ]


class World:
    def __init__(self, room, file, secrets):
        self.room, self.secrets = room, secrets
        gm = room.run(room.hall.import_(file))
        self.seats = [gm, *(room.run(gm.issue_link(seat.id)) for seat in gm.seats[1:])]
        transport = httpx.ASGITransport(create_app(Site(room.hall)))
        self.http = httpx.AsyncClient(transport=transport, base_url="http://veil.test")
        self.feeds = {seat: [PageFeed(seat), ScriptFeed(seat, offers=True)] for seat in self.seats}

    def send(self, number, command, luck):
        self.room.chance.__init__(luck)
        return self.room.attempt(self.seats[number], command)

    def pushes(self, number):
        return [self._anonymous(feed.update() or "") for feed in self.feeds[self.seats[number]]]

    def fetched(self, number):
        """All that the seat can ask for, and what it is sent on connecting again."""
        seat = self.seats[number]
        table, id = seat.table_id, seat.seat.id
        paths = [f"/api/tables/{table}{path}" for path in API]
        paths += [f"/t/{table}/{id}{path}" for path in (*PAGES, *PAPER)]
        headers = {"Cookie": f"veil-{table}-{id}={seat.token}", "Veil-Seat": id}
        replies = [self.room.run(self.http.get(path, headers=headers)) for path in ("/", *paths)]
        assert all(reply.status_code < 500 for reply in replies)
        again = [feed.update() for feed in (PageFeed(seat), ScriptFeed(seat, offers=True))]
        return [self._anonymous(text) for text in (*(reply.text for reply in replies), *again)]

    def _anonymous(self, text):
        return text.replace(self.seats[0].table_id, "table")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_a_player_and_a_watcher_cannot_tell_them_apart(tmp_path, monkeypatch, game, seed):
    monkeypatch.setattr("veil.tables.play.time", SimpleNamespace(time=lambda: 1_700_000_000))
    rng = random.Random(seed)
    with Room(f"sqlite:///{tmp_path}/a.db") as first, Room(f"sqlite:///{tmp_path}/b.db") as second:
        gm, *_ = first.table(game)
        first.run(gm.add_watcher("Television"))
        file = first.run(gm.export())
        a = World(first, file, secrets(game, "miller", 1))
        b = World(second, file, secrets(game, "ferryman", 4))
        for step in range(45):
            if step % 5 == 0:
                secret = (step // 5 + seed) % len(a.secrets)
                # The hidden foe's fight is public, and so is the luck with which it begins.
                for number, world in enumerate((a, b)):
                    assert world.send(*world.secrets[secret], luck=step + number * bool(secret))
            else:
                seat, command, _ = any_command(a.seats[:3], rng)
                if rng.random() < 0.1:
                    seat, command = a.seats[0], {"type": "undo"}
                # The two worlds' packs have different names.
                if command["type"] not in (*TELLING, "remove_pack"):
                    number = a.seats.index(seat)
                    assert a.send(number, command, step) == b.send(number, command, step), command
            for outsider in (1, 3):
                assert a.pushes(outsider) == b.pushes(outsider), step
                if step % 15 == 14:
                    assert a.fetched(outsider) == b.fetched(outsider), step
        assert a.fetched(0) != b.fetched(0) and a.pushes(0) != b.pushes(0)
