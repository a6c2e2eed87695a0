"""The chapters of a pack's entries: classes, gear, foes, tables and the rest."""

import re
from collections.abc import Iterator
from typing import Any

from veil.core.content.random_tables import RandomTable
from veil.core.words import titled
from veil.games import book_of, entry_words_of
from veil.kit.book import Contents, Note, StatBlock
from veil.screens.book.manuscript import Article, Manuscript, Part, Section
from veil.screens.rendering import macros
from veil.screens.workshop.cards import Describing
from veil.screens.workshop.words import section_words

_CALL = re.compile(r"\[\[(.+?)\]\]")
_SET_ELSEWHERE = ("adventures", "journeys", "tables", "books", "chapters", "wordings")


def anchor(section: str, id: str) -> str:
    return f"{section}.{id}"


def card(script: Manuscript, section: str, id: str, entry: Any) -> Article:
    game, kind = script.game.about.id, section_words(section)
    block = book_of(game).block(entry, script.rules, script.library)
    if block is None:
        drawn = Describing(script.library, section, entry_words_of(game)).card(entry)
        notes = [Note(label, "; ".join(lines)) for label, lines in drawn.lines]
        block = StatBlock(" · ".join(": ".join(fact) for fact in drawn.facts), notes=notes)
    name, place = block.name or entry.name or titled(id), anchor(section, id)
    art = getattr(entry, "emblem", ""), script.picture(entry)
    html = macros("book/parts.html").card(place, name, getattr(entry, "text", ""), block, *art)
    return Article(place, name, html, kind.one)


def entry_parts(script: Manuscript) -> Iterator[Part]:
    chapters = book_of(script.game.about.id).CHAPTERS
    listed = {*_SET_ELSEWHERE, *(section for each in chapters for section in each.sections)}
    others = tuple(section for section in script.library.contents() if section not in listed)
    for chapter in (*chapters, Contents("For the GM", "ledger", others, secret=True)):
        if not (chapter.secret and script.players):
            sections = [each for id in chapter.sections if (each := _section(script, id)).articles]
            yield Part(f"about-{chapter.sections[0]}", chapter.title, chapter.emblem, sections)


def _section(script: Manuscript, section: str) -> Section:
    entries, title = script.entries(section), section_words(section).many
    if section == "house_rules":
        entries, title = _variants(script), "Variants"
    if section == "characters":
        title = "Ready-made characters"
    cards = [card(script, section, id, entry) for id, entry in entries.items()]
    return Section(section, title, sorted(cards, key=lambda each: each.title.casefold()), "cards")


def _variants(script: Manuscript) -> dict[str, Any]:
    """Sets that are not already part of this game, or of a journey's difficulties."""
    journeys = script.library.section("journeys").values()
    used = {*script.rules.sets.split(), *(id for each in journeys for id in each.difficulties)}
    return {
        id: entry
        for id, entry in script.entries("house_rules").items()
        if id not in used and entry.settings(id) and not _is_adopted(script, entry.settings(id))
    }


def _is_adopted(script: Manuscript, settings: dict[str, Any]) -> bool:
    """Whether most of its values hold already, so that it would only restate or undo them."""
    kept = [getattr(script.rules, name) == value for name, value in settings.items()]
    return 2 * sum(kept) > len(kept)


def tables_part(script: Manuscript) -> Part:
    tables = [
        _table(script, id, table)
        for id, table in script.entries("tables").items()
        if table.open or not script.players
    ]
    return Part("about-tables", "Random tables", "dice", [Section("", "", tables, "cards")])


def _table(script: Manuscript, id: str, table: RandomTable) -> Article:
    def called(call: re.Match[str]) -> str:
        other = script.library.tables.get(call[1].strip())
        return f"(roll {f'on {other.name}' if other else call[1]})"

    rows = [(row.written.replace("-", "–"), _CALL.sub(called, row.text)) for row in table.rows()]
    place, roll = anchor("tables", id), table.roll or f"d{len(rows)}"
    html = macros("book/parts.html").table(place, table.name, table.text, roll, rows)
    return Article(place, table.name, html, "table")
