"""The Lab page and the GM's forecast. Their work is done in other processes, within bounds."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import anyio
from anyio import to_process
from litestar import Response, get

from veil.adventure.referee import Referee
from veil.adventure.state import AdventureState
from veil.core.content.rules import describe
from veil.core.play import Command, Seat
from veil.core.refusal import Refusal
from veil.games import GAME_IDS, all_games, find_game, open_game
from veil.lab.questions import questions_of, reply_to
from veil.lab.simulation.forecast import forecast
from veil.tables.refusals import Missing, TooMany, Unavailable
from veil.web.access import address_of
from veil.web.bodies import AnyRequest
from veil.web.responses import page
from veil.web.site import site

T = TypeVar("T")

MAX_WAITING = 4
MAX_SECONDS = 30
_NICENESS = 5


class _Bench:
    """One process at a time, and a short queue for it."""

    def __init__(self) -> None:
        self._turn = anyio.Lock()
        self._asking = 0

    async def work(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._asking > MAX_WAITING:
            raise TooMany("The lab is busy with other questions; ask again in a moment.")
        self._asking += 1
        try:
            async with self._turn:
                with anyio.fail_after(MAX_SECONDS):
                    return await to_process.run_sync(_politely, job, arguments, cancellable=True)
        except TimeoutError:
            raise Refusal(f"That took more than the limit of {MAX_SECONDS} seconds.") from None
        except anyio.BrokenWorkerProcess:
            raise Unavailable("The lab's work was interrupted; ask again.") from None
        finally:
            self._asking -= 1


def _politely(job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    if hasattr(os, "nice"):
        os.nice(max(_NICENESS - os.nice(0), 0))
    return job(*arguments)


def _bench(request: AnyRequest, name: str) -> _Bench:
    """Forecasts have a bench of their own, so that no visitor to the Lab keeps a GM waiting."""
    bench: _Bench = request.app.state.setdefault(name, _Bench())
    return bench


async def forecast_sentences(
    request: AnyRequest,
    referee: Referee,
    state: AdventureState[Any],
    seat: Seat,
    command: Command[Any],
) -> list[str]:
    return await _bench(request, "forecasts").work(forecast, referee.library, state, seat, command)


@get("/lab")
async def index(request: AnyRequest) -> Response[str]:
    games = [(game.about, questions_of(id).values()) for id, game in all_games().items()]
    return page(request, "lab/index.html", title="The Lab", games=games)


@get("/lab/{game:str}/{question:str}")
async def question(request: AnyRequest) -> Response[str]:
    id, asked = request.path_params["game"], request.path_params["question"]
    questions = questions_of(id) if id in GAME_IDS else {}
    if asked not in questions:
        raise Missing("The Lab has no such question.")
    packs = tuple(pack for pack in site(request).packs if find_game(pack.game()) is all_games()[id])
    game, query = open_game(id, packs), request.query_params
    typed = {name: ", ".join(query.getall(name)) for name in query}
    sets = [
        (key, each.name) for key, each in game.library.house_rules.items() if each.settings(key)
    ]
    reply, refusal = None, None
    if "go" in typed:
        site(request).stranger_rate.spend(address_of(request))
        try:
            reply = await _bench(request, "lab").work(reply_to, id, asked, packs, typed)
        except Refusal as error:
            refusal = error
    return page(
        request,
        "lab/question.html",
        200 if refusal is None else 429 if isinstance(refusal, TooMany) else 400,
        title=questions[asked].title,
        mood=id,
        game=game,
        questions=questions.values(),
        question=questions[asked],
        values=describe(game.library.RULES).values(),
        sets=[("", "As drafted"), *sets],
        typed=typed,
        reply=reply,
        refusal=refusal,
    )


ROUTES: list[Any] = [index, question]
