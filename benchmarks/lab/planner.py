"""How long a table waits for two planners on a journey, and other tables do, in CPU time.

python -m benchmarks.lab.planner [GAME ...]
"""

import asyncio
import statistics
import sys
import tempfile
import time

from tests.tables.room import GAMES, Room, as_json
from veil.games import open_game
from veil.web.server import keep_pauses_short


async def tap(person, answers, stalls):
    """Takes the suggestion. An answer is each stored slice of play, which every screen is sent."""
    task = asyncio.create_task(person.perform(as_json(person.prompt.options[0].command)))
    seq, since = person.seq, time.process_time()
    while not task.done():
        before = time.process_time()
        await asyncio.sleep(0.01)
        now = time.process_time()
        stalls.append(now - before)
        if person.seq != seq:
            answers.append(now - since)
            seq, since = person.seq, now
    await task


def journey(room, game):
    library, answers, stalls = open_game(game).library, [], []
    [person] = room.table(game, players=0, gm=False)
    room.take(person)
    for id in list(library.characters)[-2:]:
        room.do(person, "add_bot", character=id)
    room.do(person, "begin_adventure", adventure=next(iter(library.journeys)), seed="1")
    while not (progress := person.state.progress).ending:
        room.run(tap(person, answers, stalls))
    cuts = statistics.quantiles(answers, n=100, method="inclusive")
    usual, rare = cuts[49], cuts[98]
    print(
        f"{game:8}{len(answers)} answers in {len(progress.journey.route)} stops: "
        f"median {usual:.2f} s, 99% within {rare:.2f} s, slowest {max(answers):.2f} s. "
        f"Other tables wait at most {max(stalls) * 1000:.0f} ms."
    )


def main(*games):
    keep_pauses_short()
    with tempfile.TemporaryDirectory() as folder, Room(f"sqlite:///{folder}/veil.db") as room:
        for game in games or GAMES:
            journey(room, game)


if __name__ == "__main__":
    main(*sys.argv[1:])
