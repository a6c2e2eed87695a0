"""`veil play`: an adventure in the terminal, by a person or by bots."""

from typing import TYPE_CHECKING

import click

from veil.cli.options import answer, bot_options, json_option, pack_option, rule_option
from veil.core.refusal import Refusal

if TYPE_CHECKING:
    from veil.core.content.files import Source


@click.command()
@click.argument("adventure", required=False)
@click.option("--auto", is_flag=True, help="Let bots play it out.")
@click.option("--seed", type=int, help="Makes the cards and dice repeatable.")
@click.option("--party", type=click.IntRange(1, 5), default=1, help="With --auto: how many bots.")
@bot_options
@click.option("--difficulty", type=click.IntRange(1), default=1, help="Of a journey.")
@click.option("--new", "afresh", is_flag=True, help="Begin again, and leave the saved game be.")
@click.option("--database", envvar="VEIL_DATABASE", metavar="URL", help="As for `veil serve`.")
@rule_option
@pack_option
@json_option
def play(
    adventure: str | None,
    auto: bool,
    seed: int | None,
    party: int,
    bot: str | None,
    bold: bool,
    difficulty: int,
    afresh: bool,
    database: str | None,
    rules: dict[str, str],
    packs: "tuple[Source, ...]",
    as_json: bool,
) -> None:
    """Play ADVENTURE alone. It is saved as you go, and resumes where you left it."""
    from veil.adventure.automatic.bots import read_bot
    from veil.adventure.automatic.runs import play_out, ready_party
    from veil.adventure.play import find_story
    from veil.core.words import listed
    from veil.games import open_games

    games = open_games(packs)
    if adventure is None:
        known = dict.fromkeys(id for game in games for id in game.library.stories())
        raise Refusal(f"Name an adventure to play: {listed(known, 'or')}.")
    game, id = find_story(games, adventure)
    if auto:
        members, kind = ready_party(game, party, seed), read_bot(bot, bold)
        run = play_out(game, id, members, kind, seed, rules, difficulty=difficulty)
        data: dict[str, object] = {"ending": run.ending, "won": run.won, "log": run.log}
        if run.route is not None:
            data["route"] = run.route
        answer(as_json, data, "\n".join([*run.log, "", "Won." if run.won else "Lost."]))
    elif as_json:
        raise Refusal("--json needs --auto, since a person plays by reading and typing.")
    else:
        from veil.cli.solo import play_alone

        play_alone(game, id, seed, afresh, database, rules, packs, difficulty)
