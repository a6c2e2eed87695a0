"""Rounds, attacks and defences. Brann has Health +0 as Aspect, 7 Grit and bare hands."""

import pytest

from tests.beyond.table import Table, cards, refused, seat_of

MISS, HIT = "2C 3C", "KC 4C"


@pytest.fixture
def table():
    table = Table("Brann")
    table.fight(harm=3)
    return table


def defend(table, deal):
    return table.act("Brann", "end_turn", deal)


def test_b21_an_attack_is_an_aspect_check():
    table = Table()
    table.join("Ida", aspect="determination")
    table.fight()
    said = table.tap("Ida", "Attack Ghoul", "4D 2C")
    assert "4♦ counts 5 in its own suit, +4 Determination: 9 against 9, a pass" in said


def test_b22_a_hit_wounds_and_its_spare_card_may_be_kept(table):
    table.tap("Brann", "Attack Ghoul", HIT)
    assert table.choices("Brann") == ["Hit, and keep 4♣", "Hit", "Miss on purpose, and keep K♣"]
    assert "Ghoul takes 1 wound: 8 of 9 left." in table.tap("Brann", "Hit, and keep 4♣", "KS QS")
    assert table["Brann"].baize == cards("4C")


def test_b22_a_stacked_hit_keeps_no_card(table):
    table.tap("Brann", "Attack Ghoul", MISS)
    assert table.choices("Brann")[:2] == ["Miss, and keep 2♣", "Accept the miss"]
    table.tap("Brann", "Stack the Deck", "KS QS")
    assert (table["Ghoul"].wounds, table["Brann"].baize) == (8, ())


def test_b22_the_better_weapon_in_hand_deals_its_wounds():
    table = Table("Brann", pack='[items.pin]\nname="Pin"\nslots="hand"\nset={weapon_wounds=1}')
    table.gm("give_item", character="Brann", item="fire-iron")
    table.gm("give_item", character="Brann", item="pin")
    table.fight(attacks=0)
    table.tap("Brann", "Attack Ghoul", HIT)
    assert "Ghoul takes 2 wounds (Fire Iron)" in table.tap("Brann", "Hit")


def test_b22_the_foes_strike_when_everyone_has_had_one_action():
    table = Table("Brann", "Ida")
    table.fight(attacks=2, resisted_by="sense")
    table.act("Ida", "end_turn")
    with refused("no action left"):
        table.act("Ida", "attack", HIT, foe="Ghoul")
    said = table.act("Brann", "end_turn", "KS QS KH QH")
    assert "Brann resists with Sense" in said and "Ida resists with Sense" in said
    table.tap("Ida", "Resist")
    assert table.tap("Brann", "Resist") == "Round 2"


def test_a_tap_from_an_earlier_round_is_refused(table):
    stale = table.offers(seat_of("Brann"))["Attack Ghoul"].command
    defend(table, HIT)
    table.act("Brann", "accept")
    with refused("That round is over"):
        table.perform(seat_of("Brann"), stale)


@pytest.mark.parametrize(("armour", "left"), [(0, 4), (1, 5), (9, 6)])
def test_b23_armour_softens_a_blow_but_never_to_nothing(armour, left):
    table = Table("Brann", armour=armour)
    table.fight(harm=3)
    defend(table, MISS)
    assert table.offers(seat_of("Brann"))["Take the blow"].hint == f"Lose {7 - left} Grit"
    table.tap("Brann", "Take the blow")
    assert table["Brann"].grit == left


def test_b17_a_defence_given_up_for_a_card_still_hurts(table):
    defend(table, "RJ 2C")
    table.act("Brann", "keep_card", card="RJ")
    assert (table["Brann"].grit, table["Brann"].baize) == (4, cards("RJ"))


@pytest.mark.parametrize(("pushed", "wounds", "grit"), [("KD 5S", 6, 7), ("KS 5S", 9, 4)])
def test_b23_pushing_an_attack_triples_it_or_hurts(table, pushed, wounds, grit):
    table.tap("Brann", "Attack Ghoul", MISS)
    table.act("Brann", "push", pushed)
    table.act("Brann", "accept", "AH AD")
    assert (table["Ghoul"].wounds, table["Brann"].grit) == (wounds, grit)


def test_b23_armour_is_no_help_when_a_pushed_attack_fails():
    table = Table("Brann", armour=2)
    table.fight(harm=3)
    table.tap("Brann", "Attack Ghoul", MISS)
    table.act("Brann", "push", "KS 5S")
    assert "Brann loses 3 Grit to Ghoul: 4 of 7 left." in table.act("Brann", "accept", "AH AD")


@pytest.mark.parametrize(("pushed", "grit"), [("KD 5S", 7), ("KS 5S", 1)])
def test_b23_pushing_a_defence_spares_or_doubles_the_blow(table, pushed, grit):
    defend(table, MISS)
    table.act("Brann", "push", pushed)
    table.act("Brann", "accept")
    assert table["Brann"].grit == grit


