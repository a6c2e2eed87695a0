"""Where the 54 cards go: reshuffles, real cards, won cards and sessions."""

import pytest

from tests.beyond.table import Table, cards, refused, seat_of
from veil.core.chance import Chance
from veil.core.play import Seat
from veil.core.refusal import Forbidden


def test_b10_a_reshuffle_in_mid_draw_leaves_held_cards_out():
    table = Table("Brann")
    table.hold("Brann", "AH AS AD AC RJ")
    table.leave_in_deck("9C")
    assert len(table.deck.discards) == 48
    assert "shuffled back" in table.check("Brann", "9C 2H")
    table.act("Brann", "accept")
    counts = len(table.deck.cards), len(table["Brann"].baize), len(table.deck.discards)
    assert counts == (47, 5, 2)


def test_b10_a_reshuffle_leaves_undecided_draws_out():
    table = Table("Brann", "Ida")
    table.leave_in_deck("9C 2H")
    table.check("Brann", "9C 2H")
    with refused("9♣ is not in the deck; it is in Brann's undecided draw"):
        table.check("Ida", "9C 3H")
    table.check("Ida", "4S 3H")
    assert table.view.deck.remaining == 50


def test_six_checks_at_once_hold_twelve_different_cards():
    names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]
    table, chance = Table(*names), Chance(1)
    table.leave_in_deck("2H 3H 4H 5H 6H")
    for name in names:
        command = table.offers(seat_of(name))["Sense ♠ Check"].command
        table.state = table.game.decide(table.state, seat_of(name), command, chance).state
    assert len({card for name in names for card in table[name].draw.cards}) == 12


def test_b10_house_rule_shuffles_before_every_check():
    table = Table("Brann", reshuffle="every-check")
    for _ in range(2):
        table.check("Brann", "9C 2H")
        table.act("Brann", "accept")
    assert (len(table.deck.cards), table.deck.discards) == (52, cards("9C 2H"))


def test_b10_house_rule_gives_each_a_deck_and_can_be_taken_back():
    table = Table("Brann", "Ida", decks="personal")
    table.hold("Brann", "AS")
    table.hold("Ida", "AS KS")
    assert table.view.deck is None
    assert (table["Brann"].deck.remaining, table["Ida"].deck.remaining) == (53, 52)
    table.gm("set_house_rules", rules={"decks": "shared"})
    assert (table["Brann"].baize, table["Ida"].baize) == (cards("AS"), cards("KS"))
    assert table.view.deck.remaining == 52


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("AS 2D", "A♠ is not in the deck; it is in Ida's Baize"),
        ("2D 9C", "9♣ is not in the deck; it is in the discards"),
        ("2D", "draws 2 cards, not 1"),
        ("2D 1X", "not a card"),
    ],
)
def test_a_real_card_that_cannot_have_been_drawn_is_refused(typed, cause):
    table = Table("Brann", "Ida")
    table.hold("Ida", "AS")
    table.check("Ida", "9C 2H")
    table.act("Ida", "accept")
    with refused(cause):
        table.act("Brann", "check", attribute="health", cards=typed)


def test_real_cards_across_a_reshuffle_can_be_typed_in_either_order():
    table = Table("Brann")
    table.leave_in_deck("9C")
    table.act("Brann", "check", attribute="health", cards="2H 9C")
    assert table["Brann"].draw.cards == cards("9C 2H")


@pytest.fixture
def overfull():
    table = Table("Brann")
    table.hold("Brann", "8H 2S KD 5C")
    table.gm("give_item", character="Brann", item="Marked Deck")
    table.tap("Brann", "Use Marked Deck", "JC 8S 3D")
    return table


def test_b16_cards_won_with_a_full_baize_wait_for_their_player(overfull):
    assert overfull.view.deck.drawn == cards("8S 3D")
    assert overfull.game.busy(overfull.state)
    assert overfull.choices("Brann")[0] == "Keep 8♠ in place of K♦"
    overfull.tap("Brann", "Keep 8♠ in place of 5♣")
    assert overfull.tap("Brann", "Let 3♦ go") == "Brann lets 3♦ go."
    assert overfull["Brann"].baize == cards("8H 2S KD JC 8S")
    assert overfull.choices("Brann") == []


def test_b16_a_waiting_card_takes_a_place_that_comes_free(overfull):
    assert "Brann keeps 8♠." in overfull.gm("take_cards", character="Brann", cards="KD")


def test_a_character_who_leaves_returns_every_card(overfull):
    overfull.gm("remove_character", character="Brann")
    assert len(overfull.deck.discards) == 7


@pytest.fixture
def played():
    table = Table(session_cards=3)
    table.join("Brann", "AH KH QH")
    table.check("Brann", "2S 3C")
    table.act("Brann", "stack_the_deck")
    return table


def test_b18_a_new_session_reshuffles_deals_three_and_restores_stack_the_deck(played):
    assert (played["Brann"].baize, played["Brann"].stacks_left) == (cards("AH KH QH"), 0)
    played.tap("GM", "End the session")
    played.tap("GM", "Begin session 2", "2S AH 7D")
    assert (played["Brann"].baize, played["Brann"].stacks_left) == (cards("2S AH 7D"), 1)
    assert (played.view.deck.remaining, played.deck.discards) == (51, ())


@pytest.mark.parametrize("fighting", [True, False])
def test_b18_after_mid_conflict_only_stack_the_deck_returns(played, fighting):
    if fighting:
        played.fight()
    played.gm("end_session", mid_conflict=not fighting)
    played.gm("begin_session")
    assert (played["Brann"].baize, played["Brann"].stacks_left) == (cards("AH KH QH"), 1)
    assert played.deck.discards == cards("2S 3C")


def test_b18_a_session_is_ended_by_the_gm_or_the_host_who_stands_in(played):
    with pytest.raises(Forbidden):
        played.send(seat_of("Brann"), "end_session")
    assert played.send(Seat("brann", "Host", host=True), "end_session") == "Session 1 ends."
