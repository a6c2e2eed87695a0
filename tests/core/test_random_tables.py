"""Random tables keep their weights however they were written or pasted, and always end."""

from collections import Counter
from itertools import product

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.chance import Scripted
from tests.tables.mutation import ROUNDS
from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.content.made.own_pack import as_written
from veil.core.content.reading import read
from veil.core.content.tables.random_tables import MAX_CALLS, RandomTable, Rolling
from veil.core.refusal import Refusal
from veil.core.words import MAX_TEXT
from veil.games import GAME_IDS, open_game

WEATHER = ("1-3 rain", "4-5 fog, thick", "6 clear")


def table(**written):
    """Through a file, with all of a pack's checks."""
    text = tomli_w.dumps({"game": "beyond", "tables": {"own": {"name": "Own", **written}}})
    return open_game("beyond", (Source("own.toml", text),)).library.tables["own"]


def result(own, *faces):
    chance = Scripted(faces)
    text = Rolling({"own": own}, chance).on(own)[1]
    assert not chance.faces
    return text


@pytest.mark.parametrize(
    ("roll", "entries", "dice", "weights"),
    [
        ("d6", ["1-3 a", "4-5 b", "6 c"], [6], [3, 2, 1]),
        ("d%", ["01–05 a", "06–95 b", "96–00 c"], [100], [5, 90, 5]),
        ("d100", ["01-98 a", "99 b", "00 c"], [100], [98, 1, 1]),
        ("d100", ["00-09 a", "10-89 b", "90-99 c"], [100], [10, 80, 10]),
        ("d10", ["1 a", "2-9 b", "0 c"], [10], [1, 8, 1]),
        ("2d6", ["6 or less a", "7 to 9 b", "10+ c"], [6, 6], [15, 15, 6]),
        ("d66", ["11-16 a", "21-43 b", "44-66 c"], [6, 6], [6, 15, 15]),
        ("d66", ["1-16 a", "17-60 b", "61-66 c"], [66], [16, 44, 6]),
        ("d6-3", ["-2--1 a", "0 b", "1-3 c"], [6], [2, 1, 3]),
    ],
)
def test_each_entry_comes_up_as_often_as_its_range_says(roll, entries, dice, weights):
    own = table(roll=roll, entries=entries)
    throws = product(*(range(1, sides + 1) for sides in dice))
    assert Counter(result(own, *faces) for faces in throws) == dict(
        zip("abc", weights, strict=True)
    )


def test_without_a_roll_an_entry_is_all_words():
    own = table(entries=["1-3 wolves", "[[not a table]]"])
    picked = [Rolling({}, Scripted(picks=[n])).on(own) for n in (0, 1)]
    assert picked == [(None, "1-3 wolves"), (None, "[[not a table]]")]
    assert table(entries="one\ntwo").entries == ("one\ntwo",)


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ({"roll": "d8", "entries": ["1-3 a", "6 b", "8 c"]}, "gap: .* roll of 4–5 or 7 on d8"),
        ({"roll": "d6", "entries": ["1-4 a", "3-6 b"]}, "overlap at 3–4: “1-4 a” and “3-6 b”"),
        ({"roll": "d6", "entries": ["1-6 a", "7 b"]}, "never comes to 7"),
        ({"roll": "d6", "entries": ["1-3 a", "4-8 b"]}, "goes up to 6"),
        ({"roll": "d6", "entries": ["1-3 a", "6-4 b"]}, "runs backwards"),
        ({"roll": "d6", "entries": ["1-5 a", "b"]}, "“b” needs its range"),
        ({"roll": "d6", "entries": ["1-5 a", "6"]}, "no result after it"),
        ({"roll": "d6", "entries": ["1-6 [[twsts]]"]}, "did you mean “twists”"),
        ({"roll": "d6*10", "entries": ["10-60 a"]}, "dice that are added up"),
        ({"roll": "d1000000", "entries": ["1+ a"]}, "at most 10,000 results"),
        ({"paste": "1-3\train\n5-6\tfog"}, "gap: .* roll of 4 on d6"),
        ({"paste": "1 rain\n2 fog\n4 sun"}, "gap: .* roll of 3 on d4"),
        ({"paste": "3-Jan\train\n5-Apr\tfog\n6\tsun"}, "into the date “3-Jan”"),
        ({"paste": "1-3 rain\n4-6 fog\nsnow"}, "“snow” has no number"),
        ({"paste": "# Weather (d6)\nrain\nfog"}, "d6 has 6 results, but the list has 2"),
        ({"paste": "5-6 rain\n7-9 fog"}, "fits no usual dice"),
    ],
)
def test_a_mistake_is_named(written, named):
    with pytest.raises(Refusal, match=named):
        table(**written)


