"""A screen's styles and scripts, compressed once and cached by their version."""

import gzip
from functools import cache
from pathlib import Path

from litestar import Response, get

from veil.screens.assets import assets, version
from veil.tables.refusals import Missing
from veil.web.requests.bodies import AnyRequest

# Windows takes media types from its registry, where scripts are sometimes plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(assets()[name])


@get("/static/{name:path}")
async def static(request: AnyRequest) -> Response[bytes]:
    name = str(request.path_params["name"]).lstrip("/")
    if name not in assets():
        raise Missing("There is no such file here.")
    media_type = _MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream")
    lasting = request.query_params.get("v") == version()
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache",
        "ETag": f'W/"{version()}"',
        "Vary": "Accept-Encoding",
    }
    if version() in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(_zipped(name), media_type=media_type, headers=headers)
    return Response(assets()[name], media_type=media_type, headers=headers)
