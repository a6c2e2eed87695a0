"""A harmed pack is refused, or else each of its entries can be printed."""

import random
import tomllib
from contextlib import suppress

import pytest
import tomli_w

from tests.tables.mutation import ROUNDS, mutated, places
from veil.core.content.files import Source
from veil.core.content.packs import PackRefusal
from veil.games import GAME_IDS, open_game
from veil.screens.book.entries import card
from veil.screens.book.manuscript import Manuscript
from veil.screens.book.stories import StoryWords


def harmed(example, rng):
    """With each text left blank in turn, and then at random."""
    for holder, key in list(places(example)):
        if isinstance(written := holder[key], str):
            holder[key] = ""
            yield example
            holder[key] = written
    yield from (mutated(example, rng) for _ in range(50 * ROUNDS))


@pytest.mark.parametrize("game", GAME_IDS)
def test_entries(game):
    starter, printed = open_game(game), 0
    example = tomllib.loads((starter.about.folder / "example.toml").read_text("utf-8"))
    for pack in harmed(example, random.Random(0)):
        with suppress(PackRefusal):
            opened = open_game(game, (Source("harmed.toml", tomli_w.dumps(pack)),))
            script = Manuscript(opened, opened.library.RULES())
            for section, entries in opened.library.contents().items():
                for id in entries.keys() - starter.library.section(section).keys():
                    if section == "adventures":
                        printed += len(StoryWords(script, id, entries[id]).part().articles())
                    else:
                        printed += bool(card(script, section, id, entries[id]).html)
    assert printed > 100
