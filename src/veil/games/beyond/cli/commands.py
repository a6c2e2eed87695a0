"""Beyond the Veil's own commands. They import the rules when run, so that help is quick."""

import io
import sys
from collections.abc import Mapping, Sequence

import click

from veil.cli.options import (
    Typed,
    answer,
    asking,
    json_option,
    rule_option,
    show,
)
from veil.core.refusal import Refusal

_without = click.option(
    "--without",
    default="",
    metavar="CARDS",
    help='Cards that the deck lacks, such as "AS KH RJ".',
)
_attribute = click.option("--attribute", default="health", help="Health, unless given.")


@click.command()
@click.argument("attribute")
@click.option("--bonus", default="0", metavar="N", help="The Attribute's bonus.")
@click.option("--red-black", is_flag=True, help="Count only cards of the Attribute's colour.")
@click.option("--cards", help='Real cards, such as "8H 4C", in place of a draw.')
@rule_option
@json_option
def check(
    attribute: str,
    bonus: str,
    red_black: bool,
    cards: str | None,
    rules: dict[str, str],
    as_json: bool,
) -> None:
    """Make a Check in Beyond the Veil.

    ATTRIBUTE is health, sense, determination or charisma.
    """
    from veil.core.pieces.cards import labels
    from veil.games.beyond.checks.lone_check import lone_check

    made = lone_check(attribute, bonus, red_black, cards, rules)
    data = {"cards": made.cards, "passed": made.passed, "explanation": made.explanation}
    answer(as_json, data, f"Drew {labels(made.cards)}. {made.explanation}.")


@click.command()
@click.argument("cards", nargs=-1, required=True)
@rule_option
@json_option
def hand(cards: tuple[str, ...], rules: dict[str, str], as_json: bool) -> None:
    """Name the best poker hand in CARDS.

    With -, it answers for each line of standard input.
    """
    from veil.core.content.rules import read_rules
    from veil.core.pieces.cards import parse_cards
    from veil.core.pieces.poker import best_hand
    from veil.core.words import titled
    from veil.games.beyond.model.rules import Rules

    wild = read_rules(Rules(), rules).jokers_wild
    piped = cards == ("-",)
    lines = (
        io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace") if piped else [" ".join(cards)]
    )
    for number, line in enumerate(lines, 1):
        try:
            best = best_hand(parse_cards(line), wild)
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}" if piped else refusal.sentence) from None
        answer(as_json, {"best": best}, titled(best or "no cards"))


@click.command("check")
@click.option("--bonus", default="0", metavar="N", help="The Attribute's bonus.")
@click.option("--red-black", is_flag=True, help="Count only cards of the Attribute's colour.")
@_without
@_attribute
@asking
def odds_check(
    bonus: str, red_black: bool, without: str, attribute: str, rules: Typed, as_json: bool
) -> None:
    """Beyond: the chance of passing one Check."""
    from veil.games.beyond.lab import exact_odds

    show(exact_odds.check(bonus, red_black, without, attribute, rules), as_json)


@click.command("checks")
@_without
@_attribute
@asking
def odds_checks(without: str, attribute: str, rules: Typed, as_json: bool) -> None:
    """Beyond: the whole table of Checks, by bonus and kind."""
    from veil.games.beyond.lab import exact_odds

    show(exact_odds.check_table(without, attribute, rules), as_json)


@click.command("hands")
@_without
@asking
def odds_hands(without: str, rules: Typed, as_json: bool) -> None:
    """Beyond: the best hand in five cards."""
    from veil.games.beyond.lab import exact_odds

    show(exact_odds.five_cards(without, rules), as_json)


@click.command("baize")
@click.argument("cards", nargs=-1)
@click.option("--draws", default="", metavar="N", help="Cards dealt; enough for five unless given.")
@_without
@asking
def odds_baize(
    cards: tuple[str, ...], draws: str, without: str, rules: Typed, as_json: bool
) -> None:
    """Beyond: the chance of completing each hand from a Baize of CARDS."""
    from veil.games.beyond.lab import exact_odds

    show(exact_odds.baize(" ".join(cards), draws, without, rules), as_json)


COMMANDS: Mapping[str, Sequence[click.Command]] = {
    "veil": (check, hand),
    "odds": (odds_check, odds_checks, odds_hands, odds_baize),
}
