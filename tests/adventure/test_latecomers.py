"""G5: joining a journey that is under way."""

import pytest

from tests.adventure.playing import FRIEND, HOST
from tests.adventure.test_journeys import HEROES, Run, both_games

GIFT = {
    "beyond": '{ do = "give-item", item = "charm-16", to = "party" }',
    "through": '{ do = "give", item = "charm-16", to = "party" }',
}
LEVELS = 'effects = [{ do = "level", to = "party" }, { do = "level", to = "party" }]'


def charms(run, name):
    return str(run.referee.sheet(run.state, name)).count("Charm 16")


@both_games
@pytest.mark.parametrize("in_a_fight", [False, True])
def test_a_latecomer_gets_the_openings_gifts_and_the_partys_level_once(game, in_a_fight):
    opening = '"It is open.",', f'"It is open.", reward = "elite", effects = [{GIFT[game]}],'
    way = '"Set out", then.to = "onward"', f'"Set out", then = {{ to = "onward", {LEVELS} }}'
    never_dealt = (
        'item = "charm-16" }]\npools = [',
        'item = "charm-16" }]\nif = "level > 9"\npools = [',
    )
    run = Run(game, changes=(opening, way, never_dealt)).to_the_map()
    first = run.hero.name
    held = charms(run, first)
    if in_a_fight:
        run.choose("travel")
    run.seats = (HOST, FRIEND)
    run.do(FRIEND, type="take_ready_made", character=HEROES[game][1])
    run.to_the_map()

    second = run.referee.party(run.state)[1].name
    assert run.trail.levels == {first: 3, second: 3}
    assert charms(run, first) == charms(run, second) == held > 0
    picks = [pick.character for pick in run.trail.picks]
    assert picks.count(first) == picks.count(second) == 3 + in_a_fight
