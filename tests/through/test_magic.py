"""T20, T21: casting, mishaps and dooms."""

from fractions import Fraction
from itertools import product

import pytest

from tests.through.table import Table, refused, seat_of
from veil.games.through.magic.magic_dice import Casting, read_cast
from veil.games.through.model.effects import filled, foreseen
from veil.games.through.model.rules import Rules
from veil.games.through.moves.odds import cast_chances


def mage(spell="cinder", **rules):
    table = Table(**rules)
    table.join("Mage", 1, 0, 3)
    table.gm("overrule", character="Mage", max_hp=30, hp=30)
    table.gm("give_spell", character="Mage", spell=spell)
    return table


def cast(table, *faces, spell="Cinder", picks=()):
    command = {"type": "cast", "character": "Mage", "spell": spell, "dice": len(faces)}
    return table.perform(seat_of("Mage"), table.game.read_command(command), faces, picks)


@pytest.mark.parametrize(
    ("faces", "casting"),
    [
        ((2, 2, 5), Casting(9, 2, True, False)),
        ((3, 4), Casting(7, 1, False, False)),
        ((6, 6, 6), Casting(18, 0, False, True)),
        ((1, 1, 4, 4), Casting(10, 2, True, False)),
        ((2, 2, 2, 2), Casting(8, 4, False, True)),
    ],
)
def test_t20_t21_what_faces_come_to(faces, casting):
    assert read_cast(faces, Rules()) == casting


def test_t20_a_cast_is_declared_and_its_dice_are_chosen_in_the_magic_phase():
    table = mage()
    table.fight()
    assert table.choices("Mage")[0] == "Cast Cinder"
    table.tap("Mage", "Cast Cinder")
    assert table.view.fight.phase == "Magic"
    assert table.odds("Mage", "Cast Cinder at Ghoul with 3 dice") == {
        "mishap": "5/12",
        "doom": "1/36",
    }
    told = table.tap("Mage", "Cast Cinder at Ghoul with 2 dice", 3, 4)
    assert "deals 9 damage" in told and "1 die returns" in told
    assert (table["Ghoul"].hp, table["Mage"].magic.left) == (11, 2)


def test_t20_spent_dice_wait_for_a_bonfire():
    table = mage()
    cast(table, 4, 5)
    table.fight()
    table.gm("end_fight")
    assert table["Mage"].magic.left == 1
    with refused("has 1 Magic die left"):
        cast(table, 1, 2)
    table.gm("rest")
    assert table["Mage"].magic.left == 3


def test_t20_five_dice_are_too_many():
    with refused("1 to 4 Magic dice, not 5"):
        cast(mage(), 1, 2, 3, 4, 5)


def test_t20_a_typed_spell_is_filled_in_and_applied():
    table = mage()
    table.act(
        "Mage", "write_spell", name="Mend", text="Heals [Sum] in [dice] breaths", heal="[sum]"
    )
    table.gm("damage", character="Mage", amount=20)
    assert "Heals 9 in 2 breaths." in cast(table, 4, 5, spell="mend")
    assert table["Mage"].hp == 19


def test_t8_the_spell_bonus_adds_to_the_sum_and_not_to_a_face():
    table = mage()
    table.die("Mage", "spell")
    assert "[sum] 4" in cast(table, 3) and table["Mage"].magic.left == 3


def test_t21_doubles_bring_a_mishap_after_the_spell_works():
    table = mage("hearth")
    told = cast(table, 5, 5, spell="Hearth", picks=[2])
    assert told.index("heals 10") < told.index("mishap: Spilt") and table["Mage"].magic.left == 0


def test_t21_triples_bring_the_dooms_in_order_and_the_last_one_kills():
    table = mage()
    told = [cast(table, 1, 1, 1) for _ in range(3)]
    assert "first doom" in told[0] and "second doom" in told[1] and "Mage dies" in told[2]
    assert table["Mage"].dooms == 3 and not any("mishap" in each for each in told)


def test_t21_there_is_no_doom_after_the_third():
    table = mage()
    table.gm("overrule", character="Mage", dooms=3)
    assert "third doom" in cast(table, 1, 1, 1)


