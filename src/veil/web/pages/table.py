"""A seat's pages, and the panels that open over its table."""

import re
from functools import partial

from litestar import Response, get, post
from litestar.handlers import HTTPRouteHandler

from veil.core.refusal import Forbidden
from veil.lab.simulation import forecast as forecasting
from veil.screens import routes
from veil.screens.pages import table
from veil.tables.saves.codec import parse_json
from veil.tables.sitting import Sitting
from veil.web import lab
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest, body_of
from veil.web.responses import html
from veil.web.site import site

SEAT = "/t/{id:str}/{seat:str}"


async def seated(request: AnyRequest) -> Sitting:
    return await access.sitting_at(request, request.path_params["id"], request.path_params["seat"])


def _served(path: str, page: routes.SeatPage) -> HTTPRouteHandler:
    async def answer(request: AnyRequest) -> Response[str]:
        parts = {name: request.path_params[name] for name in re.findall(r"{(\w+)}", path)}
        return html(await page(await seated(request), {**request.query_params, **parts}))

    return get(SEAT + path.replace("}", ":str}"))(answer)


@get(SEAT + "/news")
async def news(request: AnyRequest) -> Response[dict[str, str | None]]:
    sitting = await seated(request)
    site(request).hall.polled(sitting)
    return Response(routes.news(sitting, request.query_params))


@post(SEAT + "/forecast", status_code=200)
async def forecast(request: AnyRequest) -> Response[str]:
    sitting = await access.sitting_of(request)
    if not sitting.seat.is_gm:
        raise Forbidden("Only the GM can ask for a forecast.")
    referee = sitting.referee
    command = referee.read_command(parse_json(await body_of(request)))
    job = partial(forecasting.forecast, referee.library, sitting.state, sitting.seat, command)
    sentences = await lab.work_for_a_table(request, job)
    return html(table.sentences_panel(sitting, sentences))


ROUTES = [*(_served(*route) for route in routes.SEAT_PAGES.items()), news, forecast]
