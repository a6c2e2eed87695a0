"""The conditions and effects that are written on a foe's moves, attacks and phases (G4)."""

from collections.abc import Sequence

from veil.core.content.foe_moves import IntentKind
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.state import Play, State, foe_named
from veil.games.beyond.triggers.dialect import dialect_of, enact_all
from veil.kit.triggers.dialect import Situation


def scope_of(play: Play, foe: str) -> Situation[State]:
    return Situation(dialect_of(play.library), play.state, foe, chance=play.chance)


def reaches_a_character(effects: do.Effects) -> bool:
    return "other" in do.aims(effects)


def do_deeds(play: Play, effects: do.Effects, foe: str, targets: Sequence[str], cause: str) -> None:
    """An effect on the `other` is done to each target, and any other effect is done once."""
    for effect in effects:
        for target in dict.fromkeys(targets) if reaches_a_character((effect,)) else [""]:
            if foe_named(play.state, foe):
                enact_all(play, (effect,), foe, cause, target)


def kind_of(effects: do.Effects) -> IntentKind:
    """By the first effect that says."""
    for effect in effects:
        match effect:
            case do.Summon():
                return "summon"
            case do.StealCard() | do.Discard() | do.TakeItem() | do.Coin():
                return "steal"
            case do.Heal() | do.Cure():
                return "mend"
            case do.GiveStatus(to="self" | "foe" | "foes"):
                return "guard"
    return "hex"
