"""Each pack in `examples/through` does what its comment says."""

from fractions import Fraction
from pathlib import Path

from tests.through.table import FAIL, KINDS, PASS, Table, refused, seat_of, sheet
from veil.games.through.lab.duels import read_duel

EXAMPLES = Path(__file__).parents[2] / "examples/through"


def table_with(example, *names, house_rule=False):
    written = (EXAMPLES / f"{example}.toml").read_text("utf-8")
    table = Table(pack=written.replace('game = "through"', ""))
    if house_rule:
        table.gm("set_house_rules", named=example)
    for name in names:
        table.join(name)
    return table


def test_t9_a_seventh_compulsion_comes_with_a_death_and_bites():
    table = table_with("seventh-compulsion", "Aldric")
    table.gm("set_house_rules", rules={"compulsion": "choose"})
    table.gm("damage", character="Aldric", amount=99)
    table.act("Aldric", "speak_memory")
    table.act("Aldric", "choose_bonus", bonus="combat")
    assert len(table.choices("Aldric")) == 7
    table.tap("Aldric", "Bloodlust")
    table.act("Aldric", "accept_compulsion")
    table.restart()
    assert "When you wait for a round: you take 2" in table["Aldric"].compulsion_notes[0].detail
    table.fight(hp=1, contest=0)
    assert "takes 2 damage from Bloodlust" in table.wait("Aldric")
    assert "heals 2 from Bloodlust" in table.attack("Aldric", PASS, 1)

    elsewhere = Table()
    written = table.game.sheet(table.state, "Aldric")
    elsewhere.send(seat_of("Aldric"), "create_character", sheet=written)
    assert elsewhere["Aldric"].compulsions == ("Bloodlust",)
    elsewhere.gm("take_compulsion", character="Aldric", compulsion="bloodlust")
    elsewhere.fight()
    assert "Bloodlust" not in elsewhere.wait("Aldric")


def test_t19_a_new_maneuver_is_offered_when_its_condition_holds():
    table = table_with("new-maneuver", "Aldric")
    table.fight(hp=12, contest=0, attack=1)
    table.attack("Aldric", PASS, 4)
    assert "Use Hamstring on Ghoul" not in table.choices("Aldric")
    with refused("cannot be used on Ghoul now"):
        table.act("Aldric", "follow_up", choice="hamstring")
    with refused("did you mean “hamstring”"):
        table.act("Aldric", "follow_up", choice="hamstrin")
    table.gm("damage", character="Ghoul", amount=2)
    assert "Ghoul is Hamstrung" in table.tap("Aldric", "Use Hamstring on Ghoul")
    assert "Ghoul takes 2 damage from Hamstrung" in table.act("Aldric", "contest", PASS, 1, dice=0)


def test_t7_the_player_chooses_the_memory_and_cannot_dodge_by_not_choosing():
    table = table_with("chosen-memory", "Aldric", house_rule=True)
    table.gm("damage", character="Aldric", amount=99)
    assert table.game.sheet(table.state, "Aldric")["progress"]["unanswered"] == ["forget"]
    table.tap("Aldric", "Give up: Love")
    assert table.state.characters["Aldric"].lost_memories == ("love",)
    assert table.choices("Aldric") == ["I have said it aloud"]
    for _ in range(5):
        table.gm("damage", character="Aldric", amount=99)
    assert (table["Aldric"].humanity, table["Aldric"].gone) == (0, True)


def test_t6_humanity_of_three_allows_three_returns():
    table = table_with("humanity-three", house_rule=True)
    few = sheet("Aldric", memories={kind: f"Of {kind}." for kind in KINDS[:2]})
    with refused("The memory “love” is missing"):
        table.send(seat_of("Aldric"), "create_character", sheet=few)
    table.join("Aldric", memories={kind: f"Of {kind}." for kind in KINDS[:3]})
    table.join("Brin")
    assert table["Aldric"].humanity == table["Brin"].humanity == 3
    for _ in range(3):
        table.die("Aldric")
    assert not table["Aldric"].gone
    table.gm("damage", character="Aldric", amount=99)
    assert table["Aldric"].gone


def test_t1_stamina_dice_are_d12s_in_rolls_odds_pictures_and_the_lab():
    table = table_with("d12-stamina", "Aldric", house_rule=True)
    table.act("Aldric", "check", FAIL, attribute="big")
    assert [die.sides for die in table.lines[-1].dice] == [10]
    table.fight(contest=0)
    label = table.choices("Aldric")[0]
    assert table.odds("Aldric", label) == {"to hit": "5/12"}
    assert table.offers("Aldric")[label].dice[0].sides == table["Aldric"].stamina.sides == 12
    table.attack("Aldric", 12)
    blow = next(line for line in table.lines if line.kind == "blow")
    assert [(die.sides, die.face) for die in blow.dice] == [(12, 12)]
    fighters = "hp=1 stat=5 stamina=1 damage=1", "hp=1 stat=5 stamina=0 damage=1"
    assert read_duel(*fighters, {"stamina_die": 12}).odds().first == Fraction(5, 12)
