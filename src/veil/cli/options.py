"""The options that many commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from veil.cli.output import say, say_json
from veil.core.refusal import Refusal

if TYPE_CHECKING:
    from veil.core.content.files import Source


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


def answer(as_json: bool, data: object, for_people: str) -> None:
    if as_json:
        say_json(data)
    else:
        say(for_people)
