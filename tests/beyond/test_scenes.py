"""What an adventure can ask of the game, and the starter adventure played by bots."""

from functools import cache

import pytest

from tests.beyond.table import GM, Table, cards, game_with
from tests.chance import Scripted
from veil.adventure.automatic.runs import play_out, ready_party
from veil.core.content.reading import read
from veil.core.play import Play
from veil.games.beyond.model.effects import AnyEffect

ADVENTURE = "morning-stakes"


def cue(table, name, *details, deal=""):
    play = Play(table.state, GM, table.game.library, Scripted(cards=deal))
    getattr(table.game, f"cue_{name}")(play, *details)
    table.game.verify(play.state)
    table.state = play.state


def enact(table, deal="", **effect):
    cue(table, "effect", read(effect, AnyEffect), "Brann", deal=deal)


@pytest.fixture
def table():
    return Table("Brann", "Ida")


@pytest.mark.parametrize(
    ("pushed", "decision", "baize", "grit"),
    [("KD 5S", "accept", "AH", 7), ("KS 5S", "accept", "", 5), ("KS 5S", "stack_the_deck", "", 7)],
)
def test_b25_a_push_in_a_scene_wins_a_card_or_costs_grit(table, pushed, decision, baize, grit):
    cue(table, "check", "Brann", "health", False, "Climb", deal="2C 3C")
    table.act("Brann", "push", pushed)
    table.act("Brann", decision, "AH")
    assert (table["Brann"].baize, table["Brann"].grit) == (cards(baize), grit)


def test_b25_a_scene_never_takes_the_last_point_of_grit(table):
    enact(table, do="harm", amount=99, to="party")
    assert (table["Brann"].grit, table["Ida"].grit) == (1, 1)


def test_b25_a_friend_pays_what_the_chooser_lacks(table):
    enact(table, do="coin", amount=3, to="party")
    table.gm("give_item", character="Ida", item="hip-flask")
    table.hold("Ida", "8H 8S 2C")
    asked = {"coin-5", "has-hip-flask", "holds-pair"}
    assert asked <= table.game.facts(table.state) <= table.game.library.facts()
    enact(table, do="coin", amount=-5)
    enact(table, do="take-item", item="hip-flask")
    enact(table, do="spend-hand", hand="pair")
    assert (table["Brann"].coin, table["Ida"].coin, table["Ida"].baize) == (0, 1, cards("2C"))
    assert not asked & table.game.facts(table.state)


@pytest.mark.parametrize("effect", ["restack", "new-session"])
def test_a_scene_can_restore_stack_the_deck(table, effect):
    table.check("Brann", "2C 3C")
    table.act("Brann", "stack_the_deck")
    enact(table, do=effect)
    assert table["Brann"].stacks_left == 1


@cache
def runs(size, bot, count):
    """Whether each run was won, and its scenes."""
    game = game_with()
    played = (
        play_out(game, ADVENTURE, ready_party(game, size, seed), bot, seed, log=False)
        for seed in range(count)
    )
    return [(run.won, run.scenes) for run in played]


@pytest.mark.parametrize(("size", "count"), [(1, 60), (3, 40)])
def test_the_cautious_bot_wins_more_often_than_not_but_not_always(size, count):
    assert 0.5 <= sum(won for won, _ in runs(size, "cautious", count)) / count <= 0.9


def test_bots_find_every_scene_and_ending():
    played = [
        *runs(1, "cautious", 60),
        *runs(3, "cautious", 40),
        *runs(2, "bold", 5),
        *runs(5, "cautious", 2),
    ]
    scenes = game_with().library.adventures[ADVENTURE].scenes
    assert {scene for _, visited in played for scene in visited} == set(scenes)
