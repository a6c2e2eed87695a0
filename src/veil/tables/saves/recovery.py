"""For whoever runs the server: finding a table, and letting its host back in."""

import asyncio

from msgspec import Struct

from veil.core.refusal import Refusal
from veil.core.words import quoted, slug, suggest
from veil.tables.hall import Hall
from veil.tables.refusals import Damaged
from veil.tables.sitting import Sitting
from veil.tables.storage.store import Store


class Listed(Struct, frozen=True):
    """A table that cannot be read has only its id."""

    id: str
    name: str = ""
    game: str = ""
    played: int = 0


def listing(store: Store) -> list[Listed]:
    """The latest played comes last."""
    found = []
    for id, seq in store.heads().items():
        try:
            with store.reading(id) as stored_table:
                charter, last = stored_table.charter(), stored_table.entry(seq)
            found.append(Listed(id, charter.name, charter.game, last.at if last else 0))
        except Damaged:
            found.append(Listed(id))
    return sorted(found, key=lambda table: table.played)


def new_host_link(store: Store, id_or_name: str) -> Sitting:
    tables = listing(store)
    meant = [table.id for table in tables if slug(id_or_name) in (table.id, slug(table.name))]
    if not meant:
        hint = suggest(id_or_name, [table.name for table in tables if table.name])
        raise Refusal(f"There is no table called {quoted(id_or_name)}{hint}")
    if len(meant) > 1:
        raise Refusal(f"Several tables are called {quoted(id_or_name)}; give the id of one.")

    async def recover() -> Sitting:
        async with Hall(store).running() as hall:
            return await hall.recover(meant[0])

    return asyncio.run(recover())
