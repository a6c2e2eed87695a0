"""The worker's Python under CPython, over a browser's storage that is a dict."""

import json

from veil.core.content.rules import to_save
from veil.games import open_game
from veil.publish.playable.host import Host
from veil.publish.playable.publication import Publication


class Storage:
    """Does what `static/play/storage.js` does, which the browser tests hold to the same."""

    def __init__(self, tables=()):
        self.tables, self.full, self.warned = dict(tables), False, False

    async def stamp(self, table):
        return int(self.tables.get(table, {}).get("stamp", 0))

    async def parts(self, table):
        return json.dumps(self.tables.get(table, {}))

    async def named(self, name):
        return json.dumps({id: parts[name] for id, parts in self.tables.items() if name in parts})

    async def write(self, table, follows, parts):
        if self.full:
            return "refused"
        if await self.stamp(table) != follows:
            return "overtaken"
        self.tables[table] = self.tables.get(table, {}) | json.loads(parts)
        return "kept"

    async def erase(self, table, stamp):
        self.tables[table] = {"stamp": str(stamp)}
        return True

    def warn(self, unsaved):
        self.warned = unsaved


class Tab:
    def __init__(
        self, storage, game="beyond", packs=(), pictures=None, table="", title="A game", site="/"
    ):
        pictures = pictures or {}
        rules = to_save(open_game(game).library.RULES())
        told = Publication(game, title, "", "", "key", rules, packs, tuple(pictures), "one")

        async def picture(id):
            return pictures[id]

        self.host, self.table = Host(told, storage, picture, site), table

    async def ask(self, method, address, body=b""):
        reply = json.loads(await self.host.answer(method, address, body, False))
        return reply["status"], reply["body"]

    async def enter(self, address="/api/tables", body=b""):
        status, reply = await self.ask("POST", address, body)
        assert status == 200, reply
        self.table = json.loads(reply)["id"]
        return self

    async def do(self, type, **fields):
        command = json.dumps({"type": type, **fields}).encode()
        status, reply = await self.ask("POST", f"/api/tables/{self.table}/commands", command)
        assert status == 200, reply

    async def sitting(self):
        return await self.host.games.sit(self.table)

    async def export(self):
        status, file = await self.ask("GET", f"/api/tables/{self.table}/export")
        assert status == 200, file
        return file

    async def play(self, moves):
        """Takes the first answer to each decision, until there is none."""
        for _ in range(moves):
            sitting = await self.sitting()
            if sitting.prompt is None:
                return
            await sitting.table.perform(sitting.token, sitting.prompt.options[0].command)
