"""G1, shown with content alone."""

from tests.beyond.table import Table, cards
from veil.core.content.rules import Trait, bend
from veil.games.beyond.model.rules import Rules

PACK = """
[classes.ettin]
name = "Ettin"
aspect = "health"
set = { head_slots = 2 }
gear = ["helmet", "helmet"]

[classes.seer]
name = "Seer"
aspect = "sense"
set = { target = 8 }
abilities = { deep-pockets = 2 }

[abilities.deep-pockets]
name = "Deep Pockets"
set = { baize_size = 6 }

[items.helmet]
name = "Helmet"
slots = "head"
add = { armour = 1 }

[items.lens]
name = "Lens"
set = { target = 7 }

[statuses.blind]
name = "Blind"
set = { target = 12 }

[foes.wisp]
name = "Wisp"
wounds = 9
harm = 1
add = { target = 2 }
"""


def table_with(class_, **rules):
    table = Table("Brann", pack=PACK, **rules)
    table.join("Ida", **{"class": class_})
    return table


def test_g1_the_drafts_two_heads_wear_two_helmets():
    table = table_with("ettin")
    for _ in range(2):
        table.gm("give_item", character="Brann", item="helmet")
    assert (table["Ida"].armour, table["Brann"].armour) == (2, 1)


def test_g1_a_class_changes_the_target_for_its_bearer_alone():
    table = table_with("seer")
    assert "8 against 8 (Seer), a pass" in table.check("Ida", "8S 2S")
    assert "8 against 9, a failure" in table.check("Brann", "8C 2C")


def test_g1_an_ability_widens_the_baize_and_losing_it_costs_a_card():
    table = table_with("seer")
    table.gm("award_level")
    table.hold("Ida", "AH AS KD KC KH 2S")
    table.gm("overrule", character="Ida", level=1)
    table.tap("Ida", "Let 2♠ go")
    assert table["Ida"].baize == cards("AH AS KD KC KH")


def test_g1_status_beats_item_beats_class_beats_house_rule():
    table = table_with("seer", target=10)
    assert "against 10 (house rule)" in table.check("Brann", "2H 3H")
    assert "against 8 (Seer)" in table.check("Ida", "2S 3S")
    table.act("Ida", "accept")
    table.gm("give_item", character="Ida", item="lens")
    assert "against 7 (Lens)" in table.check("Ida", "2C 3C")
    table.act("Ida", "accept")
    table.gm("give_status", bearer="Ida", status="blind")
    assert "against 12 (Blind)" in table.check("Ida", "2D 3D")


def test_g1_a_foe_bends_only_the_checks_made_against_it():
    table = table_with("seer")
    table.gm("add_foes", foes=["wisp"])
    assert "against 10 (Seer and Wisp)" in table.tap("Ida", "Attack Wisp", "2S 3S")
    assert "against 9," in table.check("Brann", "2C 3C")


def test_g1_a_third_card_is_credited_to_what_gave_it():
    table = Table("Brann", cards_drawn=3)
    assert "drawing 2♣, 3♣ and K♣ (house rule). K♣ counts" in table.check("Brann", "2C 3C KC")


def test_added_cards_stop_at_three_as_released_packs_expect_unless_more_were_set():
    two_more = Trait(name="Luck", add={"cards_drawn": 2})
    assert bend(Rules(), [two_more]).cards_drawn == 3
    assert bend(Rules(cards_drawn=4), [two_more]).cards_drawn == 5
    assert bend(Rules(), [Trait(name="Greed", set={"cards_drawn": 4})]).cards_drawn == 4
