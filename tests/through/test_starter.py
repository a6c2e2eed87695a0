"""The starter pack, its adventure, and the pages that describe the game."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from tests.through.table import game_with
from veil.adventure.automatic.runs import play_out, ready_party
from veil.core.content.files import Source, open_source
from veil.games import open_game

GAME = game_with()
FOLDER = GAME.about.folder
MANUAL = Path(__file__).parents[2] / "docs" / "packs-through.md"


def runs(size, count, bot="cautious"):
    parties = ((ready_party(GAME, size, seed), seed) for seed in range(count))
    return [play_out(GAME, "tallow-road", party, bot, seed, log=False) for party, seed in parties]


def test_the_pack_has_enough_of_everything():
    least = {"classes": 4, "characters": 5, "foes": 10, "items": 15, "spells": 10, "dooms": 3}
    least |= {"mishaps": 6, "grafts": 2, "friends": 1}
    assert all(len(GAME.library.section(name)) >= count for name, count in least.items())
    assert GAME.library.house_rules["as-drafted"].set == {}


def test_lone_bots_reach_every_scene_and_win_more_often_than_not():
    played = runs(1, 80)
    reached = {scene for run in played for scene in run.scenes}
    assert reached == set(GAME.library.adventures["tallow-road"].scenes)
    assert 40 <= sum(run.won for run in played) <= 72


def test_three_cautious_bots_win_more_often_than_not():
    assert 12 <= sum(run.won for run in runs(3, 24)) <= 22


@pytest.mark.parametrize("size", [1, 2, 4, 5])
def test_bold_parties_of_any_size_reach_an_ending_in_a_sound_state(size):
    for run in runs(size, 3, bot="bold"):
        GAME.verify(run.state.play)
        assert GAME.library.adventures["tallow-road"].scenes[run.ending].ending


def test_every_line_of_a_run_is_finished_prose_and_none_repeats_the_last():
    log = play_out(GAME, "tallow-road", ["ysolde", "sorrel", "pike"], seed=2).log
    assert len(log) > 100
    assert not [line for line in log if re.search(r"[{}_]|None|\(\)|  | \.", line)]
    assert not [line for line, after in pairwise(log) if line == after]


def test_the_example_pack_and_the_manuals_load_and_play():
    game = open_game("through", (open_source(FOLDER / "example.toml"),))
    ends = Counter(play_out(game, "last-lamp", ["nan"], seed=seed).ending for seed in range(5))
    assert ends == {"lit": 5}
    samples = re.findall(r"(?s)```toml\n(.*?)```", MANUAL.read_text("utf-8"))
    sources = tuple(Source(f"{n}.toml", sample) for n, sample in enumerate(samples))
    library = open_game("through", sources).library
    assert "duellists-glove" in library.items and "nan" in library.characters


def test_a_bot_wards_itself_as_a_long_fight_opens():
    log = "\n".join(play_out(GAME, "tallow-road", ["ansel", "maud", "pike"], seed=0).log)
    assert "Ansel casts Vigil" in log


def test_the_rulebook_has_every_rule_that_the_engine_cites():
    book = (FOLDER / "rulebook.md").read_text("utf-8")
    ruled = set(re.findall(r"(?m)^### (\w+) .+\n\n\*Origin: ", book))
    source = "".join(path.read_text("utf-8") for path in FOLDER.rglob("*.py"))
    assert ruled == {"G1", "G2", "G3", "G4", "G5", *(f"T{n}" for n in range(1, 29))}
    assert set(re.findall(r'"([GT]\d+)"', source)) <= ruled
