"""The files of `static/`, compressed once and cached by their content."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from litestar import Response, get
from msgspec import Struct

from veil.tables.refusals import Missing
from veil.web.bodies import AnyRequest

FOLDER = Path(__file__).parents[1] / "screens" / "static"
# Windows takes media types from its registry, where scripts are sometimes plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}


class Asset(Struct, frozen=True):
    content: bytes
    zipped: bytes
    version: str
    media_type: str


@cache
def _assets() -> dict[str, Asset]:
    found = {}
    for path in FOLDER.rglob("*"):
        if path.is_file():
            content = path.read_bytes()
            version = hashlib.sha256(content).hexdigest()[:12]
            media_type = _MEDIA_TYPES.get(path.suffix, "application/octet-stream")
            asset = Asset(content, gzip.compress(content), version, media_type)
            found[path.relative_to(FOLDER).as_posix()] = asset
    return found


def asset_url(prefix: str, name: str) -> str:
    return f"{prefix}/static/{name}?v={_assets()[name].version}"


@get("/static/{name:path}")
async def static(request: AnyRequest) -> Response[Any]:
    asset = _assets().get(str(request.path_params["name"]).lstrip("/"))
    if asset is None:
        raise Missing("There is no such file here.")
    lasting = request.query_params.get("v") == asset.version
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache",
        "ETag": f'W/"{asset.version}"',
        "Vary": "Accept-Encoding",
    }
    if asset.version in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(asset.zipped, media_type=asset.media_type, headers=headers)
    return Response(asset.content, media_type=asset.media_type, headers=headers)
