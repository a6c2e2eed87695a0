"""Pages to read or print: the rulebook, the whole log, recaps, fairness and paper."""

from typing import Annotated, Any, Literal

from anyio.to_thread import run_sync
from litestar import Response, get
from msgspec import Meta, Struct

from veil.core.content.rules import Rules
from veil.core.game import About
from veil.games import find_game
from veil.screens.pages import book, paper, reading
from veil.web import access
from veil.web.api import RecapQuery, Short
from veil.web.bodies import AnyRequest, download, read_query
from veil.web.pages.table import SEAT, seated
from veil.web.responses import html


class Search(Struct, frozen=True):
    q: Short = ""
    tone: Literal["", "journal"] = ""
    before: Annotated[int, Meta(ge=0)] = 0


def _as_written(request: AnyRequest) -> tuple[str, About, Rules]:
    game = find_game(request.path_params["game"])
    return access.prefix(request), game.about, game.empty_library.RULES()


async def _as_played(request: AnyRequest) -> tuple[str, About, Rules]:
    sitting = await seated(request)
    return sitting.prefix, sitting.about, sitting.rules


@get("/rules/{game:str}")
async def rules(request: AnyRequest) -> Response[str]:
    game, typed = request.path_params["game"], request.query_params.get("q", "")
    return html(await run_sync(book.starter_rules, access.prefix(request), game, typed))


@get(SEAT + "/rules")
async def table_rules(request: AnyRequest) -> Response[str]:
    return html(await book.table_rules(await seated(request), request.query_params.get("q", "")))


@get(SEAT + "/pictures/{file:str}")
async def book_picture(request: AnyRequest) -> Response[bytes]:
    content = await book.picture(await seated(request), request.path_params["file"])
    return Response(content, media_type="image/webp")


@get(SEAT + "/workshop/book")
async def download_book(request: AnyRequest) -> Response[Any]:
    sitting, players = await seated(request), "players" in request.query_params
    return download(*await book.as_zip(sitting, players), ".zip", "application/zip")


@get(SEAT + "/log")
async def whole_log(request: AnyRequest) -> Response[str]:
    sitting, search = await seated(request), read_query(request, Search)
    return html(await reading.whole_log(sitting, search.before, search.q, search.tone))


@get(SEAT + "/recaps")
async def recaps(request: AnyRequest) -> Response[str]:
    sitting, query = await seated(request), read_query(request, RecapQuery)
    return html(await reading.recaps(sitting, query.session))


@get(SEAT + "/deeds")
async def deeds(request: AnyRequest) -> Response[str]:
    sitting, query = await seated(request), read_query(request, RecapQuery)
    return html(await reading.deeds_done(sitting, query.session))


@get(SEAT + "/fairness")
async def fairness(request: AnyRequest) -> Response[str]:
    return html(await reading.fairness(await seated(request)))


@get("/rules/{game:str}/reference")
async def reference(request: AnyRequest) -> Response[str]:
    return html(paper.reference(*_as_written(request)))


@get(SEAT + "/paper/reference")
async def table_reference(request: AnyRequest) -> Response[str]:
    return html(paper.reference(*await _as_played(request)))


@get("/rules/{game:str}/sheet")
async def blank_sheet(request: AnyRequest) -> Response[str]:
    return html(paper.blank_sheet(*_as_written(request)))


@get(SEAT + "/paper/blank")
async def table_blank_sheet(request: AnyRequest) -> Response[str]:
    return html(paper.blank_sheet(*await _as_played(request)))


@get(SEAT + "/paper/sheet")
async def filled_sheet(request: AnyRequest) -> Response[str]:
    return html(paper.filled_sheet(await seated(request), request.query_params.get("name", "")))


@get(SEAT + "/paper/foes")
async def foe_cards(request: AnyRequest) -> Response[str]:
    return html(paper.foe_cards(await seated(request)))


ROUTES = [
    *(rules, table_rules, book_picture, download_book, whole_log, recaps, deeds, fairness),
    *(reference, table_reference, blank_sheet, table_blank_sheet, filled_sheet, foe_cards),
]
