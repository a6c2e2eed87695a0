"""Opening and moving at a table of 50,000 commands, beside one of 500.

python -m benchmarks.hosting.long_table
"""

import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager

from tests.api.seats import Seat, answer, table
from tests.serving import Server
from tests.tables.room import Room

LENGTHS = (500, 50_000)
RESTARTS = 9
MOVES = 20
CHECK = {"type": "check", "character": "Brann", "attribute": "health"}
ACCEPT = {"type": "accept", "character": "Brann"}


def played(room, length):
    gm, player, *_ = room.table("beyond", players=3)

    async def play():
        while gm.seq < length:
            for command in (CHECK, ACCEPT, {"type": "say", "text": "Onward, then."}):
                await player.perform(command)

    room.run(play())
    return [(each.table_id, {"seat": each.seat.id, "token": each.token}) for each in (gm, player)]


def main():
    times = defaultdict(lambda: defaultdict(list))

    @contextmanager
    def timing(what, length):
        start = time.perf_counter()
        yield
        times[what][length].append(1000 * (time.perf_counter() - start))

    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        with Room(server.database) as room:
            tables = {length: played(room, length) for length in LENGTHS}
        for restart in range(RESTARTS):
            with server, server.client() as http:
                # The first table of a process pays for reading the packs, whatever its length.
                table(http, players=1)[1].view()
                for length in sorted(LENGTHS, reverse=restart % 2):
                    gm, player = (Seat(http, *each) for each in tables[length])
                    with timing("Opening it after a restart", length):
                        player.view()
                    for command in (CHECK, ACCEPT) * (MOVES // 2):
                        with timing("A move", length):
                            answer(player.post("/commands", command))
                    for _ in range(MOVES):
                        with timing("An undo", length):
                            gm.do("undo")
                    with timing("A search of the whole log", length):
                        answer(player.get("/log", search="nowhere"))
    print(f"| | {LENGTHS[0]:,} commands | {LENGTHS[1]:,} commands | Ratio |\n|---|---|---|---|")
    for what, taken in times.items():
        short, long = (statistics.median(taken[length]) for length in LENGTHS)
        print(f"| {what} | {short:.1f} ms | {long:.1f} ms | {long / short:.1f} |")


if __name__ == "__main__":
    main()
