"""The GM's overrides, and what the GM keeps secret."""

import msgspec
import pytest

from tests.chance import Scripted
from tests.through.table import FAIL, GM, PASS, WATCHER, Table, refused, seat_of

OVERRIDES = [
    ("damage", {"amount": 3}, "takes 3 damage from the GM, leaving 13 of 16 hp"),
    ("heal", {"amount": 3}, "heals 3 from the GM"),
    ("overrule", {"coin": 5, "hp": 2}, "Hit points from 16 to 2; Coin from 0 to 5."),
    ("bend_rule", {"rule": "free contest", "value": "yes"}, "costs no stamina"),
    ("give_item", {"item": "Kettle"}, "gives Kettle to Aldric"),
    ("give_status", {"status": {"name": "Soaked"}}, "rules that Aldric is Soaked"),
    ("give_spell", {"spell": "knit"}, "gives the spell Knit"),
    ("give_compulsion", {"compulsion": "kneel"}, "lays Weariness on Aldric"),
    ("give_memory", {"text": "A red kite."}, "1 Humanity, and a memory"),
    ("take_memory", {"memory": "home"}, "takes 1 Humanity from Aldric"),
    ("remove_character", {}, "Aldric leaves the game"),
]


@pytest.mark.parametrize(("type", "fields", "told"), OVERRIDES)
def test_each_override_is_the_gms_alone_and_is_logged(type, fields, told):
    table = Table("Aldric")
    with refused("Only the GM"):
        table.act("Aldric", type, **fields)
    assert told in table.gm(type, character="Aldric", **fields)


@pytest.mark.parametrize(
    ("thing", "name"),
    [("item", "Kettle"), ("status", "Leaden"), ("spell", "Knit"), ("compulsion", "kneel")],
)
def test_what_is_given_can_be_taken(thing, name):
    table = Table("Aldric")
    before = table.state.characters
    table.gm(f"give_{thing}", character="Aldric", **{thing: name})
    assert table.state.characters != before
    assert "The GM" in table.gm(f"take_{thing}", character="Aldric", **{thing: name})
    assert table.state.characters == before and table.prompt("Aldric") is None


def test_any_number_can_be_set_at_once():
    table = Table()
    table.join("Aldric", **{"class": "oathless"})
    numbers = {"max_hp": 3, "hp": 2, "magic_dice": 4, "magic": 3, "level": 3, "armour": 0}
    table.gm("overrule", character="Aldric", small=9, dooms=2, **numbers)
    aldric = table["Aldric"]
    assert (aldric.hp, aldric.max_hp, aldric.magic.left, aldric.magic.most) == (2, 3, 3, 4)
    assert (aldric.armour, aldric.dooms, table.stat("Aldric", "Big")) == (0, 2, 1)
    with refused("cannot pass 3"):
        table.gm("overrule", character="Aldric", hp=9)
    assert "Aldric dies" in table.gm("overrule", character="Aldric", hp=0)


def test_the_gm_rules_an_exchange_and_a_check_without_dice():
    table = Table("Aldric")
    table.gm("call_for_check", characters=["Aldric"], stat="lore")
    assert "a pass, with no roll" in table.tap("GM", "Rule Aldric's Lore check a pass")
    table.fight(attack=1)
    table.wait("Aldric")
    table.tap("GM", "Rule that only Aldric passes", 4)
    assert (table["Aldric"].hp, table["Ghoul"].hp) == (16, 16)


def test_the_gm_can_undo_even_the_final_death():
    table = Table("Aldric")
    for _ in range(6):
        table.gm("damage", character="Aldric", amount=99)
    with refused("still being played out"):
        table.gm("raise_dead", character="Aldric")
    table.tap("Aldric", table.choices("Aldric")[0])
    assert table["Aldric"].gone
    table.tap("GM", "Bring Aldric back")
    assert (table["Aldric"].gone, table["Aldric"].hp, table["Aldric"].humanity) == (False, 16, 0)


def seen_by_players(table):
    game, state, seat = table.game, table.state, seat_of("Aldric")
    offers = list(table.offers("Aldric").values())
    lines = [msgspec.structs.replace(x, gm_text="") for x in table.lines if x.only is None]
    odds = [game.odds(state, seat, option.command) for option in offers]
    shown = [game.view(state, WATCHER), table.prompt("Aldric"), game.forms(state, seat)]
    return msgspec.json.encode([*shown, offers, odds, lines])


def test_hidden_numbers_reach_no_view_offer_odds_or_line():
    seen = []
    for numbers in (
        {"hp": 30, "stamina": 6, "roll_under": 4, "damage": "d8"},
        {"hp": 77, "stamina": 9, "roll_under": 8, "damage": "d12", "armour": 2, "mighty": True},
    ):
        table = Table("Aldric")
        steps = [
            lambda t=table, n=numbers: t.fight(hidden=True, attack=1, **n),
            lambda t=table: t.attack("Aldric", PASS, FAIL, 4),
            lambda t=table: t.tap("Aldric", "Drain Ghoul"),
            lambda t=table: t.tap("Aldric", "Contest with 1 die", PASS, PASS),
            lambda t=table: t.tap("Aldric", "Deal d4 damage to Ghoul", 5, 3),
            lambda t=table, n=numbers: t.gm("overrule", character="Ghoul", hp=n["hp"] - 9),
            lambda t=table: t.gm("damage", character="Ghoul", amount=2),
            lambda t=table: t.attack("Aldric", FAIL, FAIL, FAIL),
        ]
        seen.append([(step(), seen_by_players(table)) for step in steps])
        assert table.game.view(table.state, GM).foes[0].numbers.max_hp == numbers["hp"]
        assert any(f"of {numbers['hp']} hp" in line.gm_text for line in table.lines)
    assert seen[0] == seen[1]


def test_prepared_foes_and_secret_rolls_show_players_nothing():
    table = Table("Aldric")
    before = seen_by_players(table)
    table.fight(count=3, prepare=True)
    table.gm("call_for_check", 7, characters=["Aldric"], stat="lore", secret=True)
    assert seen_by_players(table) == before and "In secret" in table.lines[-1].text
    assert table.game.view(table.state, GM).prepared == ["Ghoul ×3"]
    assert table.offers("GM")["Send in Ghoul ×3"].forecast
    table.tap("GM", "Send in Ghoul ×3")
    assert len(table.view.foes) == 3 and not table.state.prepared


def test_real_dice_are_asked_of_players_for_their_own_rolls_only():
    class Noting(Scripted):
        def dice(self, count, sides, by="", why=""):
            asked.append((by, why))
            return super().dice(count, sides)

    table, asked = Table("Aldric"), []
    table.orders("Aldric", both_pass="damage")
    table.fight()
    attack = table.offers("Aldric")["Attack Ghoul with 1 die"].command
    table.game.decide(table.state, seat_of("Aldric"), attack, Noting([PASS, PASS, 1, 1]))
    assert asked == [
        ("Aldric", "Aldric's attack"),
        ("", "Ghoul's contest"),
        ("Aldric", "Aldric's damage, having hit Ghoul"),
        ("", "Ghoul's damage, having hit Aldric"),
    ]