@pytest.mark.parametrize(
    "pasted",
    [
        "1-3 rain\n4-5 fog, thick\n6 clear",
        "\ufeff1–3: rain\r\n\r\n4—5: fog, thick\r\n6: clear\r\n",
        "1 - 3  rain\n4 - 5  fog, thick\n6 - clear",
        "１－３　rain\n４－５　fog, thick\n６　clear",
        "d6\tWeather\n1-3\train\t\n4-5\tfog\tthick\n6\tclear\t\n\t\t",
        "Roll | Result\n1-3 | rain\n4,5 | fog, thick\n6 | clear",
        "## Weather\n\n| d6 | Sky |\n|:-:|---|\n|**1-3**|rain|\n| 4-5 | fog, thick |\n|6|clear|",
        'd6,Weather\n1-3,rain\n4-5,"fog, thick"\n6,clear\n,',
        'Weather,d6\nrain,1-3\n"fog, thick",4-5\nclear,6',
        "d6,Weather\n1-3,rain\n4-5,fog,\tthick\n6,clear",
        "d6;Weather\n1-3;rain\n4-5;fog, thick\n6;clear",
        "Weather (1d6)\n=======\n- 1-3. rain\n- 4-5) fog, thick\n- (6) clear\n\nPosted in June",
        "D6\nWeather\n1-3\nrain\n4-5\nfog, thick\n6\nclear",
        "1-3 rain\n4-5 fog,\n    thick\n6 clear",
        "3 kinds of weather\n1-3 rain\n4-5 fog, thick\n6 clear",
        "1-3\train\t6\tclear\n4-5\tfog, thick",
    ],
)
def test_a_table_is_pasted_as_it_stands(pasted):
    own = table(paste=pasted)
    assert (own.roll.removeprefix("1"), own.entries) == ("d6", WEATHER)


def test_a_spreadsheets_note_of_its_separator_is_no_title():
    pasted = "sep=;\nd2;Weather\n1;rain\n2;fog"
    assert read({"paste": pasted}, RandomTable).name == "Weather"


@pytest.mark.parametrize(
    ("pasted", "roll", "entries"),
    [
        ("01–50 a\n51–00 b", "d100", ["01-50 a", "51-00 b"]),
        ("2-6 a\n7-12 b", "2d6", ["2-6 a", "7-12 b"]),
        ("11-36 a\n41-66 b", "d66", ["11-36 a", "41-66 b"]),
        ("1. a\n2. b\n3. c", "d3", ["1 a", "2 b", "3 c"]),
        ("1. a\n1. b", "d2", ["1 a", "2 b"]),
        ("3. c\n2. b\n1. a", "d3", ["3 c", "2 b", "1 a"]),
        ("1 - 10 coins\n2 - 2d6 rats", "d2", ["1 10 coins", "2 2d6 rats"]),
        ("1\t-2 HP\n2\tor more", "d2", ["1 -2 HP", "2: or more"]),
        ("d4 Omens\na\nb\nc\nd", "d4", ["1 a", "2 b", "3 c", "4 d"]),
        ("rope\t5\nlamp\t12", "", ["rope, 5", "lamp, 12"]),
        ("2d6 wolves\n3 bears\nA crow", "", ["2d6 wolves", "3 bears", "A crow"]),
        ("# Finds\n* 3 coins\n* 2 nails\n* 7 teeth", "", ["3 coins", "2 nails", "7 teeth"]),
    ],
)
def test_the_dice_are_worked_out_from_what_was_pasted(pasted, roll, entries):
    own = table(paste=pasted)
    assert (own.roll, list(own.entries)) == (roll, entries)


def test_a_pasted_heading_names_the_table_and_no_words_are_lost():
    pasted = "# Weather (d6)\nRoll each dawn.\n1-5 rain\n6 fog\n\nBy the keeper"
    own = read({"paste": pasted}, RandomTable)
    assert (own.name, own.text) == ("Weather", "Roll each dawn.\nBy the keeper")


def test_a_table_calls_tables_and_dice():
    own = table(roll="d2", entries=["1 [[2d6]] wolves", "2 [[own]], then [[Own]]"])
    assert result(own, 2, 1, 3, 4, 1, 1, 1) == "7 wolves, then 2 wolves"


def test_a_table_that_only_calls_itself_ends():
    own = table(roll="d6", entries=["1-6 " + "[[own]] again " * 1_000])
    rolling = Rolling({"own": own}, Chance(1))
    assert len(rolling.on(own)[1]) <= MAX_TEXT
    assert len(rolling.dice) == 1 + MAX_CALLS


@pytest.mark.parametrize("game", GAME_IDS)
def test_each_game_has_ideas_for_the_oracle(game):
    tables = open_game(game).library.tables
    assert [id for id, each in tables.items() if each.open] == ["strangers", "places", "twists"]
    rolled = {Rolling(tables, Chance(n)).on(tables["strangers"])[1] for n in range(50)}
    assert len(rolled) > 45
    assert not any("[" in text for text in rolled)


SCRAPS = ["1", "2", "3", "6", "00", "11", "66", "-", "–", "+", "≤", " ", "\t", "|", ",", ";", '"']
SCRAPS += ["\n", "\n", "\n1", "\r", "#", ".", "**", "d6", "2d6", "d0", "rain", "[[own]]", "²", "\0"]


@settings(max_examples=600 * ROUNDS, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=24).map("".join))
def test_any_paste_is_refused_or_can_be_rolled_and_copied(pasted):
    try:
        own = read({"name": "Own", "paste": pasted}, RandomTable)
    except Refusal:
        return
    if not any(own.problems({"own": own})):
        assert Rolling({"own": own}, Chance(1)).on(own)[1]
        assert read(as_written(own), RandomTable) == own
