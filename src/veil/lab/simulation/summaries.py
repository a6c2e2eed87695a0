"""What many runs came to, in words, as JSON and as a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence

from veil.core.words import counted
from veil.lab.answers import Answer, Row
from veil.lab.figures import percent, quantile
from veil.lab.simulation.simulator import Seed
from veil.lab.simulation.tally import RESULT, ROUNDS, Tally

_COLUMNS = ("Result", "Runs", "Share", "95% interval", "First run")


def summarise(
    title: str, tally: Tally, seed: Seed, results: Mapping[str, str], notes: Sequence[str] = ()
) -> Answer:
    """`results` has a label for each result to show, whether or not it came up."""
    shares = {result: tally.share(result) for result in results}
    counts = {result: tally[RESULT][result] for result in results}
    rows = [
        Row(
            results[result],
            (
                f"{counts[result]:,}",
                percent(s.value, 1),
                s.span,
                str(tally.examples.get(result, "")),
            ),
            s.value,
        )
        for result, s in shares.items()
    ]
    data = {
        "runs": tally.runs,
        "seed": seed,
        "results": counts,
        "intervals": {result: [s.low, s.high] for result, s in shares.items()},
        "measures": {name: c for name, c in tally.ordered().items() if name != RESULT},
    }
    sentences = [*notes, _length(tally), f"{counted(tally.runs, 'run')} from seed {seed}."]
    return Answer(title, sentences, _COLUMNS, rows, data, list(_records(tally, results)))


def _length(tally: Tally) -> str:
    rounds, mean = tally[ROUNDS], tally.mean(ROUNDS)
    return (
        f"A run has {mean.value:,.1f} rounds of fighting on average; "
        f"nine in ten have at most {quantile(rounds, 0.9):,}."
    )


def _records(tally: Tally, results: Mapping[str, str]) -> Iterator[tuple[str | float, ...]]:
    yield "measure", "value", "count", "share", "low", "high"
    measured = {RESULT: {}, **tally.ordered()} | {RESULT: dict.fromkeys(results, 0)}
    for measure, counts in measured.items():
        for value in counts:
            share = tally.share(value, measure)
            figures = (round(each, 6) for each in (share.value, share.low, share.high))
            yield measure, value, tally[measure][value], *figures
