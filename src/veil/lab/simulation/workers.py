"""Where runs are played: in this process, on every core, or on a Dask cluster."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from importlib.metadata import version
from typing import Annotated, Any

from msgspec import Meta, Struct

from veil.core.content.reading import read
from veil.core.refusal import Refusal
from veil.core.words import quoted

MAX_WORKERS = 256
_Workers = Annotated[int, Meta(ge=1, le=MAX_WORKERS)]
_WINDOWS_WORKERS = 61
CONNECT_SECONDS = 5


class Crew(Struct, frozen=True):
    """With no `executor`, this process does the work."""

    executor: Executor | None = None
    size: int = 1


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _settle() -> None:
    # Ctrl-C reaches every process of the terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def crew(workers: int | str | None = None, scheduler: str | None = None) -> Iterator[Crew]:
    """Every core, unless `workers` or a Dask `scheduler` says otherwise."""
    size = cores() if workers is None else read(workers, _Workers, name="workers")
    if scheduler is not None:
        with _dask_client(scheduler) as client:
            size = sum(client.nthreads().values())
            yield Crew(client.get_executor(pure=False), size)
        return
    if size == 1:
        yield Crew()
        return
    size = min(size, _WINDOWS_WORKERS) if os.name == "nt" else size
    pool = ProcessPoolExecutor(size, initializer=_settle)
    try:
        yield Crew(pool, size)
    except BrokenProcessPool:
        raise Refusal("A worker process was ended from outside, so the runs were lost.") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _dask_client(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise Refusal("A scheduler needs Dask; install Veil with its “dask” extra.") from None
    dask: Any = distributed  # Its functions have no types.
    # Dask logs a traceback for each fault that is refused below in a sentence.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        asyncio.run(_greet(dask, address.strip()))
        client = dask.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise Refusal(f"No Dask scheduler answers at {quoted(address)}.") from None
    with client:
        _require_workers(client, address)
        try:
            yield client
        except (CancelledError, dask.KilledWorker, dask.client.ClosedClientError):
            raise Refusal(f"The Dask cluster at {quoted(address)} lost the runs.") from None


async def _greet(dask: Any, address: str) -> None:
    """A client would wait for ever on a port where something else listens in silence."""
    async with asyncio.timeout(CONNECT_SECONDS):
        comm = await dask.comm.connect(address, **dask.Security().get_connection_args("client"))
        await comm.close()


def _require_workers(client: Any, address: str) -> None:
    """Another release on a worker would play by other rules, and give other counts."""
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        raise Refusal(f"The Dask scheduler at {quoted(address)} has no workers.") from None
    ours = version("veil")
    if any(each != ours for each in client.run(version, "veil", on_error="return").values()):
        raise Refusal(f"Every Dask worker needs Veil {ours} installed.")
