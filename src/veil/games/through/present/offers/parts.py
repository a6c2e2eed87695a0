"""What the offers of several chapters are built from."""

from collections.abc import Iterable

from msgspec.structs import replace

from veil.core.offers import Choice, Field, Option, choices_of
from veil.games.through.model.questions import own
from veil.games.through.model.rules import USES
from veil.games.through.model.state import Character, Combatant, Play
from veil.games.through.party.vitals import hp_left

STAT_CHOICES = tuple(Choice(stat.title(), stat, use) for stat, use in USES.items())


def suggesting(options: Iterable[Option]) -> tuple[Option, ...]:
    first, *rest = options
    return (replace(first, weight="main"), *rest)


def whose(play: Play, who: Character) -> str:
    """The start of an offer's label, where the seat could be acting for someone else."""
    return f"{who.name}: " if play.seat.is_gm or len(own(play)) > 1 else ""


def allowed(play: Play, options: Iterable[Option]) -> list[Option]:
    return [option for option in options if play.allows(option.command)]


def whom(names: Iterable[str]) -> Field:
    """Asks whom something falls on. Nobody is ticked in advance, unless there is no choice."""
    choices = choices_of(names)
    only = choices[0].value if len(choices) == 1 else None
    return Field("character", "For", "choice", only, choices=choices)


def health(who: Combatant) -> str:
    """Beside a target's name, what anyone may know of how it stands."""
    return "" if who.hidden else hp_left(who, who.hp)


def kneel_warning(who: Combatant, spent: int) -> str:
    """For an offer that would spend this many Stamina dice."""
    if "kneel" in who.compulsions and 0 < who.stamina <= spent:
        return "With no Stamina left, you will kneel."
    return ""
