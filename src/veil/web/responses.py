"""A template as the reply to a request."""

from litestar import MediaType, Response

from veil.screens.rendering import render
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest


def html(text: str, status: int = 200) -> Response[str]:
    headers = {"Cache-Control": "no-store"}
    return Response(text, media_type=MediaType.HTML, status_code=status, headers=headers)


def page(request: AnyRequest, template: str, status: int = 200, **values: object) -> Response[str]:
    return html(render(template, access.prefix(request), **values), status)
