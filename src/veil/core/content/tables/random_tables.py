"""A random table: its entries, their ranges, and the other tables and dice that they call for."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Annotated

from msgspec import Meta

from veil.core.chance import Chance
from veil.core.content.entries import Written
from veil.core.content.reading import Problem
from veil.core.content.tables.pasting import read_pasted
from veil.core.content.tables.ranges import TableRow, dice_for, range_mistakes, row_of, table_dice
from veil.core.pieces.dice import MAX_NOTATION, Die, Roll, parse_roll
from veil.core.refusal import Refusal
from veil.core.words import MAX_TEXT, Name, Speech, Text, quoted, slug, suggest

MAX_CALLS = 30
"""In one result. Any further call is left as an ellipsis, so a table that calls itself ends."""
_MISTAKES_NAMED = 5
_CALL = re.compile(r"\[\[([^\[\]\n]{1,80})\]\]")


class RandomTable(Written, frozen=True, kw_only=True):
    name: Name
    roll: Annotated[str, Meta(max_length=MAX_NOTATION, extra={"check": table_dice})] = ""
    """Such as d20, 2d6 or d66. Each entry then begins with its range; without it, all are equal."""
    entries: Annotated[tuple[Speech, ...], Meta(min_length=1, extra={"pasted_as": "paste"})]
    """One to a line, or paste a whole table. [[names]] rolls that table, and [[2d6]] those dice."""
    text: Text = ""
    open: bool = False
    """Players may roll it too, and find it beside the oracle."""

    @classmethod
    def before_reading(cls, written: dict[str, object]) -> dict[str, object]:
        """`paste` gives the entries, and whatever else its headings say that is not given."""
        if "paste" not in written:
            return written
        given = {key: value for key, value in written.items() if value != ""}
        text, roll = given.pop("paste", ""), given.get("roll", "")
        if "entries" in given or not (isinstance(text, str) and isinstance(roll, str)):
            raise Refusal("“paste” is one text, which takes the place of “entries”.")
        pasted = read_pasted(text, roll.strip())
        found = {"name": pasted.name, "roll": pasted.roll, "text": pasted.text}
        return {k: v for k, v in found.items() if v} | given | {"entries": pasted.entries}

    def rows(self) -> list[TableRow]:
        """Without `roll`, each entry is all text and has a number of its own."""
        if self.roll:
            return [row for entry in self.entries if (row := row_of(entry))]
        return [TableRow(str(n), n, n, entry) for n, entry in enumerate(self.entries, 1)]

    def problems(self, tables: Mapping[str, "RandomTable"]) -> Iterator[Problem]:
        """A table with no `roll` has none: brackets that call for nothing are its own words."""
        causes = self._mistakes(tables) if self.roll else iter(())
        return (Problem(("entries",), cause) for cause in islice(causes, _MISTAKES_NAMED))

    def _mistakes(self, tables: Mapping[str, "RandomTable"]) -> Iterator[str]:
        rows = self.rows()
        for entry in self.entries:
            if (row := row_of(entry)) is None:
                yield f"{quoted(entry)} needs its range first, as in “1-3 rain”."
            elif not row.text:
                yield f"The range {quoted(entry)} has no result after it."
        if len(rows) == len(self.entries):
            yield from range_mistakes(self.roll, rows)
        yield from self.stray_calls(tables)

    def stray_calls(self, tables: Mapping[str, "RandomTable"]) -> Iterator[str]:
        for word in dict.fromkeys(word for entry in self.entries for word in _CALL.findall(entry)):
            if _called(word, tables) is None:
                yield f"[[{word}]] is neither dice nor a table{suggest(word, tables)}"


def _called(word: str, tables: Mapping[str, RandomTable]) -> RandomTable | Roll | None:
    named = (table for table in tables.values() if slug(table.name) == slug(word))
    if table := tables.get(slug(word)) or next(named, None):
        return table
    try:
        return parse_roll(word)
    except Refusal:
        return None


class Rolling:
    """One result in the making. `by` and `why` are for real dice, as in `Chance`."""

    def __init__(
        self, tables: Mapping[str, RandomTable], chance: Chance, by: str = "", why: str = ""
    ) -> None:
        self._tables, self._chance, self._by, self._why = tables, chance, by, why
        self._calls = 0
        self.dice: list[Die] = []

    def on(self, table: RandomTable) -> tuple[int | None, str]:
        """What the dice came to, if the table has any, and the words."""
        if not table.roll:
            return None, self.filled(self._chance.pick(table.entries))
        rows = table.rows()
        dice = dice_for(table.roll, rows)
        rolled = dice.throw(self._chance, self._by, self._why)
        self.dice += rolled.dice
        row = next(row for row in rows if rolled.total in dice.covered(row))
        return rolled.total, self.filled(row.text)

    def filled(self, text: str) -> str:
        text = _CALL.sub(self._answer, text)
        return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"

    def _answer(self, call: re.Match[str]) -> str:
        called = _called(call[1], self._tables)
        if called is None:
            return call[0]
        self._calls += 1
        if self._calls > MAX_CALLS:
            return "…"
        if isinstance(called, RandomTable):
            return self.on(called)[1]
        rolled = called.throw(self._chance, self._by, self._why)
        self.dice += rolled.dice
        return str(rolled.total)


def ideas_from(
    tables: Mapping[str, RandomTable], id: str, chance: Chance, count: int = 1
) -> list[str]:
    """Up to `count` different results that a rule asks for. Nobody rolls these by hand."""
    if (table := tables.get(id)) is None:
        return []
    if table.roll:
        results = (Rolling(tables, chance).on(table)[1] for _ in range(count))
        return list(dict.fromkeys(results))
    left = list(table.entries)
    picked = [left.pop(chance.pick(range(len(left)))) for _ in range(min(count, len(left)))]
    return [Rolling(tables, chance).filled(entry) for entry in picked]
