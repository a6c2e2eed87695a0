"""A table kept in memory behaves as one in the database does."""

import asyncio
import random
import threading
from contextlib import suppress

import pytest

from tests.tables.room import GAMES, any_command, as_json, sheet
from veil.core.chance import Chance
from veil.core.refusal import Refusal
from veil.tables import keys
from veil.tables.opening import open_table
from veil.tables.storage.memory import MemoryStore


async def play(host, game):
    rng = random.Random(3)
    await host.perform({"type": "create_character", "sheet": sheet(game, "Brann")})
    for step in range(150):
        commands = [any_command([host], rng)[1], {"type": "say", "text": f"Line {step}"}]
        if step % 10 == 9:
            commands += [{"type": "unsay", "seq": host.seq + 2}, {"type": "undo"}]
        for place, command in enumerate(commands * 2):
            with suppress(Refusal):
                await host.perform(command, f"{step} {place % len(commands)}")
        host.renew()
    lines = [(line.seq, line.text) for line in (*host.log(), *(await host.history()).lines)]
    return host.seq, as_json(host.state), lines, await host.sessions(), await host.fairness()


@pytest.mark.parametrize("game", GAMES)
def test_moves_resends_undos_and_erasures_come_out_alike_with_no_thread(room, game, monkeypatch):
    monkeypatch.setattr(keys, "new_seat_id", lambda: "2host")
    stored = room.run(room.hall.create(game, "The Lantern"))
    expected = room.run(play(stored, game))

    async def in_memory():
        host = await open_table(MemoryStore(), game, "The Lantern", chance=Chance(0))
        return await play(host, game), await host.export()

    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started."))
        found, export = asyncio.run(in_memory())
    assert found == expected and found[0] > 200
    assert room.run(room.hall.import_(export)).state == stored.state
