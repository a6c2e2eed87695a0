"""One Check from a fresh deck, away from any table."""

from collections.abc import Mapping

from veil.core.chance import Chance
from veil.core.content.reading import read
from veil.core.content.rules import read_rules
from veil.core.pieces.cards import deck_with, parse_cards
from veil.core.refusal import Refusal
from veil.core.words import counted, spelling_of
from veil.games.beyond.checks.judging import Judgement, judge
from veil.games.beyond.model.attributes import ATTRIBUTES
from veil.games.beyond.model.content import Score
from veil.games.beyond.model.rules import Rules


def lone_check(
    attribute: str,
    bonus: int | str,
    red_black: bool,
    cards: str | None,
    house_rules: Mapping[str, object],
    seed: int | None = None,
) -> Judgement:
    rules = read_rules(Rules(), house_rules)
    tested = spelling_of(ATTRIBUTES, attribute, "Attribute")
    score = read(bonus, Score, name="bonus") + getattr(rules, tested)
    drawn = (
        Chance(seed).cards(deck_with(rules.jokers), rules.cards_drawn)
        if cards is None
        else parse_cards(cards)
    )
    if len(drawn) != rules.cards_drawn:
        raise Refusal(f"A Check draws {counted(rules.cards_drawn, 'card')}, not {len(drawn)}.")
    return judge(drawn, tested, score, red_black, rules)
