"""What a seat's pages ask for, whoever answers: a server, or a published game's own worker."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Annotated, Literal, NamedTuple, TypeVar

import msgspec
import tomli_w
from msgspec import Meta, Struct

from veil.core.content.reading import read
from veil.core.words import Name
from veil.screens.live.pushes import PageFeed, read_folds
from veil.screens.pages import book, notebook, paper, reading, table
from veil.tables import keys, limits
from veil.tables.log.markdown import Session
from veil.tables.refusals import no_address
from veil.tables.sitting import Sitting

T = TypeVar("T")

Short = Annotated[str, Meta(max_length=limits.KEY_CHARACTERS)]
Query = Mapping[str, str]
"""What follows the question mark, and the value of each `{part}` of the path."""
SeatPage = Callable[[Sitting, Query], Awaitable[str]]

SEAT_PAGES: dict[str, SeatPage] = {}
"""HTML, by its path under the seat's own address."""


class SheetQuery(Struct, frozen=True, forbid_unknown_fields=True):
    character: Name


class RecapQuery(Struct, frozen=True, forbid_unknown_fields=True):
    session: Annotated[int, Meta(ge=0, description="The latest, if left out.")] = 0


class _Search(Struct, frozen=True):
    q: Short = ""
    tone: Literal["", "journal"] = ""
    before: Annotated[int, Meta(ge=0)] = 0


class _NotebookQuery(Struct, frozen=True):
    page: Short = ""
    q: Short = ""
    name: Short = ""


def read_query(query: Query, kind: type[T]) -> T:
    """Blank values, as a page's form sends them, count as left out."""
    return read({name: query[name] for name in query if name != "seat" and query[name]}, kind)


def _at(path: str) -> Callable[[SeatPage], SeatPage]:
    return lambda page: SEAT_PAGES.setdefault(path, page)


def seat_page_at(path: Sequence[str]) -> tuple[SeatPage, Query]:
    """For whoever has no router: the page at these steps of a path, and its parts."""
    for pattern, page in SEAT_PAGES.items():
        steps = pattern.split("/")[1:]
        pairs = list(zip(steps, path, strict=False))
        parts = {step.strip("{}"): given for step, given in pairs if step.startswith("{")}
        if len(steps) == len(path) and all(a == b or a.startswith("{") for a, b in pairs):
            return page, parts
    raise no_address()


@_at("")
async def table_page(sitting: Sitting, query: Query) -> str:
    return table.table_page(sitting)


@_at("/form")
async def form_panel(sitting: Sitting, query: Query) -> str:
    return table.form_panel(sitting, query.get("id", ""))


@_at("/panels/{panel}")
async def panel(sitting: Sitting, query: Query) -> str:
    return table.panel(sitting, query["panel"], query.get("about", ""))


@_at("/rules")
async def rules(sitting: Sitting, query: Query) -> str:
    return await book.table_rules(sitting, query.get("q", ""))


@_at("/log")
async def whole_log(sitting: Sitting, query: Query) -> str:
    search = read_query(query, _Search)
    return await reading.whole_log(sitting, search.before, search.q, search.tone)


@_at("/recaps")
async def recaps(sitting: Sitting, query: Query) -> str:
    return await reading.recaps(sitting, read_query(query, RecapQuery).session)


@_at("/deeds")
async def deeds(sitting: Sitting, query: Query) -> str:
    return await reading.deeds_done(sitting, read_query(query, RecapQuery).session)


@_at("/fairness")
async def fairness(sitting: Sitting, query: Query) -> str:
    return await reading.fairness(sitting)


@_at("/paper/reference")
async def reference(sitting: Sitting, query: Query) -> str:
    return paper.reference(sitting.prefix, sitting.about, sitting.rules)


@_at("/paper/blank")
async def blank_sheet(sitting: Sitting, query: Query) -> str:
    return paper.blank_sheet(sitting.prefix, sitting.about, sitting.rules)


@_at("/paper/sheet")
async def filled_sheet(sitting: Sitting, query: Query) -> str:
    return paper.filled_sheet(sitting, query.get("name", ""))


@_at("/paper/foes")
async def foe_cards(sitting: Sitting, query: Query) -> str:
    return paper.foe_cards(sitting)


@_at("/notebook")
async def notebook_page(sitting: Sitting, query: Query) -> str:
    return notebook.notebook_page(sitting, read_query(query, _NotebookQuery).page)


@_at("/notebook/{part}")
async def notebook_part(sitting: Sitting, query: Query) -> str:
    asked = read_query({name: query[name] for name in query if name != "part"}, _NotebookQuery)
    match query["part"]:
        case "panel":
            return notebook.panel(sitting, asked.page)
        case "found":
            return notebook.found(sitting, asked.q)
        case "preview":
            return notebook.preview(sitting, asked.page)
        case "versions":
            return await notebook.versions(sitting, asked.page)
        case "bin":
            return notebook.bin(sitting)
        case "pictures":
            return await notebook.pictures(sitting)
        case "last-time":
            return await notebook.last_time(sitting)
        case "clock":
            return notebook.clock_panel(sitting)
        case "portrait":
            return notebook.portrait_panel(sitting, asked.name)
    raise no_address()


def news(sitting: Sitting, query: Query) -> dict[str, str | None]:
    """A socket's first message, for a page whose socket is down. `has` spares it a repeat."""
    update = PageFeed(sitting, read_folds(query.get("open", ""))).update() or ""
    version = keys.digest(update)[:16]
    return {"version": version, "update": None if query.get("has") == version else update}


class File(NamedTuple):
    """A download."""

    content: bytes | str
    name: str
    suffix: str
    media_type: str


async def export_file(sitting: Sitting) -> File:
    return File(await sitting.export(), sitting.name, ".veil.json", "application/json")


async def recap_of(sitting: Sitting, query: Query) -> Session:
    number = read_query(query, RecapQuery).session
    return reading.of_session(await sitting.sessions(), number)


async def recap_file(sitting: Sitting, query: Query) -> File:
    session = await recap_of(sitting, query)
    return File(
        session.markdown, f"{sitting.name} session {session.number}", ".md", "text/markdown"
    )


def sheet_file(sitting: Sitting, query: Query) -> File:
    sheet = msgspec.to_builtins(sitting.sheet(read_query(query, SheetQuery).character))
    return File(tomli_w.dumps(sheet), sheet["name"], ".toml", "application/toml")
