"""A browser's Python has no server, no database and no threads, and must build screens too."""

import subprocess
import sys

import pytest

from tests.tables.room import GAMES

PLAY = """
import asyncio, json, sys, threading

for name in ("litestar", "uvicorn", "sqlalchemy", "alembic", "sqlite3", "psycopg", "veil.web"):
    sys.modules[name] = None

def refuse(thread):
    raise RuntimeError("there are no threads here")

threading.Thread.start = refuse

from veil.screens.pages import paper, reading, table
from veil.screens.live.pushes import PageFeed
from veil.tables.opening import open_table
from veil.tables.storage.memory import MemoryStore

async def main():
    sitting = await open_table(MemoryStore(), sys.argv[1], "Friday", gm=False)
    assert "Who will you be?" in table.table_page(sitting)
    assert "Rulebook" in table.panel(sitting, "menu")
    assert "<form" in table.form_panel(sitting, "create-character")
    feed = PageFeed(sitting)
    feed.update()
    await sitting.table.perform(sitting.token, sitting.prompt.options[0].command)
    name, push = sitting.game.characters[0].name, json.loads(feed.update())
    assert "Ready to set out?" in push["regions"]["tray"] and name in push["log"]["html"]
    assert name in await reading.whole_log(sitting, 0, "", "")
    assert name in paper.filled_sheet(sitting, name)
    print("played")

asyncio.run(main())
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_page_a_panel_and_a_push_are_built(game):
    ran = subprocess.run([sys.executable, "-c", PLAY, game], capture_output=True, text=True)
    assert ran.stdout == "played\n", ran.stderr
