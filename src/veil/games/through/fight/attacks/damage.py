"""T15, T16, T23: how much a blow or a clash does, after armour and parry."""

from veil.core.pieces.dice import parse_roll
from veil.games.through.model.content import Weapon
from veil.games.through.model.rules import Rules


def clash_harm(rules: Rules, ranged: bool, contested: bool) -> int:
    """T16: what a fail/fail costs one side, under that side's rules."""
    if (ranged and rules.clash == "melee") or (not contested and rules.clash == "contested"):
        return 0
    return rules.clash_damage


def blow_harm(
    rolled: int, striker: Rules, struck: Rules, kneeling: bool = False, parried: bool = False
) -> int:
    """T15, T16, T23, T9: no guard stops the last point of a blow, and kneeling adds to it."""
    harm = rolled + striker.damage_bonus
    guard = struck.armour + struck.parry if parried else struck.armour
    harm = harm - guard if harm > guard else 1 if harm > 0 else 0
    return harm + struck.kneel_damage if kneeling else harm


def greatest(weapon: Weapon) -> int:
    """The most that a weapon's dice can show, for comparing two."""
    return parse_roll(weapon.damage).span()[1]
