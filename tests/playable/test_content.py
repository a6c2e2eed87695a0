"""What of an author's packs reaches readers."""

from pathlib import Path

import pytest

from veil.core.content.files import Source, open_source
from veil.games import GAME_IDS, open_game, starter_sources
from veil.publish.playable.content import for_readers
from veil.screens.book.manuscript import Manuscript
from veil.tables.packs.editions import open_edition

CHANGED = Path(__file__).parents[1] / "publish" / "changed.toml"


def given(game, *packs):
    """The library that a browser plays, and all of the text that it is sent."""
    opened = open_game(game, packs)
    script = Manuscript(opened, opened.library.RULES())
    sources = for_readers(script, [*starter_sources(game), *packs])
    return open_edition(game, sources, True).given, "".join(each.text for each in sources)


def pack(text, game="beyond"):
    return Source("own.toml", f'game = "{game}"\n{text}')


def test_foes_and_adventures_stay_and_secret_pages_go():
    library, text = given("beyond", open_source(CHANGED))
    assert "exciseman" in library.foes and list(library.stories()) == ["run"]
    assert "coast" in library.chapters
    for secret in ("three eels", "Miller's Truth", "under the mill", "Nobody reads this"):
        assert secret in CHANGED.read_text() and secret not in text


def test_secrets_go_however_they_are_spelt_or_overridden():
    first = pack("""
        [Chapters."The Truth"]
        Name = "Truth"
        Text = "first secret"
        Secret = true
        [Chapters.later]
        name = "Later"
        text = "second secret"
        [Pages.body]
        title = "third secret"
        [books.b]
        name = "B"
        leave-out = ["chapters.later", "items"]
    """)
    second = pack("""
        chapters.the-truth = { name = "Truth", text = "Nothing to see." }
        chapters.later = { name = "Later", text = "fourth secret", secret = true }
    """)
    library, text = given("beyond", first, second)
    assert [each.text for each in library.chapters.values()] == ["Nothing to see."]
    assert library.books["b"].leave_out == ("items",)
    assert not any(f"{nth} secret" in text for nth in ("first", "second", "third", "fourth"))


@pytest.mark.parametrize("game", GAME_IDS)
def test_what_the_book_leaves_out_is_not_offered_while_there_is_something_else(game):
    starter = open_game(game).library
    hero, *others = starter.characters
    left = f'books.b = {{ name = "B", leave_out = ["journeys", "classes", "characters.{hero}"] }}'
    library, _ = given(game, pack(left, game))
    assert list(library.characters) == others and not library.journeys
    assert library.adventures == starter.adventures
    library, _ = given(game, pack('books.b = { name = "B", leave_out = ["all"] }', game))
    assert (library.stories(), library.characters) == (starter.stories(), starter.characters)
