"""The Dead Letter: what it holds, and that memories are its lives, its currency and its endings."""

import pytest

from tests.through.table import game_with
from veil.adventure.automatic.runs import play_out, ready_party
from veil.adventure.journeys.cards import card_of
from veil.core.content.stories.journeys import ONWARD

GAME = game_with()
JOURNEY = GAME.library.journeys["dead-letter"]
ADDRESSES = {
    "to-mother": "mother",
    "to-home": "home",
    "to-love": "love",
    "to-friend": "heart_friend",
    "to-yourself": "class",
}


def run(size, seed, bot="cautious", difficulty=1, **rules):
    party = ready_party(GAME, size, seed)
    return play_out(GAME, "dead-letter", party, bot, seed, rules, False, difficulty)


def pooled(kind):
    return [JOURNEY.scenes[id] for act in JOURNEY.acts for id in act.pool(kind)]


def foes_of(scenes):
    return {group.foe for scene in scenes if scene.fight for group in scene.fight.foes}


@pytest.fixture(scope="module")
def lone_runs():
    """Habit alone seldom reaches the postbox, so it is given a deep flask."""
    return [run(1, seed, flask_sips=12, flask_bonus=20, death_bonus=3) for seed in range(30)]


def test_it_has_enough_of_everything_and_all_of_it_has_a_picture():
    foes = [GAME.library.foes[id] for id in foes_of(JOURNEY.scenes.values())]
    bosses = [GAME.library.foes[scene.fight.foes[0].foe] for scene in pooled("boss")]
    cards = [card_of(reward, GAME) for reward in GAME.library.rewards.values()]
    assert (len(JOURNEY.acts), len(JOURNEY.difficulties)) == (3, 5)
    assert len(pooled("event")) >= 25 and len(foes) - len(bosses) >= 20 and len(cards) >= 40
    assert len(bosses) >= 5 and all(boss.mighty and boss.phases for boss in bosses)
    assert all(each.emblem for each in (*foes, *JOURNEY.scenes.values()))
    assert all(card.does and card.emblem != "chest" for card in cards)


def test_every_class_chooses_between_two_things_as_it_sets_out():
    pocket = [each for each in GAME.library.rewards.values() if "pocket" in each.pools]
    for calling in GAME.library.classes:
        assert sum(calling in each.classes for each in pocket) == 2, calling


def test_nobody_runs_from_a_fight_for_nothing_or_past_a_boss():
    assert all(scene.fight.fled.effects for scene in JOURNEY.scenes.values() if scene.fight)
    assert all(scene.fight.fled.to != ONWARD for scene in pooled("boss"))


def test_a_run_is_lost_only_with_fewer_than_three_memories(lone_runs):
    lost = [each for each in lone_runs if not each.won]
    assert 3 <= len(lost) <= 27
    for each in lost:
        assert all(who.humanity < 3 for who in each.state.play.characters.values())


def test_the_letter_goes_only_to_someone_who_is_remembered(lone_runs):
    addressed = [each for each in lone_runs if each.ending in ADDRESSES]
    assert len({each.ending for each in addressed}) >= 2
    for each in addressed:
        [who] = each.state.play.characters.values()
        assert ADDRESSES[each.ending] not in who.lost_memories


@pytest.mark.parametrize(("size", "difficulty"), [(2, 5), (3, 1), (5, 3)])
def test_parties_reach_an_ending_in_a_sound_state(size, difficulty):
    played = run(size, size, "bold", difficulty)
    GAME.verify(played.state.play)
    assert JOURNEY.scenes[played.ending].ending


@pytest.mark.parametrize(
    ("reward", "begins"),
    [("wet-blanket", "+8 hit points. +2 Magic dice."), ("punch-bowl", "+1 sip")],
)
def test_a_card_does_not_say_that_what_it_adds_comes_full(reward, begins):
    does = card_of(GAME.library.rewards[reward], GAME).does
    assert does.startswith(begins) and "You heal" not in does and "You regain" not in does
