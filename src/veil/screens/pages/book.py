"""The book as a server gives it: a game's Rules page, and a table's."""

from dataclasses import replace
from functools import partial

from veil.core.content.made.own_pack import Key
from veil.core.content.rules import house_rules
from veil.games import GAME_IDS, find_game, game_id, open_game
from veil.screens.book.binding import bind
from veil.screens.book.manuscript import Manuscript
from veil.screens.screen import Screen
from veil.tables.refusals import Missing, no_picture
from veil.tables.sitting import Sitting

_FOR_PLAYERS = ("classes", "abilities", "characters", "chapters", "tables")
"""Of what a table has made, its players read only these before they meet it in play."""


def _served(
    script: Manuscript, root: str, home: tuple[str, str], links: dict[str, str], typed: str
) -> str:
    book = bind(script).holding(typed) if typed.strip() else bind(script)
    shown = {"home": home, "typed": typed.strip(), "changed": house_rules(script.rules)}
    return book.page("book/served.html", root, links=links, **shown)


def starter_rules(root: str, game: str, typed: str) -> str:
    """Anyone can read it, so it is the players' edition."""
    opened = open_game(game_id(game))
    script = Manuscript(opened, opened.library.RULES(), players=True, origins=True)
    here = f"{root}/rules/{opened.about.id}"
    links = {"One-page reference": f"{here}/reference", "Blank sheet": f"{here}/sheet"}
    links |= {
        find_game(id).about.title: f"{root}/rules/{id}" for id in GAME_IDS if id != opened.about.id
    }
    return _served(script, root, ("Veil", f"{root}/"), links, typed)


async def _as_read(sitting: Sitting) -> Manuscript:
    """Until a table has a book of its own, the rules show where they come from."""
    uploads = await sitting.table.read(lambda stored: stored.uploads())
    pictures, players = frozenset(each.id for each in uploads), not sitting.seat.is_gm
    script = Manuscript(sitting.referee.game, sitting.rules, players, pictures=pictures)
    withheld = _not_yet_met(sitting) if script.players else frozenset()
    return replace(script, origins=not script.library.books, marked=True, withheld=withheld)


def _not_yet_met(sitting: Sitting) -> frozenset[Key]:
    given = sitting.table.now.edition.given
    return frozenset(
        (section, id)
        for section, made in sitting.table.now.state.made.items()
        for id in made
        if section not in _FOR_PLAYERS and id not in given.section(section)
    )


async def table_rules(sitting: Sitting, typed: str) -> str:
    script, here = await _as_read(sitting), Screen(sitting).here
    links = {"One-page reference": f"{here}/paper/reference", "Blank sheet": f"{here}/paper/blank"}
    page = partial(_served, script, sitting.prefix, ("Back to the table", here), links, typed)
    return await sitting.table.compute(page)


async def picture(sitting: Sitting, file: str) -> bytes:
    """A seat may see whatever its own edition shows."""
    book = await sitting.table.compute(partial(bind, await _as_read(sitting)))
    if (id := file.removesuffix(".webp")) not in book.pictures():
        raise no_picture()
    if not (stored := await sitting.table.read(lambda table: table.picture(id))):
        raise Missing("That picture has just been deleted.")
    return stored.content
