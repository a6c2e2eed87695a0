import pytest

from tests.adventure.playing import FRIEND, GM, HOST, Evening, setting_out
from veil.core.refusal import Forbidden, Refusal


def test_a_lone_player_is_in_the_first_scene_after_two_taps():
    evening = setting_out()
    assert (evening.story().name, evening.story().text) == ("The near bank", "Brown water.")
    assert list(evening.asked(HOST)) == ["Search the reeds", "Wade in"]


def test_a_passed_check_opens_a_way_and_cannot_be_taken_again():
    evening = setting_out()
    evening.tap(HOST, "Search the reeds", "KS 2C")
    assert evening.story().sequel == "", "the story waits for the decision on the draw"
    evening.tap(HOST, "Accept the pass")
    assert evening.story().sequel == "A rope!"
    assert list(evening.asked(HOST)) == ["Swing across", "Wade in"]
    evening.tap(HOST, "Swing across")
    assert evening.story().ending == "won"


def test_a_failed_check_moves_the_story_on_too():
    evening = setting_out()
    evening.tap(HOST, "Search the reeds", "3H 2C")
    evening.tap(HOST, "Accept the failure")
    assert evening.story().sequel == "Only mud."
    assert list(evening.asked(HOST)) == ["Wade in"]


def test_the_automatic_gm_supplies_the_complication_of_a_stacked_deck():
    evening = setting_out()
    evening.tap(HOST, "Search the reeds", "3H 2C")
    evening.tap(HOST, "Stack the Deck")
    assert evening.story().sequel == "A rope!"
    assert evening.referee.waiting(evening.state) == []


def test_a_choice_shows_the_odds_of_its_check():
    evening = setting_out()
    search, wade = (option.command for option in evening.asked(HOST).values())
    assert evening.referee.odds(evening.state, HOST, search)[0].chance == "40/53"
    assert evening.referee.odds(evening.state, HOST, wade) == ()


def test_a_lost_fight_leads_back_to_the_last_rest_whose_effects_do_not_repeat():
    evening = setting_out()
    evening.tap(HOST, "Wade in")
    assert evening.story().lead == "It is cold."
    evening.tap(HOST, "Begin the fight")
    evening.tap(HOST, "Attack Eel", "2C 3C")
    evening.tap(HOST, "Accept the miss", "2S 3S")
    evening.tap(HOST, "Take the blow")
    story = evening.story()
    assert (story.lead, story.text) == ("You wash up.", "The bank again.\n\nYou drip.")
    assert evening.character("Ash").coin == 2


@pytest.mark.parametrize(
    ("bots", "foes"), [((), "Eel"), (("elm",), "Eel ×2"), (("elm", "yew"), "Eel ×3 and Pike")]
)
def test_a_fight_grows_with_the_party(bots, foes):
    evening = setting_out(*bots)
    evening.tap(HOST, "Wade in")
    assert evening.referee.prompt(evening.state, HOST).text == f"Against you: {foes}."


def test_two_players_who_choose_at_once_make_one_choice():
    evening = setting_out()
    evening.tap(FRIEND, "Elm")
    late = evening.asked(FRIEND)["Elm: Search the reeds"].command
    evening.tap(HOST, "Wade in")
    with pytest.raises(Refusal, match="The story has moved on"):
        evening.do(FRIEND, late)


def test_a_late_tap_is_refused_though_the_same_choice_is_open_again():
    evening = setting_out()
    late = evening.asked(HOST)["Wade in"].command
    evening.tap(HOST, "Search the reeds", "3H 2C")
    evening.tap(HOST, "Accept the failure")
    with pytest.raises(Refusal, match="The story has moved on"):
        evening.do(HOST, late)


def test_nobody_chooses_for_another_player_s_character():
    evening = setting_out()
    evening.tap(FRIEND, "Elm")
    with pytest.raises(Forbidden, match="Ash belongs to another seat"):
        evening.do(FRIEND, evening.asked(HOST)["Wade in"].command)


def test_a_human_gm_runs_the_same_scenes_and_alone_reads_their_notes():
    evening = Evening(automatic=False)
    evening.tap(FRIEND, "Ash")
    evening.tap(GM, "Begin The Ford")
    assert evening.story(GM).notes == "The rope is under the stone."
    assert (evening.story(FRIEND).notes, evening.asked(FRIEND)) == ("", {})
    with pytest.raises(Forbidden):
        evening.do(FRIEND, evening.asked(GM)["Wade in"].command)
    evening.do(GM, {"type": "go_to_scene", "scene": "Far Side"})
    assert evening.story(FRIEND).ending == "won"


def test_an_adventure_can_be_set_aside_and_begun_again():
    evening = setting_out()
    with pytest.raises(Refusal, match="still being played"):
        evening.do(HOST, {"type": "begin_adventure", "adventure": "ford"})
    evening.do(HOST, {"type": "close_adventure"})
    assert evening.story() is None
    evening.tap(HOST, "Begin The Ford")
    assert evening.story().text == "Brown water."


def test_an_adventure_that_was_set_aside_resumes_with_all_that_the_party_had_done():
    evening = setting_out()
    evening.tap(HOST, "Search the reeds", "KS 2C")
    evening.tap(HOST, "Accept the pass")
    story, choices = evening.story(), list(evening.asked(HOST))
    evening.do(HOST, {"type": "close_adventure"})
    assert list(evening.asked(HOST)) == ["Resume The Ford", "Begin The Ford again"]
    assert "will be lost" in evening.asked(HOST)["Begin The Ford again"].confirm
    evening.tap(HOST, "Resume")
    assert (evening.story(), list(evening.asked(HOST))) == (story, choices)
    assert evening.character("Ash").coin == 2


@pytest.mark.parametrize("at_once", [True, False])
def test_a_fight_that_was_set_aside_counts_only_if_the_story_resumes_before_it_ends(at_once):
    evening = setting_out()
    evening.tap(HOST, "Wade in")
    evening.tap(HOST, "Begin the fight")
    evening.do(HOST, {"type": "close_adventure"})
    if at_once:
        evening.tap(HOST, "Resume")
    evening.tap(HOST, "Attack Eel", "2C 3C")
    evening.tap(HOST, "Accept the miss", "2S 3S")
    evening.tap(HOST, "Take the blow")
    if at_once:
        assert evening.story().lead == "You wash up."
    else:
        evening.tap(HOST, "Resume")
        assert list(evening.asked(HOST)) == ["Begin the fight"]


def test_an_id_that_only_looks_right_is_taken_for_the_real_one():
    evening, ford = Evening(automatic=False), "f\N{CYRILLIC SMALL LETTER O}rd"
    evening.tap(HOST, "Ash")
    evening.do(GM, {"type": "begin_adventure", "adventure": ford, "scene": "bаnk"})
    evening.do(GM, {"type": "go_to_scene", "scene": "bаnk"})
    evening.do(GM, {"type": "close_adventure"})
    evening.do(GM, {"type": "resume_adventure", "adventure": ford})
    assert (evening.state.progress.adventure, evening.state.progress.scene) == ("ford", "bank")
