"""The routes under /api for pages and pictures."""

from contextlib import suppress

from litestar import Response, delete, get, post
from msgspec import Struct

from veil.core.words import Name
from veil.screens.routes import Short
from veil.tables import limits
from veil.tables.notebook.album import Album
from veil.tables.notebook.reader import PageView
from veil.tables.notebook.records import Version
from veil.tables.refusals import Missing, TooLarge, no_picture
from veil.web.api import TABLE, Done, RequestBody
from veil.web.described import Described
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest, body_of, read_query
from veil.web.site import site

_PICTURE = "/pictures/{picture:str}"
_UNCHANGING = {
    "Cache-Control": "private, max-age=86400",
    "Vary": "Authorization, Cookie, Veil-Seat",
}


class PagesQuery(RequestBody, frozen=True):
    search: Short = ""


class PageQuery(RequestBody, frozen=True):
    page: Name


class Pages(Struct, frozen=True):
    pages: list[PageView]


class Versions(Struct, frozen=True):
    versions: list[Version]


class Uploaded(Struct, frozen=True):
    id: str


@get(f"{TABLE}/pages", opt=Described(query=PagesQuery, reply=Pages).opt)
async def read_pages(request: AnyRequest) -> Pages:
    """The pages that this seat may read, and that hold every word of `search`."""
    reader = (await access.sitting_of(request)).notebook
    return Pages(list(map(reader.view, reader.search(read_query(request, PagesQuery).search))))


@get(f"{TABLE}/page", opt=Described(query=PageQuery, reply=PageView).opt)
async def read_page(request: AnyRequest) -> PageView:
    """One page, by its id."""
    reader = (await access.sitting_of(request)).notebook
    return reader.view(reader.page(read_query(request, PageQuery).page))


@get(f"{TABLE}/page/versions", opt=Described(query=PageQuery, reply=Versions).opt)
async def read_versions(request: AnyRequest) -> Versions:
    """A page's earlier versions, newest first. For its writer and the GM."""
    sitting = await access.sitting_of(request)
    return Versions(await sitting.versions(read_query(request, PageQuery).page))


@post(
    f"{TABLE}/pictures", opt=Described(body_file=["application/octet-stream"], reply=Uploaded).opt
)
async def add_picture(request: AnyRequest) -> Uploaded:
    """Takes a picture's bytes, and stores it upright, scaled and with no metadata."""
    sitting = await access.sitting_of(request)
    sitting.seat.require_player()
    with site(request).uploading(access.address_of(request)):
        try:
            file = await body_of(request, limits.PICTURE_FILE_BYTES)
        except TooLarge:
            most = limits.PICTURE_FILE_BYTES / 1e6
            raise TooLarge(f"A picture's file is at most {most:g} MB.") from None
        async with site(request).darkroom:
            return Uploaded(await Album(sitting).add(file))


async def _picture(request: AnyRequest, album: Album) -> Response[bytes]:
    content = await album.content(request.path_params["picture"])
    return Response(content, media_type="image/webp", headers=_UNCHANGING)


@get(TABLE + _PICTURE, opt=Described(reply_file=["image/webp"]).opt)
async def read_picture(request: AnyRequest) -> Response[bytes]:
    """The picture, or 404 for a seat that may not see it."""
    return await _picture(request, Album(await access.sitting_of(request)))


@delete(TABLE + _PICTURE, status_code=200, opt=Described(reply=Done).opt)
async def delete_picture(request: AnyRequest) -> Done:
    """Deletes a picture for good. For whoever uploaded it, and the GM."""
    await Album(await access.sitting_of(request)).remove(request.path_params["picture"])
    return Done()


@get("/files/{id:str}" + _PICTURE)
async def show_picture(request: AnyRequest) -> Response[bytes]:
    """One address for every seat, so that all can be sent the same HTML."""
    held = await access.browser_seats(request, request.path_params["id"])
    for sitting in held or [await access.sitting_of(request)]:
        with suppress(Missing):
            return await _picture(request, Album(sitting))
    raise no_picture()


ROUTES = [
    *(read_pages, read_page, read_versions, add_picture, read_picture, delete_picture),
    show_picture,
]
