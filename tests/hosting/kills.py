"""Kills a busy server again and again, and checks what it had acknowledged."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.api.seats import answer, table
from tests.serving import wait_until
from tests.tables.room import NAMES, all_cards


class Player:
    """Draws, accepts and talks without a pause. After a kill it resends with the same key."""

    def __init__(self, seat, character):
        self.seat, self.character = seat, character
        self.acknowledged = []

    def command(self, number):
        return (
            {"type": "check", "character": self.character, "attribute": "health"},
            {"type": "accept", "character": self.character},
            {"type": "say", "text": f"{self.character} {number}"},
        )[number % 3]

    def move(self):
        number = len(self.acknowledged)
        reply = self.seat.post(
            "/commands", self.command(number), **{"Idempotency-Key": str(number)}
        )
        if reply.status_code != 429:
            self.acknowledged.append(answer(reply)["seq"])

    def play_until_cut_off(self):
        try:
            while True:
                self.move()
        except httpx.TransportError:
            return

    def check(self, entries, unanswered):
        """Up to `unanswered` commands may have been stored just before their reply was lost."""
        own = [e for e in entries if e["seat"] == self.seat.id][1:]  # Past its character.
        known = len(self.acknowledged)
        assert [entry["seq"] for entry in own[:known]] == self.acknowledged, "a command was lost"
        assert len(own) <= known + unanswered, "a command was doubled"
        for number, entry in enumerate(own):
            command = self.command(number)
            assert entry["deed"] == command["type"]
            if "text" in command:
                assert entry["lines"][0]["text"] == command["text"]


def survive_kills(server, kills, seed):
    """Returns how many commands were acknowledged."""
    rng = random.Random(seed)
    with server, server.client() as http:
        tables = {}
        for _ in range(3):
            gm, *seats = table(http, players=3)
            tables[gm] = list(map(Player, seats, NAMES))
        players = [player for each in tables.values() for player in each]
        for _ in range(kills):
            _kill_under_load(server, players, rng.uniform(0, 0.3))
            server.start()
            _check(tables, unanswered=1)
        for player in players:
            player.move()
        _check(tables, unanswered=0)
    return sum(len(player.acknowledged) for player in players)


def _kill_under_load(server, players, pause):
    counts = {player: len(player.acknowledged) for player in players}
    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(player.play_until_cut_off) for player in players]
        try:
            wait_until(lambda: all(len(p.acknowledged) > count for p, count in counts.items()))
            time.sleep(pause)
        finally:
            server.kill()
            for each in playing:
                each.result()


def _check(tables, unanswered):
    for gm, players in tables.items():
        entries = answer(gm.get("/export"))["entries"]
        for player in players:
            player.check(entries, unanswered)
        assert all_cards(gm.view()) == 54
