"""T15 to T19: an attack, its contest, the four results and the maneuvers."""

import pytest

from tests.through.table import FAIL, PASS, Table, refused

BOW = {"name": "Bow", "damage": "d6", "stat": "small", "ranged": True}


def fight(rules=None, **foe):
    table = Table("Aldric", **(rules or {}))
    table.fight(**foe)
    return table


def hp(table):
    return table["Aldric"].hp, table["Ghoul"].hp


def test_t15_the_lowest_die_counts_and_bare_hands_are_big_and_d4():
    table = fight(contest=0)
    told = table.attack("Aldric", 9, 5, 4, using=2)
    assert "9 and 5, best 5, needing 5 or less (Big 5), a pass" in told and "d4 rolls 4" in told
    assert (table["Aldric"].stamina.left, table["Ghoul"].hp) == (0, 16)


def test_t15_stat_and_damage_come_from_the_weapon():
    table = Table("Aldric")
    table.give("Aldric", {"name": "Maul", "damage": "2d6+1", "stat": "faith"})
    table.gm("overrule", character="Aldric", contempt=3)
    table.fight(contest=0)
    assert "Faith 7 with the GM's ruling" in table.attack("Aldric", 7, 6, 6)
    assert table["Ghoul"].hp == 7


def test_t16_pass_fail_is_damage_and_a_maneuver_in_two_taps():
    table = fight()
    table.tap("Aldric", "Attack Ghoul with 1 die", PASS, FAIL, 3)
    table.tap("Aldric", "Trip Ghoul")
    assert hp(table) == (16, 17) and table.view.foes[0].statuses[0].name == "Tripped"
    assert table.view.fight.round == 2


def test_t16_fail_pass_gives_the_defender_damage_and_a_maneuver():
    table = fight()
    table.orders("Ghoul", attack=0, contest=1, maneuver="trip")
    assert "Ghoul trips Aldric" in table.attack("Aldric", FAIL, PASS, 6)
    assert hp(table) == (10, 20)


def test_t16_pass_pass_is_damage_or_a_maneuver():
    table = fight()
    table.attack("Aldric", PASS, PASS)
    assert hp(table) == (16, 20)
    with refused("choose damage or a maneuver"):
        table.act("Aldric", "follow_up", choice="none")
    table.tap("Aldric", "Trip Ghoul", 5)
    assert hp(table) == (11, 20) and table.view.foes[0].statuses


def test_t16_blows_land_together_so_both_can_fall():
    table = fight(hp=2)
    table.gm("overrule", character="Aldric", hp=1)
    table.attack("Aldric", PASS, PASS)
    told = table.tap("Aldric", "Deal d4 damage to Ghoul", 2, 1)
    assert "Ghoul falls" in told and "Aldric dies" in told


@pytest.mark.parametrize(
    ("clash", "ranged", "contest", "loss"),
    [
        ("always", False, 1, 1),
        ("always", True, 0, 1),
        ("melee", False, 0, 1),
        ("melee", True, 0, 0),
        ("contested", False, 1, 1),
        ("contested", False, 0, 0),
    ],
)
def test_t16_fail_fail_is_a_clash_as_the_house_rule_says(clash, ranged, contest, loss):
    table = Table("Aldric", clash=clash)
    if ranged:
        table.give("Aldric", BOW)
    table.fight(contest=contest, armour=5)
    table.attack("Aldric", *[FAIL] * (1 + contest))
    assert hp(table) == (16 - loss, 20 - loss)


@pytest.mark.parametrize("asked", [True, False])
def test_t16_parry_softens_only_the_blow_that_a_passed_contest_answers(asked):
    table = fight({"parry": 2})
    if asked:
        table.attack("Aldric", PASS, PASS)
        told = table.tap("Aldric", "Deal d4 damage to Ghoul", 4, 4)
    else:
        table.orders("Aldric", both_pass="damage")
        told = table.attack("Aldric", PASS, PASS, 4, 4)
    assert hp(table) == (12, 18) and "parry 2 with a house rule" in told


def test_t17_declining_is_free_and_counts_as_a_fail():
    table = fight(attack=1)
    table.wait("Aldric")
    assert table.odds("Aldric", "Contest with 2 dice") == {"to strike back": "3/4"}
    assert "does not contest" in table.tap("Aldric", "Do not contest", PASS, 6)
    assert (table["Aldric"].hp, table["Aldric"].stamina.left) == (10, 2)


def test_t17_an_empty_pool_is_a_fail_and_no_error():
    table = fight(attack=1, contest=0)
    table.orders("Aldric", maneuver="none")
    told = table.attack("Aldric", PASS, PASS, 1, PASS, 2, using=2)
    assert "Aldric has no Stamina to contest with, so fails" in told and hp(table) == (14, 19)


def test_t17_a_defender_contests_as_often_as_stamina_lasts():
    table = fight(attack=1, count=3)
    table.wait("Aldric")
    table.tap("Aldric", "Contest with 1 die", FAIL, FAIL)
    told = table.tap("Aldric", "Contest with 1 die", FAIL, FAIL, FAIL)
    assert "Ghoul 3 attacks Aldric" in told and "has no Stamina to contest" in told


def test_t17_surprise_bars_contests_for_one_round():
    table = fight(attack=1, surprised="party")
    assert "cannot contest (Surprised)" in table.wait("Aldric", PASS, 1)
    table.wait("Aldric")
    assert table.choices("Aldric")[0] == "Contest with 1 die"


