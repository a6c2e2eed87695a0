"""A game's rulebook, from the same Markdown that the manual links to."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec import Struct

from veil.core.game import About
from veil.core.words import plain

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_RULE = re.compile(r"### (\S+) (.+)\n+\*Origin: (.+?)\.?\*\s*((?s:.*))")


class Rule(Struct, frozen=True):
    section: str
    number: str
    title: str
    origin: str
    html: Markup
    searchable: str


def markdown(text: str) -> Markup:
    # Alignment would come out as a style attribute, which the content security policy forbids.
    return Markup(re.sub(r' style="text-align:\w+"', "", _MARKDOWN.render(text)))


@cache
def _read(path: Path) -> tuple[Markup, tuple[Rule, ...]]:
    preface, *sections = re.split(r"(?m)^## ", path.read_text("utf-8"))
    rules = []
    for section in sections:
        heading, _, body = section.partition("\n")
        for match in filter(None, map(_RULE.match, re.split(r"(?m)^(?=### )", body))):
            number, title, origin, text = match.groups()
            words = plain(f"{number} {title} {origin} {text}")
            rules.append(Rule(heading, number, title, origin, markdown(text), words))
    return markdown(preface.partition("\n")[2]), tuple(rules)


def preface(about: About) -> Markup:
    return _read(about.folder / "rulebook.md")[0]


def search(about: About, typed: str) -> list[Rule]:
    """The rules that hold every word typed."""
    words = set(plain(typed[:200]).split())
    rules = _read(about.folder / "rulebook.md")[1]
    return [rule for rule in rules if all(word in rule.searchable for word in words)]


def reference(about: About) -> Markup:
    return markdown((about.folder / "reference.md").read_text("utf-8"))
