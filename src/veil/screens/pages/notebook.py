"""The notebook: a panel for reading and showing at the table, and a page for writing."""

from itertools import count

from veil.core.offers import Choice, Field, Form
from veil.core.words import spelling_of
from veil.screens.notebook.leaves import (
    KINDS,
    Heading,
    heading,
    leaf,
    page_address,
    seat_address,
    seat_name,
)
from veil.screens.notebook.portraits import picture_address
from veil.screens.notebook.prose import bare_words
from veil.screens.pages.table import seat_page
from veil.screens.rendering import html_of, macros
from veil.tables import keys
from veil.tables.notebook.album import Album
from veil.tables.notebook.reader import no_page, searchable
from veil.tables.notebook.records import Page
from veil.tables.sitting import Sitting

_PARTS = macros("notebook.html")
_FOUND = 30
_EXCERPT = 140
_LAST_BEATS = 5

Shelves = list[tuple[str, list[tuple[Heading, str]]]]


def _shelf_of(sitting: Sitting, page: Page) -> str:
    if sitting.seat.is_gm and page.owner != sitting.seat.id:
        return "Players’ pages"
    return "Pinned" if page.pinned else "Clocks" if page.clock else KINDS[page.kind][1]


def _shelves(sitting: Sitting, typed: str) -> Shelves:
    reader = sitting.notebook
    if typed.strip():
        found = reader.search(typed)
        title = "Found" if len(found) <= _FOUND else f"The first {_FOUND} of {len(found):,}"
        rows = [(heading(sitting, p), _excerpt(sitting, p, typed)) for p in found[:_FOUND]]
        return [(title, rows)] if rows else []
    order = "Pinned", "Clocks", *(many for _, many, _ in KINDS.values()), "Players’ pages"
    shelves: dict[str, list[tuple[Heading, str]]] = {title: [] for title in order}
    for page in sorted(reader.pages, key=lambda page: searchable(page.title)):
        shelves[_shelf_of(sitting, page)].append((heading(sitting, page), ""))
    return [(title, rows) for title, rows in shelves.items() if rows]


def _excerpt(sitting: Sitting, page: Page, typed: str) -> str:
    """The words around the first that was asked for."""
    reader, word = sitting.notebook, searchable(typed.split()[0])
    lines = f"{reader.as_read(page.words.text)}\n{reader.as_read(reader.notes(page))}".splitlines()
    line = next((each for each in lines if word in searchable(each)), lines[0])
    # Only as much of a long paragraph as can be shown is worth stripping of its marks.
    words = bare_words(line[: searchable(line).find(word) + 4 * _EXCERPT])
    start = words.rfind(" ", 0, max(0, searchable(words).find(word) - _EXCERPT // 3)) + 1
    before, after = "…" if start else "", "…" if len(words) > start + _EXCERPT else ""
    return f"{before}{words[start : start + _EXCERPT]}{after}"


def found(sitting: Sitting, typed: str) -> str:
    writes = sitting.seat.role != "watcher"
    return html_of([(_PARTS.shelves, _shelves(sitting, typed), bool(typed.strip()), writes)])


def _index(sitting: Sitting) -> dict[str, object]:
    return {"shelves": _shelves(sitting, ""), "new": page_address(sitting, keys.new_seat_id())}


def _opened(sitting: Sitting, page: Page) -> dict[str, object]:
    others = [seat for seat in sitting.seats if seat.id not in (sitting.seat.id, page.owner)]
    readers = tuple(Choice(seat.name, seat.id) for seat in others if seat.role != "gm")
    whom = (Field("to", "Who sees it?", "choices", choices=readers),)
    command = {"type": "show_page", "page": page.id}
    return {
        "page": page,
        "leaf": leaf(sitting, page),
        "keeps": page.is_kept_by(sitting.seat),
        "to_some": Form("show-page", "Show to some", command, whom, "Show") if readers else None,
        "mentions": [heading(sitting, each) for each in sitting.notebook.links_to(page)],
    }


def panel(sitting: Sitting, id: str) -> str:
    if id:
        return seat_page(sitting, "panels/page.html", **_opened(sitting, sitting.notebook.page(id)))
    return seat_page(sitting, "panels/notebook.html", **_index(sitting))


def notebook_page(sitting: Sitting, id: str) -> str:
    """An id that the seat cannot read opens a blank page, whether or not it is taken."""
    page, writes = sitting.notebook.get(id), sitting.seat.role != "watcher"
    if id and page is None and not writes:
        raise no_page()
    shown = _opened(sitting, page) if page else {"page": None, "keeps": bool(id)}
    titles = sorted({each.title for each in sitting.notebook.pages if each is not page})
    shown |= {"id": id, "kinds": KINDS, "titles": titles, **_index(sitting)}
    title = sitting.notebook.as_read(page.title) if page else "Notebook"
    return seat_page(sitting, "writing.html", title=title, **shown)


def preview(sitting: Sitting, id: str) -> str:
    return seat_page(sitting, "preview.html", **_opened(sitting, sitting.notebook.page(id)))


async def versions(sitting: Sitting, id: str) -> str:
    earlier, page = await sitting.versions(id), sitting.notebook.page(id)
    shown = [(each, seat_name(sitting, each.by), leaf(sitting, page, each)) for each in earlier]
    return html_of([(_PARTS.versions, id, shown)])


def bin(sitting: Sitting) -> str:
    return html_of([(_PARTS.bin, [(page.id, page.title) for page in sitting.notebook.bin])])


async def pictures(sitting: Sitting) -> str:
    own = await Album(sitting).own()
    used = {page.words.picture: page.title for page in sitting.notebook.pages}
    used |= {id: name for name, id in sitting.portraits.items()}
    shown = [(each.id, picture_address(sitting, each.id), used.get(each.id, "")) for each in own]
    return html_of([(_PARTS.pictures, shown)])


async def last_time(sitting: Sitting) -> str:
    """How the last session in which anything happened came to its end."""
    past = [recap for recap in (await sitting.recaps())[:-1] if recap.beats]
    if not past:
        return ""
    beats = past[-1].beats
    told = [beat for beat in beats if beat.kind not in ("said", "check", "passage")] or beats
    return html_of(
        [(_PARTS.last_time, past[-1].number, told[-_LAST_BEATS:], seat_address(sitting))]
    )


def clock_panel(sitting: Sitting) -> str:
    sitting.seat.require_player()
    # The same id each time that it is asked for, so that a draft of this form is found again.
    ids = (f"clock-{sitting.seat.id}-{number}" for number in count(1))
    id = next(id for id in ids if id not in sitting.table.now.notebook.pages)
    sizes = tuple(Choice(str(size), size) for size in (4, 6, 8, 10, 12))
    fields = (
        Field("title", "What does it count towards?", hint="A threat, a vow or a long task."),
        Field("segments", "Segments", "choice", 6, choices=sizes),
        Field("shown", "Everyone sees it", "flag", True),
    )
    form = Form("clock", "A new clock", {"type": "set_clock", "page": id}, fields, "Start it")
    return seat_page(sitting, "panels/form.html", form=form, sparks=())


def portrait_panel(sitting: Sitting, character: str) -> str:
    name = spelling_of((each.name for each in sitting.party), character, "character")
    sitting.sheet(name)  # Refuses those who may not change it.
    field = Field("picture", "Portrait", "picture", sitting.portraits.get(name), required=False)
    command = {"type": "set_portrait", "character": name}
    form = Form("portrait", f"{name}’s portrait", command, (field,), "Save")
    return seat_page(sitting, "panels/form.html", form=form, sparks=())
