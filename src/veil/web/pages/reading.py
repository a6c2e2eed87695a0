"""A game's rules to read or print, and the files of a table's book."""

from typing import Any

from anyio.to_thread import run_sync
from litestar import Response, get

from veil.core.content.rules import Rules
from veil.core.game import About
from veil.games import find_game
from veil.screens.pages import book, paper
from veil.web import access
from veil.web.bodies import AnyRequest, download
from veil.web.pages.table import SEAT, seated
from veil.web.responses import html


def _as_written(request: AnyRequest) -> tuple[str, About, Rules]:
    game = find_game(request.path_params["game"])
    return access.prefix(request), game.about, game.empty_library.RULES()


@get("/rules/{game:str}")
async def rules(request: AnyRequest) -> Response[str]:
    game, typed = request.path_params["game"], request.query_params.get("q", "")
    return html(await run_sync(book.starter_rules, access.prefix(request), game, typed))


@get(SEAT + "/pictures/{file:str}")
async def book_picture(request: AnyRequest) -> Response[bytes]:
    content = await book.picture(await seated(request), request.path_params["file"])
    return Response(content, media_type="image/webp")


@get(SEAT + "/workshop/book")
async def download_book(request: AnyRequest) -> Response[Any]:
    sitting, players = await seated(request), "players" in request.query_params
    return download(*await book.as_zip(sitting, players), ".zip", "application/zip")


@get("/rules/{game:str}/reference")
async def reference(request: AnyRequest) -> Response[str]:
    return html(paper.reference(*_as_written(request)))


@get("/rules/{game:str}/sheet")
async def blank_sheet(request: AnyRequest) -> Response[str]:
    return html(paper.blank_sheet(*_as_written(request)))


ROUTES = [rules, book_picture, download_book, reference, blank_sheet]
