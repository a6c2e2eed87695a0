import pytest

from tests.adventure.playing import FORD
from veil.games import open_games

STARTERS = [id for game in open_games() for id in game.library.adventures]
SAVED = ("--database", "sqlite:///solo.db")


@pytest.mark.parametrize("adventure", STARTERS)
def test_bots_play_the_same_adventure_from_the_same_seed(veil, adventure):
    run = veil.json("play", adventure, "--auto", "--seed", 3)
    assert run["log"] != veil.json("play", adventure, "--auto", "--seed", 4)["log"]
    told = veil.says("play", adventure, "--auto", "--seed", 3).splitlines()
    assert told == [*"\n".join(run["log"]).splitlines(), "", "Won." if run["won"] else "Lost."]


@pytest.mark.parametrize("adventure", STARTERS)
def test_a_person_plays_to_an_ending(veil, adventure):
    keys = b"1\n" * 1500
    assert "The end." in veil.says("play", adventure, "--seed", 1, *SAVED, typed=keys)


def test_a_game_is_saved_as_it_goes_and_resumes(veil):
    play = ("play", "The Ford", "--pack", FORD, *SAVED)
    first = veil.says(*play, typed=b"banana\n?\n1\ns\nb\n2\nq\n")
    assert "the oracle and the journal" in first
    assert first.count("Buy Rope") == 1
    assert "Type a number from 1 to" in first
    assert "Saved." in first
    resumed = veil.says(*play)
    assert "Resuming" in resumed
    assert "Against you: Eel." in resumed
    assert "Who will you be?" in veil.says(*play, "--new")


@pytest.mark.parametrize("how", [("--auto",), SAVED])
@pytest.mark.parametrize(("level", "cause"), [(0, "--difficulty"), (2, "up to difficulty 1")])
def test_a_story_that_cannot_be_begun_is_refused_once(veil, how, level, cause):
    play = ("play", "The Ford", "--pack", FORD, "--difficulty", level, *how)
    assert cause in veil.refuses(*play, typed=b"1\n")


def test_an_unknown_adventure_gets_a_suggestion(veil):
    assert "did you mean" in veil.refuses("play", STARTERS[0] + "e", "--auto")
    assert STARTERS[1] in veil.refuses("play")
