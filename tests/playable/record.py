"""Writes a browser's save of each game, as this version of the format has it. Never remake one.

python -m tests.playable.record
"""

import asyncio
import gzip
import json
from pathlib import Path

from tests.playable.tabs import Storage, Tab
from veil.games import GAME_IDS, open_game
from veil.publish.playable.saves import VERSION

SAVES = Path(__file__).with_name("saves")
PAGE = {"page": "diary", "title": "Diary", "text": "The ferry is late."}


def recorded(version, game):
    """`parts` are those of the table `table`, and `log` is what its page showed last."""
    return json.loads(gzip.decompress((SAVES / f"{version}-{game}.json.gz").read_bytes()))


async def played(game):
    """With every kind of part: it goes on until there is a snapshot."""
    storage, library = Storage(), open_game(game).library
    tab = await Tab(storage, game).enter()
    hero, friend, *_ = library.characters
    await tab.do("take_ready_made", character=hero)
    await tab.do("add_bot", character=friend, bot="cautious")
    await tab.do("write_page", **PAGE)
    for number in range(90):
        await tab.do("say", text=f"Line {number}")
    await tab.do("begin_adventure", adventure=next(iter(library.adventures)))
    await tab.play(10)
    log = [line.text for line in (await tab.sitting()).log()]
    return {"table": tab.table, "parts": storage.tables[tab.table], "log": log[-20:]}


if __name__ == "__main__":
    SAVES.mkdir(exist_ok=True)
    for id in GAME_IDS:
        content = json.dumps(asyncio.run(played(id))).encode()
        with (SAVES / f"{VERSION}-{id}.json.gz").open("xb") as file:
            file.write(gzip.compress(content, mtime=0))
