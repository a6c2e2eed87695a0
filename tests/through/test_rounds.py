"""T13, T14, T25, T26: rounds, standing orders, and joining or leaving a fight."""

import re

import pytest

from tests.through.table import FAIL, PASS, Table, refused, seat_of

BOW = {"name": "Bow", "damage": "d6", "stat": "small", "ranged": True}


@pytest.mark.parametrize(("regain", "held"), [(1, 1), (2, 2), (9, 3)])
def test_t13_stamina_returns_each_round_and_never_overfills(regain, held):
    table = Table(stamina_regain=regain)
    table.join("Aldric", 1, 3)
    table.fight(contest=0)
    table.attack("Aldric", FAIL, FAIL, FAIL, using=3)
    assert table["Aldric"].stamina.left == held


def test_t13_a_fight_begins_with_full_stamina():
    table = Table("Aldric")
    table.gm("overrule", character="Aldric", stamina=0)
    table.fight()
    assert table["Aldric"].stamina.left == 2


def test_t14_shots_then_melee_then_magic_with_characters_first():
    table = Table("Aldric", "Bowman")
    table.join("Mage", 2, 1, 1)
    table.give("Bowman", BOW)
    table.gm("give_spell", character="Mage", spell="cinder")
    for name in ("Aldric", "Bowman", "Mage"):
        table.orders(name, contest=0)
    table.fight(attack=1, contest=0)
    table.fight(name="Archer", attack=1, contest=0, ranged=True)
    table.act("Mage", "declare", action="cast", using="Cinder", target="Ghoul")
    table.attack("Aldric")
    assert table.view.waiting == ["Bowman"] and table.view.fight.phase == "Declare"
    told = table.attack("Bowman", FAIL, FAIL, FAIL, FAIL, 4)
    order = re.findall(r"(\w+) (?:shoots at|attacks|casts)", told)
    assert order == ["Bowman", "Archer", "Aldric", "Ghoul", "Mage"]


def test_t14_an_attack_on_the_fallen_goes_to_the_nearest():
    table = Table("Aldric", "Bea")
    table.fight(count=2, hp=1, contest=0)
    table.attack("Aldric", target="Ghoul 1")
    told = table.attack("Bea", PASS, 1, PASS, 1, target="Ghoul 1")
    assert "Bea attacks Ghoul 2" in told and told.endswith("The fight is won.")


def test_t14_an_action_can_be_taken_back_until_the_round_runs():
    table = Table("Aldric", "Bea")
    table.fight()
    table.attack("Aldric")
    assert table["Aldric"].declared == "Attack Ghoul with 1 die"
    table.tap("Aldric", "Take back Aldric's action")
    assert table.view.waiting == ["Aldric", "Bea"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"dice": 3}, "has 2 Stamina dice to attack with"),
        ({"target": "Goul"}, "did you mean “Ghoul”"),
        ({"target": "Bea"}, "an enemy in the fight"),
        ({"action": "disengage"}, "not in melee"),
        ({"action": "cast", "using": "Cinder"}, "no known spell"),
        ({"question": 99}, "That round is over"),
    ],
)
def test_a_bad_action_gets_one_sentence(fields, cause):
    table = Table("Aldric", "Bea")
    table.fight()
    with refused(cause):
        table.send(seat_of("Aldric"), "declare", character="Aldric", **fields)


def test_a_doubled_tap_does_not_answer_the_next_question():
    table = Table("Aldric")
    table.fight(attack=1, count=2)
    wait = table.offers("Aldric")["Wait"].command
    table.wait("Aldric")
    contest = table.offers("Aldric")["Contest with 1 die"].command
    table.perform(seat_of("Aldric"), contest, (FAIL, FAIL))
    with refused("no longer open"):
        table.perform(seat_of("Aldric"), contest)
    with refused("already under way"):
        table.perform(seat_of("Aldric"), wait)


def test_removing_the_last_combatant_on_its_turn_starts_one_new_round():
    table = Table()
    table.join("Aldric", 1, 3)
    table.fight(name="Idler", contest=0)
    table.fight(attack=1, contest=0)
    table.attack("Aldric", FAIL, FAIL, using=2, target="Idler")
    assert table.view.fight.now == "Ghoul attacks Aldric."
    table.gm("remove_foe", foe="Ghoul")
    assert (table.view.fight.round, table["Aldric"].stamina.left) == (2, 2)


def test_t25_contest_with_one_die_while_i_have_two():
    table = Table("Aldric")
    table.orders("Aldric", contest=1, keep=1, both_pass="damage")
    table.fight(attack=1, count=2)
    told = table.wait("Aldric", PASS, PASS, 1, 1, FAIL)
    assert "Aldric contests: 1" in told and "Aldric does not contest" in told
    assert table.view.fight.round == 2


