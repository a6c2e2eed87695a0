"""The chapters of a pack's entries: classes, gear, foes, tables and the rest."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.rules import Value
from veil.core.content.stories.encounters import Encounter
from veil.core.content.stories.journeys import Journey, StopKind
from veil.core.content.tables.random_tables import RandomTable
from veil.core.language.triggers import Counter
from veil.core.words import Named, plain, slug, titled
from veil.games import book_of, entry_words_of
from veil.kit.book import Contents, Note, StatBlock, counter_block, encounter_block
from veil.screens.book.manuscript import Article, Manuscript, Part, Section, anchor
from veil.screens.rendering import macros
from veil.screens.workshop.cards import Describing
from veil.screens.workshop.words import section_words

_CALL = re.compile(r"\[\[(.+?)\]\]")
_SET_ELSEWHERE = ("adventures", "journeys", "tables", "books", "chapters", "wordings")
_UNPRINTED = ("goals",)
"""A designer's targets are no part of the game."""
_LEADS = {
    "foes": "A foe with named moves makes one each round in place of its plain attack: in turn"
    " where an order is given, or else at random, by weight.",
    "rewards": "On a journey, deal three from the pool that a fight or a scene names. A common one"
    " comes up twice as often as an uncommon one, and four times as often as a rare one.",
}


def card(script: Manuscript, section: str, id: str, entry: Named, *tags: str) -> Article:
    """`tags` join the line below its name."""
    assert isinstance(entry, Struct)
    game, kind, library = script.game.about.id, section_words(section), script.for_wording
    block = book_of(game).block(entry, script.rules, library)
    if isinstance(entry, Counter):
        block = counter_block(entry)
    if isinstance(entry, Encounter):
        block = encounter_block(entry, library)
    if block is None:
        drawn = Describing(library, section, entry_words_of(game)).card(entry, whole=True)
        notes = [each for label, lines in drawn.lines for each in _notes(label, lines)]
        block = StatBlock(" · ".join(": ".join(fact) for fact in drawn.facts), notes=notes)
    tags += tuple(_haunts(script, id)) if section == "foes" else ()
    block = replace(block, kind=" · ".join(filter(None, (block.kind, *tags))))
    name, place = block.name or entry.name or titled(id), anchor(section, id)
    art = getattr(entry, "emblem", ""), script.picture(entry)
    html = macros("book/parts.html").card(place, name, getattr(entry, "text", ""), block, *art)
    return Article(place, name, html, kind.one)


def _notes(label: str, lines: Sequence[str]) -> list[Note]:
    """Whole sentences, such as triggers, take a line each."""
    if all(line.endswith(".") for line in lines):
        return [Note("" if place else label, line) for place, line in enumerate(lines)]
    return [Note(label, "; ".join(lines))]


def _haunts(script: Manuscript, foe: str) -> Iterator[str]:
    """Where it is first fought. A late act's minion would slaughter a new party."""
    for story in script.stories().values():
        fights = {id: scene.fight for id, scene in story.scenes.items() if scene.fight}
        met = {id for id, fight in fights.items() if any(each.foe == foe for each in fight.foes)}
        acts = (
            f", act {number}"
            for number, act in enumerate(story.acts if isinstance(story, Journey) else (), 1)
            if met & story.reached(*(id for kind in get_args(StopKind) for id in act.pool(kind)))
        )
        if met:
            yield story.name + next(acts, "")


def entry_parts(script: Manuscript) -> Iterator[Part]:
    chapters = book_of(script.game.about.id).CHAPTERS
    listed = {section for each in chapters for section in each.sections}
    listed.update(_SET_ELSEWHERE, _UNPRINTED)
    others = tuple(section for section in script.library.contents() if section not in listed)
    for chapter in (*chapters, Contents("For the GM", "ledger", others, secret=True)):
        if not (chapter.secret and script.players):
            sections = [each for id in chapter.sections if (each := _section(script, id)).articles]
            yield Part(
                f"about-{slug(chapter.sections[0])}", chapter.title, chapter.emblem, sections
            )


def _section(script: Manuscript, section: str) -> Section:
    entries, title = script.entries(section), section_words(section).many
    if section in book_of(script.game.about.id).idle_sections(script.rules):
        entries = {}
    if section == "house_rules":
        entries, title = _variants(script), "Variants"
    if section == "characters":
        title = "Ready-made characters"
    cards = [card(script, section, id, entry) for id, entry in entries.items()]
    cards.sort(key=filed)
    return Section(section, title, cards, "cards", _LEADS.get(section, ""))


def filed(article: Article) -> str:
    """As a reader looks it up."""
    return re.sub("^(the|an?) ", "", plain(article.title))


def _variants(script: Manuscript) -> dict[str, Named]:
    """Sets that are not already part of this game, or of a journey's difficulties."""
    journeys = script.library.journeys.values()
    used = {*script.rules.sets.split(), *(id for each in journeys for id in each.difficulties)}
    return {
        id: entry
        for id, entry in script.printed("house_rules", script.library.house_rules).items()
        if id not in used
        and (settings := entry.settings(id, script.library.RULES()))
        and not _is_adopted(script, settings)
    }


def _is_adopted(script: Manuscript, settings: Mapping[str, Value]) -> bool:
    """Whether most of its values hold already, so that it would only restate or undo them."""
    kept = [getattr(script.rules, name) == value for name, value in settings.items()]
    return 2 * sum(kept) > len(kept)


def tables_part(script: Manuscript) -> Part:
    printed = {
        id: table
        for id, table in script.printed("tables", script.library.tables).items()
        if table.open or not script.players
    }
    calls = any(_CALL.search(row.text) for table in printed.values() for row in table.rows())
    lead = "Roll whatever stands in square brackets: other tables, or dice." if calls else ""
    tables = [_table(script, id, printed) for id in printed]
    return Part("about-tables", "Random tables", "dice", [Section("", "", tables, "cards", lead)])


def _table(script: Manuscript, id: str, printed: dict[str, RandomTable]) -> Article:
    def called(typed: str) -> Markup:
        other = script.library.tables.get(key := slug(typed))
        if key in printed:
            link = Markup('[<a href="#{}">{}</a>]')
            return link.format(anchor("tables", key), printed[key].name)
        # Even the name of a GM's table is the GM's.
        return Markup("[{}]").format(other.name if other and not script.players else typed)

    def result(text: str) -> Markup:
        pieces = enumerate(_CALL.split(text))
        return Markup().join(called(each) if place % 2 else each for place, each in pieces)

    table = printed[id]
    rows = [(row.written.replace("-", "–"), result(row.text)) for row in table.rows()]
    place, roll = anchor("tables", id), table.roll or f"d{len(rows)}"
    html = macros("book/parts.html").table(place, table.name, table.text, roll, rows)
    return Article(place, table.name, html, "table")
