"""What a book is made from, and what one edition of it may hold."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from markupsafe import Markup
from msgspec import Struct, json

from veil.core.content.made.own_pack import Key
from veil.core.content.packs import Pack, read_entry
from veil.core.content.rules import Rules, describe
from veil.core.content.stories.books import RULE_VALUE, Book, Chapter, omission, value_named
from veil.core.content.stories.pages import PackPage
from veil.core.content.stories.scenes import Adventure
from veil.core.game import AnyGame
from veil.core.words import Named, slug
from veil.games import book_of, open_game
from veil.kit.model import changed
from veil.screens.notebook.prose import Target, prose
from veil.screens.rulebook import Voice, value_words, written

T = TypeVar("T")

_UNREAD = re.compile(r"(?s)<svg.*?</svg>|<h4>.*?</h4>|</(?:t[dh]|p|h\d|li)>")


class Article(Struct, frozen=True):
    """The least that a link, the index or a search leads to."""

    anchor: str
    title: str
    html: Markup
    kind: str = ""
    """What the index calls it. Without one it is not in the index."""

    def words(self) -> str:
        """Its text below its heading, for a search."""
        return Markup(_UNREAD.sub(" ", self.html)).striptags()


class Section(Struct, frozen=True):
    anchor: str
    title: str
    articles: list[Article]
    layout: str = "prose"
    lead: str = ""
    """How to use what follows."""


class Part(Struct, frozen=True):
    """A chapter, as it is printed."""

    anchor: str
    title: str
    emblem: str
    sections: list[Section]

    def articles(self) -> list[Article]:
        return [article for section in self.sections for article in section.articles]

    def divisions(self) -> list[Section]:
        """The sections that have a heading."""
        headed = [each for each in self.sections if each.title not in ("", self.title)]
        return headed if len(self.sections) > 1 else []


def text_part(anchor: str, title: str, emblem: str, html: Markup, layout: str = "prose") -> Part:
    return Part(anchor, title, emblem, [Section("", "", [Article(anchor, title, html)], layout)])


def anchor(section: str, id: str) -> str:
    return f"{section}.{id}"


def picture_file(id: str) -> str:
    return f"pictures/{id}.webp"


@dataclass(frozen=True)
class Manuscript:
    game: AnyGame
    rules: Rules
    players: bool = False
    """The players' edition."""
    origins: bool = False
    marked: bool = False
    """House rules stand out, as at a table."""
    pictures: frozenset[str] = frozenset()
    """Those whose files can be had."""
    cover: str = ""
    """A picture in place of the pack's."""
    withheld: frozenset[Key] = frozenset()
    pages: tuple[PackPage, ...] = ()
    """From the packs, or a table's notebook. They are the last chapters."""

    @property
    def library(self) -> Pack:
        return self.game.library

    @cached_property
    def book(self) -> Book:
        about = self.game.about
        plain = Book(name=about.title, text=about.pitch)
        return next(reversed(self.library.books.values()), plain)

    @property
    def emblem(self) -> str:
        return self.book.emblem or book_of(self.game.about.id).EMBLEM

    @property
    def voice(self) -> Voice:
        return Voice(self.rules, self.origins or self.book.origins, self.marked)

    def picture(self, entry: object) -> str:
        id = getattr(entry, "picture", "")
        return picture_file(id) if id in self.pictures else ""

    def prose(self, text: str) -> Markup:
        """An author's Markdown, with the rule values that it names."""

        def stated(typed: re.Match[str]) -> str:
            name = value_named(typed[1])
            known = name in describe(type(self.rules))
            return value_words(self.rules, name) if known else typed[0]

        return prose(RULE_VALUE.sub(stated, text), lambda name: self._targets.get(slug(name)))

    @cached_property
    def chapters(self) -> dict[str, Chapter]:
        """The author's own that this edition prints, by anchor."""
        chapters = self.printed("chapters", self.library.chapters)
        own = {anchor("chapters", id): each for id, each in chapters.items()}
        for page in self.pages:
            if page.text or page.picture:
                place = anchor("pages", slug(page.title))
                while place in own:
                    place += "-again"
                own[place] = Chapter(
                    name=page.title,
                    text=page.text,
                    place="back",
                    secret=page.secret,
                    picture=page.picture,
                )
        return {place: each for place, each in own.items() if not (each.secret and self.players)}

    @cached_property
    def _targets(self) -> dict[str, Target]:
        """What an author's [[link]] can name."""
        own = book_of(self.game.about.id)
        titles: dict[str, str] = {
            anchor(section, id): entry.name
            for chapter in own.CHAPTERS
            if not (chapter.secret and self.players)
            for section in chapter.sections
            if section not in own.idle_sections(self.rules)
            for id, entry in self.entries(section).items()
        }
        titles |= {each.number: each.number for each in written(type(self.rules))[1]}
        titles |= {place: each.name for place, each in self.chapters.items()}
        return {slug(title): Target(at, title, f"#{at}") for at, title in titles.items()}

    def entries(self, section: str) -> dict[str, Named]:
        """Those that this edition prints, if it prints the section."""
        return self.printed(section, self.library.section(section))

    def printed(self, section: str, entries: Mapping[str, T]) -> dict[str, T]:
        """The same, of a section whose type is known."""
        return {id: each for id, each in entries.items() if (section, id) not in self._left_out}

    def stories(self) -> dict[str, Adventure[Struct, str]]:
        """The adventures and then the journeys that this edition prints, by anchor."""
        sections = {"adventures": self.library.adventures, "journeys": self.library.journeys}
        return {
            anchor(section, id): story
            for section, stories in sections.items()
            for id, story in self.printed(section, stories).items()
            if not self.players
        }

    @cached_property
    def for_wording(self) -> Pack:
        """The library by which entries are put into words. To players it names no foe."""
        if not self.players:
            return self.library
        unnamed = {id: changed(foe, name="a foe") for id, foe in self.library.foes.items()}
        return changed(self.library, foes=unnamed)

    @cached_property
    def _left_out(self) -> set[Key]:
        """A starter entry that goes with its whole section stays if the author's own needs it."""
        starter = open_game(self.game.about.id).library
        asked = set(map(omission, self.book.leave_out))
        # What comes with the rules themselves is printed there.
        built_in = self.game.empty_library
        named, dropped, ahead = asked | self.withheld, set(), []
        for section, entries in self.library.contents().items():
            for id, entry in entries.items():
                if built_in.section(section).get(id) == entry:
                    named.add((section, id))
                elif starter.section(section).get(id) != entry:
                    ahead.append((section, id))
                elif asked & {("all", ""), (section, "")}:
                    dropped.add((section, id))
        while dropped and ahead:
            section, id = ahead.pop()
            needed = dropped.intersection(self.needs(section, id)) - named
            dropped -= needed
            ahead += needed
        return dropped | named

    def needs(self, section: str, id: str) -> set[Key]:
        """The entries that this one names."""
        data = json.decode(json.encode(self.library.section(section)[id]))
        reading = read_entry(type(self.library), section, id, data)
        return {(each.section, each.id) for each in reading.references}
