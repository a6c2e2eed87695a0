"""G3 in Through: order, limits, choices, secrets, chains, and what `pack check` says."""

import pytest

from tests.through.table import FAIL, PASS, Table, game_with, refused, seat_of
from veil.games.through.lab.duels import read_duel


def ring(*triggers):
    return f'[items.ring]\nname = "Ring"\ntriggers = [{", ".join(triggers)}]\n'


def wearing(*triggers, more=""):
    table = Table("Aldric", "Brin", pack=ring(*triggers) + more)
    table.orders("Brin", attack=0)
    table.give("Aldric", "ring")
    return table


def test_g3_damage_changes_the_blow_in_hand_within_its_limit():
    table = wearing(
        '{ when = "hit", if = "doubles", at_most = "once a fight", effects = ['
        '{ do = "damage", amount = "margin + 1" }, { do = "coin", amount = "damage" }] }'
    )
    assert table["Aldric"].items[0].detail == (
        "When you land a blow, if two dice match: the blow does X more (X is the margin + 1) "
        "and you gain X coin (X is the damage) (once a fight)."
    )
    table.orders("Aldric", maneuver="none")
    table.gm("set_house_rules", rules={"stamina_regain": 2})
    table.fight(contest=0)
    assert "+4 from Ring" in table.attack("Aldric", 2, 2, 3, using=2)
    assert (table["Ghoul"].hp, table["Aldric"].coin) == (13, 3)
    assert "Ring" not in table.attack("Aldric", 2, 2, 3, using=2)


def test_g3_a_ward_can_turn_a_killing_blow_in_an_open_tie():
    table = wearing(
        '{ when = "struck", if = "damage is at least my hp", '
        'effects = [{ do = "damage", amount = "my hp - damage - 1" }] }'
    )
    table.gm("damage", character="Aldric", amount=13)
    table.fight()
    table.attack("Aldric", PASS, PASS)
    table.restart()
    table.act("Aldric", "follow_up", 1, 6, choice="damage")
    assert (table["Aldric"].hp, table["Aldric"].deaths) == (1, 0)


ASKING = (
    '{ when = "round-begins", ask = true, effects = [{ do = "harm", amount = 3, to = "foes" }] }'
)


def test_g3_a_fight_waits_for_a_choice_unless_orders_answer_it():
    table = wearing(ASKING)
    table.fight()
    table.restart()
    assert table.choices("Aldric") == ["Use Ring", "Do not use Ring"]
    table.tap("Aldric", "Do not use Ring")
    table.wait("Aldric")
    table.tap("Aldric", "Use Ring")
    assert table["Ghoul"].hp == 17
    table.orders("Aldric", offers="use")
    table.wait("Aldric")
    assert table["Ghoul"].hp == 14


@pytest.mark.parametrize("ask", ["true", "false"])
def test_g3_triggers_that_set_each_other_off_fire_once_each(ask):
    table = wearing(
        f'{{ when = "hurt", ask = {ask}, effects = [{{ do = "heal", amount = 1 }}] }}',
        f'{{ when = "healed", ask = {ask}, '
        'effects = [{ do = "harm", amount = 1, to = "self" }] }',
    )
    table.orders("Aldric", offers="use")
    assert table.gm("damage", character="Aldric", amount=5).count("Aldric: Ring.") == 2
    assert table["Aldric"].hp == 11


def test_g3_dying_of_every_waking_ends():
    table = wearing('{ when = "wake", effects = [{ do = "kill" }] }')
    table.gm("damage", character="Aldric", amount=99)
    assert (table["Aldric"].deaths, table["Aldric"].hp) == (2, 16)


BLOAT = """
[counters.gas]
name = "Gas"
[foes.bloat]
name = "Bloat"
hp = 2
orders = { attack = 0, contest = 0 }
triggers = [
  { when = "round-begins", effects = [{ do = "counter", counter = "gas", amount = 2 }] },
  { when = "fall", name = "Burst", effects = [{ do = "harm", amount = "my gas" }] },
]
"""


def test_g3_a_hidden_foe_keeps_its_counter_secret_and_bursts_on_its_slayer():
    table = Table("Aldric", pack=BLOAT)
    assert "Gas" not in table.gm("add_foes", foes=["bloat"], hidden=True)
    assert table.view.foes[0].counters == table.view.foes[0].moves == ()
    table.wait("Aldric")
    assert "Aldric takes 4 damage from Burst" in table.attack("Aldric", PASS, 4)
    assert not table.state.triggers.counts


