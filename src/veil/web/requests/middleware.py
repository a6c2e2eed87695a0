"""What every request meets first: the subpath, the Origin check and the security headers."""

from typing import Any
from urllib.parse import urlsplit

import msgspec

from veil.web.requests.access import ORIGIN_COOKIE
from veil.web.site import Connection, Site

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": POLICY.encode(),
    b"referrer-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}
DIRECT_SEND = "veil.send"
"""A socket's own `send`, in its scope. Litestar wraps it four times, which a push need not pay."""
_FOREIGN = {"detail": "This request came from a page of another site.", "field": ""}


class Middleware:
    def __init__(self, app: Any, site: Site) -> None:
        self._app = app
        self._prefix = site.prefix
        self._origin = site.base_url.removesuffix(site.prefix).encode()
        self._host = urlsplit(site.base_url).netloc.encode()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path, prefix = scope["path"], self._prefix
        # A proxy may or may not have taken the subpath off.
        if prefix and (path == prefix or path.startswith(f"{prefix}/")):
            scope["path"] = path.removeprefix(prefix) or "/"
        foreign = scope.get("method") not in ("GET", "HEAD") and self._is_foreign(scope)
        if scope["type"] == "websocket":
            scope[DIRECT_SEND] = send
            await (
                send({"type": "websocket.close"}) if foreign else self._app(scope, receive, send)
            )
            return
        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}  # The server leaves the body out.

        async def guarded(message: Any) -> None:
            if message["type"] == "http.response.start":
                own = list(message["headers"])
                named = {name for name, _ in own}
                message["headers"] = own + [h for h in _HEADERS.items() if h[0] not in named]
            await send(message)

        if foreign:
            headers = [(b"content-type", b"application/json")]
            await guarded({"type": "http.response.start", "status": 403, "headers": headers})
            await send({"type": "http.response.body", "body": msgspec.json.encode(_FOREIGN)})
        else:
            await self._app(scope, receive, guarded)

    def _is_foreign(self, scope: Any) -> bool:
        """Browsers name the page behind every write and every WebSocket. Scripts name none."""
        headers = dict(scope["headers"])
        origin = headers.get(b"origin")
        if origin is None:
            return headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
        # A tunnel may rewrite Host, but the browser knows its own page, and no script can say this.
        if headers.get(b"sec-fetch-site") == b"same-origin":
            return False
        if self._origin and origin == self._origin:
            return False
        if origin.decode("latin-1") == Connection(scope).cookies.get(ORIGIN_COOKIE):
            return False
        host = origin.partition(b"://")[2].lower()
        asked = [headers.get(name, b"").lower() for name in (b"host", b"x-forwarded-host")]
        # The base URL's host under another scheme is somebody else.
        return not host or host == self._host or host not in asked
