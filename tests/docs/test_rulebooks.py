"""The rulebooks and references state the defaults on a repository page, and a table's own at it."""

import re

import pytest
from msgspec.structs import replace

from veil.core.content.rules import describe
from veil.games import all_games
from veil.games.through.model.rules import STATS
from veil.screens import rulebook

pytestmark = pytest.mark.parametrize("game", all_games().values(), ids=all_games())
NUMBERS = {
    1: "a|one|once|not yet",
    2: "two|twice|double",
    3: "three|triple",
    4: "four",
    5: "five",
    50: "half",
}


def links(game, file):
    return list(rulebook.STATED.finditer((game.about.folder / file).read_text("utf-8")))


def other_values(value):
    if isinstance(value.default, bool):
        return [not value.default]
    among = [each for each, _ in value.choices] or [value.low, value.low + 1, value.high]
    return [each for each in among if each != value.default]


def printed(game, file, rules):
    voice = rulebook.Voice(rules)
    if file == "reference.md":
        return str(rulebook.reference(game.about, voice))
    preface, written = rulebook.written(type(rules))
    return "".join(str(voice.html(text)) for text in (preface, *(rule.text for rule in written)))


@pytest.mark.parametrize("file", ["rulebook.md", "reference.md"])
def test_the_markdown_gives_the_default_and_the_page_any_other_value(game, file):
    defaults = game.empty_library.RULES()
    values, stated = describe(type(defaults)), links(game, file)
    assert not re.search(r"<mark>|rules\.py", printed(game, file, defaults))
    for link in stated:
        if type(default := values[link["name"]].default) is int and default:
            said = rf"(?<![\w−])({default}|{NUMBERS.get(default, default)})\b".replace("-", "−")
            assert re.search(said, link["default"], re.IGNORECASE), link[0]
    for name in {link["name"] for link in stated}:
        for value in other_values(values[name]):
            page = printed(game, file, replace(defaults, **{name: value}))
            marked = re.findall("<mark>(.*?)</mark>", page)
            assert len(marked) == [link["name"] for link in stated].count(name), (name, value)
            # A switch or a choice needs a wording, as its own label fits no sentence.
            assert not {"yes", "no", *dict(values[name].choices).values()} & set(marked) or (
                name == "unarmed_stat"
            )


def test_the_rulebook_states_every_number_that_is_not_nothing(game):
    values = describe(game.empty_library.RULES).values()
    numbers = {value.name for value in values if type(value.default) is int and value.default}
    # Stats move in pairs and only traits give more attacks, so a note under the rule does.
    assert numbers - {link["name"] for link in links(game, "rulebook.md")} <= {*STATS, "attacks"}


def test_the_reference_shows_every_house_rule(game):
    defaults = game.empty_library.RULES()
    for value in describe(type(defaults)).values():
        rules = replace(defaults, **{value.name: other_values(value)[0]})
        assert "<mark>" in printed(game, "reference.md", rules), value.name
