"""Each pack of `examples/beyond` does what it says."""

from fractions import Fraction
from math import comb
from pathlib import Path

import veil
from tests.beyond.table import Table, cards, refused, seat_of
from tests.tables.room import Room, all_cards, view
from veil.core.chance import Chance
from veil.core.content.files import open_source
from veil.core.pieces.cards import Card
from veil.games.beyond.checks.calls import Check
from veil.games.beyond.checks.decisions import Accept
from veil.games.beyond.lab.check_studies import FIRST, two_at_a_table
from veil.lab.variant import read_variant
from veil.tables.log.fairness import fairness
from veil.tables.saves.records import Entry
from veil.tables.tape import Tape

EXAMPLES = Path(__file__).parents[2] / "examples" / "beyond"


def text_of(*ids):
    texts = ((EXAMPLES / f"{id}.toml").read_text("utf-8") for id in ids)
    return "".join(text.replace('game = "beyond"', "") for text in texts)


def under(*ids):
    table = Table(pack=text_of(*ids))
    table.gm("set_house_rules", named=list(ids), rules={"session_cards": 0})
    table.join("Brann")
    return table


def as_class(id, class_, held, **rules):
    table = Table("Cora", pack=text_of(id), **rules)
    table.join("Brann", **{"class": class_})
    table.hold("Brann", held)
    return table


def odds(table):
    check = table.game.read_command({"type": "check", "character": "Brann", "attribute": "health"})
    return [Fraction(each.chance) for each in table.game.odds(table.state, seat_of("Brann"), check)]


def test_missing_by_one_or_two_is_a_success_at_a_cost():
    table = under("near-miss")
    table.check("Brann", "7S 2C")
    assert table.choices("Brann") == ["Use Near miss", "Do not use Near miss"]
    with refused("must first say"):
        table.act("Brann", "accept")
    assert "Brann: Near miss. Brann's Check is a pass." in table.tap("Brann", "Use Near miss")
    assert table["Brann"].draw.explanation.endswith("a failure; Near miss makes it a pass")
    assert (table["Brann"].draw.passed, table["Brann"].grit) == (True, 6)
    table.act("Brann", "accept")
    table.check("Brann", "6S 3C")
    assert table.choices("Brann")[0] == "Accept the failure"


def test_aces_count_one_and_court_cards_ten():
    table = under("low-aces")
    assert "2♣ counts 2" in table.check("Brann", "AS 2C")
    table.act("Brann", "accept")
    assert "K♠ counts 10 (house rule), +0 Health: 10 against 9" in table.check("Brann", "KS 3C")
    passing = 5 * 4 + 1 + 2
    assert odds(under("low-aces")) == [1 - Fraction(comb(54 - passing, 2), comb(54, 2))]


def test_a_pair_is_a_critical():
    table = under("critical-pairs")
    table.fight()
    assert "is a critical" in table.act("Brann", "attack", "2S 2C", foe="Ghoul")
    assert table.offers(seat_of("Brann"))["Hit"].hint == "Deal 2 wounds"
    table.act("Brann", "accept", "KS 3C")
    assert table["Ghoul"].wounds == 7


def test_four_jokers_are_drawn_entered_by_hand_and_counted():
    table = under("four-jokers")
    assert table.view.deck.remaining == 56
    assert odds(table) == [1 - Fraction(comb(27, 2), comb(56, 2))]
    assert odds(table) == [veil.check_odds(rules={"jokers": 4})]
    table.hold("Brann", "RJ")
    assert "Second Red Joker passes" in table.act(
        "Brann", "check", attribute="health", cards="RJ 2C"
    )
    table.act("Brann", "accept")
    table.gm("set_house_rules", rules={"jokers": 0})
    assert (table.view.deck.remaining, table["Brann"].baize) == (52, ())
    with refused("Red Joker is not in this table"):
        table.act("Brann", "check", attribute="health", cards="RJ 2C")
    with refused("Second Red Joker is not in this table"):
        table.hold("Brann", "RJ2")


def test_fairness_expects_four_jokers():
    tape = Tape(Chance(1), False)
    tape.cards(tuple(Card), 14)
    tallies = fairness(
        [Entry(1, 0, "gm", "check", "move", (), draws=tuple(tape.draws))], True
    ).tallies
    assert [row.expected for row in tallies[0].rows if row.label == "Jokers"] == [1]


def test_four_cards_are_drawn_and_any_can_be_kept():
    table = under("four-cards")
    assert odds(table) == [1 - Fraction(comb(54 - 11, 4), comb(54, 4))]
    assert "2♠, 3♠, K♣ and 4♦" in table.check("Brann", "2S 3S KC 4D")
    assert sum("keep" in label for label in table.choices("Brann")) == 4
    table.act("Brann", "keep_card", card="4D")
    assert (table.view.deck.remaining, len(table.view.deck.discards)) == (50, 3)


