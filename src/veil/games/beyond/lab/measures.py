"""What the lab counts in a run. It reads the engine's events, and nothing else."""

from collections import Counter
from collections.abc import Sequence

from veil.core.pieces.poker import HANDS
from veil.core.play import AnyEvent
from veil.games.beyond.checks.draws import Settled
from veil.games.beyond.conflict.rounds import RoundBegan
from veil.games.beyond.hands.applying_effects import HandPlayed
from veil.games.beyond.party.characters import CharacterCreated
from veil.games.beyond.party.grit import GritChanged
from veil.lab.simulation.measures import FALLEN
from veil.lab.simulation.tally import ROUNDS, Tally

DRAW = "draw"
"""Whether a card was `kept` from it."""
HAND, ABILITY = "hand: ", "ability: "
"""Each begins the names of measures such as `hand: pair`, which count the uses in one run."""


def note(events: Sequence[AnyEvent], tally: Tally) -> None:
    counts = Counter({ROUNDS: 0, FALLEN: 0})
    for event in events:
        match event:
            case Settled():
                tally.note(DRAW, "kept" if event.kept else "not kept")
            case RoundBegan():
                counts[ROUNDS] += 1
            case GritChanged(grit=0):
                counts[FALLEN] += 1
            case CharacterCreated():
                paid = [each.ability for each in event.character.abilities if each.ability.hand]
                counts.update({ABILITY + ability.name: 0 for ability in paid})
                counts.update({HAND + hand: 0 for hand in HANDS})
            case HandPlayed():
                counts[HAND + event.hand] += 1
                if event.ability:
                    counts[ABILITY + event.ability] += 1
    for measure, count in counts.items():
        tally.note(measure, count)
