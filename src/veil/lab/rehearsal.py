"""How bots fare in an adventure or a journey from one of its scenes, for the workshop."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from veil.adventure.automatic.bots import MAX_BOTS
from veil.adventure.automatic.runs import play_out, ready_party
from veil.core.content.files import Source
from veil.core.refusal import Refusal
from veil.lab.figures import Estimate
from veil.lab.simulation.bot_table import UNFINISHED
from veil.lab.simulation.simulator import Trial, play_runs
from veil.lab.simulation.tally import RESULT, Tally
from veil.lab.variant import Variant, read_variant

RUNS = 200
SECONDS = 4
_REACHED, _LOST_AT = "reached", "lost at"


class Fared(Struct, frozen=True):
    runs: int
    size: int
    won: Estimate
    unfinished: int
    reached: dict[str, int]
    """In how many runs the party came to each scene."""
    lost_at: dict[str, int]
    """On a journey, how many runs were lost at each stop."""


class _FromScene(Trial, frozen=True):
    variant: Variant
    adventure: str
    scene: str
    size: int

    def play(self, seed: str, tally: Tally) -> str:
        game, rules = self.variant.open(), dict(self.variant.settings)
        party = ready_party(game, self.size, seed)
        try:
            run = play_out(
                game,
                self.adventure,
                party,
                seed=seed,
                house_rules=rules,
                log=False,
                scene=self.scene,
            )
        except Refusal:
            return UNFINISHED
        for scene in {*run.scenes, run.ending}:
            tally.note(_REACHED, scene)
        if run.route and not run.won:
            tally.note(_LOST_AT, run.route[-1])
        return "won" if run.won else "lost"


def rehearse(
    game: str,
    packs: Sequence[Source],
    rules: Mapping[str, object],
    adventure: str,
    scene: str,
    size: int,
) -> Fared:
    """Each run draws `size` ready-made characters, or as near to that as there are."""
    variant = read_variant(game, rules, packs)
    size = min(max(size, 1), MAX_BOTS, len(variant.open().library.characters))
    trial = _FromScene(variant, adventure, scene, size)
    tally = play_runs(trial, "rehearsal", range(RUNS), SECONDS)
    unfinished = tally[RESULT][UNFINISHED]
    reached, lost_at = dict(tally[_REACHED]), dict(tally[_LOST_AT])
    return Fared(tally.runs, size, tally.share("won"), unfinished, reached, lost_at)