def test_g3_a_house_rule_watches_everyone_but_not_a_secret_check():
    pack = """
    [counters.dread]
    name = "Dread"
    shared = true
    resets = "rest"
    [house_rules.dread]
    name = "Dread"
    [[house_rules.dread.triggers]]
    when = "fail"
    effects = [{ do = "counter", counter = "dread", amount = "margin" }]
    """
    table = Table("Aldric", pack=pack)
    table.gm("set_house_rules", named="dread")
    assert "Dread is now 5" in table.act("Aldric", "check", FAIL, attribute="big")
    table.gm("call_for_check", FAIL, characters=["Aldric"], stat="big", secret=True)
    assert [(each.name, each.value) for each in table.view.counters] == [("Dread", 5)]
    table.gm("rest")
    assert table.view.counters == ()
    with refused("cannot count a house rule's triggers"):
        read_duel(*["hp=1 stat=5 stamina=1 damage=1"] * 2, {"sets": "dread"})


@pytest.mark.parametrize(
    ("amount", "faces", "harm"),
    [
        ("[sum]+[dice]", (), 5),
        ("[dice]d6", (2, 4), 6),
        ("d[sum]", (3,), 3),
        ("9-[sum]/2", (), 7),
        ("sum + my humanity", (), 8),
        ("half the target's hp", (), 10),
    ],
)
def test_t20_an_amount_is_a_roll_or_a_formula(amount, faces, harm):
    effect = f'{{ do = "harm", amount = "{amount}" }}'
    table = Table(pack=f'[spells.zap]\nname = "Zap"\neffects = [{effect}]')
    table.join("Aldric", 1, 1, 2)
    table.gm("give_spell", character="Aldric", spell="zap")
    table.fight()
    table.send(
        seat_of("Aldric"),
        "declare",
        1,
        2,
        *faces,
        character="Aldric",
        action="cast",
        using="Zap",
        dice=2,
    )
    assert table["Ghoul"].hp == 20 - harm


HEAL = 'effects = [{ do = "heal", amount = 1 }]'


@pytest.mark.parametrize(
    ("pack", "told"),
    [
        (ring(f'{{ when = "hitt", {HEAL} }}'), r"ring.triggers.1.when: .*did you mean “hit”"),
        (ring(f'{{ when = "hit", if = "my humanty is 1", {HEAL} }}'), "did you mean “humanity”"),
        (
            ring('{ when = "rest", effects = [{ do = "heal", amount = "sum" }] }'),
            "triggers.1.effects.1.amount: “sum” is known only when",
        ),
        (ring('{ when = "rest", effects = [{ do = "damage", amount = 1 }] }'), "changes a blow"),
        (ring('{ when = "rest", effects = [{ do = "kill", to = "target" }] }'), "nobody else"),
        ('[counters.hp]\nname = "Hope"', "already means something"),
        ('[foes.x]\nname = "X"\norders = { maneuver = "tripp" }', "orders: .*mean “trip”"),
        (f'[maneuvers.x]\nname = "X"\nif = "d6 is 6"\n{HEAL}', "x.if: Only a trigger"),
        ('[compulsions.bonus]\nname = "X"', "its own use"),
    ],
)
def test_a_mistake_is_named_with_its_place(pack, told):
    with refused(told):
        game_with(pack)


def test_a_named_memory_is_forgotten_first_and_then_another_pays_for_it():
    table = wearing('{ when = "rest", effects = [{ do = "forget", memory = "heart friend" }] }')
    assert "you lose the heart friend memory" in table["Aldric"].items[0].detail
    table.gm("rest")
    assert table.state.characters["Aldric"].lost_memories == ("heart_friend",)
    table.gm("rest")
    assert table["Aldric"].humanity == 3


def test_g3_a_foes_nameless_rule_does_not_repeat_the_foes_name():
    table = Table("Aldric")
    table.gm("add_foes", foes=["husk", "hired-mourner", "hired-mourner"])
    told = table.gm("damage", character="Husk", amount=99)
    assert "Hired mourner 2 reacts." in told and ": Hired mourner." not in told
