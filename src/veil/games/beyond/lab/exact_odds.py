"""Exact odds for Beyond the Veil, asked for as people type them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from veil.core.content.reading import read
from veil.core.content.rules import read_rules
from veil.core.pieces.cards import Card, deck_with, labels, parse_cards
from veil.core.pieces.poker import HANDS, Hand, cards_short
from veil.core.refusal import Refusal
from veil.core.words import counted, signed, spelling_of, titled
from veil.games.beyond.checks.odds import pass_chance
from veil.games.beyond.lab import hand_odds as hands
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import Score
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.present.wording import high_risk
from veil.lab.answers import Answer, Row, chance_row, chances
from veil.lab.figures import exact, percent

HouseRules = Mapping[str, object] | None


def check_odds(
    bonus: int | str = 0,
    *,
    red_black: bool = False,
    without: str = "",
    attribute: str = "health",
    rules: HouseRules = None,
) -> Fraction:
    """The chance of passing a Check, from a deck that lacks the cards in `without`."""
    table = read_rules(Rules(), rules or {})
    tested = spelling_of(ATTRIBUTES, attribute, "Attribute", "attribute")
    score = read(bonus, Score, name="bonus") + getattr(table, tested)
    deck = _deck(without, rules)
    hands.require_cards(deck, table.cards_drawn)
    return pass_chance(deck, tested, score, red_black, table)


def hand_odds(*, without: str = "", rules: HouseRules = None) -> dict[Hand, Fraction]:
    """The chance that each hand is the best in five cards."""
    counts = hands.best_hands(_deck(without, rules), read_rules(Rules(), rules or {}).jokers_wild)
    return {hand: Fraction(count, sum(counts.values())) for hand, count in counts.items()}


def _deck(without: str, rules: HouseRules, held: Sequence[Card] = ()) -> list[Card]:
    try:
        gone = {*parse_cards(without), *held}
    except Refusal as refusal:
        raise Refusal(refusal.sentence, "without") from None
    return [card for card in _whole(rules) if card not in gone]


def _whole(rules: HouseRules) -> tuple[Card, ...]:
    return deck_with(read_rules(Rules(), rules or {}).jokers)


def _from(without: str, rules: HouseRules) -> str:
    left = len(_deck(without, rules))
    return "a full deck" if left == len(_whole(rules)) else f"a deck of {counted(left, 'card')}"


def check(bonus: str, red_black: bool, without: str, attribute: str, rules: HouseRules) -> Answer:
    chance = check_odds(
        bonus, red_black=red_black, without=without, attribute=attribute, rules=rules
    )
    kind = high_risk(f"{titled(attribute.strip())} Check", red_black)
    title = f"A {kind} at {signed(read(bonus, Score))}, from {_from(without, rules)}"
    rows = [chance_row("Pass", chance), chance_row("Fail", 1 - chance)]
    return chances(title, "Result", rows, {"pass": exact(chance)})


def check_table(without: str, attribute: str, rules: HouseRules) -> Answer:
    table = read_rules(Rules(), rules or {})
    rows, data = [], {}
    for bonus in range(table.lowest, table.highest + 1):
        plain, red_black = (
            check_odds(bonus, red_black=kind, without=without, attribute=attribute, rules=rules)
            for kind in (False, True)
        )
        rows.append(Row(signed(bonus), (percent(plain, 1), percent(red_black, 1)), float(plain)))
        data[str(bonus)] = {"plain": exact(plain), "red_black": exact(red_black)}
    title = f"The chance of passing a {titled(attribute.strip())} Check"
    note = f"From {_from(without, rules)}. An Aspect Check is a plain one; a push is Red/Black."
    return Answer(title, [note], ("Bonus", "Plain", "Red/Black"), rows, data)


def five_cards(without: str, rules: HouseRules) -> Answer:
    odds = hand_odds(without=without, rules=rules)
    rows = [chance_row(titled(hand), chance, max(odds.values())) for hand, chance in odds.items()]
    data = {hand: exact(chance) for hand, chance in odds.items()}
    return chances(f"The best hand in five cards, from {_from(without, rules)}", "Hand", rows, data)


def baize(cards: str, draws: str, without: str, rules: HouseRules) -> Answer:
    table, held = read_rules(Rules(), rules or {}), parse_cards(cards)
    if len(held) > table.baize_size:
        raise Refusal(f"A Baize holds at most {counted(table.baize_size, 'card')}.", "cards")
    deck, drawn = _deck(without, rules, held), max(hands.FULL_HAND - len(held), 1)
    if draws.strip():
        drawn = read(draws, Annotated[int, Meta(ge=1, le=hands.FULL_HAND)], name="draws")
    dealt = hands.completions(held, deck, drawn, table.jokers_wild)
    kept = hands.completions_by_check(held, deck, table.cards_drawn, table.jokers_wild)
    rows, data = [], {}
    for hand in HANDS:
        short = cards_short(held, hand, table.jokers_wild)
        cells = (str(short or "held"), percent(kept[hand], 1), percent(dealt[hand], 1))
        rows.append(Row(titled(hand), cells, float(dealt[hand])))
        data[hand] = {"short": short, "next_check": exact(kept[hand]), "dealt": exact(dealt[hand])}
    more = counted(drawn, "more card")
    note = (
        f"“Next Check” gives that Check up for the most useful of its cards. The last column "
        f"deals {more} at random. A full Baize drops what it does not need."
    )
    columns = ("Hand", "Cards short", "Next Check", f"With {more}")
    title = f"Completing a hand from {labels(held) or 'an empty Baize'}"
    return Answer(title, [note], columns, rows, data)
