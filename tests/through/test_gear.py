"""T22, T23, G1: the flask, bonfires, gear, and rules bent by content alone."""

from tests.through.table import FAIL, PASS, Table, refused

PACK = """
[classes.ettin]
name = "Ettin"
set = { head_slots = 2 }
add = { damage_bonus = 1 }

[items.glove]
name = "Glove"
slot = "charm"
set = { free_contest = true }

[items.lens]
name = "Lens"
set = { lore = 8, damage_bonus = 3 }

[statuses.rage]
name = "Rage"
add = { damage_bonus = 2 }

[foes.hydra]
name = "Hydra"
stamina = 3
set = { attacks = 3 }
"""


def in_use(table):
    return [item.name for item in table["Aldric"].items if item.in_use]


def test_t22_the_flask_holds_three_sips_of_d8_plus_2():
    table = Table("Aldric")
    with refused("unhurt"):
        table.act("Aldric", "drink")
    table.gm("damage", character="Aldric", amount=15)
    for face in (1, 2, 3):
        table.act("Aldric", "drink", face)
    assert table["Aldric"].hp == 13
    with refused("no Estus left"):
        table.act("Aldric", "drink")


def test_t22_in_a_fight_a_sip_is_the_action():
    table = Table("Aldric")
    table.gm("damage", character="Aldric", amount=5)
    table.fight()
    with refused("declare it"):
        table.act("Aldric", "drink")
    table.tap("Aldric", "Drink from the Estus flask", 8)
    assert (table["Aldric"].hp, table["Aldric"].flask, table.view.fight.round) == (16, 2, 2)


def test_t22_a_bonfire_restores_all_and_raises_only_ordinary_foes():
    table = Table("Aldric")
    table.fight(count=2)
    table.fight(name="King", mighty=True)
    with refused("during a fight"):
        table.gm("rest")
    for name in ("Ghoul 1", "Ghoul 2", "King"):
        table.gm("damage", character=name, amount=20)
    table.gm("overrule", character="Aldric", hp=2, flask=0)
    table.gm("give_status", character="Aldric", status="chilled")
    assert not [label for label in table.offers("GM") if label.startswith("Send in")]
    table.tap("GM", "Rest at the bonfire")
    aldric = table["Aldric"]
    assert (aldric.hp, aldric.flask, aldric.stamina.left, aldric.statuses) == (16, 3, 2, ())
    assert [x for x in table.offers("GM") if x.startswith("Send in")] == ["Send in Ghoul ×2"]
    table.gm("put_away_foes", band="Ghoul", among="risen")
    table.tap("GM", "Rest at the bonfire")
    assert not table.state.risen


def test_t23_buying_selling_and_handing_over():
    table = Table("Aldric", "Bea")
    table.gm("overrule", character="Aldric", coin=9)
    table.gm("open_shop", items=["Pitch pot", "longsword"])
    with refused("costs 10 coin, and Aldric has 9"):
        table.act("Aldric", "buy", item="Longsword")
    table.tap("Aldric", "Buy Pitch pot for 5")
    table.act("Aldric", "pass_item", item="pitch pot", to="Bea")
    table.tap("Bea", "Sell Pitch pot for 2")
    assert (table["Aldric"].coin, table["Bea"].coin, table["Bea"].items) == (4, 2, ())


def test_t23_gear_changes_only_before_an_action_is_declared():
    table = Table("Aldric", "Bea")
    table.give("Aldric", "longsword")
    table.give("Aldric", "yew-bow")
    table.fight()
    table.tap("Aldric", "Wield Yew bow")
    table.attack("Aldric")
    assert in_use(table) == ["Yew bow"]
    with refused("only before declaring"):
        table.act("Aldric", "equip", item="Longsword")


def test_t23_a_thrown_item_is_used_up():
    table = Table("Aldric")
    table.give("Aldric", "pitch-pot")
    table.fight()
    table.tap("Aldric", "Use Pitch pot on Ghoul", 6)
    assert (table["Ghoul"].hp, table["Aldric"].items) == (20 - 6 - 2, ())


def test_g1_two_helmets():
    for sheet, worn in (({}, 1), ({"class": "ettin"}, 2)):
        table = Table(pack=PACK)
        table.join("Aldric", **sheet)
        table.give("Aldric", "kettle")
        table.give("Aldric", "sexton-hood")
        assert len(in_use(table)) == worn


def test_g1_what_no_longer_fits_is_put_away():
    table = Table("Aldric", head_slots=2)
    table.give("Aldric", "kettle")
    table.give("Aldric", "sexton-hood")
    table.gm("set_house_rules", rules={"head_slots": 1})
    assert in_use(table) == ["Kettle"]


def test_g1_a_contest_without_stamina():
    table = Table(pack=PACK)
    table.join("Aldric", 4, 0)
    table.give("Aldric", "glove")
    table.fight(attack=1)
    assert "contests, one die free (Glove): 10" in table.wait("Aldric", FAIL, FAIL)


def test_g1_a_different_number_names_its_cause_and_moves_its_opposite():
    table = Table("Aldric", pack=PACK)
    table.give("Aldric", "lens")
    assert "(Lore 8 with Lens), a pass" in table.act("Aldric", "check", 8, attribute="lore")
    assert "(Luck 2 with Lens), a fail" in table.act("Aldric", "check", 3, attribute="luck")


def test_g1_house_rule_then_class_then_item_then_status():
    table = Table(pack=PACK, damage_bonus=5)
    table.join("Aldric", **{"class": "ettin"})
    table.orders("Aldric", maneuver="none")
    table.fight(contest=0)
    assert "+6 from house rule and Ettin" in table.attack("Aldric", PASS, 1)
    table.gm("give_status", character="Aldric", status="rage")
    table.give("Aldric", "lens")
    assert "+5 from Lens and Rage" in table.attack("Aldric", PASS, 1)


def test_g1_a_foe_that_attacks_three_times():
    table = Table("Aldric", pack=PACK)
    table.orders("Aldric", contest=0)
    table.gm("add_foes", foes=["hydra"])
    assert table.wait("Aldric", FAIL, FAIL, FAIL).count("Hydra attacks") == 3


def test_g1_a_sword_that_contests_a_shot_names_what_allows_it():
    table = Table()
    table.join("Aldric", **{"class": "oathless"})
    table.fight(attack=1, ranged=True, damage="3")
    table.wait("Aldric")
    told = table.tap("Aldric", "Contest with 1 die", PASS, FAIL)
    assert "contests the shot (Eyes up)" in told and "(a flat 3; armour 1 with Rusted mail)" in told


def test_g1_a_lesser_difficulty_names_its_cause():
    table = Table()
    table.join("Aldric", **{"class": "poacher"})
    told = table.act("Aldric", "check", 4, attribute="lore", difficult=True)
    assert "(Lore 5; −1 difficult with Close work), a pass" in told


def test_t23_a_long_stock_is_counted_and_not_listed():
    table, items = Table("Aldric"), list(Table().game.library.items)
    assert table.gm("open_shop", items=["Longsword"]).startswith("For sale, in coin: Longsword (")
    assert table.gm("open_shop", items=items[:7]) == "A shop opens, with 7 things for sale."
