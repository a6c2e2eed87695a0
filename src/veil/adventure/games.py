"""The games that Veil has, each opened over its starter pack and any others."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from veil.beyond.game import Beyond
from veil.core.files import Source, open_source
from veil.core.game import Staged
from veil.core.packs import merge
from veil.core.words import find, slug
from veil.through.game import Through

AnyGame = Staged[Any, Any]
GAMES: dict[str, type[AnyGame]] = {"beyond": Beyond, "through": Through}


def find_game(name: str) -> type[AnyGame]:
    return find(GAMES, slug(name[:80]).removesuffix("-the-veil"), "game", "game")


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
        open_game(id, tuple(source for source in sources if find_game(source.game()) is kind))
        for id, kind in GAMES.items()
    ]
