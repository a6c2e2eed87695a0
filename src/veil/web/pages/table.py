"""The table page, and the panels that open over it."""

from typing import Any
from urllib.parse import urlsplit

import segno
from litestar import Response, get, post
from markupsafe import Markup
from msgspec import Struct

from veil.core.refusal import Forbidden
from veil.core.words import Name
from veil.tables.codec import parse_json
from veil.tables.refusals import Missing
from veil.tables.sitting import Sitting
from veil.web import access, lab, regions
from veil.web.addresses import invite_link, is_own_machine, personal_link
from veil.web.api import Short
from veil.web.bodies import AnyRequest, body_of, read_body
from veil.web.rendering import page
from veil.web.screen import Screen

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
    if name in ("invite", "seats") and not sitting.seat.host:
        raise Forbidden("Only the GM, or the host of a table without one, manages its seats.")
    if name == "invite":
        link = invite_link(sitting.public_url, sitting.table_id, sitting.invite)
        advice = "Players scan this code or open the link, and each gets a seat."
        return _link_panel(request, sitting, "Invite players", advice, link, inviting=True)
    if name == "own-link":
        link = personal_link(sitting.public_url, sitting.table_id, sitting.token)
        advice = "This opens your seat on any device. Keep it somewhere safe, and to yourself."
        return _link_panel(request, sitting, "Your link", advice, link)
    if name not in ("menu", "seats", "undo", "forecast"):
        raise Missing("There is nothing at this address.")
    return seat_page(request, sitting, f"panels/{name}.html")


class Issued(Struct, frozen=True):
    token: Short
    who: Name


@post(SEAT + "/link", status_code=200)
async def issued_link(request: AnyRequest) -> Response[str]:
    """Shows a token that the API has just issued, which the server cannot recall."""
    sitting, issued = await access.sitting_of(request), await read_body(request, Issued)
    link = personal_link(sitting.public_url, sitting.table_id, issued.token)
    advice = "Pass this on now: it is shown only once."
    return _link_panel(request, sitting, f"A link for {issued.who}", advice, link)


def _link_panel(
    request: AnyRequest,
    sitting: Sitting,
    title: str,
    advice: str,
    link: str,
    inviting: bool = False,
) -> Response[str]:
    code = Markup(segno.make(link, micro=False).svg_inline(omitsize=True))
    local = is_own_machine(urlsplit(link).hostname or "")
    shown = {"title": title, "advice": advice, "link": link, "qr": code, "local": local}
    return seat_page(request, sitting, "panels/link.html", inviting=inviting, **shown)


@post(SEAT + "/forecast", status_code=200)
async def forecast(request: AnyRequest) -> Response[str]:
    sitting = await access.sitting_of(request)
    if not sitting.seat.is_gm:
        raise Forbidden("Only the GM can ask for a forecast.")
    guide = sitting.guide
    command = guide.read_command(parse_json(await body_of(request)))
    sentences = await lab.forecast_sentences(request, guide, sitting.state, sitting.seat, command)
    return seat_page(request, sitting, "panels/sentences.html", sentences=sentences)


ROUTES = [table_page, form_panel, panel, issued_link, forecast]
