"""The whole book, put together."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.stories.books import Chapter
from veil.core.pieces.cards import SYMBOLS
from veil.core.words import plain
from veil.screens import rulebook
from veil.screens.book.entries import entry_parts, filed, tables_part
from veil.screens.book.manuscript import Article, Manuscript, Part, picture_file, text_part
from veil.screens.book.rules import making_part, reference_part, rules_part
from veil.screens.book.stories import story_parts
from veil.screens.pages.paper import blank_character
from veil.screens.rendering import game_macros, macros, render

_PICTURE = re.compile(r'<img [^>]*src="pictures/(\w+)\.webp"')


class Bound(Struct, frozen=True):
    script: Manuscript
    parts: list[Part]

    @property
    def cover(self) -> str:
        script = self.script
        return picture_file(script.cover) if script.cover else script.picture(script.book)

    def articles(self) -> list[Article]:
        return [each for part in self.parts for each in part.articles()]

    def index(self) -> list[tuple[str, list[Article]]]:
        listed = sorted((each for each in self.articles() if each.kind), key=filed)
        return [(key, list(alike)) for key, alike in groupby(listed, _initial)]

    def pictures(self) -> set[str]:
        """The ids of those that this edition shows."""
        shown = {id for each in self.articles() for id in _PICTURE.findall(each.html)}
        cover = self.script.cover or self.script.book.picture
        return shown | {cover} if self.cover else shown

    def holding(self, typed: str) -> "Bound":
        """Only the articles that hold every word typed."""
        words = plain(typed[:200]).split()

        def holds(article: Article) -> bool:
            text = plain(f"{article.title} {article.kind} {article.words()}")
            return all(word in text for word in words)

        return _bound(self.script, [_only(part, holds) for part in self.parts])

    def page(self, template: str, root: str = "", **shown: object) -> str:
        script = self.script
        about = script.game.about
        return render(template, root, book=self, script=script, about=about, **shown)


def _initial(article: Article) -> str:
    letter = filed(article)[:1].upper()
    return letter if letter.isalpha() else "#"


def _only(part: Part, holds: Callable[[Article], bool]) -> Part:
    kept = [replace(each, articles=list(filter(holds, each.articles))) for each in part.sections]
    return replace(part, sections=kept)


def _bound(script: Manuscript, parts: list[Part]) -> Bound:
    filled = [replace(p, sections=[each for each in p.sections if each.articles]) for p in parts]
    return Bound(script, [part for part in filled if part.sections])


@lru_cache(maxsize=8)
def bind(script: Manuscript) -> Bound:
    chapters: dict[str, list[Part]] = {"front": [], "back": []}
    for anchor, chapter in script.chapters.items():
        chapters[chapter.place].append(_chapter(script, anchor, chapter))
    parts = [
        _foreword(script),
        *chapters["front"],
        making_part(script),
        rules_part(script),
        *entry_parts(script),
        tables_part(script),
        *story_parts(script),
        *chapters["back"],
        reference_part(script),
        _sheet(script),
    ]
    return _bound(script, parts)


def _foreword(script: Manuscript) -> Part:
    if script.book.foreword:
        return text_part("foreword", "Foreword", "candle", script.prose(script.book.foreword))
    preface = script.voice.html(rulebook.written(type(script.rules))[0])
    return text_part("foreword", "Introduction", "candle", preface)


def _chapter(script: Manuscript, anchor: str, chapter: Chapter) -> Part:
    html = macros("book/parts.html").chapter(
        script.prose(chapter.text), script.picture(chapter), chapter.secret
    )
    return text_part(anchor, chapter.name, chapter.emblem or "scroll", html)


def _sheet(script: Manuscript) -> Part:
    about = script.game.about
    boxes = game_macros(about.id).sheet(blank_character(about, script.rules), False)
    for suit, symbol in SYMBOLS.items():
        # The book carries no sprites, as the PDF could not use them.
        boxes = boxes.replace(macros("pieces.html").icon(suit), symbol)
    html = macros("book/parts.html").sheet(boxes)
    return text_part("sheet", "Character sheet", "ledger", html, "sheet")
