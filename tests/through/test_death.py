"""T7 to T10: dying, and all six compulsions."""

import msgspec
import pytest

from tests.through.table import FAIL, GM, PASS, Table, refused, seat_of
from veil.games.through.magic.casting import Cast

MOTHER = "What Aldric knew of mother."


def test_t7_a_death_is_staged_and_then_the_memory_is_gone():
    table = Table("Aldric", "Bea")
    assert MOTHER in table.gm("damage", character="Aldric", amount=16, picks=[1, 3])
    assert MOTHER in table.prompt("Aldric").text and table.view.deaths[0].memory == MOTHER
    assert table["Aldric"].humanity == len(table["Aldric"].memories) == 4
    table.restart()
    table.tap("Aldric", "I have said it aloud")
    assert table.view.deaths[0].stage == "bonus"
    for seat in (GM, seat_of("Aldric")):
        state, game = table.state, table.game
        shown = [each(state, seat) for each in (game.view, game.prompt, game.options, game.forms)]
        assert MOTHER.encode() not in msgspec.json.encode([*shown, game.sheet(state, "Aldric")])
    assert table.game.forgotten(table.state) == (MOTHER,)
    assert [line.unmasked for line in table.lines if MOTHER in line.text] == [True]

    table.tap("Aldric", "+1 to fighting")
    assert table.view.deaths[0].compulsion.name == "Weariness"
    table.tap("Aldric", "So be it")
    assert (table["Aldric"].hp, table.view.deaths) == (16, [])


def test_t9_the_log_tells_of_each_compulsion_only_after_its_own_memory_and_bonus():
    table = Table("Aldric")
    for _ in range(2):
        assert "compulsion" not in table.gm("damage", character="Aldric", amount=16)
    for felt, compulsion in enumerate(table["Aldric"].compulsions):
        assert len(table.view.characters[0].compulsion_notes) == felt
        assert "compulsion" not in table.act("Aldric", "speak_memory")
        told = table.act("Aldric", "choose_bonus", bonus="combat")
        assert told.count("A compulsion takes hold") == 1 and f"Aldric: {compulsion}." in told
        table.tap("Aldric", table.choices("Aldric")[0])


def test_t7_a_lost_memory_is_masked_in_its_earlier_wordings_too():
    table = Table("Aldric")
    table.act("Aldric", "reword_memory", memory="mother", text="She hummed.")
    table.gm("damage", character="Aldric", amount=16, picks=[1])
    assert table.game.forgotten(table.state) == (MOTHER, "She hummed.")


def test_t8_the_combat_bonus_raises_the_number_in_fights_only():
    table = Table("Aldric")
    table.die("Aldric")
    assert table.odds("Aldric", "Big check") == {"to pass": "1/2"}
    table.fight(contest=0)
    assert "needing 6 or less (Big 5; +1 for lost Humanity), a pass" in table.attack("Aldric", 6, 1)


@pytest.mark.parametrize(
    ("ten_fails", "dice", "result"), [(False, (10, 1), "pass"), (True, (10,), "fail")]
)
def test_t8_a_ten_passes_unless_the_house_rule_says_otherwise(ten_fails, dice, result):
    table = Table("Aldric", ten_fails=ten_fails)
    table.gm("overrule", character="Aldric", combat_bonus=6)
    table.fight(contest=0)
    assert f"), a {result}. Ghoul" in table.attack("Aldric", *dice)


def test_t9_compulsions_never_repeat_and_a_seventh_death_brings_none():
    table = Table("Aldric")
    for n in range(2):
        table.gm("give_memory", character="Aldric", text=f"Spare {n}.")
    for _ in range(7):
        table.die("Aldric")
    aldric = table["Aldric"]
    assert (len(set(aldric.compulsions)), len(aldric.compulsions), aldric.combat_bonus) == (6, 6, 7)


def test_t9_a_house_rule_lets_the_player_choose():
    table = Table("Aldric", compulsion="choose")
    table.gm("damage", character="Aldric", amount=99)
    table.act("Aldric", "speak_memory")
    table.act("Aldric", "choose_bonus", bonus="spell")
    assert len(table.choices("Aldric")) == 6
    table.tap("Aldric", "Excess")
    assert table["Aldric"].compulsions == ("Excess",)


