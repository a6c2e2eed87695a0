"""The routes under /api. Each is `Described` for /openapi.json."""

import asyncio
import hashlib
from typing import Annotated, Literal
from urllib.parse import unquote

import msgspec
from litestar import Response, delete, get, post
from msgspec import Meta, Struct

from veil.core.content.made.bundles import MAX_UNPACKED
from veil.core.content.rules import Value
from veil.core.log import Tone
from veil.core.play import AnyCommand
from veil.core.refusal import Refusal
from veil.core.words import Name, NewName
from veil.games import GAME_IDS
from veil.screens import routes, views
from veil.screens.routes import RecapQuery, SheetQuery, Short
from veil.tables import keys, limits
from veil.tables.log.fairness import Fairness
from veil.tables.log.history import Page
from veil.tables.log.markdown import Session
from veil.tables.notebook.album import Album
from veil.tables.packs.workbench import Workbench
from veil.tables.saves.codec import parse_json
from veil.tables.saves.exports import Export
from veil.tables.saves.records import Settings
from veil.tables.sitting import Sitting
from veil.web.addresses import invite_link, personal_link
from veil.web.described import Described
from veil.web.requests import access
from veil.web.requests.bodies import AnyRequest, Download, body_of, download, read_body, read_query
from veil.web.site import site

TABLE = "/api/tables/{id:str}"
_UNGUESSABLE = 16
_CREATING = ["Veil-Key", "Idempotency-Key"]


class RequestBody(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class NewTable(RequestBody, frozen=True):
    game: Annotated[Name, Meta(examples=list(GAME_IDS))]
    name: NewName = "A new table"
    rules: Annotated[dict[str, Value], Meta(max_length=200)] = {}
    real_cards: bool = True
    odds: bool = True
    gm: bool = True
    player: NewName | None = None
    key: Short = ""


class NewSeat(RequestBody, frozen=True):
    invite: Short
    name: NewName
    exact_name: Annotated[bool, Meta(description="Refuse a taken name, not number it.")] = False


class NewWatcher(RequestBody, frozen=True):
    name: NewName = "Television"


class LogQuery(RequestBody, frozen=True):
    before: Annotated[int, Meta(ge=0)] = 0
    search: Short = ""
    tone: Tone | Literal[""] = ""


class PackQuery(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=255)] = "pack"


class Seated(Struct, frozen=True):
    seat: str
    token: str
    link: str


class Opened(Seated, frozen=True):
    id: str
    invite: str


class Invite(Struct, frozen=True):
    invite: str
    link: str


class Stored(Struct, frozen=True):
    seq: int


class Done(Struct, frozen=True):
    done: bool = True


def _seated(request: AnyRequest, sitting: Sitting) -> Seated:
    link = personal_link(access.public_url(request), sitting.table_id, sitting.token)
    return Seated(sitting.seat.id, sitting.token, link)


def _opened(request: AnyRequest, host: Sitting) -> Response[Opened]:
    opened = Opened(
        host.seat.id, host.token, _seated(request, host).link, host.table_id, host.invite
    )
    return Response(opened, cookies=access.remembering(request, host))


def _admit_creator(request: AnyRequest, key: str = "") -> None:
    site(request).creation_rate.spend(access.address_of(request))
    site(request).require_creation_key(key or unquote(request.headers.get("veil-key", "")).strip())


def idempotency_key(request: AnyRequest) -> str:
    key = request.headers.get("idempotency-key", "")
    if len(key) > limits.KEY_CHARACTERS:
        raise Refusal(f"An Idempotency-Key holds at most {limits.KEY_CHARACTERS} characters.")
    return key


def _token_for(request: AnyRequest, *asked: object) -> str:
    """Whoever repeats a request gets its seat, so a key that others might pick is one address's."""
    key = idempotency_key(request)
    owner = access.address_of(request) if len(key) < _UNGUESSABLE else ""
    return keys.token_for(key, owner, *asked)


