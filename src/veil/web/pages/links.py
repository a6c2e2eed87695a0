"""The panels that hand out links: the invite, the seats, and a seat's own."""

from urllib.parse import urlsplit

import segno
from litestar import Response, get, post
from markupsafe import Markup
from msgspec import Struct

from veil.core.words import Name
from veil.screens.pages.table import panel, require_host, seat_page
from veil.screens.routes import Short
from veil.tables.sitting import Sitting
from veil.web.addresses import invite_link, is_own_machine, personal_link
from veil.web.pages.table import SEAT, seated
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest, read_body
from veil.web.responses import html


async def _host(request: AnyRequest) -> Sitting:
    sitting = await seated(request)
    require_host(sitting)
    return sitting


@get(SEAT + "/panels/seats")
async def seats_panel(request: AnyRequest) -> Response[str]:
    return html(panel(await seated(request), "seats"))


@get(SEAT + "/panels/invite")
async def invite_panel(request: AnyRequest) -> Response[str]:
    """`at` is the address that the host has chosen in place of the likeliest."""
    host, addresses = await _host(request), access.public_urls(request)
    chosen = request.query_params.get("at")
    address = chosen if chosen in addresses else addresses[0]
    return _link_panel(
        host,
        "panels/invite.html",
        invite_link(address, host.table_id, host.invite),
        own_path=personal_link("", host.table_id, host.token),
        secure=address.startswith("https:"),
        others=[each for each in addresses if each != address],
        port=(request.scope["server"] or ("", None))[1],
    )


@get(SEAT + "/panels/own-link")
async def own_link_panel(request: AnyRequest) -> Response[str]:
    sitting = await seated(request)
    link = personal_link(sitting.public_url, sitting.table_id, sitting.token)
    advice = "This opens your seat on any device. Keep it somewhere safe, and to yourself."
    return _link_panel(sitting, "panels/link.html", link, title="Your link", advice=advice)


class Issued(Struct, frozen=True):
    token: Short
    who: Name


@post(SEAT + "/link", status_code=200)
async def issued_link(request: AnyRequest) -> Response[str]:
    """Shows a token that the API has just issued, which the server cannot recall."""
    sitting, issued = await access.sitting_of(request), await read_body(request, Issued)
    link = personal_link(sitting.public_url, sitting.table_id, issued.token)
    title, advice = f"A link for {issued.who}", "Pass this on now: it is shown only once."
    return _link_panel(sitting, "panels/link.html", link, title=title, advice=advice)


def _link_panel(sitting: Sitting, template: str, link: str, **shown: object) -> Response[str]:
    code = Markup(segno.make(link, micro=False).svg_inline(omitsize=True))
    local = is_own_machine(urlsplit(link).hostname or "")
    return html(seat_page(sitting, template, link=link, qr=code, local=local, **shown))


ROUTES = [seats_panel, invite_panel, own_link_panel, issued_link]