def test_t9_reverie_bites_on_meeting_and_on_being_first_addressed_each_session():
    table = Table("Aldric", "Bea")
    table.compel("Aldric", "recite")
    table.gm("meet_someone", who="a ferryman")
    assert f"has to tell a ferryman: “{MOTHER}”" in table.tap("Aldric", "Recite: Mother")
    for speaker, text in (("Aldric", "I am Aldric"), ("GM", "Aldric!"), ("Bea", "Aldricson?")):
        table.say(speaker, text)
        assert table.prompt("Aldric") is None
    table.say("Bea", "Wake up, aldric.")
    table.tap("Aldric", "Recite: Home")
    table.say("Bea", "Aldric, again.")
    assert table.prompt("Aldric") is None
    table.gm("begin_session")
    table.tap("Bea", "Speak to Aldric")
    assert table.prompt("Aldric").title == "Reverie"


@pytest.mark.parametrize("aloud", [True, False])
def test_t9_absent_mind_needs_another_players_reminder_for_each_sip(aloud):
    table = Table("Aldric", "Bea")
    table.compel("Aldric", "flask")
    table.gm("damage", character="Aldric", amount=12)
    with refused("Only another player"):
        table.act("Aldric", "remind")
    if aloud:
        table.tap("Bea", "Remind Aldric of the Estus flask")
    else:
        table.say("Bea", "Aldric, your Estus!")
    table.act("Aldric", "drink", 1)
    assert (table["Aldric"].hp, table["Aldric"].flask_locked) == (7, True)
    with refused("forgotten the flask"):
        table.act("Aldric", "drink")
    table.fight()
    assert "Drink from the Estus flask" not in table.offers("Aldric")


def test_t9_alone_a_luck_check_stands_in_for_the_reminder():
    table = Table("Aldric")
    table.compel("Aldric", "flask")
    table.gm("damage", character="Aldric", amount=12)
    assert table.odds("Aldric", "Drink from the Estus flask") == {"to remember it": "1/2"}
    table.act("Aldric", "drink", PASS, 1)
    table.act("Aldric", "drink", FAIL)
    assert (table["Aldric"].hp, table["Aldric"].flask) == (7, 2)
    with refused("until the story moves on"):
        table.act("Aldric", "drink")


def test_t9_ritual_fixes_the_first_action_of_every_fight():
    table = Table("Aldric")
    table.compel("Aldric", "first-action", first_action={"action": "attack", "dice": 2})
    for _ in range(2):
        table.fight(contest=0)
        assert table.choices("Aldric") == ["Attack the nearest foe with 2 dice"]
        with refused("Ritual compels Aldric"):
            table.wait("Aldric")
        table.tap("Aldric", "Attack the nearest foe with 2 dice", FAIL, FAIL)
        assert "Wait" in table.offers("Aldric")
        table.gm("end_fight")


def test_t9_a_fight_waits_for_a_ritual_that_is_not_yet_written():
    table = Table("Aldric")
    table.gm("damage", character="Aldric", amount=99, picks=[0, 2])
    table.fight()
    for label in ("I have said it aloud", "+1 to fighting", "Always drink from the Estus flask"):
        table.tap("Aldric", label)
    assert table.choices("Aldric") == ["Drink from the Estus flask"]


def test_t9_ritual_cannot_be_waiting():
    with refused("cannot be “wait”"):
        Table("Aldric").compel("Aldric", "first-action", first_action={"action": "wait"})


def test_t9_weariness_kneels_after_the_last_die_and_stands_on_acting():
    table = Table("Aldric")
    table.compel("Aldric", "kneel")
    table.fight(attack=1, count=2, stamina=3)
    told = table.attack("Aldric", FAIL, FAIL, PASS, 1, PASS, 1, FAIL, using=2)
    assert told.index("Ghoul 1 deals 1") < told.index("one knee") < told.index("+2 for kneeling")
    assert (table["Aldric"].hp, table["Aldric"].condition) == (16 - 1 - 3 - 1, "Kneeling")
    assert "Aldric gets up" in table.wait("Aldric")


def test_t9_blame_throws_an_item_away_at_once():
    table = Table("Aldric")
    table.give("Aldric", "longsword")
    table.give("Aldric", "kettle")
    table.gm("give_compulsion", character="Aldric", compulsion="discard")
    with refused("which item"):
        table.act("Aldric", "accept_compulsion")
    table.tap("Aldric", "Throw away Longsword")
    aldric = table["Aldric"]
    assert ([item.name for item in aldric.items], aldric.compulsions) == (["Kettle"], ("Blame",))


