"""T1 to T6, T11, T12: making a character, checks, and growth."""

from itertools import product

import pytest

from tests.through.table import GM, WATCHER, Table, game_with, refused, seat_of, sheet
from veil.core.offers import answered
from veil.games.through.model.rules import Rules

SPREADS = [spread for spread in product(range(5), repeat=3) if sum(spread) == 4]


def test_t1_all_fifteen_spreads_are_legal_and_nine_are_warned_of_lacking_hp_or_stamina():
    warnings = [game_with().read_sheet(sheet("A", *s), Rules())["warnings"] for s in SPREADS]
    lacking = [w for w in warnings if any("no HP" in x or "no Stamina" in x for x in w)]
    assert (len(warnings), len(lacking)) == (15, 9)


@pytest.mark.parametrize("spread", [(2, 2, 1), (1, 1, 1), (0, 0, 0)])
def test_t1_a_spread_must_be_four_dice(spread):
    with refused(f"exactly 4 resource dice, and these come to {sum(spread)}"):
        Table().join("Aldric", *spread)


def test_t1_a_house_rule_on_dice_binds_new_sheets_but_not_ready_made_ones():
    table = Table(resource_dice=6)
    table.join("Aldric", 2, 2, 2)
    table.tap("Bea", "Play Maud", 3, 4)
    assert (table["Aldric"].magic.most, table["Maud"].max_hp) == (2, 12)


def test_t2_hit_points_are_rolled_and_never_below_one():
    table = Table()
    assert "8 hp (rolled 3 and 5)" in table.join("Aldric", faces=[3, 5])
    table.join("Wisp", 0, 2, 2)
    assert (table["Aldric"].hp, table["Wisp"].hp) == (8, 1)


@pytest.mark.parametrize(("faces", "kept"), [((1, 1, 1), 8), ((8, 2, 1), 11)])
def test_t2_t5_a_level_adds_a_die_and_keeps_the_higher_hit_points(faces, kept):
    table = Table()
    table.join("Aldric", faces=[3, 5])
    table.gm("award_level", characters=["Aldric"])
    table.act("Aldric", "take_level", *faces, die="hp", shift="lore")
    aldric = table["Aldric"]
    assert (aldric.level, aldric.hp_dice.most, aldric.max_hp, aldric.hp) == (2, 3, kept, kept)
    assert (table.stat("Aldric", "Lore"), table.stat("Aldric", "Luck")) == (6, 4)


def test_t3_a_class_shifts_a_pair_and_no_stat_passes_nine():
    table = Table()
    table.join("Aldric", **{"class": "Oathless"})
    assert (table.stat("Aldric", "Small"), table.stat("Aldric", "Big")) == (4, 6)
    table.gm("overrule", character="Aldric", small=1)
    table.gm("award_level", characters=["Aldric"])
    with refused("Big cannot go above 9"):
        table.act("Aldric", "take_level", die="stamina", shift="big")


@pytest.mark.parametrize(
    ("rule", "face", "difficult", "result"),
    [
        ("inclusive", 5, False, "a pass"),
        ("inclusive", 6, False, "a fail"),
        ("strict", 5, False, "a fail"),
        ("strict", 4, False, "a pass"),
        ("inclusive", 4, True, "a fail"),
        ("inclusive", 3, True, "a pass"),
    ],
)
def test_t4_a_check_is_one_free_d10_under_the_stat(rule, face, difficult, result):
    table = Table("Aldric", roll_under=rule)
    told = table.act("Aldric", "check", face, attribute="Lore", difficult=difficult)
    assert told.endswith(f"{result}.")
    assert table["Aldric"].stamina.left == 2


def test_t4_difficulties_add_up():
    table = Table("Aldric")
    table.gm("give_status", character="Aldric", status="Tripped")
    assert table.odds("Aldric", "Big check") == {"to pass": "3/10"}
    table.gm("call_for_check", characters=["Aldric"], stat="big", difficult=True)
    assert table.odds("Aldric", "Roll Big") == {"to pass": "1/10"}


def test_t4_a_check_is_its_owners_but_the_gm_can_answer_a_call():
    table = Table("Aldric")
    table.gm("call_for_check", characters=["Aldric"], stat="big", difficult=True)
    with refused("another seat"):
        table.gm("check", 1, character="Aldric", attribute="big")
    assert table.odds("Aldric", "Big check") == {"to pass": "3/10"}
    assert table.odds("Aldric", "Roll Big") == {"to pass": "3/10"}
    assert "a fail" in table.tap("GM", "Aldric: Roll Big", 4)
    assert table.prompt("Aldric") is None


