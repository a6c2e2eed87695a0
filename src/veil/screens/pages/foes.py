"""The order in which a person is shown the foes to pick from."""

from collections.abc import Iterable

from veil.games import open_game


def likeliest_first(game: str, ids: Iterable[str]) -> list[str]:
    """An author's own, in the order given, and then the starter foes from the weakest up."""
    starter = open_game(game, ()).library.foes
    return sorted(ids, key=lambda id: starter[id].toughness if id in starter else 0)
