"""The ways to a table: the home page, starting one, an invite and a personal link."""

from litestar import Response, get, post
from msgspec import Struct

from veil.core.game import About
from veil.core.offers import Choice, Field, Form
from veil.core.words import listed
from veil.games import all_games, find_game, open_games
from veil.screens.rendering import game_macros
from veil.screens.screen import Screen
from veil.tables import keys
from veil.web import access
from veil.web.api import Short
from veil.web.bodies import AnyRequest, read_body
from veil.web.responses import page
from veil.web.site import site


def _key_field(request: AnyRequest) -> tuple[Field, ...]:
    field = Field("key", "This server’s key", hint="Whoever runs the server can tell you.")
    return (field,) if site(request).creation_key else ()


def _alone(about: About) -> dict[str, object]:
    return {"game": about.id, "name": about.title, "gm": False, "player": "Wanderer"}


@get("/")
async def home(request: AnyRequest) -> Response[str]:
    file = Field("file", "An exported table", "file", hint="A .veil.json file.")
    return page(
        request,
        "home.html",
        sittings=[Screen(sitting) for sitting in await access.browser_seats(request)],
        games=[
            (game.about, game_macros(id), _alone(game.about)) for id, game in all_games().items()
        ],
        importing=Form("import", "Import", {}, (file, *_key_field(request)), "Import"),
        keyed=bool(site(request).creation_key),
    )


@get("/new/{game:str}")
async def new_table(request: AnyRequest) -> Response[str]:
    about = find_game(request.path_params["game"]).about
    game = next(each for each in open_games(site(request).packs) if each.about is about)
    runners = (
        Choice("I am the GM", True, "Tell your own story, or run a written adventure."),
        Choice("Veil is the GM", False, "Everyone plays, alone or together."),
    )
    sets = tuple(Choice(s.name, s.set, s.text) for s in game.library.house_rules.values())
    fields = (
        Field("name", "Name the table", default="Our table"),
        Field("player", "Your name", required=False),
        Field("gm", "Who runs the game?", "choice", True, choices=runners),
        *_key_field(request),
        Field("rules", "House rules", "choice", {}, required=False, choices=sets, rare=True),
        Field("real_cards", "Players may use real cards and dice", "flag", True, rare=True),
        Field("odds", "Show the odds of each choice", "flag", True, rare=True),
    )
    form = Form("start", about.title, {"game": about.id}, fields, "Start the table")
    return _door(request, form, "start", about)


@get("/t/{id:str}/join")
async def invite(request: AnyRequest) -> Response[str]:
    table = request.path_params["id"]
    name, about = await access.invited(request, table)
    held = [each for each in await access.browser_seats(request) if each.table_id == table]
    form = Form("join", name, {}, (Field("name", "Your name"),), "Take a seat")
    return _door(request, form, "join", about, table, [Screen(each) for each in held])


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
    return _door(request, Form("link", "Your seat", {}, (), "Sit down"), "link", about, table)


def _door(
    request: AnyRequest,
    form: Form,
    action: str,
    about: About,
    table: str = "",
    returning: list[Screen] | None = None,
) -> Response[str]:
    shown = {"form": form, "action": action, "table_id": table, "returning": returning or []}
    return page(request, "door.html", 200, title=form.title, mood=about.id, **shown)


ROUTES = [home, new_table, invite, greet, personal_link]
