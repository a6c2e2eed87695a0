"""A published game's size, its start, and the time from a tap until its result is on the page.

python -m benchmarks.playable.browser [GAME]
"""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.chromium import chromium
from tests.playable.hosts import Reader, static_server
from veil.games import GAME_IDS, open_game
from veil.publish.editions import publish

TAPS = 60
COMPANY = {"alone": None, "with a cautious bot": ["Cautious"], "with a planner": ["Thoughtful"]}


def sizes(site):
    play = [path.read_bytes() for path in (site / "play").rglob("*") if path.is_file()]
    packed = sum(min(len(file), len(gzip.compress(file))) for file in play)
    files = sum(path.is_file() for path in site.rglob("*"))
    plain = sum(map(len, play))
    print(f"  {files} files; play/ is {plain / 1e6:.1f} MB, and {packed / 1e6:.1f} MB gzipped")


def timed(what, work):
    began = time.perf_counter()
    work()
    print(f"  {what}: {time.perf_counter() - began:.1f} s")


def taps(reader, address, game):
    journey = next(iter(open_game(game).library.journeys.values())).name
    for company, bot in COMPANY.items():
        reader.page.goto(f"{address}page.html?at=/")
        times = sorted(reader.begin(journey, bot).answer(TAPS))
        median, slow = statistics.median(times), times[len(times) * 95 // 100]
        figures = f"median {median:.0f} ms, 95% {slow:.0f} ms, worst {times[-1]:.0f} ms"
        print(f"  {len(times)} taps {company}: {figures}")


def measure(game, browser, site):
    print(game)
    publish(game, site, playable=True)
    sizes(site)
    with static_server(site) as server:
        reader, address = Reader(browser), f"{server.url}/play/"
        timed("first visit, to the first page", lambda: reader.visit(address))
        timed("a new game, to a chosen character", reader.begin)
        taps(reader, address, game)
        timed("reload, to the table", lambda: reader.reload().seated())
        reader.context.close()


if __name__ == "__main__":
    with chromium() as opened:
        for each in sys.argv[1:] or GAME_IDS:
            with tempfile.TemporaryDirectory() as folder:
                measure(each, opened, Path(folder))
