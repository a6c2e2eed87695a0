"""The packs as readers get them: with no secret page, and no choice that the book leaves out."""

from collections.abc import Sequence

import tomli_w

from veil.core.content.files import MAX_FILE, Source
from veil.core.content.made.own_pack import Key
from veil.core.content.packs import read_entry
from veil.core.content.stories.books import Book, Chapter, omission
from veil.core.refusal import Refusal
from veil.core.words import slug
from veil.screens.book.manuscript import Manuscript

_CHOSEN_FROM = (("adventures", "journeys"), ("characters",), ("classes",))
"""What a player is offered at the start. Play needs at least one entry of each group."""
_NOT_PLAYED = ("pages", "goals")
"""No rule reads a pack's pages, and only the Lab its goals."""


def for_readers(script: Manuscript, sources: Sequence[Source]) -> list[Source]:
    secret = {("chapters", id) for id, each in script.library.chapters.items() if each.secret}
    dropped = secret | _not_offered(script)
    dropped |= {("goals", id) for id in script.library.goals}
    return [_without(script, source, dropped) for source in sources]


def _not_offered(script: Manuscript) -> set[Key]:
    """What the book leaves out stays only if something that can be played needs it."""
    library, dropped = script.library, set[Key]()
    for group in _CHOSEN_FROM:
        if any(script.entries(section) for section in group):
            dropped |= {
                (section, id)
                for section in group
                for id in library.section(section).keys() - script.entries(section).keys()
            }
    ahead = [
        (section, id)
        for section, entries in library.contents().items()
        for id in entries
        if section not in _NOT_PLAYED and (section, id) not in dropped
    ]
    while dropped and ahead:
        section, id = ahead.pop()
        needed = dropped & script.needs(section, id)
        dropped -= needed
        ahead += needed
    return dropped


def _without(script: Manuscript, source: Source, dropped: set[Key]) -> Source:
    """The file itself, unless something must go."""

    def stays(section: str, key: str, entry: object) -> bool:
        if section != "chapters":
            return (section, slug(key)) not in dropped
        # A later file may have put an open chapter in this one's place.
        reading = read_entry(type(script.library), section, key, entry)
        is_open = isinstance(reading.entry, Chapter) and not reading.entry.secret
        return is_open and (section, reading.id) not in dropped

    kept: dict[str, object] = {}
    for name, part in (written := source.parse()).items():
        section, _ = omission(name)
        if section in _NOT_PLAYED:
            continue
        if isinstance(part, dict):
            part = {key: entry for key, entry in part.items() if stays(section, key, entry)}
            if section == "books":
                part = {key: _book(script, key, entry, dropped) for key, entry in part.items()}
        kept[name] = part
    if kept == written:
        return source
    text = tomli_w.dumps(kept, multiline_strings=True)
    if len(text) > MAX_FILE:
        raise Refusal(f"{source.name} is too long to publish as one file; split it in two.")
    return Source(source.name, text)


def _book(script: Manuscript, key: str, entry: dict[str, object], dropped: set[Key]) -> object:
    """It cannot leave out what is no longer there."""
    book = read_entry(type(script.library), "books", key, entry).entry
    lines = book.leave_out if isinstance(book, Book) else ()
    left = [line for line in lines if omission(line) not in dropped]
    if len(left) == len(lines):
        return entry
    return {name: left if slug(name) == "leave-out" else value for name, value in entry.items()}
