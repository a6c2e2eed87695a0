"""G4, T27, T28: named moves, phases, the answers to an intent, and mighty foes."""

import pytest

from tests.through.table import FAIL, GM, PASS, Table, game_with, refused, seat_of
from veil.core.chance import Chance
from veil.core.content.foe_moves import UNKNOWN_INTENT
from veil.core.refusal import Forbidden
from veil.games.through.fight.attacks.exchange import Exchanged
from veil.games.through.fight.rounds import RoundBegan
from veil.kit.party import MAX_PARTY

PACK = """
[foes.ogre]
name = "Ogre"
hp = 30
stamina = 2
orders = { contest = 0 }
pattern = ["jab", "smash"]
moves.jab = { name = "Jab", attack = 1, effects = [{ do = "drain", pool = "flask" }] }
moves.smash = { name = "Smash", attack = 2, damage = "2d6", wind_up = "It rears.", poise = 4 }

[foes.king]
name = "King"
hp = 30
mighty = true
orders = { contest = 0 }
moves.smash = { name = "Smash", attack = 2, damage = "2d6", wind_up = "He rises.", poise = 6 }
moves.sweep = { name = "Sweep", attack = 2, at = "everyone", weight = 0 }

[[foes.king.phases]]
name = "Wrath"
text = "The crown slips."
if = "I am bloodied"
add = { armour = 2 }
pattern = ["sweep"]
effects = [{ do = "summon", foe = "husk", amount = 2 }]

[foes.hive]
name = "Hive"
moves.swarm = { name = "Swarm", effects = [{ do = "summon", foe = "husk", amount = 999 }] }

[foes.seer]
name = "Seer"
magic = 2
spells = ["cinder", "tithe"]
moves.burn = { name = "Burn", spell = "cinder" }

[foes.hag]
name = "Hag"
moves.curse = { name = "Curse", text = "Up to 5.", effects = [{ do = "harm", amount = "d4+1" }] }
"""


def facing(foe, *names, **more):
    table = Table(*(names or ["Aldric"]), pack=PACK)
    for name in table.state.characters:
        table.orders(name, contest=0, both_pass="damage")
    table.gm("add_foes", foes=[foe], **more)
    return table


def intent(table, seat=None):
    return table.game.view(table.state, seat or seat_of("Aldric")).foes[0].intent


def winding(foe="ogre", *names):
    table = facing(foe, *names)
    table.gm("change_intent", foe=foe, move="Smash", target="Aldric")
    return table


def test_g4_a_pattern_is_followed_and_a_wind_up_gives_a_round_of_warning():
    table = facing("ogre")
    assert (intent(table).move, intent(table).least, intent(table).most) == ("Jab", 1, 6)
    table.wait("Aldric", PASS, 3)
    assert (table["Aldric"].hp, table["Aldric"].flask) == (13, 2)
    assert (intent(table).kind, intent(table).breaks) == ("wind-up", "4 damage, or a shove")
    assert "Ogre winds up Smash. It rears." in table.wait("Aldric")
    assert (intent(table).kind, intent(table).least, intent(table).most) == ("strike", 2, 12)
    table.restart()
    table.wait("Aldric", PASS, PASS, 4, 5)
    assert table["Aldric"].hp == 4 and intent(table).move == "Jab"
    assert table["Ogre"].weapon.damage == "d6"


@pytest.mark.parametrize(("move", "helps"), [("Jab", True), ("Smash", False)])
def test_g4_an_offer_says_what_a_blow_is_worth_and_when_disarming_is_no_help(move, helps):
    table = facing("ogre")
    table.gm("change_intent", foe="Ogre", move=move)
    assert table.offers("Aldric")["Attack Ogre with 1 die"].hint == "d4 damage · 30 hp"
    table.attack("Aldric", PASS, 1)
    assert ("No help" not in table.offers("Aldric")["Disarm Ogre"].hint) == helps


def test_g4_a_move_that_misses_has_no_effects():
    table = facing("ogre")
    table.wait("Aldric", FAIL)
    assert table["Aldric"].flask == 3


def test_g4_a_phase_is_announced_bends_rules_summons_and_changes_the_pattern():
    table = facing("king", "Aldric", "Brann")
    table.gm("damage", character="King", amount=15)
    (line,) = [line for line in table.lines if line.kind == "phase"]
    assert "The crown slips." in line.text and table.view.foes[0].phase == "Wrath"
    assert table["King"].armour == 2 and len(table.state.foes) == 3
    for husk in list(table.state.foes)[1:]:
        table.gm("remove_foe", foe=husk)
    table.gm("change_intent", foe="King", move="plain")
    table.wait("Aldric")
    table.wait("Brann", FAIL)
    assert intent(table).move == "Sweep"
    assert [line.kind for line in table.lines].count("phase") == 1


