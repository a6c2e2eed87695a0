"""The GM's overrides and secrets."""

import pytest

from tests.beyond.table import GM, WATCHER, Table, cards, refused, seat_of
from veil.core.refusal import Forbidden

OVERRIDES = [
    ("overrule", {"coin": 12}, "The GM changes Brann's coin from 0 to 12."),
    ("overrule", {"sense": 2}, "The GM rules, for Brann: +3 Sense."),
    ("damage", {"amount": 3}, "The GM changes Brann's Grit from 7 to 4."),
    ("give_item", {"item": {"name": "Key"}}, "The GM gives Key to Brann."),
    ("give_cards", {"cards": "red joker"}, "The GM puts Red Joker in Brann's Baize."),
    ("take_cards", {"cards": "AH"}, "The GM discards A♥ from Brann's Baize."),
    ("rule_result", {"passed": True}, "The GM rules Brann's Health Check a pass."),
    ("bend_rule", {"rule": "target", "value": "7"}, "for Brann: −2 to the target number."),
    ("remove_character", {}, "Brann leaves the game."),
]


@pytest.fixture
def table():
    table = Table("Brann")
    table.hold("Brann", "AH")
    table.check("Brann", "2C 3C")
    return table


@pytest.mark.parametrize(("command", "fields", "said"), OVERRIDES)
def test_an_override_is_the_gms_alone_and_is_logged_in_plain_words(table, command, fields, said):
    with pytest.raises(Forbidden):
        table.act("Brann", command, **fields)
    before = table.state
    assert table.gm(command, character="brann", **fields).endswith(said)
    assert table.state != before


def test_a_ruled_number_still_moves_with_gear_and_can_be_lifted(table):
    table.gm("overrule", character="Brann", sense=2, max_grit=12, grit=12, stacks_left=3)
    table.gm("give_item", character="Brann", item="mourning-veil")
    brann = table["Brann"]
    assert (brann.attributes[1].value, brann.grit, brann.stacks_left) == (3, 12, 3)
    table.tap("GM", "Lift the rulings on Brann")
    brann = table["Brann"]
    assert (brann.attributes[1].value, brann.grit, brann.stacks_left) == (0, 7, 1)


@pytest.mark.parametrize(
    ("command", "fields", "cause"),
    [
        ("give_cards", {"cards": "2C"}, "2♣ is in Brann's undecided draw"),
        ("give_cards", {"cards": "2H 3H 4H 5H 6H"}, "room for 4 cards"),
        ("overrule", {"grit": 8}, "at most 7 Grit"),
        ("bend_rule", {"rule": "decks", "value": "personal"}, "whole table"),
    ],
)
def test_an_override_cannot_break_the_table(table, command, fields, cause):
    with refused(cause):
        table.gm(command, character="Brann", **fields)


def test_the_gm_changes_a_foes_numbers(table):
    table.fight()
    table.gm("overrule_foe", foe="ghoul", wounds=20, harm=5)
    assert (table["Ghoul"].wounds, table["Ghoul"].harm) == (20, 5)


def test_the_gm_wounds_a_foe_and_felling_the_last_wins_the_conflict(table):
    table.fight()
    table.gm("overrule_foe", foe="Ghoul", wounds=5)
    assert "Ghoul takes 2 wounds: 3 of" in table.gm("wound_foe", foe="ghoul", wounds=2)
    assert "the party has won" in table.gm("wound_foe", foe="Ghoul", wounds=9)
    with refused("no conflict"):
        table.gm("wound_foe", foe="Ghoul", wounds=1)


def seen_by_players(table):
    game, state, seat = table.game, table.state, seat_of("Brann")
    offers = table.offers(seat)
    return (
        game.view(state, seat),
        game.view(state, WATCHER),
        game.prompt(state, seat),
        offers,
        game.forms(state, seat),
        [game.odds(state, seat, option.command) for option in offers.values()],
        [(line.text, line.rules, line.cards) for line in table.lines if line.only is None],
    )


def test_b26_a_secret_check_and_prepared_foes_leave_no_trace():
    table = Table("Brann")
    before = seen_by_players(table)
    table.gm("check_in_secret", "KS 2C", character="Brann", attribute="sense")
    assert table.lines[-1].text.startswith("In secret: Brann makes a Sense Check, drawing K♠")
    table.gm("add_foes", foes=["dealer"], prepare=True)
    assert seen_by_players(table) == before
    assert "begins against The Dealer" in table.tap("GM", "Send in The Dealer")


def test_b26_foes_that_differ_in_hidden_numbers_look_alike():
    def story(numbers):
        table = Table("Brann", pack=f'[foes.shape]\nname="Shape"\n{numbers}')
        moves = [
            lambda: table.gm("add_foes", foes=["shape"], hidden=True),
            lambda: table.tap("Brann", "Attack Shape", "AH 2C"),
            lambda: table.tap("Brann", "Hit", "2S 3S"),
            lambda: table.act("Brann", "stack_the_deck"),
            lambda: table.gm("overrule_foe", foe="Shape", wounds=table_wounds(table) + 1),
        ]
        return [(move(), seen_by_players(table)) for move in moves]

    def table_wounds(table):
        return table.game.view(table.state, GM).conflict.foes[0].wounds

    weak = "wounds=5\nharm=1"
    strong = 'wounds=50\nharm=9\nrank="boss"\nadd={target=3, extra_wounds=2}'
    assert story(weak) == story(strong)


def test_b26_the_gm_reads_the_hidden_sums():
    table = Table("Brann")
    table.gm("add_foes", foes=["dealer"], hidden=True)
    table.tap("Brann", "Attack The Dealer", "9C 2C")
    line = table.lines[-1]
    assert line.text.endswith("Against hidden numbers, a failure.")
    assert "9 against 10 (The Dealer)" in line.gm_text
    assert line.cards == cards("9C 2C")
