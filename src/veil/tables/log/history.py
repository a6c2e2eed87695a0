"""Reading the whole log back: pages and search."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from veil.core.words import plain
from veil.tables.log.lines import Logged, LogReader
from veil.tables.saves.records import Entry

PAGE = 100
_ACCENTS = re.compile("[\u0300-\u036f]")


class Page(Struct, frozen=True):
    lines: list[Logged]
    """Oldest first."""
    earlier: int
    """The `before` that gives the page before this one, or 0 if there is none."""


def searchable(text: str) -> str:
    """Without case, accents or curled apostrophes, as someone in a hurry would type it."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", plain(text))).replace("’", "'")


def page(newest_first: Iterable[Entry], reader: LogReader, search: str, tone: str) -> Page:
    """Searches what the seat would read, so that a match can never betray a hidden word."""
    words = set(searchable(search).split())

    def matches(line: Logged) -> bool:
        text = searchable(f"{line.speaker} {line.text}") if words else ""
        return tone in ("", line.tone) and all(word in text for word in words)

    found: list[Logged] = []
    for entry in newest_first:
        if lines := [line for line in reader.lines([entry]) if matches(line)]:
            if len(found) >= PAGE:
                return Page(found, found[0].seq)
            found[:0] = lines
    return Page(found, 0)
