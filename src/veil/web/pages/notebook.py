"""The notebook's page, and the parts that it and the table fetch."""

from litestar import Response, get
from msgspec import Struct

from veil.screens.pages import notebook
from veil.tables.refusals import Missing
from veil.web.api import Short
from veil.web.bodies import AnyRequest, read_query
from veil.web.pages.table import SEAT, seated
from veil.web.responses import html


class Asked(Struct, frozen=True):
    page: Short = ""
    q: Short = ""
    name: Short = ""


@get(SEAT + "/notebook")
async def notebook_page(request: AnyRequest) -> Response[str]:
    return html(notebook.notebook_page(await seated(request), read_query(request, Asked).page))


@get(SEAT + "/notebook/{part:str}")
async def notebook_part(request: AnyRequest) -> Response[str]:
    sitting, asked = await seated(request), read_query(request, Asked)
    match request.path_params["part"]:
        case "panel":
            return html(notebook.panel(sitting, asked.page))
        case "found":
            return html(notebook.found(sitting, asked.q))
        case "preview":
            return html(notebook.preview(sitting, asked.page))
        case "versions":
            return html(await notebook.versions(sitting, asked.page))
        case "bin":
            return html(notebook.bin(sitting))
        case "pictures":
            return html(await notebook.pictures(sitting))
        case "last-time":
            return html(await notebook.last_time(sitting))
        case "clock":
            return html(notebook.clock_panel(sitting))
        case "portrait":
            return html(notebook.portrait_panel(sitting, asked.name))
    raise Missing("There is nothing at this address.")


ROUTES = [notebook_page, notebook_part]
