"""The promises of the protocol, under random play. `verify` counts the 54 cards at each step."""

import pytest
from msgspec.structs import replace

from tests.beyond.table import Table, cards, game_with, refused
from tests.random_play import random_play, told
from veil.core.pieces.cards import DECK
from veil.games.beyond.model.state import SHARED, Deck, with_character, with_conflict

HOUSE_RULES = [
    {},
    {"decks": "personal", "jokers_wild": False},
    {"check_cards": "sum", "suit_bonus": "check", "reshuffle": "every-check"},
    {"cards_drawn": 3, "baize_size": 9, "session_cards": 9},
    {"baize_size": 1, "grit": 1},
]


def nobody_is_left_waiting_on_nothing(state):
    game = game_with()
    assert bool(game.waiting(state)) == (game.busy(state) or bool(state.complications))


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.sampled
def test_random_play(seed):
    rules = HOUSE_RULES[seed % len(HOUSE_RULES)]
    _, history = random_play(game_with(), seed, 200, rules, nobody_is_left_waiting_on_nothing)
    lines = [line for line, _ in told(game_with(), rules, history)]
    assert len(lines) > 50 and [line for line in lines if not line.kind] == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda s: with_character(s, "Brann", baize=cards("AH")), "54 cards"),
        (lambda s: replace(s, decks={SHARED: Deck(DECK[1:])}), "54 cards"),
        (lambda s: replace(s, decks={}), "decks do not match"),
        (lambda s: with_character(s, "Brann", grit=8), "Grit is out of bounds"),
        (lambda s: with_conflict(s, acted=("Nobody",)), "not there"),
        (lambda s: with_conflict(s, acted=("Brann",)), "nobody can move"),
    ],
)
def test_a_state_that_play_cannot_reach_is_refused(spoil, cause):
    table = Table("Brann")
    table.fight()
    with refused(cause):
        table.game.verify(spoil(table.state))
