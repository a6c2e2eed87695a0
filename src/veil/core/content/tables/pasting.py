"""A random table as it is copied from a blog, a book or a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.reading import MAX_ENTRIES
from veil.core.content.tables.ranges import TableRow, range_mistakes, row_of, table_dice
from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME, counted, one_line, plain, quoted

MAX_PASTE = 200_000
_WRAPPED = 40
"""A line at least this long may have run on to the next."""
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)

_RULED = re.compile(r"[-=_*|:+—─\s]*|`{3}\w*|sep=.?")
_BULLET = re.compile(r"[-*+•◦▪‣·] ")
_BOLD = re.compile(r"(\*\*|__)(.+?)\1")
_DICE = re.compile(r"(?<![\w\[])\d{0,2}d(?:\d{1,4}|%)(?: ?[+-] ?\d{0,2}d?\d{1,3})?(?![\w\]])", re.I)
_COLUMN_NAME = re.compile(r"(?:roll|die|dice|results?|range|entry|no|number|#|\W)*", re.I)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d\d?[- ]{_MONTH}|{_MONTH}[- ]\d\d?|\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}", re.I)


class Pasted(Struct, frozen=True):
    name: str
    roll: str
    entries: list[str]
    text: str
    """Whatever else stood above or below the entries."""


class _Line(Struct, frozen=True):
    cells: tuple[str, ...]
    heading: bool = False
    indented: bool = False
    apart: bool = False
    """Comes after a blank line."""

    @property
    def text(self) -> str:
        return ", ".join(self.cells)

    def row(self, spaced: bool = True) -> TableRow | None:
        if self.heading:
            return None
        first, *others = self.cells
        if others and re.fullmatch(r"\d{1,5}(?: ?[,/] ?\d{1,5})+", first):
            first = _as_range(first)
        row = row_of(first, spaced or bool(others))
        return row and replace(row, text=", ".join(filter(None, (row.text, *others))))


def _as_range(several: str) -> str:
    numbers = [int(each) for each in re.findall(r"\d+", several)]
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        raise Refusal(f"{quoted(several)} is no single range; give each number a line of its own.")
    return f"{numbers[0]}-{numbers[-1]}"


def read_pasted(text: str, roll: str = "") -> Pasted:
    """`roll`, if given, is trusted over any dice that the text names or implies."""
    if len(text) > MAX_PASTE:
        raise Refusal(f"A pasted table holds at most {MAX_PASTE:,} characters.")
    lines = list(_lines(text.removeprefix("\ufeff")))
    if len(lines) > 2 * MAX_ENTRIES:
        raise Refusal(f"A table holds at most {MAX_ENTRIES:,} entries.")
    for line in lines:
        if line.cells[1:] and _DATE.fullmatch(line.cells[0]):
            raise Refusal(
                f"A spreadsheet has turned a range into the date {quoted(line.cells[0])}; "
                "format that column as text, and type the range again."
            )
    lines = _numbers_first(lines)
    start = _first_entry(lines)
    if start is None:
        return _unnumbered(lines, roll)
    above, lines = lines[:start], lines[start:]
    roll = roll or _dice_named(above)
    rows, below = _rows(lines, above, spaced=True)
    # Where the text can be read in more than one way, the way that leaves no gap is meant.
    readings = [_side_by_side(lines), rows, _rows(lines, above, spaced=False)[0], _counted(rows)]
    rows = next((each for each in readings if each and _is_sound(each, roll)), rows)
    name, notes = _title(above)
    entries = [_entry(row) for row in rows]
    return Pasted(name, roll or _dice_implied(rows), entries, "\n".join([*notes, *below]))


def _lines(text: str) -> Iterator[_Line]:
    apart = False
    records = _records(text)
    for cells, following in zip(records, [*records[1:], []], strict=True):
        tidy = [_BOLD.sub(r"\2", one_line(re.sub("<br ?/?>", " ", cell))) for cell in cells]
        whole = "".join(tidy)
        if _RULED.fullmatch(whole):
            apart = apart or not whole
            continue
        first, *others = filter(None, tidy)
        under = "".join(following).strip()
        underlined = bool(re.fullmatch("[-=: ]{3,}", under)) and not row_of(first)
        marked = re.match("#{1,6} ", first) or _BULLET.match(first)
        heading = underlined or first.startswith("#")
        if marked:
            first = first[marked.end() :]
        elif re.match(r"#\d", first):
            first, heading = first[1:], False
        yield _Line((first, *others), heading, not cells[0][:1].strip(), apart)
        apart = False


def _records(text: str) -> list[list[str]]:
    """Each line's cells. Commas divide cells only where they follow the numbers."""
    lines = text.splitlines() or [""]
    filled = sum(bool(line.strip()) for line in lines)
    tabs = sum("\t" in line for line in lines)
    if 2 * sum("|" in line for line in lines) >= filled > 2 * tabs:
        return [[c.replace("\\|", "|") for c in re.split(r"(?<!\\)\|", line)] for line in lines]
    delimiter = "\t" if tabs else ""
    for mark in ";,":
        cell = r'"?[≤≥]?\d[-–—\d+ ]{0,12}"?'
        numbered = re.compile(rf"^[\s{mark}]*{cell}{mark}|{mark}{cell}$")
        if 2 * sum(bool(numbered.search(line)) for line in lines) >= filled > 2 * tabs:
            delimiter = mark
            break
    if not delimiter:
        return [[line] for line in lines]
    try:
        return list(csv.reader(io.StringIO(text, None), delimiter=delimiter, strict=True))
    except csv.Error:
        # Its quotation marks are a writer's, and not a spreadsheet's.
        return [line.split(delimiter) for line in lines]