def test_g4_a_move_at_everyone_is_carried_through_on_one_pool():
    table = facing("king", "Aldric", "Brann")
    table.gm("change_intent", foe="King", move="sweep")
    assert intent(table).targets == ("Aldric", "Brann")
    table.wait("Aldric")
    table.wait("Brann", PASS, PASS, 2, PASS, PASS, 5)
    assert (table["Aldric"].hp, table["Brann"].hp) == (14, 11)


def test_g4_summons_stop_at_the_limit_of_a_table():
    table = facing("hive")
    assert intent(table).kind == "summon"
    table.wait("Aldric")
    assert len(table.state.names) == MAX_PARTY


def test_g4_the_gm_changes_and_hides_an_intent_and_nobody_else_can():
    table = facing("ogre", "Aldric", "Brann")
    table.gm("change_intent", foe="ogre", move="plain", target="brann")
    assert (intent(table).move, intent(table).targets) == ("Attack", ("Brann",))
    table.gm("hide_intent", foe="Ogre")
    assert intent(table) == UNKNOWN_INTENT
    assert intent(table, GM).hidden and intent(table, GM).targets == ("Brann",)
    assert not table.gm("change_intent", foe="Ogre", target="Aldric")
    with refused("did you mean “smash”"):
        table.gm("change_intent", foe="Ogre", move="smosh")
    for command in ("change_intent", "hide_intent"):
        with pytest.raises(Forbidden):
            table.send(seat_of("Aldric"), command, foe="Ogre")


def test_g4_a_foe_played_by_hand_has_no_intent_until_the_gm_names_a_move():
    table = facing("ogre")
    table.orders("Ogre", contest=0, maneuver="none")
    assert intent(table) is None
    table.gm("change_intent", foe="Ogre", move="jab")
    assert intent(table).move == "Jab" and table.prompt("GM") is None


def test_g4_a_hidden_foes_intent_holds_no_number():
    table = facing("ogre", hidden=True)
    table.gm("change_intent", foe="Ogre", move="smash")
    seen = intent(table)
    assert (seen.move, seen.least, seen.most) == ("Smash", None, None) and "4" not in seen.breaks
    assert not table.view.foes[0].moves and intent(table, GM).most == 12


def test_g4_a_hidden_foes_move_keeps_its_words_to_the_gm():
    table = facing("hag", hidden=True)
    assert (intent(table).text, intent(table, GM).text) == ("", "Up to 5.")
    assert "Up to 5" not in table.wait("Aldric", 1)


def test_t27_damage_over_both_rounds_breaks_a_wind_up():
    table = winding()
    table.attack("Aldric", PASS, 3)
    table.act("Aldric", "follow_up", choice="none")
    assert intent(table).breaks.startswith("1 damage")
    table.attack("Aldric", PASS, 1)
    assert "Smash is broken" in table.act("Aldric", "follow_up", choice="none")
    assert table["Aldric"].hp == 16


def test_t27_a_shove_breaks_a_wind_up_and_is_then_the_suggestion():
    table = winding()
    table.attack("Aldric", PASS, 1)
    assert table.choices("Aldric")[0] == "Shove Ogre out of melee"
    assert "Smash is broken" in table.act("Aldric", "follow_up", choice="shove")


def test_t28_a_shove_only_rocks_the_mighty_who_strike_even_when_broken():
    table = facing("king")
    table.attack("Aldric", PASS, 1)
    table.act("Aldric", "follow_up", choice="shove")
    assert intent(table).breaks == "2 damage"
    table.attack("Aldric", PASS, 2)
    told = table.act("Aldric", "follow_up", PASS, 4, choice="none")
    assert "Smash is broken" in told and table["Aldric"].hp == 12


def test_t27_rolling_clear_is_suggested_with_true_odds_and_avoids_the_blow():
    table = winding()
    assert table.choices("Aldric")[0].startswith("Attack")
    table.wait("Aldric")
    assert table.choices("Aldric")[0] == "Roll clear with 2 dice"
    assert table.odds("Aldric", "Roll clear with 2 dice") == {"to roll clear": "3/4"}
    assert "strikes where Aldric was" in table.tap("Aldric", "Roll clear with 2 dice", 9, 5)
    assert table["Aldric"].hp == 16
    table.attack("Aldric", PASS, 1)
    assert table["Ogre"].hp == 27


def test_t27_a_failed_roll_is_no_shelter_and_nor_is_disengaging_from_a_wound_up_blow():
    for action, dice in (("dodge", [6]), ("disengage", [])):
        table = winding()
        table.attack("Aldric", FAIL)
        table.act("Aldric", "declare", *dice, PASS, PASS, 3, 3, action=action)
        assert table["Aldric"].hp == 9


def test_t27_rolling_clear_avoids_effects_for_one_round_only():
    table = facing("hag")
    assert (intent(table).least, intent(table).most) == (2, 5)
    table.act("Aldric", "declare", PASS, action="dodge")
    assert table["Aldric"].hp == 16
    table.wait("Aldric", 2)
    assert table["Aldric"].hp == 13