@pytest.mark.parametrize("status", ["Barred", "Incapacitated"])
def test_t17_the_gm_can_bar_a_contest(status):
    table = fight()
    table.gm("give_status", character="Ghoul", status=status)
    assert f"cannot contest ({status})" in table.attack("Aldric", PASS, 1)


@pytest.mark.parametrize(("ranged", "dice"), [(False, [FAIL]), (True, [FAIL, FAIL])])
def test_t18_only_a_ranged_weapon_contests_a_shot_and_it_engages_nobody(ranged, dice):
    table = Table("Aldric")
    table.give("Aldric", BOW)
    table.fight(ranged=ranged)
    told = table.attack("Aldric", *dice)
    assert ("cannot answer a shot" in told) != ranged and not table.view.fight.engaged


def test_t18_shooting_while_engaged_is_difficult():
    table = Table("Aldric")
    table.give("Aldric", BOW)
    table.orders("Aldric", contest=0)
    table.fight(attack=1)
    table.wait("Aldric", FAIL)
    assert table.odds("Aldric", "Shoot Ghoul with 1 die") == {"to hit": "3/10"}
    assert "needing 3 or less (Small 5; −2 shooting in melee), a fail" in table.attack(
        "Aldric", 4, FAIL
    )


def won_exchange(**foe):
    table = fight(stamina=5, **foe)
    table.attack("Aldric", PASS, FAIL, 1)
    return table


def test_t19_drain_takes_a_die():
    assert "from Ghoul, leaving 3" in won_exchange().tap("Aldric", "Drain Ghoul")


def test_t19_trip_makes_one_roll_difficult():
    table = won_exchange()
    table.tap("Aldric", "Trip Ghoul")
    assert "4, needing 3 or less (Big 5; −2 from Tripped)" in table.attack("Aldric", FAIL, 4)
    assert not table.view.foes[0].statuses


def test_t19_disarm_lasts_until_after_the_next_attack():
    table = won_exchange(attack=1, damage="d12")
    table.orders("Aldric", contest=0)
    assert "with bare hands" in table.tap("Aldric", "Disarm Ghoul", PASS, 4)
    assert "d12 rolls 12" in table.wait("Aldric", PASS, 12)


def test_t19_the_disarmed_are_still_bare_handed_when_both_pass():
    table = Table("Aldric")
    table.give("Aldric", "longsword")
    table.fight()
    table.gm("give_status", character="Aldric", status="Disarmed")
    table.attack("Aldric", PASS, PASS)
    assert "d4 rolls 4" in table.tap("Aldric", "Deal d4 damage to Ghoul", 4, 1)
    assert table["Aldric"].weapon.name == "Longsword"


@pytest.mark.parametrize("label", ["Shove Ghoul out of melee", "Disengage from Ghoul"])
def test_t19_shove_and_disengage_end_the_melee(label):
    table = won_exchange()
    assert table.view.fight.engaged == (("Aldric", "Ghoul"),)
    table.tap("Aldric", label)
    assert table.view.fight.engaged == ()


def test_t19_the_gm_rules_on_a_described_maneuver():
    table = won_exchange()
    table.act("Aldric", "follow_up", choice="described", words="Sand in its eyes")
    assert table.view.waiting == ["the GM"] and "Sand in its eyes" in table.prompt("GM").text
    assert "Aldric trips Ghoul" in table.tap("GM", "It works as a trip")


def test_t23_armour_never_stops_the_last_point():
    table = fight(contest=0, armour=3)
    table.orders("Aldric", maneuver="none")
    table.attack("Aldric", PASS, 2)
    assert table["Ghoul"].hp == 19


def test_an_attacks_odds_give_the_chance_of_an_answer():
    assert fight(roll_under=3).odds("Aldric", "Attack Ghoul with 2 dice") == {
        "to hit": "3/4",
        "to be hit back": "3/10",
    }


def test_a_restart_in_mid_exchange_resumes_at_the_same_question():
    table = fight()
    table.attack("Aldric", PASS, PASS)
    asked = table.prompt("Aldric")
    table.restart()
    assert table.prompt("Aldric") == asked
    table.tap("Aldric", "Deal d4 damage to Ghoul", 4, 6)
    assert hp(table) == (10, 16)


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ((PASS, FAIL, 3), "Aldric hits Ghoul for 3."),
        ((FAIL, PASS, 5), "Ghoul hits Aldric for 5."),
        ((PASS, PASS), "Aldric and Ghoul both pass."),
        ((FAIL, FAIL), "Both fail, a clash: Aldric takes 1 (15 of 16 hp) and Ghoul takes 1 (19"),
    ],
)
def test_an_exchange_tells_its_outcome_first(dice, outcome):
    table = Table("Aldric")
    table.fight()
    assert table.attack("Aldric", *dice).startswith(outcome)


def test_g1_a_clash_names_what_spared_someone():
    table = Table("Aldric", clash="contested")
    table.fight(contest=0)
    assert "Aldric is unhurt (house rule)" in table.attack("Aldric", FAIL)


def test_t25_a_made_up_foe_keeps_a_die_to_strike_with():
    table = Table("Aldric")
    table.orders("Aldric", contest=0)
    table.fight(attack=1, stamina=1)
    assert "Ghoul attacks Aldric" in table.attack("Aldric", FAIL, FAIL)
