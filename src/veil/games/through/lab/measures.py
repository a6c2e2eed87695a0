"""What the lab counts in a run. It reads the engine's events, and nothing else."""

from collections import Counter
from collections.abc import Sequence

from veil.core.play import AnyEvent
from veil.games.through.death.death import Died, DiedForGood
from veil.games.through.fight.rounds import RoundBegan
from veil.games.through.magic.casting import SpellCast
from veil.games.through.party.characters import CharacterCreated
from veil.lab.simulation.measures import FALLEN
from veil.lab.simulation.tally import ROUNDS, Tally

SPELL = "spell: "
"""Begins the names of measures that count the casts of one spell in one run."""


def note(events: Sequence[AnyEvent], tally: Tally) -> None:
    counts = Counter({ROUNDS: 0, FALLEN: 0})
    party = set()
    for event in events:
        match event:
            case RoundBegan():
                counts[ROUNDS] += 1
            case Died() | DiedForGood():
                counts[FALLEN] += 1
            case CharacterCreated():
                party.add(event.character.name)
                counts.update({SPELL + spell.name: 0 for spell in event.character.spells})
            case SpellCast() if event.caster in party:
                counts[SPELL + event.spell] += 1
    for measure, count in counts.items():
        tally.note(measure, count)