def test_t27_cover_takes_a_friends_blow_and_is_suggested_when_it_could_kill():
    table = facing("ogre", "Aldric", "Brann")
    table.gm("change_intent", foe="Ogre", target="Brann")
    assert "Cover Brann" in table.offers("Aldric") and "Cover Brann" not in table.choices("Aldric")
    table.gm("damage", character="Brann", amount=13)
    assert table.choices("Aldric")[0] == "Cover Brann"
    with refused("which friend"):
        table.act("Aldric", "declare", action="cover", target="Aldric")
    table.tap("Aldric", "Cover Brann")
    table.wait("Brann", PASS, 5)
    assert (table["Aldric"].hp, table["Brann"].hp) == (12, 3)


@pytest.mark.parametrize("maneuver", ["drain", "trip", "disarm", "shove", "disengage"])
@pytest.mark.parametrize("party", [["Aldric"], ["Aldric", "Brann", "Cora"]])
def test_t28_a_made_up_boss_attacks_every_round_whatever_maneuver_it_meets(maneuver, party):
    table = Table(*party, combat_bonus=3)
    for name in party:
        table.gm("overrule", character=name, max_hp=500, hp=500)
        table.orders(name, attack=1, contest=1, both_pass="maneuver", maneuver=maneuver)
    boss = {"type": "make_up_foe", "name": "Boss", "hp": 60, "mighty": True}
    events = table.game.decide(table.state, GM, table.game.read_command(boss), Chance(1)).events
    finished = sum(isinstance(each, RoundBegan) for each in events) - 1
    attacks = sum(isinstance(each, Exchanged) and each.attacker == "Boss" for each in events)
    assert attacks >= finished >= 5


def test_t28_the_same_maneuver_does_not_work_twice_running():
    table = Table("Aldric")
    table.fight(mighty=True, contest=0, hp=60)
    told = []
    for _ in range(3):
        table.attack("Aldric", PASS, 1)
        offered = "Drain Ghoul" in table.choices("Aldric")
        told.append((offered, "drains" in table.act("Aldric", "follow_up", choice="drain")))
    assert told == [(True, True), (False, False), (True, True)]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('pattern = ["jib"]\nmoves.jab = { name = "Jab" }', "none of its moves.*jab"),
        ('moves.a = { name = "A", damage = "d6" }', "needs “attack”"),
        ('moves.a = { name = "A", attack = 3 }', "more dice than"),
        ('moves.a = { name = "A", poise = 3 }', "no “wind_up”"),
        ('moves.a = { name = "A", spell = "cinder" }', "needs that spell"),
        ('moves.a = { name = "A", if = "hpp is 3" }', "hpp"),
        ('moves.a = { name = "A", effects = [{ do = "summon", foe = "hsuk" }] }', "husk"),
        ('phases = [{ name = "Late" }]', "needs an “if”"),
        ('phases = [{ name = "Late", if = "round is 3", add = { armor = 1 } }]', "armour"),
    ],
)
def test_a_mistake_in_a_foes_moves_is_named_once(written, cause):
    with refused(cause) as caught:
        game_with(f'[foes.imp]\nname = "Imp"\n{written}')
    assert len(caught.value.mistakes) == 1


def test_a_move_casts_its_own_spell_or_none_whatever_the_gm_gives_and_takes():
    table = facing("seer")
    table.gm("give_spell", character="Seer", spell="cinder")
    assert intent(table).move == "Cinder"
    table.gm("take_spell", character="Seer", spell="Cinder")
    assert intent(table).move == "Attack"


@pytest.mark.parametrize("stats", [{"small": 7}, {"lore": 3}])
def test_t27_rolling_clear_goes_by_the_better_of_small_and_luck(stats):
    table = winding()
    table.gm("overrule", character="Aldric", **stats)
    table.wait("Aldric")
    assert table.odds("Aldric", "Roll clear with 1 die") == {"to roll clear": "7/10"}


def test_t27_a_mighty_foes_poise_counts_once_for_each_character():
    assert intent(facing("king", "Aldric", "Brann")).breaks == "12 damage"


def test_t27_rolling_clear_is_difficult_for_one_who_is_tripped():
    table = facing("hag")
    table.gm("give_status", character="Aldric", status="Tripped")
    assert table.odds("Aldric", "Roll clear with 1 die") == {"to roll clear": "3/10"}


def test_g4_a_phases_pattern_begins_at_its_first_move():
    pack = """
    [foes.owl]
    name = "Owl"
    moves = { blink = { name = "Blink" }, hoot = { name = "Hoot" }, stare = { name = "Stare" } }
    pattern = ["blink", "plain"]
    phases = [{ name = "Ruffled", if = "I am hurt", pattern = ["hoot", "stare"] }]
    """
    table = Table("Aldric", pack=pack)
    table.gm("add_foes", foes=["owl"])
    table.gm("damage", character="Owl", amount=1)
    table.wait("Aldric")
    assert intent(table).move == "Hoot"
