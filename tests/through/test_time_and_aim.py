"""Statuses that wear off, foes who spread their aim, dice that arrive full, and names heard."""

import pytest

from tests.chance import Scripted
from tests.through.table import GM, PASS, Table
from veil.core.game import Outcome
from veil.core.play import Play
from veil.games.through.death.calling_by_name import called
from veil.games.through.fight.attacks.exchange import Exchanged
from veil.games.through.magic.casting import SpellCast

PARTY = ("Aldric", "Brann", "Cora")


def leaden(rounds):
    table = Table("Aldric")
    status = {"name": "Leaden", "set": {"hindered": True}, "rounds": rounds}
    table.gm("give_status", character="Aldric", status=status)
    return table


def move_on(table):
    play = Play(table.state, GM, table.game.library, Scripted())
    table.game.cue_place(play, "The road", False, ())
    table.absorb(Outcome(play.events, play.state))


@pytest.mark.parametrize("rounds", [1, 3])
def test_t24_each_check_outside_a_fight_uses_up_a_round(rounds):
    table = leaden(rounds)
    for _ in range(rounds):
        told = table.act("Aldric", "check", 4, attribute="big")
        assert "needing 3 or less" in told
    assert "Aldric is no longer Leaden." in told
    assert "needing 5 or less" in table.act("Aldric", "check", 4, attribute="big")


def test_t24_a_status_reaches_the_next_scene_and_no_further():
    table = leaden(1)
    move_on(table)
    assert table["Aldric"].statuses
    move_on(table)
    assert not table["Aldric"].statuses


def test_t24_a_new_session_ends_only_what_counts_rounds():
    table = leaden(99)
    table.gm("give_status", character="Aldric", status="chilled")
    table.gm("begin_session")
    assert [status.name for status in table["Aldric"].statuses] == ["Chilled"]


def test_t24_neither_a_secret_check_nor_one_in_a_fight_uses_a_round():
    table = leaden(1)
    table.gm("call_for_check", PASS, characters=["Aldric"], stat="big", secret=True)
    table.fight()
    table.act("Aldric", "check", PASS, attribute="big")
    assert table["Aldric"].statuses


def first_round(table, foes, count):
    table.gm("add_foes", foes=[foes], count=count)
    for name in PARTY[:-1]:
        table.wait(name)
    wait = table.game.read_command({"type": "declare", "character": "Cora", "action": "wait"})
    return table.game.decide(table.state, GM, wait, Scripted(lenient=True)).events


@pytest.mark.parametrize(("archers", "shot"), [(3, PARTY), (4, (*PARTY, "Aldric"))])
def test_t25_archers_spread_their_shots(archers, shot):
    events = first_round(Table(*PARTY), "toll-archer", archers)
    assert tuple(each.defender for each in events if isinstance(each, Exchanged)) == shot


def test_t25_casters_spread_their_spells():
    pack = '[foes.imp]\nname = "Imp"\nmagic = 1\nspells = ["cinder"]\norders = { attack = 0 }'
    events = first_round(Table(*PARTY, pack=pack), "imp", 3)
    assert tuple(each.target for each in events if isinstance(each, SpellCast)) == PARTY


def test_t25_foes_played_by_hand_are_offered_different_targets_first():
    table = Table(*PARTY)
    table.fight(count=2, ranged=True)
    for foe in table.state.foes:
        table.orders(foe)
    table.tap("GM", "Shoot Aldric with 1 die")
    assert table.choices("GM")[0] == "Shoot Brann with 1 die"


def test_t5_a_classs_new_die_arrives_full_and_refills_no_other():
    table = Table()
    table.join("Aldric", hp=1, stamina=1, magic=2, **{"class": "ash-reader"})
    table.gm("overrule", character="Aldric", magic=1)
    table.gm("award_level", characters=["Aldric"])
    table.act("Aldric", "take_level", 1, die="stamina")
    assert (table["Aldric"].magic.left, table["Aldric"].magic.most) == (2, 3)


def test_t11_what_a_graft_adds_arrives_full():
    table = Table("Aldric")
    adds = {"extra_hp": 3, "extra_magic": 1, "flask_sips": 1}
    table.gm("award_graft", character="Aldric", made={"name": "Ox", "memory": "Hay.", "add": adds})
    who = table["Aldric"]
    assert (who.hp, who.max_hp, who.magic.left, who.flask) == (19, 19, 1, 4)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Anselm, look out", {"Brother Anselm"}),
        ("is that anselm's?", {"Brother Anselm"}),
        ("my brother Anselm", {"Brother Anselm"}),
        ("my brother went this way", set()),
        ("Brother, spare a coin", set()),
        ("I level my pike", set()),
        ("pike, take my pike", {"Pike"}),
        ("oh, my Pike", {"Pike"}),
        ("Ana 2, go left", {"Ana 2"}),
        ("a bold plan", set()),
        ("Blackwood!", {"Maud Blackwood the Bold"}),
        ("李雷你好", {"李雷"}),
    ],
)
def test_t9_talk_calls_someone_by_name_and_not_by_title(text, names):
    party = ["Brother Anselm", "Pike", "Ana", "Ana 2", "Maud Blackwood the Bold", "李雷"]
    assert called(text, party) == names


def test_t9_reverie_waits_for_the_name():
    table = Table("Brother Anselm", "Brann")
    table.compel("Brother Anselm", "recite")
    table.say("Brann", "I miss my brother.")
    assert table.prompt("Brother Anselm") is None
    table.say("Brann", "Anselm, do you?")
    assert table.prompt("Brother Anselm").title == "Reverie"