def test_failing_on_purpose_heals_one_and_plain_failing_does_not():
    table = under("learn-from-failure")
    table.gm("damage", character="Brann", amount=3)
    for drawn, kept, grit in (("2S 3S", "2S", 4), ("KS 4S", "KS", 5)):
        table.check("Brann", drawn)
        table.act("Brann", "keep_card", card=kept)
        assert table["Brann"].grit == grit


def test_an_ability_wounds_by_its_cards_rank():
    table = as_class("thrown-card", "cardsharp", "8H 8S")
    table.fight()
    assert table["Brann"].abilities[0].does == "One foe: wounds equal to half the highest rank"
    assert "takes 4 wounds" in table.act("Brann", "play_hand", ability="Thrown Card")


def test_only_a_flush_of_hearts_pays():
    table = as_class("hearts-ease", "comforter", "2S 4S 6S 8S 10S", baize_size=9)
    table.gm("damage", character="Cora", amount=5)
    assert not any("Ease" in label for label in table.offers(seat_of("Brann")))
    assert not table["Brann"].abilities[0].ready
    with refused("only if the suit is hearts"):
        table.act("Brann", "play_hand", ability="Heart's Ease")
    table.gm("take_cards", character="Brann", cards="2S")
    table.hold("Brann", "3H 5H 9H KH RJ")
    table.tap("Brann", "Heart's Ease (flush)")
    assert (table["Cora"].grit, table["Brann"].baize) == (7, cards("4S 6S 8S 10S"))


def test_a_card_is_passed_to_an_ally_whoever_owns_the_deck():
    for decks in ("shared", "personal"):
        table = as_class("under-the-table", "accomplice", "2S KH", decks=decks)
        told = table.act("Brann", "play_hand", ability="Under the Table", cards="KH")
        assert "Brann passes K♥ to Cora." in told
        assert (table["Brann"].baize, table["Cora"].baize) == (cards("2S"), cards("KH"))


def test_the_lab_plays_under_several_sets_at_once():
    ids = ["near-miss", "critical-pairs", "four-jokers"]
    packs = [open_source(EXAMPLES / f"{id}.toml") for id in ids]
    variant = read_variant("beyond", {}, packs, ids)
    assert (variant.rules.sets, variant.rules.jokers) == ("near-miss critical-pairs", 4)
    assert read_variant("beyond", {}, packs, "Near miss, critical-pairs,four-jokers") == variant
    fight = ("beyond", "hob", "2 empty-coat")
    plain, helped = (
        veil.simulate_fight(
            *fight, runs=80, seed=1, rules=rules, packs=[EXAMPLES / "critical-pairs.toml"]
        )
        for rules in ({"target": 17}, {"target": 17, "sets": "critical-pairs"})
    )
    assert plain["won"] < helped["won"]


def test_the_labs_scripted_checks_are_not_interrupted_by_a_house_rule():
    variant = read_variant("beyond", {}, [open_source(EXAMPLES / "near-miss.toml")], "near-miss")
    table = two_at_a_table(variant, "1")
    for _ in range(40):
        table.move(Check(FIRST.name, "sense"), FIRST)
        table.move(Accept(FIRST.name), FIRST)
    assert not table.game.waiting(table.state)


def test_a_table_remembers_its_sets_and_undo_takes_a_trigger_back(tmp_path):
    database = f"sqlite:///{tmp_path}/veil.db"
    with Room(database) as room:
        gm, player, _ = room.table("beyond")
        text = 'game = "beyond"\n' + text_of("critical-pairs", "four-jokers")
        room.do(gm, "add_pack", file={"name": "mine.toml", "text": text})
        room.do(gm, "set_house_rules", named=["critical-pairs", "four-jokers"])
        room.do(player, "use_real_dice")
        question = room.do(player, "check", character="Brann", attribute="sense")
    with Room(database) as room:
        gm, player = room.sit(gm), room.sit(player)
        deck = gm.state.play.decks[""].cards
        pair = [f"{rank}{suit}" for rank in "234" for suit in "HSDC" if f"{rank}{suit}" in deck]
        pair = next((a, b) for a in pair for b in pair if a < b and a[0] == b[0])
        room.do(player, "enter_throw", question=question, cards=" ".join(pair))
        assert view(gm)["characters"][0]["draw"]["passed"] and all_cards(view(gm)) == 56
        room.do(gm, "undo")
        assert view(gm)["characters"][0]["draw"] is None and all_cards(view(gm)) == 56
