"""Through the Veil's own commands. They import the rules when run, so that help is quick."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from veil.cli.options import (
    Typed,
    answer,
    asking,
    json_option,
    rule_option,
    show,
    simulated,
    together,
)

_fighters = together(click.argument("first"), click.argument("second"))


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
    from veil.games.through.magic.magic_dice import read_cast
    from veil.games.through.model.rules import Rules

    chosen = read_rules(Rules(), rules)
    faces = parse_faces(dice, chosen.magic_die)
    made = read_cast(faces, chosen)
    trouble = "a doom" if made.doom else "a mishap" if made.mishap else "no mishap"
    back = counted(made.returned, "die returns", "dice return")
    answer(as_json, to_builtins(made), f"[dice] {len(faces)}, [sum] {made.sum}; {back}; {trouble}.")


@click.command("cast")
@click.option("--dice", required=True, metavar="N", help="How many Magic dice.")
@asking
def odds_cast(dice: str, rules: Typed, as_json: bool) -> None:
    """Through: the chances of a mishap and of a doom."""
    from veil.games.through.lab import exact_odds

    show(exact_odds.cast(dice, rules), as_json)


@click.command("exchange")
@click.option("--attack", default="1", metavar="N", help="The attacker's dice; 1 unless given.")
@click.option("--stat", default="5", metavar="N", help="The attacker's stat; 5 unless given.")
@click.option("--contest", default="1", metavar="N", help="The defender's dice; 1 unless given.")
@click.option("--against", default="5", metavar="N", help="The defender's stat; 5 unless given.")
@asking
def odds_exchange(
    attack: str, stat: str, contest: str, against: str, rules: Typed, as_json: bool
) -> None:
    """Through: the four results of one exchange."""
    from veil.games.through.lab import exact_odds

    show(exact_odds.exchange(attack, stat, contest, against, rules), as_json)


@click.command("duel")
@_fighters
@asking
def odds_duel(first: str, second: str, rules: Typed, as_json: bool) -> None:
    """Through: who wins a plain duel.

    A fighter is "hp=16 stat=5 stamina=3 damage=d6 attack=1 contest=1". The last two are the dice
    spent, 1 unless given.
    """
    from veil.games.through.lab.duels import read_duel

    show(read_duel(first, second, rules).answer(), as_json)


@click.command("duel")
@_fighters
@rule_option
@simulated(10_000)
def sim_duel(first: str, second: str, rules: Typed, **how: Any) -> None:
    """Through: a plain duel. Fighters are written as for `veil odds duel`."""
    from veil.cli.lab_output import simulation
    from veil.games.through.lab.duels import read_duel

    simulation(read_duel(first, second, rules).bounded(), **how)


COMMANDS: Mapping[str, Sequence[click.Command]] = {
    "veil": (cast,),
    "odds": (odds_cast, odds_exchange, odds_duel),
    "sim": (sim_duel,),
}