def _numbers_first(lines: list[_Line]) -> list[_Line]:
    """A spreadsheet may keep its ranges in the last column. Prices or ages there are no ranges."""
    turned = [replace(line, cells=(line.cells[-1], *line.cells[:-1])) for line in lines]
    ends = [row_of(line.cells[-1]) for line in lines if line.cells[1:] and not line.row()]
    rows = [row for row in ends if row and not row.text]
    if 2 * len(rows) <= len(lines):
        return lines
    return turned if _is_sound(rows, "") or _dice_named(turned[:1]) else lines


def _first_entry(lines: Sequence[_Line]) -> int | None:
    """None for a plain list, even one with entries such as `3 wolves`."""
    found = [(place, row) for place, line in enumerate(lines) if (row := line.row())]
    starts = [row.ends[0] for _, row in found]
    if starts[2:] and starts[0] > starts[1] and starts[1] <= starts[2] and found[0][1].text:
        is_title = len(lines[found[0][0]].cells) == 1
        if is_title and lines[found[0][0]].text.startswith(f"{starts[0]} "):
            found = found[1:]  # As in “20 things in a pocket”.
    if not found:
        return None
    rows, first = [row for _, row in found], found[0][0]
    marked = sum(lines[place].text != f"{row.ends[0]} {row.text}" for place, row in found)
    mostly = 2 * len(rows) > len(lines) - first
    counts_up = rows[0].ends[0] <= 1 and all(a.ends < b.ends for a, b in pairwise(rows))
    if len(rows) == 1:
        return first if marked and mostly and first <= 2 else None
    if 2 * marked > len(rows) and 4 * len(rows) > len(lines) - first:
        return first
    return first if mostly and (counts_up or _is_sound(rows, _dice_named(lines[:first]))) else None


def _rows(
    lines: Sequence[_Line], above: Sequence[_Line], spaced: bool
) -> tuple[list[TableRow], list[str]]:
    """The entries, and the words below them."""
    rows: list[TableRow] = []
    split = [line.row(spaced) for line in lines]
    last = max((place for place, row in enumerate(split) if row), default=0)
    repeated = {line.cells for line in above}
    for place, (line, row) in enumerate(zip(lines, split, strict=True)):
        if row:
            rows.append(row)
        elif line.cells in repeated:
            continue
        elif rows and rows[-1].text and place > last and (line.apart or line.heading):
            return rows, [each.text for each in lines[place:]]
        elif rows and _runs_on(rows[-1], lines[place - 1], line):
            rows[-1] = replace(rows[-1], text=f"{rows[-1].text} {line.text}".strip())
        else:
            raise Refusal(f"{quoted(line.text)} has no number, though the other entries do.")
    return rows, []


def _runs_on(row: TableRow, before: _Line, line: _Line) -> bool:
    wrapped = len(before.text) >= _WRAPPED and not (line.apart or line.cells[1:])
    return not line.heading and (not row.text or line.indented or wrapped)


