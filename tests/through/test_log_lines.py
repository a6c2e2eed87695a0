"""The parts of a line's result give no secret away."""

import pytest
from msgspec.structs import replace

from tests.through.table import FAIL, PASS, Table
from veil.core.log import Result


def parts(table, kind):
    return [line.result for line in table.lines if line.kind == kind]


def test_a_death_names_who_died_and_not_the_words_that_they_forgot():
    table = Table("Aldric")
    table.die("Aldric")
    assert parts(table, "death") == [Result(target="Aldric", using="Home", left=4)]
    assert not any("knew of" in repr(line.result) for line in table.lines)


def test_healing_shows_only_what_was_gained():
    table = Table("Aldric")
    table.gm("damage", character="Aldric", amount=2)
    assert "heals fully" in table.gm("heal", character="Aldric", amount=99)
    table.gm("heal", character="Aldric", amount=3)
    assert [each.amount for each in parts(table, "heal")] == [2]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_blow_shows_the_harm_done_unless_the_foe_is_hidden(hidden):
    table = Table("Aldric")
    table.fight(hidden=hidden, armour=1)
    table.attack("Aldric", PASS, FAIL, 3)
    blow = Result("Aldric", "Ghoul", "bare hands", "pass", total=1, needed=5)
    assert parts(table, "blow") == [blow if hidden else replace(blow, amount=2, left=18, most=20)]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_foes_attack_shows_its_roll_unless_it_is_hidden(hidden):
    table = Table("Aldric")
    table.fight(hidden=hidden, attack=1)
    table.wait("Aldric")
    table.act("Aldric", "contest", FAIL, PASS, 3)
    back = Result("Aldric", "Ghoul", "bare hands")
    blow = Result("Ghoul", "Aldric", outcome="fail", back=back)
    if not hidden:
        blow = replace(blow, total=10, needed=5, back=replace(back, amount=3, left=17, most=20))
    assert parts(table, "blow") == [blow]


def test_harm_healing_and_checks_keep_a_hidden_foes_numbers():
    table = Table("Aldric")
    table.fight(hidden=True)
    table.gm("damage", character="Ghoul", amount=5)
    table.gm("heal", character="Ghoul", amount=9)
    table.gm("call_for_check", PASS, characters=["Ghoul"], stat="big")
    assert parts(table, "harm") == [Result(target="Ghoul", using="the GM", amount=5)]
    assert parts(table, "heal") == [Result(target="Ghoul", using="the GM", amount=9)]
    assert parts(table, "check") == [Result("Ghoul", using="big", outcome="pass")]
