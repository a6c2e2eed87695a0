"""Plays a trial many times. Each run has its own seed, so no worker count changes a result."""

import re
import secrets
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from veil.core.content.reading import read
from veil.core.refusal import Refusal
from veil.core.words import plain, quoted
from veil.lab.answers import Answer
from veil.lab.simulation.tally import RESULT, Tally
from veil.lab.simulation.workers import Crew

K = TypeVar("K", bound=Hashable)

MAX_RUNS = 100_000_000
Seed = int | str
Progress = Callable[[int, int], None]
"""Told how many runs are done, of how many."""


class Trial(Struct, frozen=True):
    """Something to play again and again. It travels to the workers, so it is plain data."""

    @property
    def chunk(self) -> int:
        """Runs that a worker takes at once: a fraction of a second, so that Ctrl-C is prompt."""
        return 10

    def play(self, seed: str, tally: Tally) -> str:
        """Plays one run, notes its measures, and returns its result."""
        raise NotImplementedError

    def log(self, seed: str) -> list[str]:
        """The same run, as the table would have told it."""
        raise NotImplementedError

    def summary(self, tally: Tally, seed: Seed) -> Answer:
        raise NotImplementedError

    def replay(self, seed: Seed, run: int) -> list[str]:
        return self.log(_seed_of(seed, run))


def read_seed(typed: object) -> int:
    """With none, a fresh one, short enough to note down."""
    if typed is None:
        return secrets.randbelow(1_000_000)
    try:
        return int(plain(str(typed)).replace(" ", ""))
    except ValueError:
        raise Refusal(f"A seed is a whole number, not {quoted(typed)}.", "seed") from None


def read_runs(typed: object, most: int = MAX_RUNS, name: str = "runs") -> int:
    """Takes `10000`, `10,000` and `10_000`."""
    grouped = isinstance(typed, str) and re.fullmatch(r"\s*\d{1,3}([,_ ]\d{3})+\s*", typed)
    number = re.sub("[,_ ]", "", str(typed)) if grouped else typed
    runs: int = read(number, Annotated[int, Meta(ge=1, le=most)], name=name)
    return runs


def _seed_of(seed: Seed, run: int) -> str:
    return f"{seed}/{run}"


def play_runs(trial: Trial, seed: Seed, runs: range, seconds: float | None = None) -> Tally:
    return play_abreast([trial], seed, runs, seconds)[0]


def play_abreast(
    trials: Sequence[Trial], seed: Seed, runs: range, seconds: float | None = None
) -> list[Tally]:
    """Plays these runs of each trial here and now, beginning none once `seconds` are worked.

    On a busy machine that may take longer by the clock, but never more than three times as long.
    """
    played = [(trial, Tally()) for trial in trials]
    clock, work = time.monotonic(), time.process_time()
    for run in runs:
        for trial, tally in played:
            result = trial.play(_seed_of(seed, run), tally)
            tally.note(RESULT, result)
            tally.examples.setdefault(result, run)
        if seconds is not None and (
            time.process_time() - work >= seconds or time.monotonic() - clock > 3 * seconds
        ):
            break
    return [tally for _, tally in played]


def simulate(
    trial: Trial, runs: int, seed: Seed, crew: Crew, progress: Progress | None = None
) -> Tally:
    return _gather({"": (trial, runs, seed)}, crew, progress)[""]


def simulate_all(
    plan: Mapping[K, tuple[Trial, int]], seed: Seed, crew: Crew, progress: Progress | None = None
) -> dict[K, Tally]:
    """Many trials at once. Each has seeds of its own, so that their errors are independent."""
    seeded = {key: (trial, runs, f"{seed}/{key}") for key, (trial, runs) in plan.items()}
    return _gather(seeded, crew, progress)


def _gather(
    plan: Mapping[K, tuple[Trial, int, Seed]], crew: Crew, progress: Progress | None
) -> dict[K, Tally]:
    tallies = {key: Tally() for key in plan}
    done, total = 0, sum(runs for _, runs, _ in plan.values())
    for key, tally in _played(_chunks(plan), crew):
        tallies[key].absorb(tally)
        done += tally.runs
        if progress:
            progress(done, total)
    return tallies


def _chunks(plan: Mapping[K, tuple[Trial, int, Seed]]) -> Iterator[tuple[K, Trial, Seed, range]]:
    for key, (trial, runs, seed) in plan.items():
        for start in range(1, runs + 1, trial.chunk):
            yield key, trial, seed, range(start, min(start + trial.chunk, runs + 1))


def _played(
    chunks: Iterator[tuple[K, Trial, Seed, range]], crew: Crew
) -> Iterator[tuple[K, Tally]]:
    if crew.executor is None:
        yield from ((key, play_runs(trial, seed, runs)) for key, trial, seed, runs in chunks)
        return
    # Only a few chunks are out at a time, so memory does not grow with the runs.
    out: dict[Future[Tally], K] = {}
    while True:
        for key, trial, seed, runs in islice(chunks, 3 * crew.size - len(out)):
            out[crew.executor.submit(play_runs, trial, seed, runs)] = key
        if not out:
            return
        for future in wait(out, return_when=FIRST_COMPLETED).done:
            yield out.pop(future), future.result()
