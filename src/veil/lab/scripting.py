"""The lab for a notebook or a script: plain arguments, plain results.

`rules` holds house rules, as in `{"check_cards": "sum"}`. Bad input raises a `Refusal`.
"""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from veil.adventure.automatic.bots import read_bot
from veil.core.content.files import open_source
from veil.lab.simulation.bot_table import RESULTS
from veil.lab.simulation.fights import read_fight
from veil.lab.simulation.simulator import Trial, read_runs, read_seed, simulate
from veil.lab.simulation.tally import RESULT
from veil.lab.simulation.workers import crew
from veil.lab.variant import read_variant

HouseRules = Mapping[str, object] | None
_Named = str | PathLike[str]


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
    bot: str | None = None,
) -> dict[str, int]:
    """How many of `runs` fights, played by bots, were `won`, `lost`, `fled` or `unfinished`.

    `party` names ready-made characters, or holds the `Path` of a sheet. A foe is `"bailiff"` or
    `"3 bailiff"`. `packs` are the paths of content packs. `bot` is `planner`, `suggested`,
    `cautious` or `bold`.
    """
    variant = read_variant(game, rules, [open_source(Path(each)) for each in _listed(packs)])
    members = [m if isinstance(m, str) else open_source(Path(m)) for m in _listed(party)]
    return count_results(
        read_fight(
            variant, members, [foes] if isinstance(foes, str) else foes, read_bot(bot, bold)
        ),
        RESULTS,
        runs,
        seed,
        workers,
    )


def _listed(given: _Named | Sequence[_Named]) -> list[_Named]:
    return [given] if isinstance(given, str | PathLike) else list(given)


def count_results(
    trial: Trial, results: Sequence[str], runs: int, seed: int | None, workers: int
) -> dict[str, int]:
    count, chosen = read_runs(runs), read_seed(seed)
    with crew(workers) as hands:
        tally = simulate(trial, count, chosen, hands)
    return {result: tally[RESULT][result] for result in results}
