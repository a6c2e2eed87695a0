"""A game's rules and reference, from the same Markdown that the manual links to.

Wherever the Markdown states a rule value it does so as a link, whose text is the default's wording
and whose title names the value: `[9](model/rules.py "target")`. Under another value, that value
takes the link's place. The title can also give wordings, with `#` for the number:
`[two cards](model/rules.py "cards_drawn; 1: one card; *: # cards")`.

A block quotation is a note on the draft or on house rules, and is shown only with the origins.
"""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec import Struct

from veil.core.content.rules import Rules, describe, house_rules
from veil.core.game import About

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_RULE = re.compile(r"### (\S+) (.+)\n+\*Origin: (.+?)\.?\*\s*((?s:.*))")
STATED = re.compile(r'\[(?P<default>[^]]+)\]\(model/rules\.py "(?P<name>\w+)(?P<wordings>[^"]*)"\)')
_ORIGINS = re.compile(r"\s\*\((?:draft|our\s\w+)\)\*|\s\(`\w+`\)|^>.*$", re.MULTILINE)
_RESTYLED = (
    # Alignment would come out as a style attribute, which the content security policy forbids.
    (r' style="text-align:\w+"', ""),
    (r'<a href="#house">([^<]*)</a>', r"<mark>\1</mark>"),
    (r"<em>(\((?:draft|our\s\w+)\))</em>", r'<small class="origin">\1</small>'),
)


class Rule(Struct, frozen=True):
    section: str
    number: str
    title: str
    origin: str
    text: str
    """Its Markdown, with the defaults."""


class Voice(Struct, frozen=True):
    """How the Markdown is read out."""

    rules: Rules
    origins: bool = True
    marked: bool = True
    """Whether what differs from the defaults stands out."""

    def html(self, text: str) -> Markup:
        text = STATED.sub(self._stated, text)
        return markdown(text if self.origins else _ORIGINS.sub("", text))

    def _stated(self, link: re.Match[str]) -> str:
        value, now = describe(type(self.rules))[link["name"]], getattr(self.rules, link["name"])
        if now == value.default:
            return link["default"]
        wordings = dict(each.split(": ", 1) for each in link["wordings"].split("; ")[1:])
        wording = wordings.get(str(now).lower(), wordings.get("*", "#"))
        said = wording.replace("#", value_words(self.rules, value.name))
        return f"[{said}](#house)" if self.marked else said


def value_words(rules: Rules, name: str) -> str:
    return describe(type(rules))[name].words(getattr(rules, name)).replace("-", "−")


def markdown(text: str) -> Markup:
    html = _MARKDOWN.render(text)
    for pattern, replacement in _RESTYLED:
        html = re.sub(pattern, replacement, html)
    return Markup(html)


@cache
def _text(path: Path) -> str:
    return path.read_text("utf-8")


@cache
def written(rules: type[Rules]) -> tuple[str, tuple[Rule, ...]]:
    """The preface, and each rule."""
    preface, *sections = re.split(r"(?m)^## ", _text(rules.RULEBOOK))
    found = []
    for section in sections:
        heading, _, body = section.partition("\n")
        for match in filter(None, map(_RULE.match, re.split(r"(?m)^(?=### )", body))):
            found.append(Rule(heading, *match.groups()))
    return preface.partition("\n")[2], tuple(found)


def reference(about: About, voice: Voice) -> Markup:
    """It ends with any house rules that its text has no place for."""
    text, values = _text(about.folder / "reference.md"), describe(type(voice.rules))
    stated = {link["name"] for link in STATED.finditer(text)}
    others = [
        f'{values[name].label}: [#](model/rules.py "{name}").'
        for name in house_rules(voice.rules)
        if name not in stated
    ]
    return voice.html(text + (f"\n## Also\n\n{' '.join(others)}" if others else ""))
