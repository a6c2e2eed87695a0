"""One roll, with no table."""

import click

from veil.cli.options import LEADING_MINUS, answer, json_option


@click.command(context_settings=LEADING_MINUS)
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
