"""Twenty foes that each cast a 1000d6 heal on their side, against a character who asks nothing.

python -m benchmarks.hosting.heavy_fight
"""

import asyncio
import resource
import tempfile
import time

import msgspec

from tests.tables.room import Room, view
from tests.tables.test_pace import TWENTY, hands_off


async def longest_stall(work):
    """The longest that any other table would have waited for the event loop."""
    task, longest = asyncio.create_task(work), 0.0
    while not task.done():
        before = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - before)
    await task
    return longest


def main():
    with tempfile.TemporaryDirectory() as folder, Room(f"sqlite:///{folder}/veil.db") as room:
        gm, _ = hands_off(room)
        began = time.perf_counter()
        stall = room.run(longest_stall(gm.perform(TWENTY)))
        print(f"The command takes {time.perf_counter() - began:.2f} s.")
        print(f"Other tables wait at most {stall * 1000:.0f} ms.")
        print(f"The view is {len(msgspec.json.encode(view(gm))) / 1e6:.2f} MB.")
        print(f"Peak memory is {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB.")


if __name__ == "__main__":
    main()
