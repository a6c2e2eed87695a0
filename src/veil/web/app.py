"""The web application: its routes, and how a refusal becomes a reply."""

import logging
import re
from typing import Any

import msgspec
from litestar import Litestar, Request, Response
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State
from litestar.exceptions import HTTPException
from litestar.types import ASGIApp, Receive, Scope

from veil.core.refusal import Refusal
from veil.tables import limits
from veil.tables.refusals import no_address, status_of
from veil.web import api, assets, live, notebook, openapi, pages
from veil.web.requests.bodies import AnyRequest
from veil.web.requests.middleware import Middleware
from veil.web.site import Site

logger = logging.getLogger("veil")

ROUTES: list[Any] = [
    *api.ROUTES,
    *notebook.ROUTES,
    live.live,
    openapi.schema,
    assets.static,
    *pages.ROUTES,
]

_COMMANDS = re.compile("/api/tables/([^/]+)/commands")
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}
_SENTENCES = {
    404: no_address().sentence,
    405: "This address does not take that method.",
    413: f"This request is larger than the limit of {limits.BODY_BYTES / 1e6:g} MB.",
}


def create_app(site: Site) -> Litestar:
    app = Litestar(
        ROUTES,
        state=State({"site": site}),
        lifespan=[lambda _: site.hall.running()],
        exception_handlers={Exception: _refuse},
        compression_config=CompressionConfig(
            "gzip", gzip_compress_level=3, exclude=["^/static/", "/live$", "/pictures/"]
        ),
        request_max_body_size=limits.BODY_BYTES,
        openapi_config=None,
        logging_config=None,
    )
    # Litestar's own middleware runs only after routing, which is too late for a subpath.
    app.asgi_handler = Middleware(_moves_first(app.asgi_handler), site)
    return app


def _moves_first(routed: ASGIApp) -> ASGIApp:
    """Calls the handler of commands directly. Routing and its layers are a tenth of a move."""

    async def handle(scope: Scope, receive: Receive, send: Any) -> None:
        match = _COMMANDS.fullmatch(scope["path"]) if scope.get("method") == "POST" else None
        if match is None:
            return await routed(scope, receive, send)
        scope["path_params"] = {"id": match[1]}
        request: AnyRequest = Request(scope, receive, send)
        try:
            body = msgspec.json.encode(await api.send_command.fn(request))
        except Exception as error:
            return await _refuse(request, error).to_asgi_response(None, request)(
                scope, receive, send
            )
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})
        return None

    return handle


def _refuse(request: AnyRequest, error: Exception) -> Response[Any]:
    field, headers = "", {}
    if isinstance(error, Refusal):
        status = status_of(error)
        sentence, field, headers = error.sentence, error.field, _HEADERS.get(status, {})
    elif isinstance(error, HTTPException) and error.status_code < 500:
        status, headers = error.status_code, error.headers or {}
        sentence = _SENTENCES.get(status, "This request cannot be read.")
    else:
        logger.error("A request to %r failed.", request.scope["path"], exc_info=error)
        status, sentence = 500, "Veil met a fault of its own, which the server's log describes."
    wants_page = "text/html" in request.headers.get("accept", "")
    is_data = request.scope["path"].startswith(("/api/", "/healthz", "/openapi.json"))
    if wants_page and not is_data:
        return pages.error_page(request, status, sentence)
    return Response({"detail": sentence, "field": field}, status_code=status, headers=headers)