@post("/api/tables", opt=Described(body=NewTable, reply=Opened, headers=_CREATING, public=True).opt)
async def create_table(request: AnyRequest) -> Response[Opened]:
    """Makes a table. With `gm` false, Veil is the GM and its maker is a player."""
    new = await read_body(request, NewTable)
    _admit_creator(request, new.key)
    host = await site(request).hall.create(
        new.game,
        new.name,
        player=new.player or "",
        gm=new.gm,
        rules=new.rules,
        settings=Settings(new.odds, new.real_cards),
        packs=site(request).packs,
        token=_token_for(request, new),
    )
    await Album(host).add_all_again(site(request).pictures.get(host.about.id, {}))
    return _opened(request, host)


@post(
    "/api/tables/import",
    opt=Described(body=Export, reply=Opened, headers=_CREATING, public=True).opt,
)
async def import_table(request: AnyRequest) -> Response[Opened]:
    """Makes a table from an export. Its other seats need new links."""
    _admit_creator(request)
    with site(request).importing(access.address_of(request)):
        file = await body_of(request, limits.IMPORT_BYTES)
        token = _token_for(request, (await asyncio.to_thread(hashlib.sha256, file)).digest())
        return _opened(request, await site(request).hall.import_(file, token))


@post(
    f"{TABLE}/seats",
    opt=Described(body=NewSeat, reply=Seated, headers=["Idempotency-Key"], public=True).opt,
)
async def join_table(request: AnyRequest) -> Response[Seated]:
    """Takes a player's seat, by invite. A repeat under one Idempotency-Key gives the same seat."""
    site(request).stranger_rate.spend(access.address_of(request))
    new = await read_body(request, NewSeat)
    table = request.path_params["id"]
    token = _token_for(request, table, new)
    sitting = await site(request).hall.join(table, new.invite, new.name, token, new.exact_name)
    return Response(_seated(request, sitting), cookies=access.remembering(request, sitting))


@get(TABLE, opt=Described(reply=views.View).opt)
async def view_table(request: AnyRequest) -> Response[bytes]:
    """This seat's view."""
    view = views.view(await access.sitting_of(request))
    return Response(msgspec.json.encode(view), media_type="application/json")


@post(
    f"{TABLE}/commands",
    status_code=200,
    opt=Described(body=AnyCommand, reply=Stored, headers=["Idempotency-Key"]).opt,
)
async def send_command(request: AnyRequest) -> Stored:
    """Replies once the command is on disk. A repeated Idempotency-Key gives the first reply."""
    sitting, key = await access.sitting_of(request, moving=True), idempotency_key(request)
    return Stored(await sitting.perform(parse_json(await body_of(request)), key))


@delete(TABLE, status_code=200, opt=Described(reply=Done).opt)
async def delete_table(request: AnyRequest) -> Response[Done]:
    """Deletes the table for good. For its host."""
    sitting = await access.sitting_of(request)
    await sitting.delete()
    return _forgetting(request, sitting)


def _forgetting(request: AnyRequest, sitting: Sitting) -> Response[Done]:
    cookie = access.seat_cookie(request, sitting.table_id, sitting.seat.id, "")
    return Response(Done(), cookies=[cookie])


@post(f"{TABLE}/sit", status_code=200, opt=Described(reply=Seated).opt)
async def remember_seat(request: AnyRequest) -> Response[Seated]:
    """Gives this browser the seat's cookie."""
    sitting = await access.sitting_of(request)
    return Response(_seated(request, sitting), cookies=access.remembering(request, sitting))


@delete(f"{TABLE}/sit", status_code=200, opt=Described(reply=Done).opt)
async def forget_seat(request: AnyRequest) -> Response[Done]:
    """Takes the seat's cookie from this browser. Its personal link still works."""
    return _forgetting(request, await access.sitting_of(request))


@post(TABLE + "/seats/{seat:str}/link", opt=Described(reply=Seated).opt)
async def issue_link(request: AnyRequest) -> Response[Seated]:
    """Gives a seat a new token, and ends its old one. For the host."""
    host = await access.sitting_of(request)
    issued = await host.issue_link(request.path_params["seat"])
    cookies = access.remembering(request, issued) if issued.seat.id == host.seat.id else []
    return Response(_seated(request, issued), cookies=cookies)


