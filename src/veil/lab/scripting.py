"""The lab for a notebook or a script: plain arguments, plain results.

`rules` holds house rules, as in `{"check_cards": "sum"}`. Bad input raises a `Refusal`.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import structs

from veil.core.content.files import open_source
from veil.games.beyond.checks.lone_check import lone_check
from veil.games.beyond.lab.exact_odds import check_odds
from veil.games.through.lab.duels import ENDS, read_duel
from veil.lab.exact.rolls import roll_odds
from veil.lab.simulation.bot_table import RESULTS
from veil.lab.simulation.fights import read_fight
from veil.lab.simulation.simulator import Trial, read_runs, read_seed, simulate
from veil.lab.simulation.tally import RESULT
from veil.lab.simulation.workers import crew
from veil.lab.variant import read_variant

__all__ = ["check", "check_odds", "duel_odds", "roll_odds", "simulate_duel", "simulate_fight"]

HouseRules = Mapping[str, object] | None


def check(
    attribute: str,
    bonus: int = 0,
    *,
    red_black: bool = False,
    cards: str | None = None,
    seed: int | None = None,
    rules: HouseRules = None,
) -> dict[str, Any]:
    """One Check of Beyond the Veil, with `cards` such as `"8H 4C"` or from a fresh deck.

    The result has `cards`, `passed` and `explanation`.
    """
    made = lone_check(attribute, bonus, red_black, cards, rules or {}, seed)
    drawn = [str(card) for card in made.cards]
    return {"cards": drawn, "passed": made.passed, "explanation": made.explanation}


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
    return _counts(read_duel(first, second, rules).bounded(), list(ENDS), runs, seed, workers)


def simulate_fight(
    game: str,
    party: str | Sequence[str | PathLike[str]],
    foes: str | Sequence[str],
    *,
    runs: int = 500,
    seed: int | None = None,
    bold: bool = False,
    rules: HouseRules = None,
    packs: str | PathLike[str] | Sequence[str | PathLike[str]] = (),
    workers: int = 1,
) -> dict[str, int]:
    """How many of `runs` fights, played by bots, were `won`, `lost`, `fled` or `unfinished`.

    `party` names ready-made characters, or holds the `Path` of a sheet. A foe is `"bailiff"` or
    `"3 bailiff"`. `packs` are the paths of content packs.
    """
    variant = read_variant(game, rules, [open_source(Path(each)) for each in _listed(packs)])
    members = [m if isinstance(m, str) else open_source(Path(m)) for m in _listed(party)]
    return _counts(read_fight(variant, members, _listed(foes), bold), RESULTS, runs, seed, workers)


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | PathLike) else list(given)


def _counts(
    trial: Trial, results: Sequence[str], runs: int, seed: int | None, workers: int
) -> dict[str, int]:
    count, chosen = read_runs(runs), read_seed(seed)
    with crew(workers) as hands:
        tally = simulate(trial, count, chosen, hands)
    return {result: tally[RESULT][result] for result in results}
