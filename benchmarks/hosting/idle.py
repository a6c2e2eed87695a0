"""Idle tables leave memory: waves of new tables, each played and then left alone.

python -m benchmarks.hosting.idle
"""

import tempfile
import time

import psutil

from tests.api.seats import answer, table, visitor
from tests.serving import Server, wait_until

WAVES = 3
TABLES = 500


def play(server):
    with visitor(server) as http:
        for _ in range(100):
            gm, player = table(http, players=1)
            player.do("check", character="Brann", attribute="health")
            with gm.page_feed() as live:
                live.recv()


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, server.client() as http:

        def held():
            time.sleep(0.5)
            return answer(http.get("/healthz"))["tables_in_memory"]

        print("| Tables stored | In memory | Server's memory | All gone after |\n|---|---|---|---|")
        for wave in range(1, WAVES + 1):
            for _ in range(TABLES // 100):
                play(server)
            left, count = time.monotonic(), held()
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
            wait_until(lambda: not held(), 120, "an empty hall")
            gone = time.monotonic() - left
            print(f"| {wave * TABLES:,} | {count} | {memory:.0f} MB | {gone:.0f} s |", flush=True)


if __name__ == "__main__":
    main()