@post(f"{TABLE}/invite", opt=Described(reply=Invite).opt)
async def issue_invite(request: AnyRequest) -> Invite:
    """Makes a new invite, and ends the old one. For the host."""
    host = await access.sitting_of(request)
    invite = await host.issue_invite()
    return Invite(invite, invite_link(access.public_url(request), host.table_id, invite))


@post(f"{TABLE}/watchers", opt=Described(body=NewWatcher, reply=Seated).opt)
async def add_watcher(request: AnyRequest) -> Seated:
    """Makes a watch-only seat. For the host."""
    host = await access.sitting_of(request)
    new = await read_body(request, NewWatcher)
    return _seated(request, await host.add_watcher(new.name))


@get(f"{TABLE}/export", opt=Described(reply=Export).opt)
async def export_table(request: AnyRequest) -> Download:
    """The whole table, secrets included, with no tokens. For its host."""
    return download(*await routes.export_file(await access.sitting_of(request)))


@get(f"{TABLE}/pack", opt=Described(reply_file=["application/toml", "application/zip"]).opt)
async def download_pack(request: AnyRequest) -> Download:
    """What this table has made, as TOML or, when it has pictures, a zip. For its host."""
    bench = Workbench(await access.sitting_of(request))
    content, suffix = await bench.download()
    return download(content, bench.sitting.name, suffix, f"application/{suffix[1:]}")


@post(f"{TABLE}/pack", status_code=200, opt=Described(query=PackQuery, reply=Stored).opt)
async def upload_pack(request: AnyRequest) -> Stored:
    """Does `add_pack` with `replace`, given a TOML file's or a zip's own bytes. For the host."""
    bench = Workbench(await access.sitting_of(request, moving=True))
    name, content = read_query(request, PackQuery).name, await body_of(request, MAX_UNPACKED)
    return Stored(await bench.add_pack(name, content, idempotency_key(request)))


@get(f"{TABLE}/log", opt=Described(query=LogQuery, reply=Page).opt)
async def read_log(request: AnyRequest) -> Page:
    """A page of the whole log, of the lines that hold every word of `search`."""
    sitting, query = await access.sitting_of(request), read_query(request, LogQuery)
    return await sitting.history(query.before, query.search, query.tone)


@get(f"{TABLE}/fairness", opt=Described(reply=Fairness).opt)
async def read_fairness(request: AnyRequest) -> Fairness:
    """The table's draws and rolls, beside what chance predicts."""
    return await (await access.sitting_of(request)).fairness()


@get(f"{TABLE}/recap", opt=Described(query=RecapQuery, reply=Session).opt)
async def read_recap(request: AnyRequest) -> Session:
    """A session's recap in Markdown, with no secrets."""
    return await routes.recap_of(await access.sitting_of(request), request.query_params)


@get(f"{TABLE}/sheet", opt=Described(query=SheetQuery, reply=dict).opt)
async def read_sheet(request: AnyRequest) -> dict[str, object]:
    """A sheet with its progress, which `create_character` accepts. For its owner and the host."""
    sitting = await access.sitting_of(request)
    return sitting.sheet(read_query(request, SheetQuery).character)


# Replies under /api are JSON, so the same two as files have addresses of their own.


@get("/files/{id:str}/recap")
async def download_recap(request: AnyRequest) -> Download:
    sitting = await access.sitting_of(request)
    return download(*await routes.recap_file(sitting, request.query_params))


@get("/files/{id:str}/sheet")
async def download_sheet(request: AnyRequest) -> Download:
    return download(*routes.sheet_file(await access.sitting_of(request), request.query_params))


@get("/healthz")
async def health(request: AnyRequest) -> dict[str, object]:
    hall = site(request).hall
    await asyncio.to_thread(hall.store.ping)
    return {"status": "ok", "tables_in_memory": len(hall)}


ROUTES = [
    *(create_table, import_table, join_table, view_table, send_command, delete_table),
    *(remember_seat, forget_seat, issue_link, issue_invite, add_watcher, export_table),
    *(download_pack, upload_pack),
    *(read_log, read_fairness, read_recap, read_sheet, download_recap, download_sheet, health),
]
