"""`veil odds`, `veil sim`, `veil playtest` and `veil compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from veil.cli.groups import SharedGroup
from veil.cli.options import (
    LEADING_MINUS,
    Crewed,
    Simulated,
    Typed,
    bot_options,
    crewed,
    json_option,
    pack_option,
    rule_option,
    show,
    simulated,
    together,
    typed_rules,
)
from veil.core.refusal import Refusal

if TYPE_CHECKING:
    from veil.core.content.files import Source

Packs = tuple["Source", ...]
Sets = tuple[str, ...]

_varied = together(
    click.option(
        "--set", "rule_set", multiple=True, metavar="ID", help="A set of house rules; repeatable."
    ),
    rule_option,
    pack_option,
)


class _Reported(Crewed):
    out: Path
    quick: bool


_reported = together(
    click.argument("game"),
    click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE.html"),
    click.option("--quick", is_flag=True, help="Fewer runs, and so wider intervals."),
    _varied,
    crewed,
    json_option,
)


def _help_if_bare() -> None:
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@click.group(cls=SharedGroup, invoke_without_command=True)
def odds() -> None:
    """Exact chances, from the rules that run the table."""
    _help_if_bare()


@odds.command("roll", context_settings=LEADING_MINUS)
@click.argument("dice", nargs=-1, required=True)
@json_option
def odds_roll(dice: tuple[str, ...], as_json: bool) -> None:
    """The chance of each total of DICE, such as 2d10+1."""
    from veil.lab.exact import rolls

    show(rolls.totals(" ".join(dice)), as_json)


@click.group(cls=SharedGroup, invoke_without_command=True)
def sim() -> None:
    """Play a duel, a fight or an adventure many times, on the real engine."""
    _help_if_bare()


@sim.command("fight")
@click.argument("game")
@click.option("--party", multiple=True, metavar="IDS", help="Ready-made characters or classes.")
@click.option("--sheet", "sheets", multiple=True, type=click.Path(path_type=Path), metavar="FILE")
@click.option("--foes", multiple=True, required=True, metavar="IDS", help='As in "3 rat, ogre".')
@bot_options
@_varied
@simulated(500)
def sim_fight(
    game: str,
    party: tuple[str, ...],
    sheets: tuple[Path, ...],
    foes: tuple[str, ...],
    bot: str | None,
    bold: bool,
    rule_set: Sets,
    rules: Typed,
    packs: Packs,
    **how: Unpack[Simulated],
) -> None:
    """Any party against any foes of GAME. `veil pack list` names them."""
    from veil.adventure.automatic.bots import read_bot
    from veil.cli.lab_output import simulation
    from veil.core.content.files import open_source
    from veil.lab.simulation.fights import read_fight
    from veil.lab.variant import read_variant

    variant = read_variant(game, rules, packs, rule_set)
    members: list[str | Source] = [*party, *map(open_source, sheets)]
    simulation(read_fight(variant, members, foes, read_bot(bot, bold)), **how)


@sim.command("adventure")
@click.argument("adventure")
@click.option("--party", multiple=True, metavar="IDS", help="Ready-made characters or classes.")
@click.option("--size", default="3", metavar="N", help="Without --party: how many to draw a run.")
@click.option("--difficulty", default="1", metavar="N", help="Of a journey.")
@bot_options
@_varied
@simulated(200)
def sim_adventure(
    adventure: str,
    party: tuple[str, ...],
    size: str,
    difficulty: str,
    bot: str | None,
    bold: bool,
    rule_set: Sets,
    rules: Typed,
    packs: Packs,
    **how: Unpack[Simulated],
) -> None:
    """A whole ADVENTURE or journey, and how it ends."""
    from veil.adventure.automatic.bots import read_bot
    from veil.cli.lab_output import simulation
    from veil.lab.simulation.adventures import read_adventure

    kind = read_bot(bot, bold)
    simulation(
        read_adventure(adventure, party, size, kind, rules, packs, rule_set, difficulty), **how
    )


@click.command()
@_reported
def playtest(
    game: str, rule_set: Sets, rules: Typed, packs: Packs, **how: Unpack[_Reported]
) -> None:
    """Playtest GAME, beyond or through, and write the findings as one HTML page."""
    from veil.cli.lab_output import report
    from veil.lab.variant import read_variant

    report([read_variant(game, rules, packs, rule_set)], **how)


@click.command()
@_reported
@click.option(
    "--base-set", multiple=True, metavar="ID", help="The other side's set of house rules."
)
@click.option("--base-rule", multiple=True, metavar="NAME=VALUE", help="The other side's rule.")
@click.option("--base-pack", multiple=True, type=click.Path(path_type=Path), metavar="FILE")
def compare(
    game: str,
    rule_set: Sets,
    rules: Typed,
    packs: Packs,
    base_set: Sets,
    base_rule: tuple[str, ...],
    base_pack: tuple[Path, ...],
    **how: Unpack[_Reported],
) -> None:
    """Playtest GAME twice, and say which differences are more than noise.

    One side has --set, --rule and --pack. The other is the game as drafted, or has --base-set,
    --base-rule and --base-pack.
    """
    from veil.cli.lab_output import report
    from veil.core.content.files import open_source
    from veil.lab.variant import read_variant

    base = read_variant(game, typed_rules(base_rule), [*map(open_source, base_pack)], base_set)
    changed = read_variant(game, rules, packs, rule_set)
    if changed.plays_like(base):
        raise Refusal("Both sides are the same; change one with --set, --rule or --pack.")
    report([base, changed], **how)


COMMANDS = (odds, sim, playtest, compare)
