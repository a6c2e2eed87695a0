import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from veil.core.content.files import MAX_FILE, Source, open_source
from veil.core.content.packs import PackRefusal, merge
from veil.core.content.rules import Trait, bend, causes, read_rules
from veil.core.refusal import Refusal
from veil.games import all_games, open_game
from veil.games.beyond.model.rules import Rules

PACK = """
game = "beyond"

[items.tin-hat]
name = "Tin hat"
slots = ["head"]
price = 3
add = { sense = -1 }

[foes.moth]
name = "Moth"
wounds = 2
harm = 1

[adventures.attic]
name = "The Attic"
start = "stairs"

[adventures.attic.scenes.stairs]
name = "Stairs"
text = "Up."
choices = [{ label = "Climb", then = { to = "top", marks = ["tired"] } }]

[adventures.attic.scenes.top]
name = "Top"
text = "Dust."
asides = [{ needs = ["tired"], text = "You pant." }]
ending = "won"
"""


def load(text):
    return merge(all_games()["beyond"].empty_library, [Source("attic.toml", text)])


def mistakes(text):
    with pytest.raises(PackRefusal) as refused:
        load(text)
    return refused.value.sentence.splitlines()


def test_g1_traits_bend_rules_in_order_and_are_named():
    house = read_rules(Rules(), {"Target": " 10 "})
    lucky = Trait(name="Lucky", set={"target": 8})
    hexed = Trait(name="Hexed", add={"target": 3})
    assert bend(house, [lucky, hexed]).target == 11
    assert bend(house, [hexed, lucky]).target == 8
    assert causes("target", house, [hexed]) == ("house rule", "Hexed")
    assert causes("target", house, [hexed, lucky]) == ("Lucky",)
    assert bend(house, [Trait(name="Tiny", add={"baize_size": -99})]).baize_size == 0
    assert bend(house, [Trait(name="Vast", add={"baize_size": 99})]).baize_size == 9


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"check_card": "sum"}, "did you mean “check_cards”"),
        ({"check_cards": "worst"}, "choose from best or sum"),
        ({"jokers_wild": "maybe"}, "true or false"),
        ({"target": "nine"}, "a whole number"),
        ({"target": True}, "a whole number"),
        ({"target": 99}, "from 1 to 40"),
        ({"target": 8, "Target": 7}, "given twice"),
    ],
)
def test_a_bad_house_rule_names_its_cause(written, cause):
    with pytest.raises(Refusal, match=cause):
        read_rules(Rules(), written)


@pytest.mark.parametrize(
    "saved",
    [
        PACK.replace("\n", "\r\n"),
        "\ufeff" + PACK,
        PACK.replace("[items.tin-hat]", '[Items."Tin Hat"]').replace("price =", "Price ="),
        PACK.replace('"beyond"', '"Beyond the Veil"').replace('["head"]', '"Head"'),
        PACK.replace("sense = -1", 'Sense = "−1"').replace("price = 3", "price = 3.0"),
        PACK.replace('to = "top"', 'to = " TOP "'),
    ],
)
def test_a_pack_as_people_save_it_reads_like_a_clean_one(saved):
    assert load(saved) == load(PACK)
    assert load(saved).items["tin-hat"].add == {"sense": -1}


def test_mistakes_come_together_with_file_entry_and_nearest_word():
    broken = PACK.replace("price", "prise").replace("harm = 1", "").replace('"top"', '"tpo"')
    assert mistakes(broken) == [
        "attic.toml: items.tin-hat.prise: “prise” is not known here; did you mean “price”?",
        "attic.toml: foes.moth.harm: Harm is missing.",
        "attic.toml: adventures.attic.scenes.stairs.choices.1: "
        "There is no scene “tpo”; did you mean “top”?",
        "attic.toml: adventures.attic.scenes.top: "
        "No choice or fight leads to this scene, so it cannot be reached.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[foes.moth]", "[foe.moth]", "did you mean “foes”"),
        ("[foes.moth]", "[[foes]]", "its own heading"),
        ('needs = ["tired"]', 'needs = ["tierd"]', "Nothing sets the mark “tierd”"),
        ('ending = "won"', "", "could be stuck"),
        ('label = "Climb",', 'label = "Climb", once = true,', "could be stuck"),
        ('label = "Climb",', 'label = "Climb", check = "sense",', "needs either"),
        ('text = "Up."', 'text = "Up."\nshop = ["tin-hta"]', "did you mean “tin-hat”"),
        ('text = "Up."', 'text = "Up."\nshop = [""]', "Give the id of one of the items"),
        ("add = { sense = -1 }", 'set = { decks = "personal" }', "whole table"),
        ("add = { sense = -1 }", "add = { jokers_wild = 1 }", "use set instead"),
        ('name = "Moth"', "name = “Moth”", "straight quotes"),
        ('name = "Moth"', "name = Moth", "line 11"),
        ('game = "beyond"', 'game = "through"', "is for “through”"),
        ('game = "beyond"', "", "must begin with game"),
        ("price = 3", "price = " + "[" * 5000, "nesting"),
    ],
)
def test_each_kind_of_mistake_is_named(old, new, cause):
    assert any(cause in line for line in mistakes(PACK.replace(old, new)))


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    (tmp_path / "wide.toml").write_text(PACK, "utf-16")
    (tmp_path / "huge.toml").write_text("#" * (MAX_FILE + 1))
    for name, cause in (("wide", "UTF-8"), ("huge", "500,000"), ("absent", "cannot be opened")):
        with pytest.raises(Refusal, match=cause):
            open_source(tmp_path / f"{name}.toml")


def holders(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from holders(value[key])


JUNK = st.recursive(
    st.integers() | st.booleans() | st.floats() | st.text(max_size=8) | st.just("9" * 300),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=3,
)


@pytest.mark.parametrize("game", all_games())
@settings(max_examples=250)
@given(data=st.data())
def test_a_mangled_pack_is_read_or_refused(game, data):
    pack = tomllib.loads((all_games()[game].about.folder / "example.toml").read_text("utf-8"))
    places = list(holders(pack))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    if data.draw(st.booleans()):
        holder[key] = data.draw(JUNK)
    else:
        del holder[key]
    try:
        library = merge(open_game(game).library, [Source("mangled.toml", tomli_w.dumps(pack))])
    except PackRefusal as refusal:
        assert all(line.startswith("mangled.toml") for line in refusal.sentence.split("\n"))
    else:
        assert library.game == game
