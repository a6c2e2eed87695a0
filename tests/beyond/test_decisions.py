"""Calls for a Check, and the one decision after a draw."""

import pytest

from tests.beyond.table import GM, WATCHER, Table, cards, refused, seat_of
from veil.core.refusal import Forbidden


@pytest.fixture
def table():
    return Table("Brann", "Ida")


def test_b15_a_pass_can_be_accepted_or_given_up(table):
    table.check("Brann", "KS RJ")
    assert table.choices("Brann") == [
        "Accept the pass",
        "Fail on purpose, and keep Red Joker",
        "Fail on purpose, and keep K♠",
    ]


def test_b15_a_plain_failure_can_also_be_pushed_or_stacked(table):
    table.check("Brann", "2S 3C")
    assert table.choices("Brann") == [
        "Accept the failure",
        "Fail, and keep 2♠",
        "Fail, and keep 3♣",
        "Push your luck",
        "Stack the Deck",
    ]


def test_b9_drawn_cards_wait_and_then_go_to_the_discards(table):
    table.check("Brann", "KS 3C")
    assert (table.view.deck.drawn, table.view.deck.discards) == (cards("KS 3C"), ())
    table.tap("Brann", "Accept the pass")
    assert (table.view.deck.drawn, table.view.deck.discards) == ((), cards("KS 3C"))


def test_b17_giving_up_a_pass_keeps_one_card_and_ends_the_decision(table):
    table.check("Brann", "KS RJ")
    assert table.act("Brann", "keep_card", card="RJ") == (
        "Brann gives up the pass and keeps Red Joker."
    )
    assert (table["Brann"].baize, table.deck.discards) == (cards("RJ"), cards("KS"))
    for command, fields in (("keep_card", {"card": "KS"}), ("stack_the_deck", {}), ("push", {})):
        with refused("no draw to decide on"):
            table.act("Brann", command, **fields)


def test_b17_a_card_is_not_kept_for_free(table):
    table.check("Brann", "KS 3C")
    with refused("without failing"):
        table.act("Brann", "accept", keep="3C")
    with refused("drew K♠ and 3♣, not A♥"):
        table.act("Brann", "keep_card", card="AH")


def test_b12_a_push_draws_anew_as_red_black_and_only_once(table):
    table.check("Brann", "2S 3C")
    assert "A♠ is not red; 4♦ counts 4" in table.tap("Brann", "Push your luck", "AS 4D")
    assert table.deck.discards == cards("2S 3C")
    assert "Push your luck" not in table.choices("Brann")
    assert "faces a dire result" in table.tap("Brann", "Fail, and keep A♠")


def test_b12_a_high_risk_pass_wins_an_enormous_benefit(table):
    table.check("Brann", "9D 2C", red_black=True)
    assert "wins an enormous benefit" in table.act("Brann", "accept")


@pytest.mark.parametrize(
    ("drawn", "red_black", "rules", "cause"),
    [
        ("KS 2C", False, {}, "Only a failed Check"),
        ("KS 2C", True, {}, "Red/Black Check cannot be pushed"),
        ("3S 2C", False, {"may_push": False}, "cannot push"),
    ],
)
def test_b12_what_cannot_be_pushed(drawn, red_black, rules, cause):
    table = Table("Brann", **rules)
    table.check("Brann", drawn, red_black=red_black)
    with refused(cause):
        table.act("Brann", "push")


def test_b14_stacking_the_deck_saves_even_red_black_and_asks_the_gm_for_the_catch(table):
    table.check("Brann", "AS KS", red_black=True)
    assert "the Red/Black Health Check succeeds" in table.tap("Brann", "Stack the Deck")
    assert table.game.waiting(table.state) == ["the GM"]
    assert len(table.game.prompt(table.state, GM).options) == 3
    said = table.gm("add_complication", text="Your hat stays behind")
    assert said == "A complication for Brann: Your hat stays behind."
    assert table.game.prompt(table.state, GM) is None


