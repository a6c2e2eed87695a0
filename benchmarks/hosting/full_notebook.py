"""A table with 500 pages and 200 pictures, beside the same table with none.

python -m benchmarks.hosting.full_notebook
"""

import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager

from PIL import Image

from benchmarks.hosting.long_table import ACCEPT, CHECK, played
from tests.api.seats import Seat, answer, heard, table
from tests.serving import Server
from tests.tables.pictures import saved
from tests.tables.room import Room
from veil.tables.notebook.album import Album

PAGES, PICTURES, COMMANDS = 500, 200, 500
RESTARTS = 7
MOVES = 20
WORDS = [
    "the",
    "miller’s",
    "gate",
    "rust",
    "ferry",
    "lantern",
    "crypt",
    "owes",
    "**salt**",
    "river",
    "under",
    "a",
    "bell",
    "café",
]


def fill(room, table_id, seat):
    """Pages of 350 words, half of them shown, and pictures of about 40 kB."""
    gm, rng = room.run(room.hall.sit(table_id, seat["token"])), random.Random(1)
    for number in range(PAGES):
        picture = ""
        if number < PICTURES:
            noise = Image.frombytes("RGB", (256, 256), rng.randbytes(3 * 256 * 256))
            picture = room.run(Album(gm).add(saved(noise, "BMP")))
        text = f"{' '.join(rng.choices(WORDS, k=350))} [[Page {rng.randrange(PAGES)}]]"
        page = f"page-{number}"
        room.do(gm, "write_page", page=page, text=text, picture=picture)
        if number % 2:
            room.do(gm, "show_page", page=page)


def main():
    times = defaultdict(lambda: defaultdict(list))

    @contextmanager
    def timing(what, full):
        start = time.perf_counter()
        yield
        times[what][full].append(1000 * (time.perf_counter() - start))

    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        with Room(server.database) as room:
            tables = {full: played(room, COMMANDS) for full in (False, True)}
            fill(room, *tables[True][0])
        for restart in range(RESTARTS):
            with server, server.client() as http:
                # The first table of a process pays for reading the packs and the templates.
                first, _ = table(http, players=1)
                first.do("write_page", page="first", text="*Warm*")
                first.do("show_page", page="first")
                http.get(f"/t/{first.table}/{first.id}", headers=first.cookie)
                for full in sorted(tables, reverse=restart % 2):
                    measure(*(Seat(http, *each) for each in tables[full]), timing, full)
    print("| | No pages | 500 pages, 200 pictures | Ratio |\n|---|---|---|---|")
    for what, taken in times.items():
        none, full = (statistics.median(taken[each]) for each in (False, True))
        print(f"| {what} | {none:.1f} ms | {full:.1f} ms | {full / none:.1f} |")


def measure(gm, player, timing, full):
    here = f"/t/{gm.table}/{gm.id}"
    with timing("Opening its page after a restart", full):
        gm.http.get(here, headers=gm.cookie).raise_for_status()
    with player.page_feed() as live:
        live.recv(30)
        for command in (CHECK, ACCEPT) * (MOVES // 2):
            with timing("A move, until a page has its push", full):
                seq = answer(player.post("/commands", command))["seq"]
                heard(live, f'"seq":{seq}')
    for what in "The first search after a restart", "A later search":
        with timing(what, full):
            asked = {"q": "cafe miller's"}
            gm.http.get(
                f"{here}/notebook/found", params=asked, headers=gm.cookie
            ).raise_for_status()


if __name__ == "__main__":
    main()
