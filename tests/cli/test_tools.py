import json
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("arguments", "passed"),
    [
        (["health", "--bonus", "0", "--cards", "8H 4C"], True),
        (["Health", "--bonus", "+0", "--cards", "8♣, 4 of clubs"], False),
        (["health", "--bonus", "−1", "--cards", "8H 4C"], False),
        (["health", "--bonus", "-5", "--cards", "BJ 2C"], True),
        (["health", "--red-black", "--cards", "BJ AC"], False),
        (["sense", "--cards", "5H 4C", "--rule", "check_cards=sum"], True),
    ],
)
def test_check(veil, arguments, passed):
    assert veil.json("check", *arguments)["passed"] is passed


def test_a_check_explains_itself(veil):
    said = veil.says("check", "health", "--bonus", "0", "--cards", "8H 4C")
    assert "8♥ counts 9 in its own suit, +0 Health: 9 against 9, a pass" in said


def test_a_check_with_no_cards_draws_two(veil):
    assert len(set(veil.json("check", "sense")["cards"])) == 2


@pytest.mark.parametrize(
    ("arguments", "best"),
    [
        (["AS KS QS JS RJ"], "royal-flush"),
        (["AS KS QS JS RJ", "--rule", "jokers_wild=false"], "high-card"),
        (["2h", "2s"], "pair"),
        ([""], None),
    ],
)
def test_hand(veil, arguments, best):
    assert veil.json("hand", *arguments) == {"best": best}


def test_hands_from_a_windows_file_answer_line_for_line(veil):
    typed = "\ufeff2H 2S\r\n\r\nAH 2S 3D 4C 5H\r\n".encode()
    lines = veil.says("hand", "-", "--json", typed=typed).splitlines()
    assert [json.loads(line)["best"] for line in lines] == ["pair", None, "straight"]
    assert veil.refuses("hand", "-", typed=b"2H\n2X\n").startswith("Line 2: “2x” is not a card")


@pytest.mark.parametrize(("dice", "total"), [("2d1+1", 3), ("D1 − 2", -1), ("-3+d1", -2)])
def test_roll(veil, dice, total):
    assert veil.json("roll", dice)["total"] == total


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["2 2 5"], (9, 2, True, False)),
        (["4, 4, 4"], (12, 0, False, True)),
        (["2 2 5", "--rule", "mishaps=no"], (9, 2, False, False)),
    ],
)
def test_cast(veil, arguments, answer):
    cast = veil.json("cast", "--dice", *arguments)
    assert (cast["sum"], cast["returned"], cast["mishap"], cast["doom"]) == answer


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "helth"], "did you mean “health”?"),
        (["check", "health", "--cards", "8H"], "draws 2 cards, not 1"),
        (["check", "health", "--cards", "8H 8h"], "named twice"),
        (["check", "health", "--bonus", "two"], "whole number"),
        (["check", "health", "--rule", "check_card=sum"], "did you mean “check_cards”?"),
        (["check", "health", "--rule", "sum"], "NAME=VALUE"),
        (["check", "health", "--rule", "target=8", "--rule", "target=10"], "given twice"),
        (["roll", "2d"], "how many sides"),
        (["roll", "9999999d999999999"], "at most 1,000 dice"),
        (["cast", "--dice", "7"], "shows 1 to 6"),
        (["cast", "--dice", ""], "1 to 4"),
        (["cast", "--dice", "1 2 3 4 5"], "1 to 4"),
        (["cast"], "--dice"),
        (["rolls"], "No such command"),
    ],
)
def test_a_refusal_is_one_sentence_that_names_the_cause(veil, arguments, cause):
    sentence = veil.refuses(*arguments)
    assert cause in sentence
    assert "\n" not in sentence


def test_help_imports_nothing_heavy():
    script = "import sys, veil.cli; veil.cli.veil.main(['-h'], standalone_mode=False)"
    command = [sys.executable, "-c", f"{script}; print(*sys.modules)"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "veil.games.beyond.cli.commands" in loaded
    rules = {"veil.games.beyond.model", "veil.games.through.model", "veil.lab"}
    assert not {"litestar", "sqlalchemy", "matplotlib", "rich", *rules} & loaded
