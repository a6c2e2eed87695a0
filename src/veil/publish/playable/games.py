"""The games that one browser has: beginning one, opening one, and taking one in or away."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from msgspec import DecodeError, json
from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.refusal import Refusal
from veil.core.words import listed
from veil.games import find_game
from veil.publish.playable import saves
from veil.publish.playable.publication import Publication
from veil.publish.playable.saves import Label
from veil.publish.playable.store import BrowserStore, Storage
from veil.screens import routes
from veil.screens.pages.table_names import fresh_name
from veil.tables import keys, limits, opening
from veil.tables.notebook.records import Picture, SavedNotebook
from veil.tables.refusals import Damaged, Missing, TooLarge
from veil.tables.saves.exports import Export
from veil.tables.saves.loading import load
from veil.tables.sitting import Sitting
from veil.tables.storage.protocol import Conflict, Founding
from veil.tables.table import Table

PLAYER = "Wanderer"
FetchPicture = Callable[[str], Awaitable[bytes | memoryview]]
"""The bytes of one of the site's pictures, in any buffer. Empty if they cannot be had."""


class Games:
    def __init__(
        self, published: Publication, storage: Storage, fetch_picture: FetchPicture, site: str
    ) -> None:
        self.published, self._site = published, site
        self._store = BrowserStore(storage)
        self._fetch_picture = fetch_picture
        self._open: dict[str, Table] = {}
        self._opening = asyncio.Lock()

    async def labels(self) -> dict[str, Label]:
        """Of all that can be played here, whichever of the domain's games began them."""
        found = await self._store.labels()
        return {id: label for id, label in found.items() if label.game == self.published.game}

    def is_own(self, label: Label) -> bool:
        """A title can change, and on itch.io each upload has a new path, so either will do.

        The starter's own title tells no two games apart.
        """
        told = self.published
        is_telling = not label.site or told.title != find_game(told.game).about.title
        return label.site == self._site or (label.title == told.title and is_telling)

    async def sit(self, id: str) -> Sitting:
        async with self._opening:
            if id not in self._open:
                self._open[id] = await self._load(id)
        return Sitting(self._open[id], saves.TOKEN)

    async def _load(self, id: str) -> Table:
        if id not in await self.labels():
            raise Missing("That game is not in this browser. It is in another, or was deleted.")
        try:
            table = Table(id, await self._store.read(id, load), self._store, Chance())
        except Damaged:
            raise Damaged(saves.UNREADABLE) from None
        # Between two pages the player has not gone away.
        table.presence.screens[asyncio.Event()] = table.now.seating.host.id
        table.presence.recount()
        return table

    async def refresh(self, id: str) -> None:
        """Another tab has written to this save."""
        if table := self._open.get(id):
            with suppress(Refusal):
                await table.refresh()

    async def begin(self) -> Sitting:
        told = self.published
        name = fresh_name({label.name for label in (await self.labels()).values()})
        founding = opening.afresh(
            keys.new_token(), told.game, name, PLAYER, False, told.rules, packs=told.packs
        )
        return await self._found(founding, told.version)

    async def import_(self, file: bytes) -> Sitting:
        if len(file) > limits.IMPORT_BYTES:
            raise TooLarge(f"A save is at most {limits.IMPORT_BYTES / 1e6:g} MB.", "file")
        return await self._found(opening.from_export(keys.new_token(), self._playable(file)), "")

    def _playable(self, file: bytes) -> bytes:
        """Without its pictures, which are files of the site."""
        try:
            saved = json.decode(file.removeprefix(b"\xef\xbb\xbf"), type=Export)
        except (DecodeError, UnicodeDecodeError, RecursionError):
            return file  # The import itself says what is wrong with it.
        notebook = saved.notebook or SavedNotebook()
        if saved.table.game != self.published.game:
            raise Refusal(f"This save is of another game, not {self.published.title}.", "file")
        if not saved.table.automatic:
            raise Refusal("This table has a GM, so it needs a Veil server.", "file")
        if any(each.id not in self.published.pictures for each in notebook.pictures):
            raise Refusal("This table has pictures of its own, so it needs a Veil server.", "file")
        return json.encode(replace(saved, notebook=replace(notebook, pictures=())))

    async def _found(self, founding: Founding, version: str) -> Sitting:
        label = Label(self.published.game, self.published.title, version, founding.charter.name)
        seating = keys.seated(founding.seating.chairs.values(), saves.TOKEN)
        await self._store.found(replace(founding, seating=seating), label)
        sitting = await self.sit(founding.table)
        await self.relabel(sitting)
        return sitting

    async def relabel(self, sitting: Sitting) -> None:
        story, party = sitting.story, sitting.referee.party(sitting.state)
        own = listed([m.name for m in party if m.seat == sitting.seat.id and not m.gone])
        place = ": ".join(dict.fromkeys([story.adventure, story.name])) if story else ""
        said = [place, f"as {own}" if own else ""]
        whereabouts = " · ".join(filter(None, said))
        label = replace(
            self._store.label(sitting.table_id), whereabouts=whereabouts, site=self._site
        )
        with suppress(Conflict):
            await self._store.relabel(sitting.table_id, label)

    async def export(self, sitting: Sitting) -> routes.File:
        """With the site's pictures that its packs name, so that a server can show them."""
        file = await routes.export_file(sitting)
        saved = json.decode(file.content, type=Export)
        pictures = []
        for id in self.published.pictures:
            if any(id in source.text for source in saved.packs.values()):
                if not (picture := bytes(await self._fetch_picture(id))):
                    continue  # With no connection, the game itself can still be taken away.
                pictures.append(Picture(id, (sitting.seat.id,), picture))
        if not pictures:
            return file
        notebook = replace(saved.notebook or SavedNotebook(), pictures=tuple(pictures))
        return file._replace(content=json.encode(replace(saved, notebook=notebook)))
