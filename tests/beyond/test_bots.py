"""The cautious bot builds toward a big hand, and the bold one does not."""

import pytest

from tests.beyond.table import Table, seat_of
from veil.adventure.automatic.bots import bot_move
from veil.games import instinct_of
from veil.games.beyond.checks.decisions import Accept, KeepCard

HOB = "Hob Marrable"


def hob_holding(cards):
    table = Table()
    table.send(seat_of(HOB), "take_ready_made", character="hob")
    table.hold(HOB, cards)
    table.fight()
    return table


def choice(table, bold):
    game, asked = table.game, (table.state, seat_of(HOB))
    move, owed = bot_move(game, *asked, "bold" if bold else "cautious"), game.prompt(*asked)
    offers = [*(owed.options if owed else ()), *game.options(*asked)]
    return next(option.label for option in offers if option.command == move)


@pytest.mark.parametrize(
    ("bold", "label"), [(False, "Miss on purpose, and keep K♠"), (True, "Hit, and keep 3♦")]
)
def test_a_hit_is_given_up_for_the_card_that_makes_a_flush(bold, label):
    table = hob_holding("2S 5S 9S JS")
    table.act(HOB, "attack", "KS 3D", foe="Ghoul")
    assert choice(table, bold) == label


@pytest.mark.parametrize(
    ("bold", "label"), [(False, "Attack Ghoul"), (True, "First Shovelful (pair)")]
)
def test_two_pair_is_held_for_a_full_house(bold, label):
    assert choice(hob_holding("8S 8H JS JD"), bold) == label


def test_the_planners_habit_throws_a_hit_when_a_trigger_pays_for_it():
    def habit(*items):
        table = hob_holding("2S 7D")
        for item in items:
            table.gm("give_item", character=HOB, item=item)
        table.act(HOB, "attack", "KH 4C", foe="Ghoul")
        return instinct_of(table.game).habit(table.state, seat_of(HOB))

    assert isinstance(habit(), Accept)
    assert isinstance(habit("lucks-cat", "hustlers-limp", "losing-ticket"), KeepCard)
