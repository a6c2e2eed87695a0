"""Each line of the log gives the parts of what happened, but no secret."""

import pytest
from msgspec.structs import replace

from tests.beyond.table import Table
from veil.core.log import Result


def a_round(**foe):
    table = Table("Brann")
    table.fight(**foe)
    table.act("Brann", "attack", "KS 3D", foe="Ghoul")
    table.act("Brann", "accept", "2C 3C")
    table.act("Brann", "accept")
    return table


def parts(table):
    return [(line.kind, line.result) for line in table.lines if line.only is None]


def test_a_round_is_told_in_parts():
    assert parts(a_round())[-6:] == [
        ("round", Result(amount=1)),
        ("blow", Result("Brann", "Ghoul", outcome="pass", total=13, needed=9)),
        ("harm", Result("Brann", "Ghoul", amount=1, left=8, most=9)),
        ("blow", Result("Ghoul", "Brann", "a blow", "fail", total=3, needed=9, defending=True)),
        ("harm", Result("Ghoul", "Brann", amount=2, left=5, most=7)),
        ("round", Result(amount=2)),
    ]


def test_the_parts_are_the_same_whatever_a_hidden_foes_numbers():
    minion, boss = (parts(a_round(hidden=True, wounds=wounds)) for wounds in (3, 40))
    assert minion == boss
    assert ("blow", Result("Brann", "Ghoul", outcome="pass")) in boss
    assert ("harm", Result("Brann", "Ghoul")) in boss


@pytest.mark.parametrize("hidden", [False, True])
def test_a_bosss_fall_is_great_only_if_it_was_known_for_a_boss(hidden):
    table = Table("Brann")
    table.fight(wounds=40, hidden=hidden)
    table.gm("overrule_foe", foe="Ghoul", wounds=1)
    table.act("Brann", "attack", "KS 3D", foe="Ghoul")
    table.act("Brann", "accept")
    fall = Result("Brann", "Ghoul")
    if not hidden:
        fall = replace(fall, amount=1, left=0, most=40, great=True)
    assert parts(table)[-2:] == [("fall", fall), ("fight-end", Result(outcome="won"))]
