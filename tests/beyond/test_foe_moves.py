"""G4: what a pack can write on a foe, and what `pack check` says of its mistakes."""

from collections import Counter
from pathlib import Path

import pytest

from tests.beyond.table import Table, cards, game_with, refused, seat_of
from veil.core.chance import Chance
from veil.games.beyond.bot.tactics import next_move
from veil.games.beyond.cli.summary import summary
from veil.games.beyond.model.state import with_foe
from veil.kit.foes.plans import Plan, next_plan
from veil.kit.party import MAX_PARTY

EXAMPLES = Path(__file__).parents[2] / "examples" / "beyond"
MISS, HIT = "2C 3C", "KC QC"
IMP = '[foes.imp]\nname = "Imp"\nwounds = 5\nharm = 1\n'


def facing(foe, pack="", **rules):
    table = Table("Brann", pack=pack, **rules)
    table.gm("add_foes", foes=[foe])
    return table


def example(id):
    return (EXAMPLES / f"{id}.toml").read_text("utf-8").replace('game = "beyond"', "")


def test_the_pickpocket_steals_a_card_and_drops_it_when_it_falls():
    table = facing("pickpocket", example("pickpocket"), weapon_wounds=2)
    table.hold("Brann", "4H KD")
    assert table["Pickpocket"].intent.kind == "steal"
    table.act("Brann", "end_turn", MISS)
    table.act("Brann", "accept")
    assert table["Brann"].baize == cards("4H")
    table.act("Brann", "attack", HIT, foe="Pickpocket")
    table.act("Brann", "accept")
    assert set(table["Brann"].baize) == set(cards("4H KD"))


@pytest.mark.parametrize(("action", "deal"), [("brace", MISS), ("end_turn", HIT)])
def test_b28_a_blow_that_is_braced_for_or_resisted_steals_nothing(action, deal):
    table = facing("pickpocket", example("pickpocket"))
    table.hold("Brann", "4H KD")
    table.act("Brann", action, deal)
    table.act("Brann", "accept")
    assert table["Brann"].baize == cards("4H KD")


def test_the_ferryman_changes_once_at_half_his_wounds():
    table = facing("ferryman", example("second-wind"), weapon_wounds=2)
    for deal, resist, phase in (("KC QC", "KD QD", ""), ("KH QH", "KS QS", "Midstream")):
        table.act("Brann", "attack", deal, foe="The Ferryman")
        told = table.act("Brann", "accept", resist)
        assert table["The Ferryman"].phase == phase
        assert "attacks with his pole" in told
        table.act("Brann", "accept")
    assert "against 10 (Midstream)" in told
    assert "Marsh Light attacks" not in told
    assert table["Marsh Light"].intent.targets == ("Brann",)
    assert table["The Ferryman"].intent.kind == "wind-up"
    assert [line.result.using for line in table.lines if line.kind == "phase"] == ["Midstream"]


def test_g4_summons_stop_when_the_table_is_full():
    pack = IMP + 'phases = [{ name = "More", if = "round is at least 1", effects = ['
    table = facing("imp", pack + '{ do = "summon", foe = "imp", amount = 9 }] }]')
    assert len(table.state.names) == MAX_PARTY


def test_b24_one_stagger_stops_a_move_that_makes_no_attack():
    pack = IMP + 'moves.call = { name = "Call", effects = [{ do = "summon", foe = "deuce" }] }'
    for staggered, foes in ((0, ["Imp", "Deuce"]), (1, ["Imp"])):
        table = facing("imp", pack)
        assert table["Imp"].intent.kind == "summon"
        table.state = with_foe(table.state, "Imp", staggered=staggered)
        assert (table["Imp"].intent is None) == bool(staggered)
        table.act("Brann", "end_turn")
        assert list(table.state.conflict.foes) == foes


def test_g4_a_pattern_passes_over_a_move_whose_condition_fails():
    pack = IMP + 'pattern = ["lick", "plain"]\n[foes.imp.moves.lick]\nname = "Lick"\n'
    pack += 'if = "my wounds is below 5"\neffects = [{ do = "heal", amount = 1 }]'
    table = facing("imp", pack)
    assert table["Imp"].intent.kind == "strike"
    table.act("Brann", "attack", HIT, foe="Imp")
    table.act("Brann", "accept", "KD QD")
    table.act("Brann", "accept")
    assert (table["Imp"].intent.kind, table["Imp"].wounds) == ("mend", 4)
    table.act("Brann", "end_turn")
    assert table["Imp"].wounds == 5


def test_g4_with_no_pattern_moves_come_by_weight():
    pack = IMP + 'moves = { a = { name = "A", weight = 3 }, b = { name = "B" } }'
    moves, chance = game_with(pack).library.foes["imp"].moves, Chance(1)
    made = Counter(next_plan(Plan(), moves, (), (), None, chance).move for _ in range(2000))
    assert 1420 < made["a"] == 2000 - made["b"] < 1580


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('pattern = ["bight"]\nmoves.bite = { name = "Bite" }', "none of its moves.*bite"),
        ('moves.bite = { name = "Bite", poise = 2 }', "no “wind_up”"),
        ('moves.bite = { name = "Bite", weight = 0 }', "weight above 0"),
        ('moves.bite = { name = "Bite", if = "my wonds is 1" }', "wounds"),
        ('phases = [{ name = "Rage" }]', "needs an “if”"),
        ('phases = [{ name = "Rage", if = "round is 2", add = { targit = 1 } }]', "target"),
        ('attacks = [{ effects = [{ do = "summon", foe = "duece" }] }]', "deuce"),
        ('attacks = [{ effects = [{ do = "succeed" }] }]', "needs a trigger"),
    ],
)
def test_a_mistake_in_a_foe_is_named(written, cause):
    with refused(cause):
        game_with(IMP + written)


def test_cards_and_the_terminal_tell_of_moves_phases_and_intents():
    table = facing("ferryman", example("second-wind"))
    card = table.game.foe_card(table.state.rules, "ferryman")
    assert "broken by 3 wounds, a pair or Stagger" in card.moves[1]
    assert "Summon Marsh Light" in card.phases[0]
    assert "next: His pole at Brann, for 2" in dict(summary(table.view))["The Ferryman"]


def test_b28_the_cautious_bot_braces_for_a_ruinous_blow_and_otherwise_attacks():
    pack = IMP + 'pattern = ["plain", "ruin"]\n'
    pack += 'moves.ruin = { name = "Ruin", attacks = [{ extra_harm = 7, red_black = true }] }'
    table, chosen = facing("imp", pack), []
    for _ in range(2):
        move = next_move(table.game.asking(table.state, seat_of("Brann")), bold=False)
        chosen.append(move.purpose())
        table.act("Brann", "end_turn", "KH QH" if chosen[1:] else "KD QD")
        table.act("Brann", "accept")
    assert chosen == ["attack", "defend"]


@pytest.mark.parametrize(("names", "needed"), [(["Brann"], 2), (["Brann", "Wren"], 5)])
def test_b28_poise_grows_for_each_character_after_the_first(names, needed):
    pack = """
    [foes.ogre]
    name = "Ogre"
    wounds = 12
    harm = 1
    moves.smash = { name = "Smash", wind_up = "It rears.", poise = 2, poise_each = 3 }
    """
    table = Table(*names, pack=pack)
    table.gm("add_foes", foes=["ogre"])
    assert table["Ogre"].intent.breaks.startswith(f"{needed} wounds")
