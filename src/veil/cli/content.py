"""Sheets, packs and house rules: what a designer writes."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from veil.cli.options import answer, json_option, pack_option, rule_option
from veil.core.refusal import Refusal
from veil.games import GAME_IDS

if TYPE_CHECKING:
    from veil.core.content.files import Source

_FILE = click.Path(path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@rule_option
@pack_option
@json_option
def sheet(file: Path, rules: dict[str, str], packs: "tuple[Source, ...]", as_json: bool) -> None:
    """Check a character sheet, and show it."""
    from veil.core.content.files import open_source
    from veil.games import open_game

    source = open_source(file)
    game = open_game(source.game(), packs)
    checked = game.read_sheet(source.parse(), game.rules(game.start(rules)))
    answer(as_json, checked, "\n".join(_outline(checked)))


def _outline(table: dict[str, object], indent: str = "") -> Iterator[str]:
    from veil.core.words import one_line, titled

    for key, value in table.items():
        if isinstance(value, dict):
            yield f"{indent}{titled(key)}"
            yield from _outline(value, indent + "  ")
        elif isinstance(value, list | tuple):
            for each in value:
                yield from _outline({key: each}, indent)
        elif value not in ("", None):
            yield f"{indent}{titled(key)}: {one_line(str(value))}"


@click.group()
def pack() -> None:
    """Write, check and list content packs."""


@pack.command()
@click.argument("file", type=_FILE, required=False)
@click.option("--game", default=GAME_IDS[0], show_default=True, help=f"{' or '.join(GAME_IDS)}.")
def new(file: Path | None, game: str) -> None:
    """Write a commented example pack to FILE, or to my-GAME-pack.toml."""
    from veil.games import find_game

    about = find_game(game).about
    file = file or Path(f"my-{about.id}-pack.toml")
    try:
        with file.open("xb") as written:
            written.write((about.folder / "example.toml").read_bytes())
    except OSError as error:
        raise Refusal(f"{file} was not written: {error.strerror}.") from None
    click.echo(f"Wrote {file}. Edit it, then run: veil pack check {file}")


@pack.command("check")
@click.argument("file", type=_FILE)
@pack_option
@json_option
def check_pack(file: Path, packs: "tuple[Source, ...]", as_json: bool) -> None:
    """Report every mistake in a pack, or what it adds."""
    from veil.core.content.files import open_source
    from veil.games import open_game
    from veil.tables.notebook.enclosed import checked_enclosures

    source = open_source(file)
    checked_enclosures(file)
    before = open_game(source.game(), packs).library.contents()
    game = open_game(source.game(), (*packs, source))
    added = {
        section: [id for id, entry in entries.items() if before[section].get(id) is not entry]
        for section, entries in game.library.contents().items()
    }
    added = {section: ids for section, ids in added.items() if ids}
    lines = [f"{file.name} is a sound pack for {game.about.title}.", *_listing(added)]
    answer(as_json, {"game": game.about.id, **added}, "\n".join(lines))


@pack.command("list")
@pack_option
@json_option
def list_packs(packs: "tuple[Source, ...]", as_json: bool) -> None:
    """List each game's content."""
    from veil.games import open_games

    data, lines = [], []
    for game in open_games(packs):
        ids = {section: list(entries) for section, entries in game.library.contents().items()}
        data.append({"game": game.about.id, **ids})
        lines += [game.about.title, *_listing(ids)]
    answer(as_json, data, "\n".join(lines))


def _listing(ids: dict[str, list[str]]) -> Iterator[str]:
    for section, entries in ids.items():
        line = f"{section}: {', '.join(entries)}"
        yield click.wrap_text(line, initial_indent="  ", subsequent_indent="    ")


@click.command("rules")
@click.argument("game")
@json_option
def list_rules(game: str, as_json: bool) -> None:
    """List what a house rule or a pack can change in GAME."""
    from veil.core.content.rules import describe
    from veil.games import find_game

    data, lines = {}, []
    for value in describe(find_game(game).empty_library.RULES).values():
        span = "true or false" if value.low is None else f"{value.low} to {value.high}"
        allowed = " or ".join(str(each) for each, _ in value.choices) or span
        data[value.name] = value.default
        lines.append(
            f"{value.name} = {str(value.default).lower()}\n"
            f"    {value.label}: {allowed}. Rule {value.number}, {value.origin}."
        )
    answer(as_json, data, "\n".join(lines))


COMMANDS = (sheet, pack, list_rules)
