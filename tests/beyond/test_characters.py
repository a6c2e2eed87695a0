"""Making characters, their sheets, gear and statuses."""

import tomllib
from itertools import product

import pytest
import tomli_w
from msgspec.structs import replace

from tests.beyond.table import EVEN, Table, game_with, refused, seat_of
from veil.core.refusal import Refusal
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.rules import Rules


def sheet(scores=(1, 1, 1, 1), **more):
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    return {"name": "Brann", "aspect": "health", "attributes": attributes, **more}


def is_legal(scores):
    try:
        game_with().read_sheet(sheet(scores), Rules())
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("scores", [(1, 1, 1, 1), (4, 0, 0, 0), (2, -2, 2, 2), (5, -5, 4, 0)])
def test_b2_the_drafts_spreads_are_legal(scores):
    assert is_legal(scores)


def test_b2_there_are_745_spreads():
    assert sum(is_legal((*some, 4 - sum(some))) for some in product(range(-6, 7), repeat=3)) == 745


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (sheet((2, 1, 1, 1)), "must sum to 4, and these sum to 5"),
        (sheet((6, -2, 0, 0)), "Health must be from −5 to 5, not 6"),
        (sheet(aspect=None), "must name an Aspect"),
        (sheet(game="through"), "not for Beyond"),
        (sheet(**{"class": "palbearer"}), "did you mean “pallbearer”"),
        (sheet(**{"class": "pallbearer"}), r"needs Health \+2 or more"),
        (sheet(**{"class": "medium"}), "Aspect of the Medium class is Sense"),
    ],
)
def test_an_illegal_sheet_is_refused_with_its_cause(written, cause):
    with refused(cause):
        game_with().read_sheet(written, Rules())


def test_b3_b4_a_class_gives_aspect_grit_gear_and_coin():
    table = Table()
    table.tap("Ann", "Play Hob Marrable")
    hob = table["Hob Marrable"]
    assert (hob.aspect, hob.max_grit, hob.coin, hob.wounds) == ("health", 8, 4, 2)
    assert "Play Hob Marrable" not in table.offers(seat_of("Bo"))


def test_two_characters_cannot_share_a_name():
    with refused("already here"):
        Table("Brann").join("BRANN")


def test_a_sheet_carries_progress_and_home_made_gear_to_another_table():
    pack = '[items.rope]\nname="Rope"\nslots="body"\nadd={sense=1}'
    table = Table(pack=pack)
    table.join("Nessa", **{"class": "lamplighter"})
    table.gm("award_level")
    table.gm("give_item", character="Nessa", item="rope")
    table.gm("take_item", character="Nessa", item="Lamp Oil")
    table.gm("give_status", bearer="Nessa", status="drenched")
    table.gm("overrule", character="Nessa", grit=2, coin=0, charisma=7)
    table.act("Nessa", "write_notes", notes="Owes the ferryman.")
    table.act("Nessa", "describe", text="Smells of paraffin.")
    file = tomli_w.dumps(table.game.sheet(table.state, "Nessa"))
    other = Table()
    other.send(seat_of("Nessa"), "create_character", sheet=tomllib.loads(file))
    assert other.state.characters == table.state.characters


def test_a_level_written_by_hand_keeps_the_rest_of_the_class():
    first, second = Table(), Table()
    first.join("Nessa", **{"class": "lamplighter"})
    second.join("Nessa", **{"class": "lamplighter", "progress": {"level": 2}})
    assert second.state.characters["Nessa"] == replace(first.state.characters["Nessa"], level=2)


@pytest.fixture
def table():
    table = Table("Brann")
    table.join("Ida", attributes=EVEN)
    table.gm("overrule", character="Brann", coin=10)
    table.gm("open_shop", items=["Stovepipe Hat", "mourning-veil", "Oilskin Coat", "Fire Iron"])
    return table


def worn(character):
    return [item.name for item in character.items if item.equipped]


def test_b4_a_slot_holds_one_item_and_only_what_is_worn_counts(table):
    table.tap("Brann", "Buy Stovepipe Hat for 3 coin")
    table.tap("Brann", "Buy Mourning Veil for 3 coin")
    assert [each.value for each in table["Brann"].attributes] == [0, -1, 4, 2]
    table.tap("Brann", "Equip Mourning Veil, and stow Stovepipe Hat")
    assert worn(table["Brann"]) == ["Mourning Veil"]
    assert [each.value for each in table["Brann"].attributes] == [0, 0, 4, 1]


def test_b4_a_two_handed_weapon_takes_both_hands(table):
    for item in ("fire-iron", "coffin-lid", "lamp-pole"):
        table.gm("give_item", character="Ida", item=item)
    table.tap("Ida", "Equip Lamp Pole, and stow Coffin Lid and Fire Iron")
    assert worn(table["Ida"]) == ["Lamp Pole"]


def test_b4_g2_buying_costs_coin_and_selling_rounds_down(table):
    table.tap("Brann", "Buy Oilskin Coat for 7 coin")
    with refused("costs 5 coin, and Brann has 3"):
        table.act("Brann", "buy", item="fire iron")
    table.tap("Brann", "Sell Oilskin Coat for 3 coin")
    assert table["Brann"].coin == 6
    assert table.tap("GM", "Close the shop") == "The shop closes."
    with refused("No shop is open"):
        table.act("Brann", "buy", item="fire iron")


def test_b4_an_item_can_be_handed_over(table):
    table.act("Brann", "buy", item="fire iron")
    table.act("Brann", "pass_item", item="Fire Iron", to="ida")
    assert (worn(table["Brann"]), worn(table["Ida"])) == ([], ["Fire Iron"])


def test_b24_there_is_no_shopping_in_a_conflict(table):
    table.fight()
    with refused("no time to trade"):
        table.act("Brann", "buy", item="fire iron")


def test_b4_a_status_counts_down_its_checks(table):
    table.gm("give_status", bearer="Ida", status="rattled")
    for drawn, target in (("9S 2S", "11 (Rattled)"), ("9C 2C", "11 (Rattled)"), ("9D 2D", "9,")):
        assert f"against {target}" in table.check("Ida", drawn)
        table.act("Ida", "accept")


@pytest.mark.parametrize(
    ("lasts", "left_after"),
    [("round", 0), ("conflict", 1), ("rest", 2), ("session", 3), ("forever", 4)],
)
def test_b4_a_status_ends_when_its_time_is_up(lasts, left_after):
    table = Table("Ida")
    table.fight(attacks=0)
    table.gm("give_status", bearer="Ida", status={"name": "Odd", "lasts": lasts})
    table.act("Ida", "end_turn")
    borne = [bool(table["Ida"].statuses)]
    for commands in (["end_conflict"], ["rest"], ["end_session", "begin_session"]):
        for command in commands:
            table.gm(command)
        borne.append(bool(table["Ida"].statuses))
    assert borne == [step < left_after for step in range(4)]


def test_b4_a_cure_ends_only_what_is_harmful(table):
    for status in ("drenched", "lucky"):
        table.gm("give_status", bearer="Ida", status=status)
    table.gm("give_item", character="Brann", item="smelling-salts")
    table.tap("Brann", "Use Smelling Salts on Ida")
    assert [status.name for status in table["Ida"].statuses] == ["Lucky"]


def test_b25_a_rest_restores_all_grit(table):
    table.gm("damage", character="Ida", amount=99)
    assert "is back up (7 of 7)" in table.tap("GM", "Let the party rest")
