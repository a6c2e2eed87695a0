"""Running the lab's work from a terminal, and showing its answers there."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from veil.cli import options
from veil.cli.output import printable, say, say_json
from veil.core.refusal import Refusal
from veil.lab.answers import Answer, spreadsheet
from veil.lab.simulation.simulator import Progress, Trial, read_runs, read_seed, simulate
from veil.lab.simulation.workers import crew

if TYPE_CHECKING:
    from veil.lab.variant import Variant

BAR_WIDTH = 24


def show(answer: Answer, as_json: bool) -> None:
    if as_json:
        say_json(answer.data)
        return
    from rich.bar import Bar
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, highlight=False, emoji=False)
    table = Table(box=None, pad_edge=False, header_style="dim")
    for place, heading in enumerate((*answer.columns, "")):
        table.add_column(printable(heading), justify="right" if place else "left", overflow="fold")
    for row in answer.rows:
        bar = "" if row.bar is None else Bar(1, 0, row.bar, width=BAR_WIDTH, color="yellow")
        table.add_row(*map(printable, (row.label, *row.cells)), bar)
    console.print(printable(answer.title), style="bold")
    console.print(table)
    for sentence in answer.sentences:
        console.print(printable(sentence))


@contextmanager
def _progress() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress as bars
    from rich.console import Console

    # A refreshing thread would be forked into the workers.
    console = Console(stderr=True)
    with bars.Progress(console=console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Playing")
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def simulation(
    trial: Trial,
    runs: str,
    seed: str | None,
    workers: str | None,
    scheduler: str | None,
    replay: str | None,
    as_csv: bool,
    as_json: bool,
) -> None:
    if as_csv and (as_json or replay):
        raise Refusal(f"Choose either --csv or {'--json' if as_json else '--replay'}.")
    if replay is not None:
        if seed is None:
            raise Refusal("--replay needs the --seed of the runs that it is taken from.")
        log = trial.replay(read_seed(seed), read_runs(replay, name="replay"))
        options.answer(as_json, {"log": log}, "\n".join(log))
        return
    count, chosen = read_runs(runs), read_seed(seed)
    with crew(workers, scheduler) as hands, _progress() as progress:
        answer = trial.summary(simulate(trial, count, chosen, hands, progress), chosen)
    if as_csv:
        rows = ([printable(c) if isinstance(c, str) else c for c in row] for row in answer.records)
        click.echo(spreadsheet(rows), nl=False)
    else:
        show(answer, as_json)


def report(
    variants: Sequence["Variant"],
    out: Path,
    quick: bool,
    seed: str | None,
    workers: str | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    from veil.lab.playtest import reports

    chosen = read_seed(seed)
    with _writing(out):
        _try_out(out)
    with crew(workers, scheduler) as hands, _progress() as progress:
        made = reports.report(variants, chosen, quick, hands, progress)
    html = made.html()
    with _writing(out):
        out.write_text(html, encoding="utf-8")
    if as_json:
        say_json({"out": str(out), **made.data()})
    else:
        say("\n".join([*made.headlines(), "", f"The report is in {out}."]))


def _try_out(out: Path) -> None:
    """Before minutes of work, and without touching a report that is already there."""
    new = not out.exists()
    out.open("a").close()
    if new:
        out.unlink()


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{out} cannot be written: {error.strerror}.") from None
