"""Beginning a table, afresh or from an export, in any store."""

import time
from collections.abc import Mapping, Sequence

from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.content.rules import to_save
from veil.core.log import Line
from veil.core.play import Role
from veil.core.refusal import Refusal
from veil.games import find_game, starter_sources
from veil.tables import keys
from veil.tables.notebook.records import SavedNotebook
from veil.tables.packs.editions import open_edition
from veil.tables.saves import exports
from veil.tables.saves.loading import load
from veil.tables.saves.records import Chair, Charter, Entry, Settings
from veil.tables.sitting import Sitting
from veil.tables.storage.protocol import Founding, TableStore
from veil.tables.table import Table


def afresh(
    token: str,
    game: str,
    name: str,
    player: str = "",
    gm: bool = True,
    rules: Mapping[str, object] = {},
    settings: Settings | None = None,
    packs: Sequence[Source] = (),
) -> Founding:
    """`token` is the host's. Packs for another game are left out."""
    about = find_game(game).about
    own = [pack for pack in packs if find_game(pack.game()).about is about]
    edition = open_edition(about.id, [*starter_sources(about.id), *own], not gm)
    try:
        chosen = to_save(edition.referee.rules(edition.referee.start(rules)))
    except Refusal as refusal:
        raise Refusal(refusal.sentence, f"rules.{refusal.field}") from None
    charter = Charter(about.id, name, edition.packs, chosen, settings or Settings(), not gm)
    role: Role = "gm" if gm else "player"
    host = Chair(keys.new_seat_id(), player or ("GM" if gm else "Player"), role, host=True)
    line = Line(f"{host.name} opens a table for {about.title}.", kind="bookkeeping")
    first = Entry(1, int(time.time()), host.id, "open_table", "fixed", (line,))
    seating = keys.seated([host], token)
    return Founding(keys.table_id_for(token), charter, seating, edition.sources, [first])


def from_export(token: str, file: bytes) -> Founding:
    saved, snapshots = exports.read_export(file)
    id, seating = keys.table_id_for(token), keys.seated(saved.seats, token)
    notebook = saved.notebook or SavedNotebook()
    return Founding(id, saved.table, seating, saved.packs, saved.entries, snapshots, notebook)


async def open_table(
    store: TableStore,
    game: str,
    name: str,
    *,
    gm: bool = True,
    packs: Sequence[Source] = (),
    chance: Chance | None = None,
) -> Sitting:
    """The host's seat at a new table that belongs to no `Hall`."""
    token = keys.new_token()
    founding = afresh(token, game, name, gm=gm, packs=packs)
    await store.create(founding)
    loaded = await store.read(founding.table, load)
    return Sitting(Table(founding.table, loaded, store, chance or Chance()), token)
