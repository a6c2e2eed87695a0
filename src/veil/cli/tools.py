"""One Check, hand, roll or cast, with no table."""

import io
import sys

import click

from veil.cli.options import answer, json_option, rule_option
from veil.core.refusal import Refusal

# So that "-1+d6" is a roll, and not an unknown option.
_LEADING_MINUS = {"ignore_unknown_options": True}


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


@click.command(context_settings=_LEADING_MINUS)
@click.argument("dice", nargs=-1, required=True)
@json_option
def roll(dice: tuple[str, ...], as_json: bool) -> None:
    """Roll DICE, such as 2d10+1 or 4d6kh3."""
    from veil.core.chance import Chance
    from veil.core.pieces.dice import face_words, parse_labelled

    notation, label = parse_labelled(" ".join(dice))
    rolled = notation.throw(Chance())
    faces = [die.face for die in rolled.dice]
    shown = f" (rolled {', '.join(map(face_words, rolled.dice))})" if faces else ""
    named = f"{notation} {label}".strip()
    answer(as_json, {"total": rolled.total, "faces": faces}, f"{named}: {rolled.total}{shown}")


@click.command()
@click.option("--dice", required=True, metavar="FACES", help='The Magic dice, such as "2 2 5".')
@rule_option
@json_option
def cast(dice: str, rules: dict[str, str], as_json: bool) -> None:
    """Read the Magic dice of a cast in Through the Veil."""
    from msgspec import to_builtins

    from veil.core.content.rules import read_rules
    from veil.core.pieces.dice import parse_faces
    from veil.core.words import counted
    from veil.games.through.checks.rolls import read_cast
    from veil.games.through.model.rules import Rules

    chosen = read_rules(Rules(), rules)
    faces = parse_faces(dice, chosen.magic_die)
    made = read_cast(faces, chosen)
    trouble = "a doom" if made.doom else "a mishap" if made.mishap else "no mishap"
    back = counted(made.returned, "die returns", "dice return")
    answer(as_json, to_builtins(made), f"[dice] {len(faces)}, [sum] {made.sum}; {back}; {trouble}.")


COMMANDS = (check, hand, roll, cast)