def test_b14_each_character_stacks_once_a_session_and_a_restart_forgets_nothing(table):
    table.check("Brann", "2S 3C")
    table.act("Brann", "stack_the_deck")
    table.check("Brann", "4S 5C")
    table.check("Ida", "2D 3D")
    before = table.choices("Brann")
    table.restart()
    assert table.choices("Brann") == before
    with refused("again this session"):
        table.act("Brann", "stack_the_deck")
    assert "Stack the Deck" in table.choices("Ida")


def test_b14_a_pass_cannot_be_stacked(table):
    table.check("Brann", "KS 3C")
    with refused("only after a failure"):
        table.act("Brann", "stack_the_deck")


def test_b16_a_full_baize_gives_up_whichever_card_its_player_names(table):
    table.hold("Brann", "8H 8S KD 2C 5S")
    table.check("Brann", "KS 3C")
    with refused("full; name a card"):
        table.act("Brann", "keep_card", card="KS")
    table.tap("Brann", "Fail on purpose, and keep K♠ in place of 8♥")
    assert table["Brann"].baize == cards("8S KD 2C 5S KS")


@pytest.mark.parametrize(
    ("held", "suggestion"),
    [
        ("8H 8S KD 2C 5S", "Hit, and keep K♠ in place of 2♣"),
        ("9H 10S JD QC KD", "Hit"),
        ("2D 5D 7D 9D KD", "Hit"),
    ],
)
def test_the_suggested_swap_builds_a_hand_and_never_breaks_one(table, held, suggestion):
    table.hold("Brann", held)
    table.fight()
    table.tap("Brann", "Attack Ghoul", "AH KS")
    assert table.choices("Brann")[0] == suggestion


def test_a_double_tap_draws_two_cards_in_all(table):
    table.check("Brann", "KS 3C")
    with refused("must first decide"):
        table.check("Brann", "AH AD")
    assert table.view.deck.remaining == 52


def test_a_stale_tap_does_not_decide_a_later_draw(table):
    table.check("Brann", "2S 3C")
    stale = table.offers(seat_of("Brann"))["Accept the failure"].command
    table.act("Brann", "push", "4S 5C")
    with refused("That draw has been decided"):
        table.perform(seat_of("Brann"), stale)


def test_the_gm_calls_on_several_and_each_draws_for_the_stakes(table):
    said = table.gm("call_for_check", attribute="Sense", red_black=True, stakes="the ambush")
    assert said == (
        "The GM calls for a Red/Black Sense Check from Brann and Ida. At stake: the ambush."
    )
    table.tap("Ida", "Draw for the Red/Black Sense Check", "10S 2H")
    assert table["Ida"].draw.stakes == "the ambush"
    table.tap("GM", "Withdraw the call on Brann")
    assert table.game.waiting(table.state) == ["Ida"]


def test_a_matching_check_answers_the_call(table):
    table.gm("call_for_check", attribute="health", characters=["brann"])
    table.act("Brann", "check", attribute="health", cards="8♥, 4 of clubs")
    table.act("Brann", "accept")
    assert table.game.waiting(table.state) == []


def test_the_gm_answers_for_an_absent_player_but_makes_no_check_for_them(table):
    with pytest.raises(Forbidden):
        table.gm("check", "KS 3C", character="Brann", attribute="health")
    table.check("Brann", "KS 3C")
    assert table.offers(GM)["Brann: Accept the pass"].group == "Answer for Brann"
    assert table.tap("GM", "Brann: Accept the pass") == "Brann accepts the pass."


@pytest.mark.parametrize("seat", [seat_of("Ida"), WATCHER])
def test_nobody_else_decides_for_a_character(table, seat):
    table.check("Brann", "KS 3C")
    with pytest.raises(Forbidden):
        table.send(seat, "accept", character="Brann")


def test_a_failed_check_lists_accepting_first_and_suggests_the_free_card():
    table = Table("Brann")
    table.check("Brann", "2C 3C")
    accept, keep, *_ = table.offers(seat_of("Brann")).values()
    assert (accept.label, accept.weight) == ("Accept the failure", "plain")
    assert (keep.weight, keep.hint) == ("main", "For your Baize")
