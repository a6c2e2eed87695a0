"""The Lab page and the GM's forecast. They, and books, are worked at in other processes."""

import asyncio
import os
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import anyio
from anyio import to_process
from litestar import Response, get, post
from litestar.datastructures import MultiMixin, UploadFile
from msgspec import Struct

from veil.core.content.files import Source
from veil.core.content.reading import read
from veil.core.content.rules import Value, describe, house_rules
from veil.core.game import AnyGame
from veil.core.refusal import Refusal
from veil.games import GAME_IDS, all_games, find_game, open_game
from veil.lab.questions import questions_of, reply_to
from veil.screens.pages.foes import likeliest_first
from veil.screens.screen import Screen
from veil.tables.packs.trying import files_of
from veil.tables.refusals import Missing, TooMany, Unavailable, status_of
from veil.web.requests.access import address_of, prefix, sitting_at
from veil.web.requests.bodies import AnyRequest
from veil.web.responses import page
from veil.web.site import site

T = TypeVar("T")

MAX_WAITING = 4
MAX_SECONDS = 30
MAX_BOOK_SECONDS = 300
_NICENESS = 5


class _Worker:
    """One process at a time, and a short queue for it."""

    def __init__(self) -> None:
        self._turn = anyio.Lock()
        self._asking = 0

    async def work(self, job: Callable[[], T], seconds: int = 0) -> T:
        seconds = seconds or MAX_SECONDS
        if self._asking > MAX_WAITING:
            raise TooMany("The lab is busy with other questions; ask again in a moment.")
        self._asking += 1
        try:
            async with self._turn:
                with anyio.fail_after(seconds):
                    return await to_process.run_sync(_politely, job, cancellable=True)
        except TimeoutError:
            raise Refusal(f"That took more than the limit of {seconds} seconds.") from None
        except anyio.BrokenWorkerProcess:
            raise Unavailable("The lab's work was interrupted; ask again.") from None
        finally:
            self._asking -= 1


def _politely(job: Callable[[], T]) -> T:
    if hasattr(os, "nice"):
        os.nice(max(_NICENESS - os.nice(0), 0))
    return job()


def _worker(request: AnyRequest, name: str) -> _Worker:
    """Forecasts have a worker of their own, so that no visitor to the Lab keeps a GM waiting."""
    worker: _Worker = request.app.state.setdefault(name, _Worker())
    return worker


async def work_for_a_table(request: AnyRequest, job: Callable[[], T]) -> T:
    return await _worker(request, "forecasts").work(job)


async def work_on_a_book(request: AnyRequest, job: Callable[[], T]) -> T:
    return await _worker(request, "books").work(job, seconds=MAX_BOOK_SECONDS)


class _Stock(Struct, frozen=True):
    """The packs that a Lab page works with, and where its links lead."""

    packs: tuple[Source, ...]
    path: str
    table: str = ""
    """The name of the table whose packs they are."""
    upload: Source | None = None


@get("/lab")
async def index(request: AnyRequest) -> Response[str]:
    games = [(game.about, questions_of(id).values()) for id, game in all_games().items()]
    return page(request, "lab/index.html", title="The Lab", games=games)


def _public_stock(request: AnyRequest) -> tuple[str, _Stock]:
    id = request.path_params["game"]
    if id not in GAME_IDS:
        raise Missing("The Lab has no such question.")
    packs = tuple(pack for pack in site(request).packs if find_game(pack.game()) is all_games()[id])
    return id, _Stock(packs, f"{prefix(request)}/lab/{id}")


def _typed(fields: MultiMixin[T]) -> dict[str, str]:
    texts = {
        name: [each for each in fields.getall(name) if isinstance(each, str)] for name in fields
    }
    return {name: ", ".join(each) for name, each in texts.items()}


@get("/lab/{game:str}/{question:str}")
async def question(request: AnyRequest) -> Response[str]:
    return await _answer(request, *_public_stock(request), _typed(request.query_params))


@post("/lab/{game:str}/{question:str}", status_code=200)
async def question_with_upload(request: AnyRequest) -> Response[str]:
    """The server keeps no upload: each page carries it on to the next."""
    site(request).stranger_rate.spend(address_of(request))
    (id, stock), form = _public_stock(request), await request.form()
    typed, file = _typed(form), form.get("file")
    carried = {"name": typed.pop("pack-name", ""), "base64": typed.pop("pack", "")}
    if isinstance(file, UploadFile) and file.filename:
        carried = {"name": file.filename, "base64": b64encode(await file.read()).decode()}
    if not carried["name"]:
        return await _answer(request, id, stock, typed)
    try:
        upload: Source = read(carried, Source)
        await asyncio.to_thread(open_game, id, packs := (*stock.packs, upload))
    except Refusal as refusal:
        return await _answer(request, id, stock, {}, refusal)
    return await _answer(request, id, _Stock(packs, stock.path, upload=upload), typed)


@get("/t/{id:str}/{seat:str}/lab/{question:str}")
async def question_at_a_table(request: AnyRequest) -> Response[str]:
    """With the table's packs, for its host."""
    sitting = await sitting_at(request, request.path_params["id"], request.path_params["seat"])
    screen = Screen(sitting)
    stock = _Stock(files_of(sitting), f"{screen.here}/lab", sitting.name)
    typed = _typed(request.query_params)
    if "go" not in typed:
        house = house_rules(sitting.rules).items()
        typed = {f"rule.{name}": _as_typed(value) for name, value in house} | typed
    return await _answer(request, sitting.about.id, stock, typed, screen=screen)


def _as_typed(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _foes_of(game: AnyGame) -> list[tuple[str, str]]:
    """Ids and names. An author's own come first, newest first, as they are what is on trial."""
    foes = game.library.foes
    return [(id, foes[id].name) for id in likeliest_first(game.about.id, reversed([*foes]))]


async def _answer(
    request: AnyRequest,
    id: str,
    stock: _Stock,
    typed: dict[str, str],
    refusal: Refusal | None = None,
    **shown: object,
) -> Response[str]:
    asked, questions = request.path_params["question"], questions_of(id)
    if asked not in questions:
        raise Missing("The Lab has no such question.")
    game = await asyncio.to_thread(open_game, id, stock.packs)
    named, usual = game.library.house_rules, game.library.RULES()
    sets = [(key, each.name) for key, each in named.items() if each.settings(key, usual)]
    reply = None
    if "go" in typed:
        site(request).stranger_rate.spend(address_of(request))
        try:
            reply = await _worker(request, "lab").work(
                partial(reply_to, id, asked, stock.packs, typed)
            )
        except Refusal as error:
            refusal = error
    return page(
        request,
        "lab/question.html",
        status_of(refusal) if refusal else 200,
        title=questions[asked].title,
        mood=id,
        game=game,
        stock=stock,
        carried=b64encode(stock.upload.text.encode()).decode() if stock.upload else "",
        foes=await asyncio.to_thread(_foes_of, game),
        questions=questions.values(),
        question=questions[asked],
        values=describe(game.library.RULES).values(),
        sets=[("", "As drafted"), *sets],
        typed=typed,
        reply=reply,
        refusal=refusal,
        **shown,
    )


ROUTES = [index, question, question_with_upload, question_at_a_table]