def test_t21_mishaps_can_be_switched_off():
    assert "doom" not in cast(mage(mishaps=False), 1, 1, 1)


@pytest.mark.parametrize(
    ("dice", "sides"), [(1, 6), (2, 6), (3, 6), (4, 6), (5, 4), (6, 3), (4, 8)]
)
def test_cast_chances_agree_with_counting_every_roll(dice, sides):
    rules = Rules(magic_die=sides, most_magic=8)
    casts = [read_cast(faces, rules) for faces in product(range(1, sides + 1), repeat=dice)]
    counted = sum(c.mishap for c in casts), sum(c.doom for c in casts)
    assert cast_chances(dice, rules) == tuple(Fraction(n, len(casts)) for n in counted)


@pytest.mark.parametrize(
    ("spell", "told"),
    [
        ("cinder", "Ghoul 1 takes 5 damage"),
        ("ashfall", "Ghoul 2 takes 4 damage"),
        ("borrowed-breath", "Ghoul 1 loses 2 Stamina dice"),
        ("knit", "Mage heals 6"),
        ("toll", "Ghoul 1 takes 5 damage"),
        ("vigil", "Mage is Warded for 4 more rounds"),
        ("kindle", "Mage is Kindled"),
        ("grave-weight", "Ghoul 1 is Leaden"),
        ("lullaby", "Ghoul 2 is Drowsy for 1 more round"),
        ("tithe", "Mage heals 2"),
        ("hot-wax", "Ghoul 1 is Burning"),
        ("hearth", "Mage heals 4"),
    ],
)
def test_the_engine_applies_every_starter_spell(spell, told):
    table = mage(spell)
    table.fight(count=2)
    declared = {"type": "declare", "character": "Mage", "action": "cast", "dice": 1}
    command = table.game.read_command(declared | {"using": table["Mage"].spells[0].name})
    assert told in table.perform(seat_of("Mage"), command, (4,))


@pytest.mark.parametrize(
    ("text", "cast", "before"),
    [
        ("Heals [dice] × 2, or [SUM]+[dice].", "Heals 4, or 9.", "Heals 4, or 4 to 14."),
        ("For 1 + 1 foes, [dice]d6 + 3.", "For 1 + 1 foes, 2d6 + 3.", "For 1 + 1 foes, 2d6 + 3."),
        ("Deals [sum] + 1d6.", "Deals 7 + 1d6.", "Deals 2 to 12 + 1d6."),
    ],
)
def test_t20_a_spells_words_are_worked_out(text, cast, before):
    assert (filled(text, 2, 7), foreseen(text, 2, 2, 12)) == (cast, before)


def test_a_casters_turn_fits_a_phone_and_the_rest_is_a_tap_away():
    table = Table()
    table.join("Mage", 1, 1, 2, **{"class": "ash-reader"})
    table.fight(count=3)
    spells = ["Cast Cinder", "Cast Ashfall", "Cast Borrowed Breath"]
    assert table.choices("Mage") == [*spells, "Attack Ghoul 1 with 1 die"]
    assert {"Attack Ghoul 3 with 1 die", "Wait", "Flee"} <= set(table.offers("Mage"))
    assert {"Mage: Cast Cinder", "Mage: Flee"} <= set(table.offers("GM"))
    table.tap("Mage", "Cast Cinder")
    assert "deals 5 to 15 damage" in table.offers("Mage")["Cast Cinder at Ghoul 1 with 2 dice"].hint


@pytest.mark.parametrize(("bearer", "lost"), [("Aldric", 1), ("Ghoul", 3)])
def test_t9_kneeling_adds_only_to_an_enemys_harm(bearer, lost):
    sting = {"do": "harm", "amount": "1", "to": "them"}
    spite = {
        "name": "Spite",
        "triggers": [{"when": "exhausted", "who": "anyone", "effects": sting}],
    }
    table = Table("Aldric", clash_damage=0)
    table.compel("Aldric", "kneel")
    table.fight(contest=0)
    table.gm("give_status", character=bearer, status=spite)
    table.attack("Aldric", 10, 10, using=2)
    assert table["Aldric"].hp == 16 - lost
