"""Bots play without a word being made, since nobody reads one."""

import pytest

from veil import simulate_fight
from veil.adventure.automatic.runs import play_out, ready_party
from veil.adventure.referee import Referee
from veil.games import GAME_IDS, find_game, open_game

FIGHTS = {"beyond": ("hob,odile", "3 empty-coat, bailiff"), "through": ("maud,sorrel", "3 husk")}


@pytest.fixture(params=GAME_IDS)
def mute_game(request, monkeypatch):
    def refuse(*_):
        pytest.fail("Words were made in a simulation.")

    for kind in (find_game(request.param), Referee):
        for method in ("view", "prompt", "options", "forms", "narrate"):
            monkeypatch.setattr(kind, method, refuse)
    return open_game(request.param)


@pytest.mark.parametrize("bold", [False, True])
def test_a_simulated_fight_builds_no_view_offer_or_line(mute_game, bold):
    id = mute_game.about.id
    counts = simulate_fight(id, *FIGHTS[id], runs=10, seed=1, bold=bold)
    assert counts["won"] + counts["lost"] + counts["fled"] == 10


@pytest.mark.parametrize("bot", ["cautious", "bold"])
def test_nor_does_a_simulated_adventure(mute_game, bot):
    for id, adventure in mute_game.library.adventures.items():
        run = play_out(mute_game, id, ready_party(mute_game, 2, 1), bot, seed=1, log=False)
        assert adventure.scenes[run.ending].ending
