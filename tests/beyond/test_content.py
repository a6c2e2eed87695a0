"""The starter and example packs, Beyond's own checks of a pack, and the pages that describe it."""

import re

import pytest

from tests.beyond.table import Table, game_with, refused, seat_of
from veil.adventure.automatic.runs import play_out
from veil.core.content.files import open_source
from veil.games import open_game
from veil.games.beyond.game import Beyond
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.rules import Rules
from veil.screens.rulebook import written as rulebook

FOLDER = Beyond.about.folder
LIBRARY = game_with().library
PAYING = {
    "high-card": "2S",
    "pair": "2S 2H",
    "two-pair": "2S 2H 3S 3H",
    "three-of-a-kind": "2S 2H 2D",
    "straight": "2S 3H 4S 5S 6S",
    "flush": "2S 3S 4S 5S 9S",
    "full-house": "2S 2H 2D 3S 3H",
    "four-of-a-kind": "2S 2H 2D 2C",
}


def test_each_aspect_has_a_class_with_abilities_for_four_different_hands():
    assert {each.aspect for each in LIBRARY.classes.values()} == set(ATTRIBUTES)
    for class_ in LIBRARY.classes.values():
        assert len({LIBRARY.abilities[id].hand for id in class_.abilities} - {None}) >= 4


@pytest.mark.parametrize("sheet", LIBRARY.characters.values(), ids=lambda sheet: sheet.class_)
def test_every_starter_ability_is_offered_and_does_something(sheet):
    abilities = [LIBRARY.abilities[id] for id in LIBRARY.classes[sheet.class_].abilities]
    for ability in (each for each in abilities if each.hand):
        table = Table()
        table.tap("Ann", f"Play {sheet.name}", "JC")
        table.gm("overrule", character=sheet.name, level=3, grit=2)
        table.fight(wounds=99)
        table.hold(sheet.name, PAYING[ability.hand])
        lines = len(table.lines)
        label = next(each for each in table.offers(seat_of("Ann")) if each.startswith(ability.name))
        table.tap("Ann", label, "AC KC")
        assert len(table.lines) > lines + 1, ability.name


def test_the_example_pack_plays_to_both_its_endings():
    game = open_game("beyond", (open_source(FOLDER / "example.toml"),))
    endings = {play_out(game, "thirteen", ["wren"], seed=seed).ending for seed in range(8)}
    assert endings == {"midnight", "long-nights"}


def test_a_foe_card_shows_the_foe_as_written():
    card = game_with().foe_card(Rules(), "church-grim")
    assert (card.max_wounds, card.harm) == (6, 3)
    assert card.attacks[1] == "A long, level stare (Determination, brings Rattled)"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('[classes.x]\naspect="sense"\nrequires={sense=6}', "No legal spread"),
        ('[abilities.x]\neffects=[{do="draw"}]', "needs a “hand”"),
        ('[items.x]\neffects=[{do="wound",amount=1},{do="cure",to="ally"}]', "not both"),
        ('[items.x]\neffects=[{do="heel",amount=1}]', "did you mean “heal”"),
        ("[items.x]\nadd={armor=1}", "did you mean “armour”"),
        ("[foes.x]\nwounds=1\nharm=1\nadd={armour=1}", "add extra_wounds = -1"),
        ('[statuses.x]\nset={decks="personal"}', "whole table"),
        ('[characters.x]\naspect="sense"\nattributes={health=1}', "Sense is missing"),
    ],
)
def test_a_mistake_in_a_pack_names_its_cause(entry, cause):
    with refused(cause):
        game_with(f'{entry}\nname="X"')


def test_a_status_is_called_by_its_name_and_never_by_its_id():
    pack = """
    statuses.x = { name = "Soaked" }
    items.towel = { name = "Towel", effects = [{ do = "cure", status = "x" }] }
    foes.eel = { name = "Eel", wounds = 1, harm = 1, attacks = [{ status = "x" }] }
    """
    table = Table("Brann", pack=pack)
    table.gm("give_item", character="Brann", item="towel")
    table.gm("add_foes", foes=["eel"])
    assert table["Brann"].items[0].does == "End Soaked"
    assert table["Eel"].attacks == ("A blow (Health, brings Soaked)",)


def test_the_rulebook_has_every_rule_that_the_engine_cites():
    source = "".join(path.read_text("utf-8") for path in FOLDER.rglob("*.py"))
    cited = set(re.findall(r"\b[BG]\d+\b", source))
    written = {rule.number for rule in rulebook(Rules)[1]}
    assert cited <= written == {"G1", "G2", "G3", "G4", "G5", *(f"B{n}" for n in range(1, 29))}
