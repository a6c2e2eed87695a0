"""What the lab counts in a run. It reads the engine's events, and nothing else."""

from collections.abc import Sequence
from typing import Any

from veil.beyond.changes import GritChanged
from veil.beyond.enacting import HandPlayed
from veil.beyond.rounds import RoundBegan
from veil.core.play import Event
from veil.lab.tally import Tally
from veil.through.casting import SpellCast
from veil.through.death import Died, DiedForGood

ROUNDS = "rounds"
FALLEN = "fallen"
"""Times that a character went Down or died."""
HAND = "hand"
ABILITY = "ability"
SPELL = "spell"


def note_fight(events: Sequence[Event[Any]], tally: Tally) -> None:
    rounds = fallen = 0
    for event in events:
        match event:
            case RoundBegan():
                rounds += 1
            case GritChanged(grit=0) | Died() | DiedForGood():
                fallen += 1
            case HandPlayed():
                tally.note(HAND, event.hand)
                if event.ability:
                    tally.note(ABILITY, event.ability)
            case SpellCast():
                tally.note(SPELL, event.spell)
    tally.note(ROUNDS, rounds)
    tally.note(FALLEN, fallen)


note_adventure = note_fight
