"""Answers a published game's pages from its worker, at the addresses where a server would."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qsl

from msgspec import Struct, json

from veil.core.offers import Field, Form
from veil.core.refusal import Refusal
from veil.games import find_game
from veil.publish.playable.games import FetchPicture, Games
from veil.publish.playable.publication import Publication
from veil.publish.playable.store import Storage
from veil.screens import routes
from veil.screens.live.pushes import PageFeed, read_folds
from veil.screens.rendering import game_macros, render
from veil.tables.refusals import no_address, status_of
from veil.tables.saves.codec import parse_json
from veil.tables.sitting import Sitting

logger = logging.getLogger("veil")

ROOT = "page.html?at="
"""Every address leads to this one file, which asks the worker for what follows."""
_PICTURE = re.compile(rf'"{re.escape(ROOT)}/files/\w+/pictures/(\w+)')
_FAULT = "Veil met a fault of its own, which the browser's console describes."

Sit = Callable[[], Awaitable[Sitting]]


class Reply(Struct, frozen=True):
    body: str
    type: str = "text/html"
    status: int = 200
    file: str = ""
    """The name to download it under."""


def _data(value: object, status: int = 200) -> Reply:
    return Reply(json.encode(value).decode(), "application/json", status)


def _download(file: routes.File) -> Reply:
    content, name, suffix, media_type = file
    body = content if isinstance(content, str) else content.decode()
    return Reply(body, media_type, file=name + suffix)


def _with_files(html: str) -> str:
    """Scripts, styles and pictures are real files. Users' text never holds a bare quote."""
    return _PICTURE.sub(r'"pictures/\1.webp', html.replace(f'"{ROOT}/static/', '"static/'))


class Host:
    def __init__(
        self, published: Publication, storage: Storage, fetch_picture: FetchPicture, site: str
    ) -> None:
        self._published = published
        self.games = Games(published, storage, fetch_picture, site)

    async def answer(self, method: str, address: str, body: bytes, whole_page: bool) -> str:
        """A `Reply`, as JSON."""
        path, _, query = address.partition("?")
        try:
            reply = await self._route(method, path, dict(parse_qsl(query)), bytes(body))
        except Refusal as refusal:
            reply = self._refused(status_of(refusal), refusal.sentence, refusal.field, whole_page)
        except ModuleNotFoundError as lacking:
            logger.warning("%r needs %s.", path, lacking.name)
            sentence = "That needs a Veil server. Export this game, and import it there."
            reply = self._refused(400, sentence, "", whole_page)
        except Exception:
            logger.exception("A request to %r failed.", path)
            reply = self._refused(500, _FAULT, "", whole_page)
        return json.encode(reply).decode()

    def _refused(self, status: int, sentence: str, field: str, whole_page: bool) -> Reply:
        if not whole_page:
            return _data({"detail": sentence, "field": field}, status)
        title = HTTPStatus(status).phrase.capitalize()
        return self._page("error.html", title=title, sentence=sentence)

    def _page(self, template: str, **shown: object) -> Reply:
        return Reply(_with_files(render(template, ROOT, mood=self._published.game, **shown)))

    async def _sit(self, table: str) -> Sitting:
        sitting = await self.games.sit(table)
        sitting.prefix = ROOT
        return sitting

    async def _route(self, method: str, path: str, query: routes.Query, body: bytes) -> Reply:
        match method, *path.strip("/").split("/"):
            case "GET", "":
                return await self._home("seed" in query)
            case "GET", "t", table, _, "news":
                news = routes.news(await self._sit(table), query)
                return _data(news | {"update": _with_files(news["update"] or "")})
            case "GET", "t", table, _, *rest:
                page, parts = routes.seat_page_at(rest)
                return Reply(_with_files(await page(await self._sit(table), {**query, **parts})))
            case "GET", "files", table, "recap":
                return _download(await routes.recap_file(await self._sit(table), query))
            case "GET", "files", table, "sheet":
                return _download(routes.sheet_file(await self._sit(table), query))
            case "GET", "api", "tables", table, "page":
                notebook = (await self._sit(table)).notebook
                return _data(notebook.view(notebook.page(query.get("page", ""))))
            case "GET", "api", "tables", table, "export":
                return _download(await self.games.export(await self._sit(table)))
            case "POST", "api", "tables":
                return _entering(await self.games.begin())
            case "POST", "api", "tables", "import":
                return _entering(await self.games.import_(body))
            case "POST", "api", "tables", table, "commands":
                sitting = await self._sit(table)
                seq = await sitting.perform(parse_json(body))
                await self.games.relabel(sitting)
                return _data({"seq": seq})
            case "DELETE", "api", "tables", table:
                await (await self._sit(table)).delete()
                return _data({"done": True})
        raise no_address()

    async def _home(self, dealt: bool) -> Reply:
        game, labels = self._published.game, await self.games.labels()
        file = Field("file", "An exported game", "file", hint="A .veil.json file.")
        return self._page(
            "play/home.html",
            published=self._published,
            about=find_game(game).about,
            macros=game_macros(game),
            dealt=dealt,
            saves={id: each for id, each in labels.items() if self.games.is_own(each)},
            others={id: each for id, each in labels.items() if not self.games.is_own(each)},
            importing=Form("import", "Import", {}, (file,), "Import"),
        )

    def listen(self, table: str, folds: str, send: Callable[[str], None]) -> "Socket":
        return Socket(partial(self._sit, table), folds, send)


def _entering(sitting: Sitting) -> Reply:
    return _data({"id": sitting.table_id, "seat": sitting.seat.id})


class Socket:
    """What a WebSocket is to a server's page. An empty message hangs up."""

    def __init__(self, sit: Sit, folds: str, send: Callable[[str], None]) -> None:
        self._folds, self._bell = folds, asyncio.Event()
        self._speaking = asyncio.ensure_future(self._speak(sit, send))

    def unfold(self, folds: str) -> None:
        self._folds = folds
        self._bell.set()

    def close(self) -> None:
        self._speaking.cancel()

    async def _speak(self, sit: Sit, send: Callable[[str], None]) -> None:
        with suppress(Refusal):
            await self._push(await sit(), send)
        send("")

    async def _push(self, sitting: Sitting, send: Callable[[str], None]) -> None:
        table, feed = sitting.table, PageFeed(sitting)
        table.presence.screens[self._bell] = sitting.seat.id
        # Bots that a reload cut short play on.
        self._welcome = asyncio.ensure_future(table.welcome(sitting.seat.id))
        try:
            while True:
                self._bell.clear()
                feed.unfold(read_folds(self._folds))
                if text := feed.update():
                    send(_with_files(text))
                await self._bell.wait()
        finally:
            del table.presence.screens[self._bell]
