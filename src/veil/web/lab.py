"""The Lab page and the GM's forecast. Their work is done in other processes, within bounds."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import anyio
from anyio import to_process

from veil.adventure.guide import Guide
from veil.adventure.story import Story
from veil.core.play import Command, Seat
from veil.core.refusal import Refusal
from veil.lab.forecast import forecast
from veil.tables.refusals import TooMany, Unavailable
from veil.web.bodies import AnyRequest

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
    request: AnyRequest, guide: Guide, state: Story[Any], seat: Seat, command: Command[Any]
) -> list[str]:
    return await _bench(request, "forecasts").work(forecast, guide.library, state, seat, command)


ROUTES: list[Any] = []
