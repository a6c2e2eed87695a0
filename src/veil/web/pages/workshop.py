"""The workshop's pages."""

from litestar import Response, get, post

from veil.screens.workshop import pages
from veil.tables.commands.making import WriteEntry
from veil.tables.packs.workbench import Workbench
from veil.web.api import idempotency_key
from veil.web.pages.table import SEAT, seated
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest, read_body, read_query
from veil.web.responses import html


@get(SEAT + "/workshop")
async def shelves(request: AnyRequest) -> Response[str]:
    bench = Workbench(await seated(request))
    return html(await pages.shelves(bench, read_query(request, pages.ShelfQuery)))


@get(SEAT + "/workshop/entry")
async def entry_page(request: AnyRequest) -> Response[str]:
    bench = Workbench(await seated(request))
    return html(await pages.entry_page(bench, read_query(request, pages.EntryQuery)))


@post(SEAT + "/workshop/preview", status_code=200)
async def preview(request: AnyRequest) -> dict[str, object]:
    bench = Workbench(await access.sitting_of(request))
    return pages.preview(bench, await read_body(request, pages.Draft))


@post(SEAT + "/workshop/save", status_code=200)
async def save(request: AnyRequest) -> dict[str, object]:
    bench = Workbench(await access.sitting_of(request, moving=True))
    return await pages.save(bench, await read_body(request, WriteEntry), idempotency_key(request))


ROUTES = [shelves, entry_page, preview, save]
