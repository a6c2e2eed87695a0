"""The HTML pages. They show what a `Screen` holds, and act only through the API."""

from http import HTTPStatus

from litestar import Response

from veil.web import lab
from veil.web.pages import doors, links, prep, reading, table, workshop
from veil.web.requests.bodies import AnyRequest
from veil.web.responses import page

ROUTES = [
    *doors.ROUTES,
    *table.ROUTES,
    *links.ROUTES,
    *reading.ROUTES,
    *workshop.ROUTES,
    *prep.ROUTES,
    *lab.ROUTES,
]


def error_page(request: AnyRequest, status: int, sentence: str) -> Response[str]:
    title = HTTPStatus(status).phrase.capitalize()
    return page(request, "error.html", status, title=title, sentence=sentence)
