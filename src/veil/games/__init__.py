"""The one registry of games. It loads a game's parts when they are asked for."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any, Protocol

from veil.core.content.files import Source, open_source
from veil.core.content.packs import merge
from veil.core.game import AdventureGame
from veil.core.play import Command, Play
from veil.core.words import find, slug

AnyGame = AdventureGame[Any, Any]
GAME_IDS = ("beyond", "through")


class Bot(Protocol):
    """`next_move` in a game's `bot/tactics.py`. It uses only what its seat may know."""

    def __call__(self, play: Play[Any, Any], bold: bool, /) -> Command[Any] | None:
        """One of the `moves` of `play.seat`, or None if it owes nothing and wants nothing."""


def game_id(name: str) -> str:
    """The id of a game, from its name as typed."""
    return find(
        {id: id for id in GAME_IDS}, slug(name[:80]).removesuffix("-the-veil"), "game", "game"
    )


@cache
def part_of(game: str, part: str) -> ModuleType:
    """A module that every game's folder holds, such as `bot.tactics`."""
    return import_module(f"{__name__}.{game_id(game)}.{part}")


@cache
def bot_of(game: str) -> Bot:
    tactics = part_of(game, "bot.tactics")
    if hasattr(tactics, "next_move"):
        bot: Bot = tactics.next_move
        return bot

    def from_offers(play: Play[Any, Any], bold: bool) -> Command[Any] | None:
        rules, asked = find_game(game)(play.library), (play.state, play.seat)
        offers = rules.prompt(*asked), rules.options(*asked)
        option = tactics.choose(rules.view(*asked), play.seat.id, *offers, bold, play.chance)
        return option.command if option else None

    return from_offers


def find_game(name: str) -> type[AnyGame]:
    kind: type[AnyGame] = part_of(game_id(name), "game").GAME
    return kind


def all_games() -> dict[str, type[AnyGame]]:
    return {id: find_game(id) for id in GAME_IDS}


@cache
def starter_sources(game: str) -> tuple[Source, ...]:
    folder = find_game(game).about.folder / "starter"
    return tuple(open_source(path) for path in sorted(folder.glob("*.toml")))


@lru_cache(maxsize=32)
def open_game(game: str, sources: tuple[Source, ...] = ()) -> AnyGame:
    kind = find_game(game)
    if sources:
        return kind(merge(open_game(game, ()).library, sources))
    return kind(merge(kind.empty_library, starter_sources(game)))


def open_games(sources: Sequence[Source] = ()) -> list[AnyGame]:
    """Every game, each with those of `sources` that are meant for it."""
    return [
        open_game(id, tuple(source for source in sources if game_id(source.game()) == id))
        for id in GAME_IDS
    ]
