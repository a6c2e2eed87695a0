"""Moves are the offers without their words, and a bot picks one from what its seat may know."""

from collections import Counter

import pytest
from msgspec.structs import replace

from tests.beyond.table import Table, game_with, seat_of
from tests.random_play import GM, PLAYERS, WATCHER, offered, random_play
from veil.adventure.automatic.bots import bot_move
from veil.core.chance import Chance
from veil.core.content.stories.goals import HABITS
from veil.core.pieces.cards import Card
from veil.core.play import Seat
from veil.core.purposes import Subject
from veil.games.beyond.model.state import with_foe
from veil.lab.simulation.bot_table import BotTable

GAME = game_with()


@pytest.mark.parametrize("seed", range(4))
def test_moves_are_legal_and_are_what_is_offered_with_the_suggestion_first(seed):
    purposes = set()

    def compare(state):
        assert not GAME.moves(state, WATCHER)
        for seat in (GM, *PLAYERS):
            moves, owed = GAME.moves(state, seat), GAME.prompt(state, seat)
            assert GAME.owes(state, seat) == (owed is not None)
            assert owed is None or moves[0] == owed.options[0].command
            assert all(map(GAME.asking(state, seat).allows, moves))
            for bot in HABITS:
                assert bot_move(GAME, state, seat, bot) in (*moves, *([] if owed else [None]))
            if not seat.is_gm:
                offers = offered(GAME, state, seat)
                own = [o.command for o in offers if o.purpose != "ready-made"]
                assert Counter(moves) == Counter(own)
            purposes.update(move.purpose() for move in moves)

    random_play(GAME, seed, 120, invariant=compare)
    assert {"check", "accept", "keep", "ability"} <= purposes


@pytest.mark.parametrize("bot", HABITS)
def test_hidden_numbers_do_not_change_a_bots_choice(bot):
    compared = 0
    for seed in range(8):
        table = BotTable(GAME, GAME.start({}), Chance(seed), bot)
        table.admit("hob")
        table.admit("odile")
        muster = {"type": "add_foes", "foes": ["empty-coat", "bailiff"], "hidden": True}
        table.move(GAME.read_command(muster))
        while conflict := table.state.conflict:
            for wounds, harm, rank in ((1, 0, "minion"), (90, 40, "boss")):
                other = table.state
                for name, each in conflict.foes.items():
                    foe = replace(each.foe, harm=harm, rank=rank)
                    other = with_foe(other, name, wounds=wounds, foe=foe, staggered=harm)
                for seat in (Seat("bot-0", "Hob"), Seat("bot-1", "Odile")):
                    choice = bot_move(GAME, table.state, seat, bot)
                    assert bot_move(GAME, other, seat, bot) == choice
                    compared += choice is not None
            assert table.step()
    assert compared > 100


def test_a_keep_names_its_card_its_discard_and_its_foe_also_when_the_gm_answers():
    table = Table("Brann")
    table.hold("Brann", "2S 2C 5D 5C 7H")
    table.fight()
    table.act("Brann", "attack", "KS 3D", foe="Ghoul")
    subject = Subject("Brann", "Ghoul", cards=(Card.D3,), discard=Card.S2)
    for seat, absent in ((seat_of("Brann"), False), (GM, True)):
        [option] = [o for o in offered(GAME, table.state, seat) if o.subject == subject]
        assert (option.purpose, option.for_absent) == ("keep", absent)
        assert (option.command.keep, option.command.discard) == (Card.D3, Card.S2)