def _side_by_side(lines: Sequence[_Line]) -> list[TableRow]:
    """A long table is often set in several columns, each with its own numbers."""
    pairs = [_Line(each.cells[n : n + 2]) for each in lines for n in range(0, len(each.cells), 2)]
    rows = [row for pair in pairs if (row := pair.row()) and row.text]
    return sorted(rows, key=_place) if len(lines) < len(rows) == len(pairs) else []


def _place(row: TableRow) -> int:
    return row.ends[-1] or MAX_PASTE


def _counted(rows: Sequence[TableRow]) -> list[TableRow]:
    """Markdown lets every item of a list be numbered 1."""
    if any(row.written != "1" for row in rows):
        return []
    return [TableRow(str(n), n, n, row.text) for n, row in enumerate(rows, 1)]


def _is_sound(rows: Sequence[TableRow], roll: str) -> bool:
    try:
        return not any(range_mistakes(roll or _dice_implied(rows), rows))
    except Refusal:
        return False


def _entry(row: TableRow) -> str:
    written = plain(row.written)
    if row.low is not None and row.high is not None and row.low >= 0:
        written = "-".join(re.findall(r"\d+", written))
    spaced = f"{written} {row.text}".strip()
    again = row_of(spaced)
    return spaced if again and again.text == row.text else f"{written}: {row.text}"


def _dice_named(above: Sequence[_Line]) -> str:
    """In the heading nearest to the entries."""
    named = (match[0] for line in reversed(above) if (match := _DICE.search(line.text)))
    return plain(next(named, "")).replace(" ", "").replace("d00", "d100")


def _dice_implied(rows: Sequence[TableRow]) -> str:
    ends = [end for row in rows for end in row.ends]
    least, most = min(ends), max(ends)
    if least == 0:
        return f"d{10 ** len(str(most))}"
    if least == 1:
        return f"d{most}"
    if len(str(least)) == len(str(most)) and set(str(least)) == {"1"}:
        return f"d{most if table_dice(f'd{most}').digits else '6' * len(str(most))}"
    if least in (2, 3, 4) and most % least == 0 and most // least in _USUAL_SIDES:
        return f"{least}d{most // least}"
    raise Refusal(
        f"The entries run from {least} to {most}, which fits no usual dice; "
        "say what is rolled, or add what is missing."
    )


def _title(above: Sequence[_Line]) -> tuple[str, list[str]]:
    """The first heading, or else a column's, without its dice; and any other words."""
    titles = [_bare(line.text) for line in above if not line.cells[1:]]
    columns = [_bare(cell) for line in above if line.cells[1:] for cell in line.cells]
    name = next((each for each in (*titles, *columns) if 0 < len(each) <= MAX_NAME), "")
    notes = (line.text for line in above if not line.cells[1:])
    return name, [note for note in notes if _bare(note) not in ("", name)]


def _bare(heading: str) -> str:
    words = re.sub(r"\( ?(?:roll)? ?\)", "", _DICE.sub("", heading), flags=re.I).strip(" :,-–—")
    return "" if _COLUMN_NAME.fullmatch(words) else one_line(words)


def _unnumbered(lines: Sequence[_Line], roll: str) -> Pasted:
    """A page's own numbering is often lost in copying. Where dice are named, it is put back."""
    start = 0
    while start < len(lines) - 1 and _heads(lines, start):
        start += 1
    above, entries = lines[:start], [line.text for line in lines[start:]]
    name, notes = _title(above)
    if roll := roll or _dice_named(above):
        results = table_dice(roll).results
        if len(results) != len(entries):
            raise Refusal(
                f"{roll} has {counted(len(results), 'result')}, but the list has {len(entries)}; "
                "begin each entry with its range, or leave the dice out."
            )
        entries = [_entry(TableRow(str(n), n, n, t)) for n, t in zip(results, entries, strict=True)]
    return Pasted(name, roll, entries, "\n".join(notes))


def _heads(lines: Sequence[_Line], place: int) -> bool:
    """`2d6 wolves` is an entry, unless just eleven others follow it."""
    line = lines[place]
    if line.heading or (place == 0 and line.text.endswith(":")):
        return True
    try:
        dice = _dice_named([line])
        fits = bool(dice) and len(table_dice(dice).results) == len(lines) - place - 1
    except Refusal:
        return False
    return fits or (bool(dice) and (not _bare(line.cells[0]) or line.text.endswith(")")))
