"""What a pack says of its book: the cover, chapters of its own, and rules in its own words."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta

from veil.core.content.emblems import Emblem
from veil.core.content.entries import Written
from veil.core.content.pictures import PictureId
from veil.core.content.reading import Problem
from veil.core.content.rules import Rules, describe
from veil.core.words import Name, Speech, Text, quoted, slug, snake, suggest

RULE_VALUE = re.compile(r"\{\s*([A-Za-z][\w-]{0,79})\s*\}")
"""In an author's text, `{target}` stands for that rule value."""

OneLine = Annotated[str, Meta(max_length=200, extra={"one_line": True})]


class Book(Written, frozen=True, kw_only=True):
    """The title page. Of several, the last is used."""

    name: Name
    """The title."""
    text: Text = ""
    """A line or two for the cover."""
    author: OneLine = ""
    foreword: Text = ""
    """In Markdown."""
    picture: PictureId = ""
    emblem: Emblem = ""
    cover: Annotated[OneLine, Meta(extra={"unasked": True})] = ""
    """The name of a picture's file, in the same folder as the pack."""
    leave_out: Annotated[tuple[OneLine, ...], Meta(max_length=1000, extra={"lines": True})] = ()
    """Starter content to drop, one to a line: “all”, a kind (“foes”) or an entry (“items.rope”)."""
    origins: bool = False
    """Show where each rule comes from, and the keys of rule values."""


class Chapter(Written, frozen=True, kw_only=True):
    name: Name
    text: Speech
    """In Markdown. {target} stands for that rule value, and likewise for any other."""
    place: Literal["front", "back"] = "front"
    """Before the rules, or after everything else."""
    secret: bool = False
    """For the GM: the players' edition leaves it out."""
    picture: PictureId = ""
    emblem: Emblem = ""


class Wording(Written, frozen=True, kw_only=True):
    """Other words for a rule. They change nothing in play."""

    rule: OneLine = ""
    """Its number, such as B6. Without one, the entry's id is the number."""
    name: OneLine = ""
    """Leave it out to keep the rule's own heading."""
    text: Speech
    """In Markdown. {target} stands for that rule value, and likewise for any other."""

    def number(self, id: str) -> str:
        return slug(self.rule or id).upper()


def value_named(typed: str) -> str:
    return snake(typed)


def omission(typed: str) -> tuple[str, str]:
    """The section and the id in one line of `leave_out`. The id is empty for a whole section."""
    section, _, id = typed.partition(".")
    return snake(section), slug(id)


@cache
def _rule_numbers(rules: type[Rules]) -> list[str]:
    return re.findall(r"(?m)^### (\S+)", rules.RULEBOOK.read_text("utf-8"))


def book_problems(
    id: str, entry: object, rules: type[Rules], contents: Mapping[str, Mapping[str, object]]
) -> Iterator[Problem]:
    if isinstance(entry, Wording) and entry.number(id) not in _rule_numbers(rules):
        example = _rule_numbers(rules)[-1]
        cause = f"There is no rule {quoted(entry.rule or id)}; give a number, such as {example}."
        yield Problem(("rule",), cause)
    if isinstance(entry, Wording | Chapter):
        yield from _unknown_values("text", entry.text, rules)
    if isinstance(entry, Book):
        yield from _unknown_values("foreword", entry.foreword, rules)
        if re.search(r"[/\\:]", entry.cover):
            yield Problem(("cover",), "Put the cover beside the pack, and give only its name.")
        for section, left in map(omission, entry.leave_out):
            if section not in contents and (section, left) != ("all", ""):
                hint = suggest(section, contents)
                yield Problem(("leave_out",), f"A pack has no section {quoted(section)}{hint}")
            elif left and left not in contents[section]:
                cause = f"There is no {quoted(left)} among the {section}"
                yield Problem(("leave_out",), cause + suggest(left, contents[section]))


def _unknown_values(key: str, text: str, rules: type[Rules]) -> Iterator[Problem]:
    for typed in dict.fromkeys(RULE_VALUE.findall(text)):
        if value_named(typed) not in describe(rules):
            hint = suggest(typed, describe(rules))
            yield Problem((key,), f"Braces hold a rule value, and {quoted(typed)} is none{hint}")
