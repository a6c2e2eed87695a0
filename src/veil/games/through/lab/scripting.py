"""This game's part of the public API."""

from fractions import Fraction

from msgspec import structs

from veil.games.through.lab.duels import ENDS, read_duel
from veil.lab.scripting import HouseRules, count_results


def duel_odds(first: str, second: str, *, rules: HouseRules = None) -> dict[str, Fraction]:
    """A plain duel's chances: of a win for the `first` or `second`, and that `both` die.

    A fighter is `"hp=16 stat=5 stamina=3 damage=d6 attack=1 contest=1"`.
    """
    return structs.asdict(read_duel(first, second, rules).odds())


def simulate_duel(
    first: str,
    second: str,
    *,
    runs: int = 10_000,
    seed: int | None = None,
    rules: HouseRules = None,
    workers: int = 1,
) -> dict[str, int]:
    """How many of `runs` plain duels ended in each of the ways of `duel_odds`."""
    return count_results(read_duel(first, second, rules).bounded(), list(ENDS), runs, seed, workers)
