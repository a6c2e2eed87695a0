"""Reading what a request sends, within limits, and naming what a reply downloads."""

import asyncio
import re
from typing import Any, TypeVar
from urllib.parse import quote

from litestar import Request, Response

from veil.core.content.reading import read
from veil.core.refusal import Refusal
from veil.core.words import one_line
from veil.screens import routes
from veil.tables import limits
from veil.tables.refusals import TooLarge
from veil.tables.saves.codec import given, parse_json

T = TypeVar("T")
AnyRequest = Request[Any, Any, Any]
"""Litestar asks for the types of a user, a login and a state. Veil keeps none of them there."""
Download = Response[bytes | str]

PAUSE_SECONDS = 30
"""A sender that falls silent for this long is let go."""
_CUT_SHORT = "The request stopped before its end."


async def body_of(request: AnyRequest, limit: int = limits.BODY_BYTES) -> bytes:
    if (request.content_length or 0) > limit:
        raise _too_large(limit)
    chunks, size = [], 0
    while True:
        try:
            async with asyncio.timeout(PAUSE_SECONDS):
                message = await request.receive()
        except TimeoutError:
            raise Refusal(_CUT_SHORT) from None
        if message["type"] != "http.request":
            raise Refusal(_CUT_SHORT)
        chunks.append(message["body"])
        if (size := size + len(message["body"])) > limit:
            raise _too_large(limit)
        if not message.get("more_body"):
            return b"".join(chunks)


def _too_large(limit: int) -> TooLarge:
    return TooLarge(f"This request is larger than the limit of {limit / 1e6:g} MB.")


async def read_body(request: AnyRequest, kind: type[T]) -> T:
    return read(given(parse_json(await body_of(request) or b"{}")), kind)


def read_query(request: AnyRequest, kind: type[T]) -> T:
    return routes.read_query(request.query_params, kind)


def download(content: bytes | str, name: str, suffix: str, media_type: str) -> Download:
    """Named in any script (RFC 6266), with a plain name for programs that know only ASCII."""
    name = re.sub(r'[\\/:*?"<>|%]+', "-", one_line(name)).strip(" .-") or "veil"
    name = name.encode()[:200].decode(errors="ignore")
    simple = re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-") or "veil"
    names = f"filename=\"{simple}{suffix}\"; filename*=UTF-8''{quote(name + suffix, safe='')}"
    headers = {"Content-Disposition": f"attachment; {names}"}
    return Response(content, media_type=media_type, headers=headers)
