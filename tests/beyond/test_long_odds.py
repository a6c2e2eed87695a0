"""The Long Odds: its own rule, the foes that turn on it, and what the journey holds."""

import pytest

from tests.beyond.table import GM, Table, cards, game_with, seat_of
from tests.chance import Scripted
from veil.adventure.automatic.runs import play_out, ready_party
from veil.core.play import Play

LIBRARY = game_with().library
JOURNEY = LIBRARY.journeys["long-odds"]


def facing(*foes):
    table = Table("Brann")
    table.gm("give_item", character="Brann", item="lucks-cat")
    table.gm("add_foes", foes=list(foes))
    return table


def kitty(table):
    return sum(each.value for each in table["Brann"].counters if each.name == "Kitty")


def throw_an_attack(table, drawn):
    table.act("Brann", "attack", drawn, foe="The Sleeper")
    table.act("Brann", "keep_card", card=drawn.split()[0])


@pytest.mark.parametrize(("hand", "lost"), [("high-card", 0), ("pair", 4), ("flush", 10)])
def test_the_kitty_pays_by_the_size_of_the_hand(hand, lost):
    table = facing("sleeper")
    table.hold("Brann", "2S 4S QS")
    throw_an_attack(table, "KS 3D" if hand == "flush" else "QH 3D")
    table.act("Brann", "attack", "JS 3C", foe="The Sleeper")
    table.act("Brann", "keep_card", "AH AD", card="JS")
    assert kitty(table) == 2
    before = table["The Sleeper"].wounds
    table.act("Brann", "play_hand", hand=hand)
    assert (before - table["The Sleeper"].wounds, kitty(table)) == (lost, 0 if lost else 2)


def test_a_check_that_had_failed_anyway_does_not_feed_the_kitty():
    table = facing("sleeper")
    throw_an_attack(table, "2S 3D")
    assert kitty(table) == 0


def test_madame_pennys_fortune_costs_a_point_for_each_card_held():
    table = Table("Brann")
    table.hold("Brann", "2S 4S QS")
    before = table["Brann"].grit
    table.gm("give_status", bearer="Brann", status="foretold")
    assert table["Brann"].grit == before - 3


def test_every_event_offers_a_choice_even_to_those_who_have_nothing():
    events = {id for act in JOURNEY.acts for id in act.events}
    assert len(events) >= 25
    for id in events:
        choices = JOURNEY.scenes[id].choices
        assert len(choices) >= 3, id
        assert sum(not (each.needs or each.condition) for each in choices) >= 2, id


def test_every_boss_has_a_phase_and_cannot_be_run_past():
    fights = [JOURNEY.scenes[id].fight for act in JOURNEY.acts for id in act.bosses]
    assert len(fights) >= 5
    for fight in fights:
        assert LIBRARY.foes[fight.foes[0].foe].phases
        assert fight.fled is None and JOURNEY.scenes[fight.lost.to].ending == "lost"


@pytest.mark.parametrize(("size", "difficulty"), [(1, 1), (1, 5), (2, 3), (5, 1)])
def test_any_party_reaches_an_ending(size, difficulty):
    party = ready_party(game_with(), size, 0)
    run = play_out(game_with(), "long-odds", party, seed=0, log=False, difficulty=difficulty)
    assert JOURNEY.scenes[run.ending].ending and run.route[0] in JOURNEY.acts[0].fights


def test_every_class_has_three_things_to_bring_from_home():
    home = [each for each in LIBRARY.rewards.values() if "home" in each.pools]
    for id in LIBRARY.classes:
        assert sum(id in each.classes for each in home) == 3, id


def test_no_hand_can_be_hoarded_past_the_cabin_of_the_morning_stakes():
    cabin = LIBRARY.adventures["morning-stakes"].scenes["cabin"]
    ways_up = [way for _, way in cabin.ways() if way.to]
    assert ways_up
    for way in ways_up:
        table = Table("Brann")
        table.hold("Brann", "8H 8S 8D KC KH")
        play = Play(table.state, GM, LIBRARY, Scripted(cards="2C 5D 9S"))
        for effect in way.effects:
            table.game.cue_effect(play, effect, "Brann")
        assert set(play.state.characters["Brann"].baize) == set(cards("2C 5D 9S"))


def test_the_cat_makes_a_company_pay():
    table = Table("Brann", "Cora", "Ida")
    for name in ("Brann", "Cora", "Ida"):
        table.gm("give_item", character=name, item="lucks-cat")
    assert table.fight().count("is In a Crowd") == 3


@pytest.mark.parametrize(
    ("held", "dealt", "after"),
    [("2S", "3H 7H", 3), ("2S 4S QS 9D", "3H", 5), ("2S 4S QS 9D 5C", "", 5)],
)
def test_the_third_glove_draws_only_what_there_is_room_for(held, dealt, after):
    table = Table("Brann")
    table.gm("give_item", character="Brann", item="third-glove")
    table.hold("Brann", held)
    table.gm("add_foes", dealt, foes=["sleeper"])
    brann = table.state.characters["Brann"]
    assert (len(brann.baize), brann.surplus) == (after, ())


def test_a_long_fight_on_the_top_deck_blows_a_hoard_away():
    scenes = LIBRARY.adventures["morning-stakes"].scenes
    assert scenes["office"].effects == scenes["wheelhouse"].effects
    table = Table("Brann")
    table.hold("Brann", "8H 8S 8D KC")
    table.gm("give_status", bearer="Brann", status=scenes["office"].effects[0].status)
    table.gm("add_foes", foes=["bore"])
    held = []
    for _ in range(4):
        table.act("Brann", "end_turn")
        held.append(len(table.state.characters["Brann"].baize))
    assert held == [4, 4, 4, 2]


def test_a_hand_says_that_the_kitty_will_pounce_only_once_it_is_fed():
    table = facing("sleeper")
    table.hold("Brann", "2S 2H QS")

    def hints():
        offers = table.offers(seat_of("Brann")).values()
        return [each.hint for each in offers if each.purpose == "ability"]

    assert hints() == ["With no ability"] * 2
    throw_an_attack(table, "KS 3D")
    assert hints() == ["Sets off The Kitty Pounces: 2 wounds in all", "With no ability"]


def test_a_hand_shows_what_it_would_deal_to_each_foe_and_then_deals_it():
    table = facing("sleeper")
    table.gm("add_foes", foes=["empty-coat"])
    table.gm("give_item", character="Brann", item="duelling-pistols")
    table.gm("give_item", character="Brann", item="widows-teapot")
    table.hold("Brann", "2S 2H QS")
    before = table.state.conflict.foes
    pair = table.offers(seat_of("Brann"))["Play a pair"]
    assert pair.tolls
    table.tap("Brann", "Play a pair", "9C")
    after = table.state.conflict.foes
    for toll in pair.tolls:
        left = before[toll.foe].wounds - toll.amount
        assert left <= 0 if toll.fells else after[toll.foe].wounds == left
    assert {n for n in before if after.get(n) != before[n]} == {each.foe for each in pair.tolls}


def test_a_move_that_brings_a_status_says_what_the_status_does():
    table = facing("madame-penny")
    table.gm("change_intent", foe="Madame Penny", move="It All Comes True")
    assert "Foretold: Lose 1 Grit at once" in table.view.conflict.foes[0].intent.text
