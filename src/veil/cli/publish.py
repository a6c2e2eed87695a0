"""A finished game, to hand out."""

import shlex
from pathlib import Path

import click

from veil.cli.options import rule_option
from veil.cli.output import say

_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("game")
@click.option("--out", required=True, type=_PATH, metavar="DIR", help="A folder, or NAME.zip.")
@click.option("--pack", "packs", multiple=True, type=_PATH, metavar="FILE", help="Repeatable.")
@click.option("--set", "sets", multiple=True, metavar="ID", help="A set of house rules.")
@rule_option
@click.option("--players", is_flag=True, help="Leave out foes, adventures and all GM's secrets.")
@click.option("--origins", is_flag=True, help="Show where each rule comes from, and rule keys.")
@click.option("--pdf", is_flag=True, help="Also write book.pdf. It needs the publish extra.")
@click.option("--playable", is_flag=True, help="Add solo play in the browser. It needs that too.")
def publish(
    game: str,
    out: Path,
    packs: tuple[Path, ...],
    sets: tuple[str, ...],
    rules: dict[str, str],
    players: bool,
    origins: bool,
    pdf: bool,
    playable: bool,
) -> None:
    """Write GAME as a book: a website, a PDF, and a game to play from a link."""
    from veil.publish import editions

    choices = {"players": players, "origins": origins, "with_pdf": pdf, "playable": playable}
    for line in editions.publish(game, out, packs, sets, rules, **choices):
        say(line, err=True)
    say(f"Wrote the book. Open {out / 'index.html'}" if out.is_dir() else f"Wrote {out}")
    if (out / "play/index.html").is_file():
        serve = f"python3 -m http.server -b localhost -d {shlex.quote(str(out))}"
        say(f"The game needs a web host. To try it here, run: {serve}")