def test_t25_new_orders_answer_the_open_question():
    table = Table("Aldric")
    table.fight(attack=1)
    table.wait("Aldric")
    assert "does not contest" in table.tap("Aldric", "Orders: Fierce", FAIL)


def test_t25_orders_that_could_run_for_ever_stop_to_ask():
    table = Table("Aldric")
    table.orders("Aldric", attack=0)
    table.fight()
    assert table.prompt("Aldric").title == "Aldric: round 10"


def test_t25_the_gm_plays_a_foe_by_hand_and_answers_for_the_absent():
    table = Table("Aldric")
    table.fight()
    table.tap("GM", "Play Ghoul by hand")
    table.tap("GM", "Attack Aldric with 2 dice")
    assert table.offers("GM")["Aldric: Wait"].group == "Answer for Aldric"
    table.tap("GM", "Aldric: Wait")
    table.tap("GM", "Aldric: Do not contest", FAIL, PASS, 6)
    table.tap("GM", "Trip Aldric")
    assert table["Aldric"].hp == 10


def test_t25_foes_spread_out_or_hunt_the_weakest():
    table = Table("Aldric", "Bea")
    table.gm("overrule", character="Bea", hp=9)
    table.gm("add_foes", foes=["husk", "wax-hound"], count=2, surprised="party")
    table.wait("Aldric")
    told = table.wait("Bea", *[FAIL] * 6)
    assert re.findall(r"attacks (\w+)", told) == ["Aldric", "Bea", "Bea", "Bea"]


def test_t25_a_foe_with_spells_casts_every_second_round():
    pack = '[foes.hag]\nname = "Hag"\nmagic = 2\nspells = ["tithe"]'
    table = Table("Aldric", pack=pack)
    table.orders("Aldric", contest=0)
    table.gm("add_foes", foes=["Hag"])
    assert "attacks" in table.wait("Aldric", FAIL)
    assert "casts Tithe at Aldric" in table.wait("Aldric", 4)


def test_t26_disengaging_keeps_melee_off_for_the_round():
    table = Table("Aldric")
    table.orders("Aldric", contest=0)
    table.fight(attack=1)
    table.wait("Aldric", FAIL)
    assert "nobody within reach" in table.tap("Aldric", "Disengage")


def test_t26_fleeing_comes_after_the_foes_blows_and_survivors_wait_whole():
    table = Table("Aldric")
    table.orders("Aldric", contest=0)
    table.fight(attack=1)
    told = table.tap("Aldric", "Flee", FAIL)
    assert told.index("Ghoul attacks") < told.index("Aldric flees") and table.view.fight is None
    table.tap("GM", "Send in Ghoul")
    assert table["Ghoul"].hp == 20


def test_t26_a_latecomer_joins_and_five_foes_arrive_at_once():
    table = Table("Aldric")
    table.fight()
    table.join("Bea")
    assert table["Bea"].condition == "Out of the fight"
    table.tap("Bea", "Bring Bea into the fight")
    assert "Rat 4 and Rat 5 join the fight" in table.fight(name="Rat", count=5)
    assert table.view.waiting == ["Aldric", "Bea"] and len(table.view.foes) == 6


def test_t24_a_status_lasts_its_rounds_and_bleeds_as_each_begins():
    table = Table("Aldric")
    table.fight()
    table.gm("give_status", character="Ghoul", status="burning")
    left = []
    for _ in range(3):
        table.wait("Aldric")
        left.append(table["Ghoul"].hp)
    assert left == [18, 16, 16]


def test_a_boss_grows_with_the_party():
    table = Table("Aldric", "Bea", "Cob")
    table.gm("add_foes", foes=["snuffer"])
    snuffer = table.game.library.foes["snuffer"]
    assert table["The Snuffer"].hp == snuffer.hp + 2 * snuffer.hp_each


def test_t9_a_ritual_binds_a_latecomer_but_not_one_who_fled_and_comes_back():
    table = Table("Brann")
    table.fight(contest=0)
    table.join("Aldric")
    table.compel("Aldric", "first-action", first_action={"action": "attack"})
    table.act("Aldric", "join_fight")
    table.wait("Brann")
    [ritual] = table.choices("Aldric")
    table.tap("Aldric", ritual, FAIL)
    table.wait("Brann")
    table.act("Aldric", "declare", action="flee")
    table.act("Aldric", "join_fight")
    assert "Wait" in table.offers("Aldric")
