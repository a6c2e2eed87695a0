"""What the lab says, in a form that the terminal, the Lab page and a spreadsheet all show."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from veil.lab.figures import exact, percent

LONGEST_FRACTION = 24


class Row(Struct, frozen=True):
    label: str
    cells: tuple[str, ...]
    bar: float | None = None
    """From 0 to 1."""


class Answer(Struct, frozen=True):
    title: str
    sentences: Sequence[str] = ()
    columns: Sequence[str] = ()
    """The first heads the labels."""
    rows: Sequence[Row] = ()
    data: object = None
    """The same, as JSON."""
    records: Sequence[Sequence[str | float]] = ()
    """The same, for a spreadsheet. The first record holds the headings."""


def chance_row(label: str, chance: Fraction, full_bar: Fraction | int = 1) -> Row:
    short = chance.denominator < 10 ** (LONGEST_FRACTION // 2)
    places = 4 if chance < Fraction(1, 1000) else 2
    cells = (percent(chance, places), exact(chance) if short else "")
    return Row(label, cells, float(chance / full_bar))


def chances(title: str, heading: str, rows: Sequence[Row], data: object, *sentences: str) -> Answer:
    """A table of `chance_row`s, without its column of fractions if none is short enough."""
    if any(row.cells[1] for row in rows):
        return Answer(title, sentences, (heading, "Chance", "Exactly"), rows, data)
    rows = [Row(row.label, row.cells[:1], row.bar) for row in rows]
    return Answer(title, sentences, (heading, "Chance"), rows, data)


def spreadsheet(records: Iterable[Sequence[str | float]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, record) for record in records)
    return text.getvalue()


def _inert(cell: str | float) -> str | float:
    # A spreadsheet would run a name such as "=1+1" as a formula.
    risky = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if risky else cell