def test_b23_a_foe_can_call_for_red_black_and_bring_a_status():
    attack = '{resisted_by="health", red_black=true, status="drenched"}'
    table = Table("Brann", pack=f'[foes.eel]\nname="Eel"\nwounds=2\nharm=1\nattacks={attack}')
    table.gm("add_foes", foes=["eel"])
    assert "Neither card is red" in defend(table, "AS AC")
    assert "Brann is Drenched until a rest" in table.act("Brann", "accept")


def test_b23_at_no_grit_a_character_is_down_and_afterwards_recovers_three():
    table = Table("Brann", "Ida")
    table.fight(wounds=1, harm=9)
    table.act("Ida", "end_turn")
    defend(table, MISS)
    assert "and is Down" in table.act("Brann", "accept")
    assert table.choices("Brann") == []
    table.tap("Ida", "Attack Ghoul", HIT)
    assert "the party has won" in table.tap("Ida", "Hit")
    assert (table["Brann"].grit, table["Ida"].grit, table.view.conflict) == (3, 7, None)


def test_b24_a_party_that_is_all_down_is_beaten():
    table = Table("Brann")
    table.fight(harm=9, attacks=3)
    defend(table, MISS)
    assert "the party is beaten" in table.act("Brann", "accept")


def test_b24_fleeing_means_facing_one_more_attack(table):
    table.tap("Brann", "Flee", HIT)
    assert "Brann gets away. The conflict is over: the party has fled." in table.tap(
        "Brann", "Resist"
    )


def test_b24_a_surprised_party_is_attacked_first():
    table = Table("Brann")
    table.fight(HIT, surprised="party")
    assert table["Brann"].draw.purpose == "defence"


def test_b24_surprised_foes_lose_their_first_attacks():
    table = Table("Brann")
    table.fight(attacks=2, surprised="foes")
    assert "Round 2" in defend(table, "")
    assert "Ghoul attacks" in defend(table, HIT)


def test_b24_a_hit_on_a_foe_that_has_just_fallen_goes_to_the_next():
    table = Table("Brann", "Ida")
    table.fight(wounds=1, count=2)
    assert table.choices("Brann") == ["Attack Ghoul 1"]
    assert table.offers(seat_of("Brann"))["Attack Ghoul 2"].about == "Ghoul 2"
    table.tap("Brann", "Attack Ghoul 1", HIT)
    table.tap("Ida", "Attack Ghoul 1", "KS QS")
    table.tap("Brann", "Hit")
    assert "Ghoul 2 takes 1 wound, and falls" in table.tap("Ida", "Hit")


def test_b24_an_item_is_the_turns_action_and_a_stagger_costs_an_attack(table):
    table.gm("give_item", character="Brann", item="grave-salt")
    said = table.tap("Brann", "Use Grave Salt on Ghoul")
    assert "off balance" in said and "Round 2" in said
    assert (table["Ghoul"].wounds, table["Brann"].items) == (6, ())


@pytest.mark.parametrize(("party", "wounds", "attacks"), [(1, 6, 2), (3, 14, 3)])
def test_b24_a_foe_grows_with_the_party(party, wounds, attacks):
    table = Table(*["Brann", "Ida", "Cy"][:party])
    table.gm("add_foes", foes=["The Purser"])
    assert (table["The Purser"].wounds, len(table["The Purser"].attacks)) == (wounds, attacks)


def test_removing_the_last_to_act_moves_the_round_on():
    table = Table("Brann", "Ida")
    table.fight(attacks=0)
    table.act("Brann", "end_turn")
    assert table.gm("remove_character", character="Ida") == "Ida leaves the game. Round 2"


def test_removing_the_last_foe_ends_the_conflict_and_frees_its_draws(table):
    defend(table, MISS)
    assert "no longer matters" in table.tap("GM", "Remove Ghoul")
    assert (table["Brann"].grit, table.game.busy(table.state)) == (7, False)


def test_b22_a_house_rule_keeps_the_spare_card_from_the_baize():
    table = Table("Brann", hit_keeps_card=False)
    table.fight()
    table.tap("Brann", "Attack Ghoul", HIT)
    with refused("Only the spare card"):
        table.act("Brann", "accept", keep="4C")


@pytest.mark.parametrize(
    ("rules", "wounds"),
    [({"push_wounds": 5}, 5), ({"extra_wounds": -5}, 3), ({"extra_wounds": 1}, 6)],
)
def test_b22_b23_house_rules_move_a_pushed_hit_which_is_never_of_nothing(rules, wounds):
    table = Table("Brann", **rules)
    table.fight(attacks=0)
    table.tap("Brann", "Attack Ghoul", MISS)
    table.act("Brann", "push", "KH 4H")
    table.act("Brann", "accept")
    assert table["Ghoul"].wounds == 9 - wounds


@pytest.mark.parametrize(
    ("rules", "lost"), [({"push_harm": 3}, 6), ({"armour": 9, "least_harm": 2}, 4)]
)
def test_b23_house_rules_move_the_cost_of_a_pushed_defence(rules, lost):
    table = Table("Brann", **rules)
    table.fight()
    defend(table, MISS)
    table.act("Brann", "push", "4C 5C")
    table.act("Brann", "accept")
    assert table["Brann"].grit == 7 - lost
