"""The chapters of rules, with their worked examples and odds."""

import re
from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup
from msgspec.structs import replace

from veil.core.content.rules import describe, house_rules
from veil.core.content.stories.books import RULE_VALUE, Wording, value_named
from veil.core.words import slug
from veil.games import book_of
from veil.screens import rulebook
from veil.screens.book.entries import card
from veil.screens.book.manuscript import Article, Manuscript, Part, Section, text_part
from veil.screens.rendering import macros


def rules_part(script: Manuscript) -> Part:
    wordings = {each.number(id): each for id, each in script.library.wordings.items()}
    examples = book_of(script.game.about.id).examples(script.rules)
    sections = []
    for title, alike in groupby(rulebook.written(type(script.rules))[1], lambda r: r.section):
        articles = [
            _rule(script, rule, wordings.get(rule.number), examples.get(rule.number, ""))
            for rule in alike
        ]
        sections.append(Section(f"rules-{slug(title)}", title, articles))
    if special := list(_special_rules(script)):
        sections.append(Section("special-rules", "Special rules", special, "cards"))
    return Part("rules", "The rules", "book", sections)


def _rule(script: Manuscript, rule: rulebook.Rule, own: Wording | None, example: str) -> Article:
    voice, values = script.voice, describe(type(script.rules))
    stated = {link["name"] for link in rulebook.STATED.finditer(rule.text)}
    bearing = stated | {name for name, value in values.items() if value.number == rule.number}
    title, origin, html = rule.title, rule.origin, linked(script, voice.html(rule.text))
    if own:
        stated = set(map(value_named, RULE_VALUE.findall(own.text)))
        title, origin, html = own.name or title, f"{origin}, reworded", script.prose(own.text)
    else:
        bearing -= _stated_anywhere(script)
    unsaid = [
        (values[name].label, rulebook.value_words(script.rules, name))
        for name in house_rules(script.rules)
        if name in bearing - stated
    ]
    shown = html, unsaid, rulebook.markdown(example), origin if voice.origins else ""
    html = macros("book/parts.html").rule(rule.number, title, *shown)
    return Article(rule.number, title, html, f"rule {rule.number}")


def linked(script: Manuscript, html: Markup) -> Markup:
    """Veil's own words, with each rule's number as a link."""
    numbers = "|".join(rule.number for rule in rulebook.written(type(script.rules))[1])
    return Markup(re.sub(rf"\b({numbers})\b", r'<a href="#\1">\1</a>', str(html)))


def _stated_anywhere(script: Manuscript) -> set[str]:
    rules = rulebook.written(type(script.rules))[1]
    return {link["name"] for rule in rules for link in rulebook.STATED.finditer(rule.text)}


def _special_rules(script: Manuscript) -> Iterator[Article]:
    """The triggers of the sets in force. Their values are already in the rules."""
    for id in script.rules.sets.split():
        if entry := script.library.house_rules.get(id):
            yield card(script, "house_rules", id, replace(entry, set={}, add={}))


def making_part(script: Manuscript) -> Part:
    steps = book_of(script.game.about.id).making(script.rules)
    html = linked(script, script.voice.html(steps))
    return text_part("making", "Making a character", "wanderer", html, "steps")


def reference_part(script: Manuscript) -> Part:
    html = rulebook.reference(script.game.about, script.voice)
    return text_part("reference", "Quick reference", "scroll", html, "reference")
