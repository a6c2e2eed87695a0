"""A game's rulebook and reference, from the same Markdown that the manual links to.

Wherever the Markdown states a rule value it does so as a link, whose text is the default's wording
and whose title names the value: `[9](model/rules.py "target")`. At a table with another value, that
value takes the link's place. The title can also give wordings, with `#` for the number:
`[two cards](model/rules.py "cards_drawn; 1: one card; *: # cards")`.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec import Struct

from veil.core.content.rules import Rules, describe, house_rules
from veil.core.game import About
from veil.core.words import plain

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_RULE = re.compile(r"### (\S+) (.+)\n+\*Origin: (.+?)\.?\*\s*((?s:.*))")
STATED = re.compile(r'\[(?P<default>[^]]+)\]\(model/rules\.py "(?P<name>\w+)(?P<wordings>[^"]*)"\)')
_CHANGED = re.compile(r"\[([^]]+)\]\(#house\)")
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
    html: Markup
    searchable: str


def markdown(text: str) -> Markup:
    html = _MARKDOWN.render(text)
    for pattern, replacement in _RESTYLED:
        html = re.sub(pattern, replacement, html)
    return Markup(html)


@cache
def _text(path: Path) -> str:
    return path.read_text("utf-8")


def _under(rules: Rules, text: str) -> str:
    """The Markdown with these rules' values in it."""
    values = describe(type(rules))

    def stated(link: re.Match[str]) -> str:
        value, now = values[link["name"]], getattr(rules, link["name"])
        if now == value.default:
            return link["default"]
        wordings = dict(each.split(": ", 1) for each in link["wordings"].split("; ")[1:])
        wording = wordings.get(str(now).lower(), wordings.get("*", "#"))
        return f"[{wording.replace('#', value.words(now).replace('-', '−'))}](#house)"

    return STATED.sub(stated, text)


@lru_cache(maxsize=16)
def _read(path: Path, rules: Rules) -> tuple[Markup, tuple[Rule, ...]]:
    preface, *sections = re.split(r"(?m)^## ", _under(rules, _text(path)))
    found = []
    for section in sections:
        heading, _, body = section.partition("\n")
        for match in filter(None, map(_RULE.match, re.split(r"(?m)^(?=### )", body))):
            number, title, origin, text = match.groups()
            words = plain(_CHANGED.sub(r"\1", f"{number} {title} {origin} {text}"))
            found.append(Rule(heading, number, title, origin, markdown(text), words))
    return markdown(preface.partition("\n")[2]), tuple(found)


def preface(about: About, rules: Rules) -> Markup:
    return _read(about.folder / "rulebook.md", rules)[0]


def search(about: About, rules: Rules, typed: str) -> list[Rule]:
    """The rules that hold every word typed."""
    words = set(plain(typed[:200]).split())
    book = _read(about.folder / "rulebook.md", rules)[1]
    return [rule for rule in book if all(word in rule.searchable for word in words)]


def reference(about: About, rules: Rules) -> Markup:
    """It ends with any house rules that its text has no place for."""
    text, values = _text(about.folder / "reference.md"), describe(type(rules))
    stated = {link["name"] for link in STATED.finditer(text)}
    others = [
        f"{values[name].label}: [{values[name].words(now)}](#house)."
        for name, now in house_rules(rules).items()
        if name not in stated
    ]
    rest = f"\n## Also at this table\n\n{' '.join(others)}" if others else ""
    return markdown(_under(rules, text) + rest)
