"""The options that many commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

import click

from veil.cli.output import say, say_json
from veil.core.refusal import Refusal

if TYPE_CHECKING:
    from veil.core.content.files import Source
    from veil.lab.answers import Answer

Typed = dict[str, str]
_Handler = Callable[..., None]
Decorator = Callable[[_Handler], _Handler]


def together(*options: Decorator) -> Decorator:
    def decorate(command: _Handler) -> _Handler:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def typed_rules(typed: tuple[str, ...]) -> dict[str, str]:
    rules: dict[str, str] = {}
    for each in typed:
        name, equals, value = (part.strip() for part in each.partition("="))
        if not (name and equals):
            raise Refusal("A house rule is written as NAME=VALUE, such as check_cards=sum.")
        if rules.setdefault(name, value) != value:
            raise Refusal(f"The house rule {name} is given twice, with different values.")
    return rules


def _packs(_: click.Context, __: click.Parameter, paths: tuple[Path, ...]) -> "tuple[Source, ...]":
    from veil.core.content.files import open_source

    return tuple(map(open_source, paths))


LEADING_MINUS = {"ignore_unknown_options": True}
"""So that "-1+d6" is a roll, and not an unknown option."""

json_option = click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
rule_option = click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="NAME=VALUE",
    callback=lambda _, __, typed: typed_rules(typed),
    help="A house rule. Repeat it for more; `veil rules GAME` lists them.",
)
pack_option = click.option(
    "--pack",
    "packs",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    callback=_packs,
    help="A content pack to add to the starter pack. Repeat it for more.",
)
asking = together(rule_option, json_option)


class Crewed(TypedDict):
    """What `crewed` and `json_option` give a command."""

    seed: str | None
    workers: str | None
    scheduler: str | None
    as_json: bool


class Simulated(Crewed):
    """What `simulated` gives."""

    runs: str
    replay: str | None
    as_csv: bool


crewed = together(
    click.option("--seed", metavar="N", help="One seed always gives one result."),
    click.option(
        "--workers", metavar="N", help="Processes to use; one for each core unless given."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)


def simulated(runs: int) -> Decorator:
    return together(
        click.option("--runs", default=str(runs), metavar="N", show_default=True),
        crewed,
        click.option("--replay", metavar="RUN", help="Print the log of one run of this seed."),
        click.option("--csv", "as_csv", is_flag=True, help="Answer in CSV."),
        json_option,
    )


def answer(as_json: bool, data: object, for_people: str) -> None:
    if as_json:
        say_json(data)
    else:
        say(for_people)


def show(found: "Answer", as_json: bool) -> None:
    from veil.cli import lab_output

    lab_output.show(found, as_json)


bot_options = together(
    click.option(
        "--bot", metavar="BOT", help="planner, suggested, cautious (the default) or bold."
    ),
    click.option("--bold", is_flag=True, help="The same as --bot bold."),
)
