"""Reading the whole log back: pages, search and recaps."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from veil.core.log import Line
from veil.core.words import plain
from veil.tables.log.lines import Logged, LogReader
from veil.tables.saves.records import Entry

PAGE = 100


class Page(Struct, frozen=True):
    lines: list[Logged]
    """Oldest first."""
    earlier: int
    """The `before` that gives the page before this one, or 0 if there is none."""


def _searchable(text: str) -> str:
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", plain(text))).replace(
        "’", "'"
    )


def page(newest_first: Iterable[Entry], reader: LogReader, search: str, tone: str) -> Page:
    """Searches what the seat would read, so that a match can never betray a hidden word."""
    words = set(_searchable(search).split())

    def matches(line: Logged) -> bool:
        text = _searchable(f"{line.speaker} {line.text}") if words else ""
        return tone in ("", line.tone) and all(word in text for word in words)

    found: list[Logged] = []
    for entry in newest_first:
        if lines := [line for line in reader.lines([entry]) if matches(line)]:
            if len(found) >= PAGE:
                return Page(found, found[0].seq)
            found[:0] = lines
    return Page(found, 0)


class Session(Struct, frozen=True):
    number: int
    title: str
    markdown: str


def sessions(table_name: str, oldest_first: Iterable[Entry], reader: LogReader) -> list[Session]:
    """A recap of each. Comings, goings, undos and the thick of fights are left out."""
    parts: list[list[str]] = [[]]
    for entry in oldest_first:
        if entry.kind != "fixed":
            for line in reader.lines([_abridged(entry, len(parts))]):
                if line.kind == "session":
                    parts.append([])
                else:
                    parts[-1].append(_paragraph(line))
    return [
        Session(
            number,
            f"Session {number}",
            "\n\n".join([f"# {_escaped(table_name)}: session {number}", *paragraphs]) + "\n",
        )
        for number, paragraphs in enumerate(parts, 1)
    ]


class _Tagged(Struct):
    type: str


def _abridged(entry: Entry, session: int) -> Entry:
    lines = _with_sessions_marked(entry, session)
    told = (line for line in lines if line.kind == "session" or not line.blow_by_blow)
    return replace(entry, lines=tuple(told))


def _with_sessions_marked(entry: Entry, session: int) -> Sequence[Line]:
    """Lines that were stored before they had kinds get theirs from the entry's events.

    The wording here is what those saves hold. It only picks the line among the entry's headings.
    """
    if all(line.kind or line.tone != "heading" for line in entry.lines):
        return entry.lines
    begun = json.decode(entry.events, type=list[_Tagged]).count(_Tagged("session_began"))
    lines = list(entry.lines)
    for place, line in enumerate(lines):
        if begun and (line.kind, line.tone, line.text) == ("", "heading", f"Session {session + 1}"):
            lines[place] = replace(line, kind="session")
            session, begun = session + 1, begun - 1
    return lines


def _escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup, a link or a mention."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$]|(?<=\w):(?=//)", r"\\\g<0>", " ".join(text.split()))
    text = re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", text)
    return text.replace("@", "@\u200b")


def _paragraph(line: Logged) -> str:
    if line.tone == "heading":
        return f"## {_escaped(line.text)}"
    paragraphs = [_escaped(part) for part in re.split(r"\n\s*\n", line.text)]
    if line.speaker:
        paragraphs[0] = f"**{_escaped(line.speaker)}:** {paragraphs[0]}"
    if line.tone in ("chat", "journal", "death"):
        return "\n>\n".join(f"> {part}" for part in paragraphs)
    return "\n\n".join(paragraphs)
