"""What a game gives to its book, from its `present/book.py`."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Protocol

from msgspec import Struct

from veil.core.content.emblems import Emblem


class Note(Struct, frozen=True):
    name: str
    rules: str
    flavour: str = ""


class StatBlock(Struct, frozen=True):
    """An entry of a pack, below its name and description."""

    kind: str = ""
    figures: Sequence[tuple[str, object]] = ()
    notes: Sequence[Note] = ()


class Contents(Struct, frozen=True):
    """One chapter of a pack's entries."""

    title: str
    emblem: Emblem
    sections: tuple[str, ...]
    secret: bool = False


class GameBook(Protocol):
    EMBLEM: Emblem
    CHAPTERS: Sequence[Contents]
    """A section that none of them lists is for the GM."""

    def making(self, rules: Any, library: Any, /) -> str:
        """The steps of making a character, in Markdown."""

    def examples(self, rules: Any, /) -> Mapping[str, str]:
        """Worked examples and tables of odds in Markdown, by the number of their rule."""

    def block(self, entry: Any, rules: Any, library: Any, /) -> StatBlock | None:
        """None for a kind that the workshop's card describes well enough."""


def odds_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *([_cell(each) for each in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: object) -> str:
    if not isinstance(value, Fraction):
        return str(value)
    whole = round(100 * value)
    # Only a certainty is printed as one.
    if 0 < value < 1 and whole in (0, 100):
        return ">99%" if whole else "<1%"
    return f"{whole}%"
