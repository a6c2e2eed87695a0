"""A game's rules to read or print, and the files of a table's book."""

from functools import partial
from urllib.parse import quote

from anyio.to_thread import run_sync
from litestar import Response, get

from veil.core.content.rules import Rules
from veil.core.game import About
from veil.games import find_game
from veil.screens.pages import book, paper
from veil.web.lab import work_on_a_book
from veil.web.pages.table import SEAT, seated
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest, Download, download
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
async def download_book(request: AnyRequest) -> Download:
    # Only a host who publishes needs the typesetter, Pillow and the rest.
    from veil.publish.download import as_zip, work_at
    from veil.publish.editions import Options

    work = await work_at(await seated(request))
    options = Options(*(name in request.query_params for name in Options.__struct_fields__))
    content, name, lacks = await work_on_a_book(request, partial(as_zip, work, options))
    reply = download(content, name, ".zip", "application/zip")
    if lacks:
        reply.set_header("Veil-Lacks", quote(" ".join(lacks)))
    return reply


@get("/rules/{game:str}/reference")
async def reference(request: AnyRequest) -> Response[str]:
    return html(paper.reference(*_as_written(request)))


@get("/rules/{game:str}/sheet")
async def blank_sheet(request: AnyRequest) -> Response[str]:
    return html(paper.blank_sheet(*_as_written(request)))


ROUTES = [rules, book_picture, download_book, reference, blank_sheet]
