"""Moves a second, and the wait for the last screen, beside boardgame.io. It needs Node and npm.

python -m benchmarks.hosting.moves
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.hosting.programs import Postgres
from tests.serving import Server, free_port

HERE = Path(__file__).parent
TABLES = 100
PEER = "boardgame.io, flat file"


@contextmanager
def veil(folder):
    with Server(folder) as server:
        yield server.process, server.port


@contextmanager
def veil_on_postgres(folder):
    with (
        Postgres(fsync=True) as postgres,
        Server(folder, database=postgres.new_database()) as server,
    ):
        yield server.process, server.port


@contextmanager
def boardgame(*folder):
    port = free_port()
    command = ["node", HERE / "boardgame.js", str(port), *folder]
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        try:
            assert process.stdout.readline() == b"ready\n"
            yield process, port
        finally:
            process.kill()


CONTENDERS = {
    "Veil, scripts": (veil, "scripts"),
    "Veil, pages": (veil, "pages"),
    "Veil, scripts, PostgreSQL": (veil_on_postgres, "scripts"),
    PEER: (boardgame, "boardgame"),
    "boardgame.io, in memory": (lambda _: boardgame(), "boardgame"),
}


def measure(name, seconds, pace):
    serving, clients = CONTENDERS[name]
    with tempfile.TemporaryDirectory() as folder, serving(folder) as (process, port):
        server, used = psutil.Process(process.pid), []
        command = ["node", HERE / "load.js", clients, *map(str, (port, TABLES, seconds, pace))]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as load:
            for mark in (b"start\n", b"end\n"):
                assert load.stdout.readline() == mark
                used.append(sum(server.cpu_times()[:2]))
            memory = server.memory_info().rss / 1e6
            found = json.loads(load.stdout.readline())
    cpu = 1000 * (used[1] - used[0]) / found["moves"]
    return found | {"rate": found["moves"] / seconds, "cpu": cpu, "memory": memory}


def print_round(number, run):
    print(f"Round {number}")
    for name, figures in run.items():
        line = "  {}: {rate:,.0f} a second, {cpu:.2f} ms of CPU, p99 {p99:.1f} ms"
        ratio = (
            f", {figures['rate'] / run[PEER]['rate']:.2f} of the flat file" if PEER in run else ""
        )
        print(line.format(name, **figures) + ratio, flush=True)


def medians(names, rounds, seconds, pace):
    """The contenders take turns, so that a busy spell of the machine falls on all of them."""
    runs = []
    for number in range(1, rounds + 1):
        runs.append({name: measure(name, seconds, pace) for name in names})
        print_round(number, runs[-1])
    return {
        name: {key: statistics.median(run[name][key] for run in runs) for key in figures}
        for name, figures in runs[0].items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--pace", type=int, default=0, help="moves a second; 0 is flat out")
    parser.add_argument(
        "--only", nargs="+", default=[""], help="those whose name ends in one of these"
    )
    asked = parser.parse_args()
    if not (HERE / "node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock", "--silent"], cwd=HERE, check=True)
    names = [name for name in CONTENDERS if name.endswith(tuple(asked.only))]
    found = medians(names, asked.rounds, asked.seconds, asked.pace)
    print("| Server | Moves a second | CPU a move | Median wait | p99 | Memory |")
    print("|---|---|---|---|---|---|")
    row = "| {} | {rate:,.0f} | {cpu:.2f} ms | {p50:.1f} ms | {p99:.1f} ms | {memory:.0f} MB |"
    for name, figures in found.items():
        print(row.format(name, **figures))


if __name__ == "__main__":
    main()
