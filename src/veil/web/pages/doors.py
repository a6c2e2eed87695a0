"""The ways to a table: the home page, starting one, an invite and a personal link."""

from litestar import Response, get, post
from msgspec import Struct

from veil.core.words import listed
from veil.games import find_game, open_games
from veil.screens.pages import doors
from veil.screens.routes import Short
from veil.tables import keys
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest, read_body
from veil.web.responses import html
from veil.web.site import site


@get("/")
async def home(request: AnyRequest) -> Response[str]:
    sittings, keyed = await access.browser_seats(request), bool(site(request).creation_key)
    return html(doors.home(access.prefix(request), sittings, keyed))


@get("/new/{game:str}")
async def new_table(request: AnyRequest) -> Response[str]:
    about = find_game(request.path_params["game"]).about
    game = next(each for each in open_games(site(request).packs) if each.about is about)
    return html(doors.new_table(access.prefix(request), game, bool(site(request).creation_key)))


@get("/t/{id:str}/join")
async def invite(request: AnyRequest) -> Response[str]:
    table = request.path_params["id"]
    name, about = await access.invited(request, table)
    held = [each for each in await access.browser_seats(request) if each.table_id == table]
    return html(doors.invite(access.prefix(request), table, name, about, held))


class Knock(Struct, frozen=True):
    invite: Short


@post("/t/{id:str}/join", status_code=200)
async def greet(request: AnyRequest) -> list[str]:
    """What an invite's page says. It must ask, as the invite is not in what a browser requests."""
    site(request).stranger_rate.spend(access.address_of(request))
    invite = (await read_body(request, Knock)).invite.lower()
    now = (await site(request).hall.invited(request.path_params["id"], invite)).now
    seating, title = now.seating, now.edition.referee.about.title
    keys.require_invite(seating, invite)
    said = [f"You are invited to play {title}. You need no account, and no rules yet."]
    linked = set(seating.keys.values())
    if kept := [chair.name for id, chair in seating.chairs.items() if id not in linked]:
        said.append(
            f"A seat is being kept for {listed(kept)}. If that is you, take no new one:"
            f" ask {seating.host.name} for your link. They make it under Menu → Seats."
        )
    return said


@get("/t/{id:str}/link")
async def personal_link(request: AnyRequest) -> Response[str]:
    table = request.path_params["id"]
    _, about = await access.invited(request, table)
    return html(doors.personal_link(access.prefix(request), table, about))


ROUTES = [home, new_table, invite, greet, personal_link]
