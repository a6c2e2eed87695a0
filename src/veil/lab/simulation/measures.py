"""What the lab counts in a run. It reads the engine's events, and nothing else."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from veil.core.pieces.poker import HANDS
from veil.core.play import Event
from veil.games.beyond.checks.draws import Settled
from veil.games.beyond.conflict.rounds import RoundBegan
from veil.games.beyond.hands.applying_effects import HandPlayed
from veil.games.beyond.party.changes import GritChanged
from veil.games.beyond.party.characters import CharacterCreated
from veil.games.through.death.death import Died, DiedForGood
from veil.games.through.fight import rounds
from veil.games.through.magic.casting import SpellCast
from veil.games.through.party import characters
from veil.lab.figures import Estimate, share
from veil.lab.simulation.tally import ROUNDS, Tally

FALLEN = "fallen"
"""Times that a character went Down or died."""
DRAW = "draw"
"""Whether a card was `kept` from it."""
HAND, ABILITY, SPELL = "hand: ", "ability: ", "spell: "
"""Each begins the names of measures such as `hand: pair`, which count the uses in one run."""


def note(events: Sequence[Event[Any]], tally: Tally) -> None:
    counts = Counter({ROUNDS: 0, FALLEN: 0})
    party = set()
    for event in events:
        match event:
            case RoundBegan() | rounds.RoundBegan():
                counts[ROUNDS] += 1
            case GritChanged(grit=0) | Died() | DiedForGood():
                counts[FALLEN] += 1
            case Settled():
                tally.note(DRAW, "kept" if event.kept else "not kept")
            case CharacterCreated():
                paid = [each.ability for each in event.character.abilities if each.ability.hand]
                counts.update({ABILITY + ability.name: 0 for ability in paid})
                counts.update({HAND + hand: 0 for hand in HANDS})
            case HandPlayed():
                counts.update([HAND + event.hand, *[ABILITY + event.ability] * bool(event.ability)])
            case characters.CharacterCreated():
                party.add(event.character.name)
                counts.update({SPELL + spell.name: 0 for spell in event.character.spells})
            case SpellCast() if event.caster in party:
                counts[SPELL + event.spell] += 1
    for measure, count in counts.items():
        tally.note(measure, count)


def falls(tally: Tally) -> Estimate:
    """The share of runs in which anyone fell."""
    return share(tally[FALLEN].total() - tally[FALLEN][0], tally[FALLEN].total())


def uses(tally: Tally, kind: str) -> dict[str, Estimate]:
    return {m.removeprefix(kind): tally.mean(m) for m in tally.counts if m.startswith(kind)}