def test_t6_a_sheet_needs_all_five_memories():
    written = sheet()
    del written["memories"]["love"]
    with refused("“love” is missing") as caught:
        Table().send(GM, "create_character", sheet=written)
    assert caught.value.field == "sheet.memories.love"


def test_t6_the_form_asks_for_each_memory_in_turn_and_makes_a_character():
    table = Table()
    [form] = [f for f in table.game.forms(table.state, seat_of("A")) if f.id == "create-character"]
    memories = [field.name for field in form.fields if field.kind == "prose"]
    spread = next(field for field in form.fields if field.kind == "spread")
    assert form.stepwise and len(memories) == 5 and "neither attack" in spread.notes["4,0,0"]
    answers = {"sheet.name": "Ada", "sheet.class": "poacher", spread.name: spread.default}
    command = answered(form, answers | {name: name for name in memories})
    table.perform(seat_of("A"), table.game.read_command(command), (1, 1))
    assert (table["Ada"].humanity, table["Ada"].weapon.name) == (5, "Yew bow")


def test_names_are_unique_and_watchers_make_nobody():
    table = Table("Aldric")
    with refused("already here"):
        table.join("ALDRIC")
    with refused("watcher"):
        table.send(WATCHER, "create_character", sheet=sheet("Tv"))
    with refused("did you mean"):
        table.join("Bea", **{"class": "oathles"})


def test_t11_a_slain_mighty_foe_leaves_a_graft_that_changes_its_taker():
    table = Table("Aldric")
    table.die("Aldric")
    table.gm("add_foes", foes=["snuffer"])
    table.gm("damage", character="The Snuffer", amount=99)
    table.tap("GM", "Graft The Snuffer onto Aldric")
    aldric = table["Aldric"]
    assert (aldric.humanity, aldric.stamina.most, aldric.armour) == (5, 3, 1)
    assert "dormitory" in aldric.memories[-1] and table.stat("Aldric", "Big") == 6
    assert (aldric.combat_bonus, len(aldric.compulsions)) == (1, 1)
    assert "Graft The Snuffer onto Aldric" not in table.offers("GM")


def test_t12_a_true_friend_gives_a_memory_and_a_die_and_bends_nothing():
    table = Table("Aldric")
    made = {"name": "Tam", "memory": "Sharing a pear.", "habit": "You hum", "die": "magic"}
    assert "You hum." in table.gm("award_friend", character="Aldric", made=made)
    aldric = table["Aldric"]
    assert (aldric.humanity, aldric.magic.most, aldric.memories[-1]) == (6, 1, "Sharing a pear.")
    assert table.state.characters["Aldric"].profile.rules == Rules()


def test_a_sheet_keeps_all_progress_at_a_table_without_the_pack():
    pack = '[classes.seer]\nname = "Seer"\nadd = { lore = 2 }\nspells = ["cinder"]'
    table = Table(pack=pack)
    table.join("Aldric", 2, 1, 1, **{"class": "seer"})
    for _ in range(3):
        table.die("Aldric", "spell")
    table.give("Aldric", "rusted-mail")
    table.gm("award_friend", 1, 1, 1, character="Aldric", friend="wren")
    table.gm("overrule", character="Aldric", hp=3, coin=7, small=2)
    table.gm("give_status", character="Aldric", status="thin")
    table.act("Aldric", "write_notes", notes="Trust nobody.")
    table.gm("award_level", characters=["Aldric"])
    other = Table()
    other.send(seat_of("Aldric"), "create_character", sheet=table.game.sheet(table.state, "Aldric"))
    assert other.state.characters == table.state.characters
    assert other.prompt("Aldric").title == "Level 2"


def test_players_reword_their_own_prose_only():
    table = Table("Aldric", "Bea")
    table.act("Aldric", "reword_memory", memory="Heart friend", text="Tam, at the gate.")
    table.act("Aldric", "describe", text="Tall.")
    assert (table["Aldric"].memories[3], table["Aldric"].text) == ("Tam, at the gate.", "Tall.")
    with refused("another seat"):
        table.send(seat_of("Bea"), "describe", character="Aldric", text="Short.")


def test_a_class_that_is_chosen_by_name_is_known_to_scenes_by_its_id():
    table = Table(pack='[classes.kn]\nname = "Grave Knight"')
    table.join("Aldric", **{"class": "Grave Knight"})
    assert "class-kn" in table.game.facts(table.state)
