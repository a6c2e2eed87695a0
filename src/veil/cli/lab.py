"""`veil odds`, `veil sim`, `veil playtest` and `veil compare`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from veil.cli.options import json_option, pack_option, rule_option
from veil.core.refusal import Refusal

if TYPE_CHECKING:
    from veil.core.content.files import Source

Typed = dict[str, str]
Packs = tuple["Source", ...]
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _together(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


_asking = _together(rule_option, json_option)
_without = click.option(
    "--without",
    default="",
    metavar="CARDS",
    help='Cards that the deck lacks, such as "AS KH RJ".',
)
_attribute = click.option("--attribute", default="health", help="Health, unless given.")
_fighters = _together(click.argument("first"), click.argument("second"))
_bold = click.option("--bold", is_flag=True, help="Bold bots, not cautious ones.")
_varied = _together(
    click.option("--set", "rule_set", default="", metavar="ID", help="A set of house rules."),
    rule_option,
    pack_option,
)
_crewed = _together(
    click.option("--seed", metavar="N", help="One seed always gives one result."),
    click.option(
        "--workers", metavar="N", help="Processes to use; one for each core unless given."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)


def _simulated(runs: int) -> Decorator:
    return _together(
        click.option("--runs", default=str(runs), metavar="N", show_default=True),
        _crewed,
        click.option("--replay", metavar="RUN", help="Print the log of one run of this seed."),
        click.option("--csv", "as_csv", is_flag=True, help="Answer in CSV."),
        json_option,
    )


_reported = _together(
    click.argument("game"),
    click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE.html"),
    click.option("--quick", is_flag=True, help="Fewer runs, and so wider intervals."),
    _varied,
    _crewed,
    json_option,
)


def _show(answer: Any, as_json: bool) -> None:
    from veil.cli.lab_output import show

    show(answer, as_json)


def _help_if_bare() -> None:
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@click.group(invoke_without_command=True)
def odds() -> None:
    """Exact chances, from the rules that run the table."""
    _help_if_bare()


@odds.command("check")
@click.option("--bonus", default="0", metavar="N", help="The Attribute's bonus.")
@click.option("--red-black", is_flag=True, help="Count only cards of the Attribute's colour.")
@_without
@_attribute
@_asking
def odds_check(
    bonus: str, red_black: bool, without: str, attribute: str, rules: Typed, as_json: bool
) -> None:
    """Beyond: the chance of passing one Check."""
    from veil.games.beyond.lab import exact_odds

    _show(exact_odds.check(bonus, red_black, without, attribute, rules), as_json)


@odds.command("checks")
@_without
@_attribute
@_asking
def odds_checks(without: str, attribute: str, rules: Typed, as_json: bool) -> None:
    """Beyond: the whole table of Checks, by bonus and kind."""
    from veil.games.beyond.lab import exact_odds

    _show(exact_odds.check_table(without, attribute, rules), as_json)


@odds.command("hands")
@_without
@_asking
def odds_hands(without: str, rules: Typed, as_json: bool) -> None:
    """Beyond: the best hand in five cards."""
    from veil.games.beyond.lab import exact_odds

    _show(exact_odds.five_cards(without, rules), as_json)


@odds.command("baize")
@click.argument("cards", nargs=-1)
@click.option("--draws", default="", metavar="N", help="Cards dealt; enough for five unless given.")
@_without
@_asking
def odds_baize(
    cards: tuple[str, ...], draws: str, without: str, rules: Typed, as_json: bool
) -> None:
    """Beyond: the chance of completing each hand from a Baize of CARDS."""
    from veil.games.beyond.lab import exact_odds

    _show(exact_odds.baize(" ".join(cards), draws, without, rules), as_json)


@odds.command("roll", context_settings={"ignore_unknown_options": True})
@click.argument("dice", nargs=-1, required=True)
@json_option
def odds_roll(dice: tuple[str, ...], as_json: bool) -> None:
    """The chance of each total of DICE, such as 2d10+1."""
    from veil.lab.exact import rolls

    _show(rolls.totals(" ".join(dice)), as_json)


@odds.command("cast")
@click.option("--dice", required=True, metavar="N", help="How many Magic dice.")
@_asking
def odds_cast(dice: str, rules: Typed, as_json: bool) -> None:
    """Through: the chances of a mishap and of a doom."""
    from veil.games.through.lab import exact_odds

    _show(exact_odds.cast(dice, rules), as_json)


@odds.command("exchange")
@click.option("--attack", default="1", metavar="N", help="The attacker's dice; 1 unless given.")
@click.option("--stat", default="5", metavar="N", help="The attacker's stat; 5 unless given.")
@click.option("--contest", default="1", metavar="N", help="The defender's dice; 1 unless given.")
@click.option("--against", default="5", metavar="N", help="The defender's stat; 5 unless given.")
@_asking
def odds_exchange(
    attack: str, stat: str, contest: str, against: str, rules: Typed, as_json: bool
) -> None:
    """Through: the four results of one exchange."""
    from veil.games.through.lab import exact_odds

    _show(exact_odds.exchange(attack, stat, contest, against, rules), as_json)


@odds.command("duel")
@_fighters
@_asking
def odds_duel(first: str, second: str, rules: Typed, as_json: bool) -> None:
    """Through: who wins a plain duel.

    A fighter is "hp=16 stat=5 stamina=3 damage=d6 attack=1 contest=1". The last two are the dice
    spent, 1 unless given.
    """
    from veil.games.through.lab.duels import read_duel

    _show(read_duel(first, second, rules).answer(), as_json)


@click.group(invoke_without_command=True)
def sim() -> None:
    """Play a duel, a fight or an adventure many times, on the real engine."""
    _help_if_bare()


@sim.command("duel")
@_fighters
@rule_option
@_simulated(10_000)
def sim_duel(first: str, second: str, rules: Typed, **how: Any) -> None:
    """Through: a plain duel. Fighters are written as for `veil odds duel`."""
    from veil.cli.lab_output import simulation
    from veil.games.through.lab.duels import read_duel

    simulation(read_duel(first, second, rules).bounded(), **how)


@sim.command("fight")
@click.argument("game")
@click.option("--party", multiple=True, metavar="IDS", help="Ready-made characters or classes.")
@click.option("--sheet", "sheets", multiple=True, type=click.Path(path_type=Path), metavar="FILE")
@click.option("--foes", multiple=True, required=True, metavar="IDS", help='As in "3 rat, ogre".')
@_bold
@_varied
@_simulated(500)
def sim_fight(
    game: str,
    party: tuple[str, ...],
    sheets: tuple[Path, ...],
    foes: tuple[str, ...],
    bold: bool,
    rule_set: str,
    rules: Typed,
    packs: Packs,
    **how: Any,
) -> None:
    """Any party against any foes of GAME. `veil pack list` names them."""
    from veil.cli.lab_output import simulation
    from veil.core.content.files import open_source
    from veil.lab.simulation.fights import read_fight
    from veil.lab.variant import read_variant

    variant = read_variant(game, rules, packs, rule_set)
    simulation(read_fight(variant, [*party, *map(open_source, sheets)], foes, bold), **how)


@sim.command("adventure")
@click.argument("adventure")
@click.option("--party", multiple=True, metavar="IDS", help="Ready-made characters or classes.")
@click.option("--size", default="3", metavar="N", help="Without --party: how many to draw a run.")
@_bold
@_varied
@_simulated(200)
def sim_adventure(
    adventure: str,
    party: tuple[str, ...],
    size: str,
    bold: bool,
    rule_set: str,
    rules: Typed,
    packs: Packs,
    **how: Any,
) -> None:
    """A whole ADVENTURE, and how it ends."""
    from veil.cli.lab_output import simulation
    from veil.lab.simulation.adventures import read_venture

    simulation(read_venture(adventure, party, size, bold, rules, packs, rule_set), **how)


@click.command()
@_reported
def playtest(game: str, rule_set: str, rules: Typed, packs: Packs, **how: Any) -> None:
    """Playtest GAME, beyond or through, and write the findings as one HTML page."""
    from veil.cli.lab_output import report
    from veil.lab.variant import read_variant

    report([read_variant(game, rules, packs, rule_set)], **how)


@click.command()
@_reported
@click.option("--base-set", default="", metavar="ID", help="The other side's set of house rules.")
@click.option("--base-rule", multiple=True, metavar="NAME=VALUE", help="The other side's rule.")
@click.option("--base-pack", multiple=True, type=click.Path(path_type=Path), metavar="FILE")
def compare(
    game: str,
    rule_set: str,
    rules: Typed,
    packs: Packs,
    base_set: str,
    base_rule: tuple[str, ...],
    base_pack: tuple[Path, ...],
    **how: Any,
) -> None:
    """Playtest GAME twice, and say which differences are more than noise.

    One side has --set, --rule and --pack. The other is the game as drafted, or has --base-set,
    --base-rule and --base-pack.
    """
    from veil.cli.lab_output import report
    from veil.cli.options import typed_rules
    from veil.core.content.files import open_source
    from veil.lab.variant import read_variant

    base = read_variant(game, typed_rules(base_rule), [*map(open_source, base_pack)], base_set)
    changed = read_variant(game, rules, packs, rule_set)
    if changed.plays_like(base):
        raise Refusal("Both sides are the same; change one with --set, --rule or --pack.")
    report([base, changed], **how)


COMMANDS = (odds, sim, playtest, compare)
