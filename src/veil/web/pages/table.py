"""The table page, and the panels that open over it."""

from typing import Any

from litestar import Response, get, post

from veil.core.refusal import Forbidden
from veil.screens.pages import table
from veil.screens.pushes import PageFeed, read_folds
from veil.tables import keys
from veil.tables.saves.codec import parse_json
from veil.tables.sitting import Sitting
from veil.web import access, lab
from veil.web.bodies import AnyRequest, body_of
from veil.web.responses import html
from veil.web.site import site

SEAT = "/t/{id:str}/{seat:str}"


async def seated(request: AnyRequest) -> Sitting:
    return await access.sitting_at(request, request.path_params["id"], request.path_params["seat"])


@get(SEAT)
async def table_page(request: AnyRequest) -> Response[str]:
    return html(table.table_page(await seated(request)))


@get(SEAT + "/news")
async def news(request: AnyRequest) -> Response[Any]:
    """A socket's first message, for a page whose socket is down. `has` spares it a repeat."""
    sitting = await seated(request)
    site(request).hall.glance(sitting)
    update = PageFeed(sitting, read_folds(request.query_params.get("open", ""))).update() or ""
    version = keys.digest(update)[:16]
    known = request.query_params.get("has") == version
    return Response({"version": version, "update": None if known else update})


@get(SEAT + "/form")
async def form_panel(request: AnyRequest) -> Response[str]:
    return html(table.form_panel(await seated(request), request.query_params.get("id", "")))


@get(SEAT + "/panels/{panel:str}")
async def panel(request: AnyRequest) -> Response[str]:
    name, about = request.path_params["panel"], request.query_params.get("about", "")
    return html(table.panel(await seated(request), name, about))


@post(SEAT + "/forecast", status_code=200)
async def forecast(request: AnyRequest) -> Response[str]:
    sitting = await access.sitting_of(request)
    if not sitting.seat.is_gm:
        raise Forbidden("Only the GM can ask for a forecast.")
    referee = sitting.referee
    command = referee.read_command(parse_json(await body_of(request)))
    sentences = await lab.forecast_sentences(request, referee, sitting.state, sitting.seat, command)
    return html(table.sentences_panel(sitting, sentences))


ROUTES = [table_page, news, form_panel, panel, forecast]
