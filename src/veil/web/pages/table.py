"""The table page, and the panels that open over it."""

from typing import Any

from litestar import Response, get, post
from markupsafe import Markup

from veil.core.refusal import Forbidden
from veil.screens import regions
from veil.screens.feeds import PageFeed
from veil.screens.screen import Screen
from veil.tables import keys
from veil.tables.refusals import Missing
from veil.tables.saves.codec import parse_json
from veil.tables.sitting import Sitting
from veil.web import access, lab
from veil.web.bodies import AnyRequest, body_of
from veil.web.responses import page
from veil.web.site import site

SEAT = "/t/{id:str}/{seat:str}"


async def seated(request: AnyRequest) -> Sitting:
    return await access.sitting_at(request, request.path_params["id"], request.path_params["seat"])


def seat_page(request: AnyRequest, sitting: Sitting, template: str, **shown: Any) -> Response[str]:
    return page(request, template, screen=Screen(sitting), mood=sitting.about.id, **shown)


@get(SEAT)
async def table_page(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    parts = regions.whole(sitting)
    log = Markup(regions.log_html(sitting, sitting.log()))
    return seat_page(request, sitting, "table.html", title=sitting.name, regions=parts, log=log)


@get(SEAT + "/news")
async def news(request: AnyRequest) -> Response[Any]:
    """A socket's first message, for a page whose socket is down. `has` spares it a repeat."""
    sitting = await seated(request)
    site(request).hall.glance(sitting)
    update = PageFeed(sitting).update() or ""
    version = keys.digest(update)[:16]
    known = request.query_params.get("has") == version
    return Response({"version": version, "update": None if known else update})


@get(SEAT + "/form")
async def form_panel(request: AnyRequest) -> Response[str]:
    sitting, id = await seated(request), request.query_params.get("id")
    form = next((form for form in sitting.forms if form.id == id), None)
    if form is None:
        raise Missing("That can no longer be done, because the table has moved on.")
    return seat_page(request, sitting, "panels/form.html", form=form)


@get(SEAT + "/panels/{panel:str}")
async def panel(request: AnyRequest) -> Response[str]:
    sitting, name = await seated(request), request.path_params["panel"]
    if name not in ("menu", "undo", "forecast"):
        raise Missing("There is nothing at this address.")
    return seat_page(request, sitting, f"panels/{name}.html")


@post(SEAT + "/forecast", status_code=200)
async def forecast(request: AnyRequest) -> Response[str]:
    sitting = await access.sitting_of(request)
    if not sitting.seat.is_gm:
        raise Forbidden("Only the GM can ask for a forecast.")
    referee = sitting.referee
    command = referee.read_command(parse_json(await body_of(request)))
    sentences = await lab.forecast_sentences(request, referee, sitting.state, sitting.seat, command)
    return seat_page(request, sitting, "panels/sentences.html", sentences=sentences)


ROUTES = [table_page, news, form_panel, panel, forecast]