def test_t9_excess_casts_with_two_dice_while_it_can():
    table = Table()
    table.join("Mage", 1, 0, 3)
    table.gm("give_spell", character="Mage", spell="cinder")
    table.compel("Mage", "two-dice")
    with refused("at least 2 dice"):
        table.act("Mage", "cast", spell="Cinder")
    table.perform(seat_of("Mage"), Cast("Cinder", 2, character="Mage"), (4, 5))
    assert "[dice] is 1" in table.act("Mage", "cast", 1, spell="Cinder")


def test_t10_the_dead_wait_out_the_fight_and_wake_at_the_bonfire():
    table = Table("Aldric", "Bea")
    table.gm("rest", bonfire="the Old Mill")
    table.fight()
    table.gm("damage", character="Aldric", amount=99)
    table.wait("Bea")
    assert table.view.fight.round == 1
    for _ in range(3):
        table.tap("Aldric", table.choices("Aldric")[0])
    assert table.view.fight.round == 2 and table["Aldric"].dead
    with refused("dead for now"):
        table.gm("damage", character="Aldric", amount=1)
    assert "wakes by the fire at the Old Mill" in table.gm("damage", character="Ghoul", amount=20)


def test_t10_the_death_after_the_last_memory_is_final():
    table = Table("Aldric")
    for _ in range(5):
        table.die("Aldric")
    assert (table["Aldric"].humanity, table["Aldric"].hp, table["Aldric"].gone) == (0, 16, False)
    table.gm("damage", character="Aldric", amount=99)
    table.act("Aldric", "write_epitaph", epitaph="He tried.")
    table.gm("rest")
    aldric = table["Aldric"]
    assert (aldric.gone, aldric.hp, aldric.epitaph) == (True, 0, "He tried.")
    assert "Play Maud" in table.offers("Aldric")


@pytest.mark.parametrize("compulsion", ["random", "choose"])
def test_t10_deaths_that_nobody_answers_still_count_and_their_questions_wait(compulsion):
    table = Table("Aldric", compulsion=compulsion)
    for n in range(2):
        table.gm("give_memory", character="Aldric", text=f"Spare {n}.")
    for deaths in range(1, 8):
        assert "wakes" in table.gm("damage", character="Aldric", amount=16)
        aldric = table["Aldric"]
        assert (aldric.hp, aldric.humanity, len(aldric.memories)) == (16, 7 - deaths, 7 - deaths)
        assert len(aldric.compulsions) == min(deaths, 6) * (compulsion == "random")
        assert [death.stage for death in table.view.deaths] == ["memory"]
    while table.prompt("Aldric"):
        table.tap("Aldric", table.choices("Aldric")[0])
    assert (len(table["Aldric"].compulsions), table["Aldric"].combat_bonus) == (6, 7)


@pytest.mark.parametrize(
    ("compulsion", "title"), [("random", "A compulsion: Ritual"), ("choose", "A compulsion")]
)
def test_a_sheet_taken_in_mid_death_keeps_what_the_death_still_asks(compulsion, title):
    first, second = Table("Aldric", compulsion=compulsion), Table()
    first.gm("damage", character="Aldric", amount=99, picks=[1, 2])
    sheet = first.game.sheet(first.state, "Aldric")
    assert MOTHER not in str(sheet)
    second.send(seat_of("Aldric"), "create_character", sheet=sheet)
    assert second.game.sheet(second.state, "Aldric") == sheet
    second.tap("Aldric", "+1 to fighting")
    assert second.prompt("Aldric").title == title


def test_a_sheet_cannot_owe_the_price_of_a_compulsion_that_it_lacks():
    table = Table("Aldric")
    sheet = table.game.sheet(table.state, "Aldric")
    sheet["progress"]["unanswered"] = ["discard"]
    with refused("No death could have left that"):
        Table().send(seat_of("Aldric"), "create_character", sheet=sheet)


def test_a_compulsion_from_the_gm_stages_no_death():
    table = Table("Aldric")
    table.gm("give_compulsion", character="Aldric", compulsion="kneel")
    assert (table.choices("Aldric"), table.view.deaths) == (["So be it"], [])


def test_t6_every_missing_memory_is_named_at_once():
    with refused("“mother”, “love”, “heart_friend” and “class” are missing"):
        Table().join("Aldric", memories={"home": "Far."})
