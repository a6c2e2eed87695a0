"""The table's own pack, as its host works on it."""

import io
import tomllib
from functools import partial

import msgspec
from msgspec import Struct

from veil.core.content.files import MAX_FILE, Source, enclosures_in, file_name, text_in
from veil.core.content.made import bundles
from veil.core.content.made.own_pack import Made, as_toml, free_id, from_text
from veil.core.content.packs import Pack
from veil.core.content.reading import Problem
from veil.core.refusal import Forbidden
from veil.tables.commands import making
from veil.tables.commands.setup import AddPack
from veil.tables.notebook.album import Album
from veil.tables.notebook.packing import pages_toml
from veil.tables.play import TablePlay
from veil.tables.refusals import Missing
from veil.tables.saves.codec import codec_of
from veil.tables.sitting import Sitting
from veil.tables.storage.protocol import StoredTable


class Version(Struct, frozen=True):
    seq: int
    at: int
    written: dict[str, object]


class Workbench:
    def __init__(self, sitting: Sitting) -> None:
        if not sitting.seat.host:
            raise Forbidden("The workshop is for the GM, or the host of a table without one.")
        self.sitting = sitting

    def _play(self) -> TablePlay:
        table = self.sitting.table
        return table.play(table.chair(self.sitting.token))

    @property
    def library(self) -> Pack:
        return self.sitting.referee.library

    @property
    def given(self) -> Pack:
        """What the starter pack and any added packs hold."""
        return self.sitting.table.now.edition.given

    def section(self, word: str) -> str:
        return making.section_called(self._play(), word)

    def made(self, section: str) -> dict[str, Made]:
        return self.sitting.table.now.state.made.get(section, {})

    def present_id(self, section: str, id: str) -> str:
        return making.present_id(self.made(section), id)

    def latest(self, section: str, id: str) -> dict[str, object] | None:
        return making.latest(self._play(), section, id)

    def left_out(self, section: str, id: str) -> list[Problem]:
        return self.sitting.table.now.edition.left_out.get((section, id), [])

    def id_for(self, section: str, id: str, written: dict[str, object]) -> str:
        """The id that suits an entry's name. One that play or another pack knows stays."""
        name, old = str(written.get("name", "")), self.latest(section, id)
        taken = making.taken_ids(self._play(), section)
        if not id:
            return free_id(name, taken)
        if not old or old.get("name") == name or id in self.given.section(section):
            return id
        if id.encode() in msgspec.json.encode(self.sitting.state):
            return id
        return free_id(name, {other: None for other in taken if other != id})

    async def save(self, command: making.WriteEntry, key: str) -> str:
        """The entry's id afterwards, which follows its name."""
        section = self.section(command.section)
        id = self.present_id(section, command.id)
        if id and command.entry and command.entry.get("name") != (command.base or {}).get("name"):
            command = msgspec.structs.replace(
                command, new_id=self.id_for(section, id, command.entry)
            )
        seq = await self.sitting.table.perform(self.sitting.token, command, key)
        if id:
            return self.present_id(section, id)
        return next((new for new, made in self.made(section).items() if seq in made.versions), "")

    async def versions(self, section: str, id: str) -> list[Version]:
        """Newest first."""
        made, codec = self.made(section).get(id, Made()), codec_of(self.sitting.referee)

        def read(stored_table: StoredTable) -> list[Version]:
            found = {}
            for entry in filter(None, map(stored_table.entry, reversed(made.versions))):
                for event in codec.events(entry):
                    if not isinstance(event, making.EntryWritten) or event.section != section:
                        continue
                    if event.id in (id, *made.was) and (text := event.unfinished or event.text):
                        found[entry.seq] = Version(entry.seq, entry.at, from_text(text))
            return list(found.values())

        return await self.sitting.table.read(read)

    async def version(self, section: str, id: str, seq: int) -> dict[str, object]:
        for version in await self.versions(section, id):
            if version.seq == seq:
                return version.written
        raise Missing("That version is no longer kept.", "version")

    async def download(self) -> tuple[bytes, str]:
        """The pack's file, and its suffix."""
        text, *more = self._files()
        pictures = await Album(self.sitting).named_in([*map(tomllib.loads, (text, *more))])
        if pictures or more:
            return bundles.zipped(text, pictures, more), ".zip"
        return text.encode(), ".toml"

    def _files(self) -> list[str]:
        """The entries and then the pages, in as few files as will hold them."""
        now, game = self.sitting.table.now, self.sitting.about.id
        files = [as_toml(game, self.sitting.name, now.edition.sound)]
        for page in pages_toml(now.notebook, self.sitting.seat.id):
            if len(files[-1]) + len(page) > MAX_FILE:
                files.append(as_toml(game, self.sitting.name, {}))
            files[-1] += page
        return files

    async def add_pack(self, name: str, content: bytes, key: str) -> int:
        """A file of any size that `download` gives, which a command could not hold."""
        source = Source(file_name(name) or "pack", text_in(content, name))
        command = await self.with_enclosures(AddPack(source, True), content)
        return await self.sitting.table.perform(self.sitting.token, command, key)

    async def with_enclosures(self, command: AddPack, content: bytes) -> AddPack:
        """If its file is a zip, the pictures go into the album and the pages into the command."""
        unpack = partial(enclosures_in, io.BytesIO(content), command.file.name)
        enclosed = await self.sitting.table.compute(unpack)
        await Album(self.sitting).add_all_again(enclosed.pictures)
        pages = command.more_pages + enclosed.more_pages
        return msgspec.structs.replace(command, more_pages=pages)
