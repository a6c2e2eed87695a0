"""A template as the reply to a request."""

from typing import Any

from litestar import MediaType, Response

from veil.screens.rendering import templates
from veil.web import access
from veil.web.bodies import AnyRequest


def page(request: AnyRequest, template: str, status: int = 200, **values: Any) -> Response[str]:
    html = templates.get_template(template).render(root=access.prefix(request), **values)
    headers = {"Cache-Control": "no-store"}
    return Response(html, media_type=MediaType.HTML, status_code=status, headers=headers)
