"""A table's switches and its packs."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from veil.adventure.state import GameState
from veil.core.content.files import Source, file_name
from veil.core.content.made.bundles import MAX_PAGE_FILES
from veil.core.log import Line
from veil.core.offers import Choice, Field, Form
from veil.core.refusal import Refusal
from veil.core.words import Name, listed, plain, spelling_of
from veil.games import starter_sources
from veil.tables.notebook.packing import take_pages
from veil.tables.packs.editions import Edition, pack_digest
from veil.tables.play import TableCommand, TableEvent, TablePlay
from veil.tables.saves.records import Settings, TableState


class TableSet(TableEvent, frozen=True):
    settings: Settings

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        return replace(state, settings=self.settings)

    def tell(self, state: TableState[GameState]) -> Line:
        odds = "shown" if self.settings.odds else "hidden"
        real = "allowed" if self.settings.real_cards else "not allowed"
        return Line(
            f"Odds are {odds}, and real cards and dice are {real}.", "ruling", kind="bookkeeping"
        )


class SetTable(TableCommand, frozen=True):
    """Switches the odds, or real cards and dice. What is left out stays as it is."""

    PURPOSE = "settings"

    odds: bool | None = None
    real_cards: bool | None = None

    def check(self, play: TablePlay) -> None:
        play.require_host("change the table's settings")

    def perform(self, play: TablePlay) -> None:
        now = play.state.settings
        odds = now.odds if self.odds is None else self.odds
        real_cards = now.real_cards if self.real_cards is None else self.real_cards
        play.emit(TableSet(Settings(odds, real_cards)))


class PackAdded(TableEvent, frozen=True):
    name: Name
    digest: str

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        others = (each for each in state.packs if each != self.digest)
        return replace(state, packs=(*others, self.digest))

    def tell(self, state: TableState[GameState]) -> Line:
        # A file's name can give away what the GM has in store.
        gm_text = f"The pack {self.name} was added to this table."
        return Line(
            "A pack was added to this table.", "ruling", gm_text=gm_text, kind="bookkeeping"
        )


class _PacksChanged(TableEvent, frozen=True):
    name: Name
    packs: tuple[str, ...]
    """All that the table has from now on."""

    def apply(self, state: TableState[GameState]) -> TableState[GameState]:
        return replace(state, packs=self.packs)


class PackReplaced(_PacksChanged, frozen=True):
    def tell(self, state: TableState[GameState]) -> Line:
        gm_text = f"The pack {self.name} took the place of its earlier upload."
        return Line(
            "One of this table's packs was replaced.", "ruling", gm_text=gm_text, kind="bookkeeping"
        )


class PackRemoved(_PacksChanged, frozen=True):
    def tell(self, state: TableState[GameState]) -> Line:
        gm_text = f"The pack {self.name} was removed from this table."
        return Line(
            "A pack was removed from this table.", "ruling", gm_text=gm_text, kind="bookkeeping"
        )


class PackCommand(TableCommand, frozen=True):
    """Reads all of the table's packs again, which is slow."""

    PURPOSE = "settings"


def _adopt(play: TablePlay, edition: Edition) -> None:
    play.library = edition
    play.referee.verify(play.state.game)


class AddPack(PackCommand, frozen=True):
    """Adds a pack, of which the table keeps a copy. Its entries replace those of the same id.

    With `replace`, it takes the place of any earlier upload of its name. Of `more_pages`, as in a
    long pack's zip, only the pages are taken.
    """

    file: Source
    replace: bool = False
    more_pages: Annotated[tuple[Source, ...], Meta(max_length=MAX_PAGE_FILES)] = ()

    def check(self, play: TablePlay) -> None:
        play.require_host("add a pack")

    def perform(self, play: TablePlay) -> None:
        name, sources = self.file.name, play.library.sources
        earlier = [
            id
            for id, source in sources.items()
            if self.replace and id not in play.first_packs and plain(source.name) == plain(name)
        ]
        if earlier:
            kept = {id: each for id, each in sources.items() if id not in earlier[:-1]}
            edition = play.library.over(list((kept | {earlier[-1]: self.file}).values()))
        else:
            edition = play.library.including(self.file)
        edition.require_no_blanks(self.file)
        try:
            _adopt(play, edition)
        except Refusal as refusal:
            raise Refusal(f"{name} does not fit the game in progress: {refusal}", "file") from None
        for file in (self.file, *self.more_pages):
            take_pages(play, file)
        if earlier:
            play.emit(PackReplaced(name, edition.packs))
        else:
            play.emit(PackAdded(name, pack_digest(self.file)))


def _removable(play: TablePlay) -> dict[str, list[str]]:
    """The packs of each name, other than the game's own starter files."""
    starter = {source.name for source in starter_sources(play.referee.about.id)}
    found: dict[str, list[str]] = {}
    for id, source in play.library.sources.items():
        if id not in play.first_packs or source.name not in starter:
            found.setdefault(file_name(source.name), []).append(id)
    return found


class RemovePack(PackCommand, frozen=True):
    """Removes every pack of this file name, unless it is one of the game's starter files."""

    name: Name

    def check(self, play: TablePlay) -> None:
        play.require_host("remove a pack")

    def perform(self, play: TablePlay) -> None:
        removable = _removable(play)
        name = spelling_of(removable, self.name, "added pack", "name")
        kept = [each for id, each in play.library.sources.items() if id not in removable[name]]
        try:
            _adopt(play, play.library.over(kept))
        except Refusal as refusal:
            raise Refusal(f"The table still needs {name}. Without it: {refusal}", "name") from None
        play.emit(PackRemoved(name, play.library.packs))


def _pack_forms(play: TablePlay) -> list[Form]:
    added = list(_removable(play))
    hint = "This table has only the starter pack."
    if added:
        hint = f"This table has the starter pack, and then {listed(added)}."
    what = "A TOML file of classes, foes, items or adventures. It replaces an upload of its name."
    file = Field("file", "Pack file", "file", hint=what)
    adding = {"type": "add_pack", "replace": True}
    found = [
        Form("add-pack", "Add a pack", adding, (file,), "Add", "Table", hint, purpose="settings")
    ]
    if added:
        which = Field("name", "Pack", "choice", choices=tuple(Choice(n, n) for n in added))
        hint = "Characters keep what they have from it, and foes in play stay."
        removing = {"type": "remove_pack"}
        found.append(
            Form(
                "remove-pack",
                "Remove a pack",
                removing,
                (which,),
                "Remove",
                "Table",
                hint,
                purpose="settings",
            )
        )
    return found


def forms(play: TablePlay) -> list[Form]:
    if not play.seat.host:
        return []
    now = play.state.settings
    fields = (
        Field("odds", "Show the odds of each choice", "flag", now.odds),
        Field("real_cards", "Allow real cards and dice", "flag", now.real_cards),
    )
    command = {"type": "set_table"}
    settings = Form(
        "table-settings",
        "Table settings",
        command,
        fields,
        "Save",
        "Table",
        edits=True,
        purpose="settings",
    )
    return [settings, *_pack_forms(play)]
