"""Wordless moves, the offers that word them, and the bot that chooses among them."""

from itertools import product

import pytest
from msgspec.structs import replace

from tests.random_play import GM, PLAYERS, offered, random_play
from tests.through.table import Table, game_with, seat_of
from veil.core.purposes import Subject
from veil.games.through.bot.tactics import next_move
from veil.games.through.model.state import put


def agrees(state):
    game = game_with()
    for seat in (GM, *PLAYERS):
        play, prompt = game.asking(state, seat), game.prompt(state, seat)
        moves, options = game.moves(state, seat), offered(game, state, seat)
        assert all(map(play.allows, moves))
        assert game.owes(state, seat) == (prompt is not None)
        if prompt:
            assert moves[0] == prompt.options[0].command == game.suggestion(state, seat)
        if not seat.is_gm:
            options = [each for each in options if each.purpose != "ready-made"]
            assert set(moves) == {each.command for each in options}
            for bold in (False, True):
                move = next_move(play, bold)
                assert move in moves or not (move or prompt)


@pytest.mark.parametrize("seed", range(4))
def test_offers_are_the_moves_and_the_bot_takes_one_of_them(seed):
    rules = {"compulsion": "choose", "extra_magic": 2} if seed % 2 else {}
    random_play(game_with(), seed, 150, rules, agrees)


def test_every_foe_can_be_attacked_with_any_number_of_the_dice_in_hand():
    table = Table("Aldric", extra_stamina=2)
    table.fight(count=8)
    attacks = [each.subject for each in table.offers("Aldric").values() if each.purpose == "attack"]
    wanted = {Subject("Aldric", foe, dice=n) for foe, n in product(table.state.foes, (1, 2, 3, 4))}
    assert len(attacks) == 32 and set(attacks) == wanted
    assert table.prompt("Aldric").form.purpose == "attack"


def test_a_contest_names_the_attacker_also_when_the_gm_answers_for_someone():
    table = Table("Aldric")
    table.fight(attack=1)
    table.wait("Aldric")
    own = table.prompt("Aldric").options[0]
    standing_in = next(each for each in table.offers("GM").values() if each.for_absent)
    for option in (own, standing_in):
        assert (option.purpose, option.subject) == ("defend", Subject("Aldric", "Ghoul", dice=1))
    assert not own.for_absent


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("secret", ["hp", "mighty"])
def test_the_bot_is_swayed_only_by_numbers_that_it_can_see(hidden, secret):
    table = Table("Aldric")
    table.give("Aldric", "pitch-pot")
    table.fight(count=2, hidden=hidden)
    foe = table.state.foes["Ghoul 2"]
    changes = {"hp": {"hp": 1}, "mighty": {"kind": replace(foe.kind, mighty=True)}}
    before, after = (
        next_move(table.game.asking(state, seat_of("Aldric")), bold=False)
        for state in (table.state, put(table.state, replace(foe, **changes[secret])))
    )
    assert (before == after) == hidden


@pytest.mark.parametrize(
    ("hp", "stamina", "suggested"),
    [(16, 1, "attack"), (7, 2, "attack"), (7, 1, "disengage"), (3, 2, "flask")],
)
def test_the_suggestion_steps_out_of_a_deadly_blow_and_drinks_when_low(hp, stamina, suggested):
    table = Table("Aldric")
    table.orders("Aldric", contest=0)
    table.fight(damage="8", hp=99, attack=1, contest=0)
    table.attack("Aldric", 10, 10)
    table.state = put(
        table.state, replace(table.state.characters["Aldric"], hp=hp, stamina=stamina)
    )
    assert table.prompt("Aldric").options[0].command.action == suggested
