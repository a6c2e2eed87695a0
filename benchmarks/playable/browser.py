"""A published game's size, its start, and the time from a tap until its result is on the page.

python -m benchmarks.playable.browser [GAME]
"""

import gzip
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import psutil

from tests.chromium import chromium
from tests.playable.hosts import Reader, static_server
from veil.games import GAME_IDS, open_game
from veil.publish.editions import publish

TAPS = 30
COMPANY = {"alone": None, "with a cautious bot": ["Cautious"], "with a planner": ["Thoughtful"]}


def sizes(site):
    play = [path.read_bytes() for path in (site / "play").rglob("*") if path.is_file()]
    packed = sum(min(len(file), len(gzip.compress(file))) for file in play)
    files = sum(path.is_file() for path in site.rglob("*"))
    plain = sum(map(len, play))
    print(f"  {files} files; play/ is {plain / 1e6:.1f} MB, and {packed / 1e6:.1f} MB gzipped")


def processor_time():
    """Seconds so far in the page's thread and the worker's, which a busy machine affects little."""
    threads = (
        thread
        for process in psutil.Process().children(recursive=True)
        if process.status() != psutil.STATUS_ZOMBIE
        and "--type=renderer" in " ".join(process.cmdline())
        for thread in process.threads()
        if thread.id == process.pid or _name(thread).startswith("DedicatedWorker")
    )
    return sum(thread.user_time + thread.system_time for thread in threads)


def _name(thread):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(thread.id).name()
    return ""


def timed(what, work):
    began = time.perf_counter()
    work()
    print(f"  {what}: {time.perf_counter() - began:.1f} s")


def spread(times):
    times = sorted(times)
    median, slow = statistics.median(times), times[len(times) * 95 // 100]
    return f"median {median:.0f} ms, 95% {slow:.0f} ms, worst {times[-1]:.0f} ms"


def taps(reader, address, game):
    journey = next(iter(open_game(game).library.journeys.values())).name
    for company, bot in COMPANY.items():
        reader.page.goto(f"{address}page.html?at=/")
        reader.begin(journey, bot)
        clock, spent = [], [processor_time()]
        while len(clock) < TAPS and (tap := reader.answer(1)):
            clock += tap
            spent.append(processor_time())
        print(f"  {len(clock)} taps {company}\n    clock: {spread(clock)}")
        print(f"    processor: {spread(1000 * (b - a) for a, b in pairwise(spent))}")


def measure(game, browser, site):
    print(game)
    publish(game, site, playable=True)
    sizes(site)
    with static_server(site) as server:
        reader, address = Reader(browser), f"{server.url}/play/"
        timed("first visit, to the first page", lambda: reader.visit(address))
        print(f"    processor: {processor_time():.1f} s")
        taps(reader, address, game)
        timed("reload, to the table", lambda: reader.reload().seated())
        reader.context.close()


if __name__ == "__main__":
    with chromium() as opened:
        for each in sys.argv[1:] or GAME_IDS:
            with tempfile.TemporaryDirectory() as folder:
                measure(each, opened, Path(folder))
