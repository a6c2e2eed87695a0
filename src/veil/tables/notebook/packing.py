"""The host's pages on their way into the table's pack, and a pack's on their way to the host."""

import time

import msgspec
import tomli_w
from msgspec.structs import replace

from veil.core.content.files import Source
from veil.core.content.stories.pages import PackPage, pages_in
from veil.core.words import MAX_NAME, slug
from veil.tables.notebook.commands import require_room
from veil.tables.notebook.notebook import Notebook
from veil.tables.notebook.records import Clock, Page, Version
from veil.tables.play import TablePlay


def _by_word(notebook: Notebook, owner: str) -> dict[str, Page]:
    """Under ids as a pack spells them, in which two of a notebook's may be alike."""
    found: dict[str, Page] = {}
    for _, page in sorted(notebook.pages.items()):
        if page.owner == owner and not page.removed:
            found[_free(slug(page.id)[:MAX_NAME], found)] = page
    return found


def _free(id: str, taken: dict[str, Page]) -> str:
    numbered = (f"{id[: MAX_NAME - 5]}-{number}" for number in range(2, len(taken) + 3))
    return next(each for each in numbered if each not in taken) if id in taken else id


def packed(notebook: Notebook, host: str) -> dict[str, PackPage]:
    """A player's pages are their own, and go into no pack."""
    return {
        id: PackPage(
            title=page.title,
            kind=page.kind,
            text=page.words.text,
            notes=page.words.notes,
            picture=page.words.picture,
            segments=page.clock.segments if page.clock else None,
            former_titles=page.former_titles,
            secret=not page.shown,
        )
        for id, page in _by_word(notebook, host).items()
    }


def pages_toml(notebook: Notebook, host: str) -> list[str]:
    """One text for each page."""
    pages = msgspec.to_builtins(packed(notebook, host))
    return [
        f"\n{tomli_w.dumps({'pages': {id: page}}, multiline_strings=True)}"
        for id, page in pages.items()
    ]


def take_pages(play: TablePlay, source: Source) -> None:
    """A new page is secret, as these players may not have met it. A changed one keeps its past."""
    seat = play.seat.id
    own = _by_word(play.notebook, seat)
    for id, given in pages_in(source).items():
        blank = Page(_free(id, play.notebook.pages), seat, Version(0, given.title, seat, 0))
        old = own.get(id, blank)
        words = replace(
            old.words, title=given.title, text=given.text, notes=given.notes, picture=given.picture
        )
        if words != old.words or old is blank:
            words = replace(words, number=words.number + 1, by=seat, at=int(time.time()))
        filled = old.clock.filled if old.clock else 0
        clock = Clock(given.segments, min(filled, given.segments)) if given.segments else None
        page = replace(
            old, words=words, kind=given.kind, clock=clock, former_titles=given.former_titles
        )
        if page != old:
            require_room(play, page)
            play.notebook = play.notebook.with_pages(
                replace(page, changed=play.notebook.revision + 1)
            )
