"""G5: how a journey's fights begin, and how its last one is told."""

import pytest

from tests.adventure.test_journeys import Run, both_games


@both_games
@pytest.mark.parametrize(("gm", "stage"), [(False, "fighting"), (True, "facing")])
def test_a_fight_chosen_on_the_map_begins_at_once_unless_a_gm_has_it_to_read_out(game, gm, stage):
    run = Run(game, gm=gm).to_the_map()
    run.choose("travel")
    assert (run.trail.here.kind, run.state.progress.stage) == ("fight", stage)


def test_a_boss_waits_for_the_party_and_the_last_ones_fall_leads_into_the_end():
    told = ('won.to = "onward"', 'won = { to = "onward", text = "It falls." }')
    run = Run("beyond", changes=(told,))
    run.until(lambda: run.trail.here and run.trail.here.kind == "boss")
    assert run.state.progress.stage == "facing"
    run.until(lambda: run.state.progress.ending)
    assert (run.state.progress.ending, run.state.progress.lead) == ("won", "It falls.")


@both_games
def test_each_story_is_offered_once_and_only_the_first_is_the_main_one(game):
    run = Run(game)
    run.do(run.leader, type="close_adventure")
    asked = run.referee.prompt(run.state, run.leader).options
    assert [each.weight for each in asked] == ["main"] + ["plain"] * (len(asked) - 1)
    assert "begin" not in {each.purpose for each in run.referee.options(run.state, run.leader)}
