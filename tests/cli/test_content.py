import tomllib
from pathlib import Path

import pytest

from tests.adventure.playing import FORD

BRANN = """game = "beyond"
name = "Brann"
aspect = "health"

[attributes]
health = 5
sense = -5
determination = 4
charisma = 0
"""
ALDRIC = """game = "through"
name = "Aldric"

[resources]
hp = 2
stamina = 2
magic = 0

[memories]
home = "A harbour."
mother = "A tune."
love = "A far bank."
heart_friend = "A gate."
class = "A shield."
"""


def saved(text, name="file.toml", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize("text", [BRANN, ALDRIC])
def test_a_sheet_comes_back_with_its_own_keys(veil, text):
    checked = veil.json("sheet", saved(text))
    assert checked.items() >= tomllib.loads(text).items()
    assert checked["name"] in veil.says("sheet", saved(text))


@pytest.mark.parametrize("text", [BRANN, ALDRIC])
def test_a_sheet_as_people_save_it(veil, text):
    untidy = "\ufeff\n" + text.replace("game", "Game").replace("heart_friend", '"Heart Friend"')
    untidy = untidy.replace('"health"', '"HEALTH"').replace("\n", "\r\n\r\n")
    assert veil.json("sheet", saved(untidy)) == veil.json("sheet", saved(text))


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (BRANN.replace("= 0", "= 1"), "utf-8", "must sum to 4, and these sum to 5"),
        (BRANN.replace('"Brann"', "“Brann”"), "utf-8", "straight quotes"),
        (BRANN.replace("-5", "−5"), "utf-8", "plain hyphen"),
        (BRANN, "utf-16", "save it again as UTF-8"),
        (BRANN.replace("beyond", "beyound"), "utf-8", "did you mean “beyond”?"),
        (ALDRIC.replace("magic = 0", "magic = 1"), "utf-8", "dice, and these come to 5"),
        ("", "utf-8", "must begin with game"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(veil, text, encoding, cause):
    assert cause in veil.refuses("sheet", saved(text, encoding=encoding))


@pytest.mark.parametrize("game", ["beyond", "through"])
def test_a_new_pack_is_sound_and_is_never_overwritten(veil, game):
    veil.says("pack", "new", "mine.toml", "--game", game)
    added = veil.json("pack", "check", "mine.toml")
    assert (added["game"], len(added["classes"])) == (game, 1)
    assert all(added[section] for section in ("classes", "items", "foes", "adventures"))
    assert "was not written" in veil.refuses("pack", "new", "mine.toml")
    listed = {each["game"]: each for each in veil.json("pack", "list", "--pack", "mine.toml")}
    assert set(added["foes"]) < set(listed[game]["foes"])
    run = veil.json("play", added["adventures"][0], "--auto", "--seed", 1, "--pack", "mine.toml")
    assert run["ending"]


def test_pack_check_reports_every_mistake_with_its_file_and_entry(veil):
    text = FORD.read_text().replace("harm = 9", "harms = 9").replace('to = "river"', 'to = "rivr"')
    lines = veil.refuses("pack", "check", saved(text, "ford.toml")).splitlines()
    assert "ford.toml: foes.eel.harms: “harms” is not known here; did you mean “harm”?" in lines
    assert any("scenes.bank" in line and "did you mean “river”?" in line for line in lines)
    assert any("scenes.river" in line and "cannot be reached" in line for line in lines)


@pytest.mark.parametrize(
    ("entry", "way"),
    [
        ("armour = 1", "write set = { armour = … }, or use add"),
        ('effects = [{ do = "damage", amount = 1 }]', "choose from harm, wound, heal"),
        ('set = "armour"', "a table of rule values"),
    ],
)
def test_a_mistake_in_a_pack_shows_a_way_forward(veil, entry, way):
    text = f'game = "beyond"\n[items.cap]\nname = "Cap"\n{entry}'
    assert way in veil.refuses("pack", "check", saved(text))


def test_the_starter_packs_are_large_enough_for_an_evening(veil):
    beyond, through = veil.json("pack", "list")
    least = {"classes": 4, "characters": 5, "foes": 10, "items": 15, "adventures": 1}
    for listed in (beyond, through):
        assert all(len(listed[section]) >= count for section, count in least.items())
    assert len(through["spells"]) >= 10


def test_rules_lists_each_default(veil):
    assert veil.json("rules", "beyond")["check_cards"] == "best"
    assert "clash = always" in veil.says("rules", "through")
