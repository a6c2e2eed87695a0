"""The arithmetic of rolls, exchanges and casts. The engine and the exact odds both call it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from veil.core.pieces.dice import parse_roll
from veil.core.refusal import Refusal
from veil.games.through.model.content import Weapon
from veil.games.through.model.effects import MAX_SUM
from veil.games.through.model.rules import ROLL_DIE, Rules

WhoPassed = Literal["both", "attacker", "defender", "clash"]
"""Who passed, in the order pass/pass, pass/fail, fail/pass, fail/fail."""
RESULTS: tuple[WhoPassed, ...] = ("both", "attacker", "defender", "clash")


def highest_pass(number: int, rules: Rules) -> int:
    """T4, T8: the highest face of a d10 that passes under `number`, or 0 if none does."""
    highest = number if rules.roll_under == "inclusive" else number - 1
    if highest >= ROLL_DIE:
        return ROLL_DIE - rules.ten_fails
    return highest if highest > 0 else 0


def passes(faces: Sequence[int], number: int, rules: Rules) -> bool:
    """T15, T17: the lowest die counts, and no dice at all is a fail."""
    highest = highest_pass(number, rules)
    for face in faces:  # noqa: SIM110 (the simulator runs this hot)
        if face <= highest:
            return True
    return False


def exchange_result(attacker_passed: bool, defender_passed: bool) -> WhoPassed:
    """T16."""
    if attacker_passed:
        return "both" if defender_passed else "attacker"
    return "defender" if defender_passed else "clash"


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


class Casting(Struct, frozen=True):
    """What the faces of a cast come to."""

    sum: int
    returned: int
    mishap: bool
    doom: bool


def require_castable(dice: int, rules: Rules) -> None:
    if not 1 <= dice <= rules.most_magic:
        raise Refusal(f"A cast takes 1 to {rules.most_magic} Magic dice, not {dice:,}.", "dice")


def read_cast(faces: Sequence[int], rules: Rules, bonus: int = 0) -> Casting:
    """T20, T21. `bonus` is the caster's from T8, which adds to the sum and never to a face."""
    require_castable(len(faces), rules)
    alike = max(Counter(faces).values()) if rules.mishaps else 1
    return Casting(
        sum=min(max(sum(faces) + bonus + rules.spell_bonus, 1), MAX_SUM),
        returned=sum(face <= rules.magic_returns for face in faces),
        mishap=alike == 2,
        doom=alike > 2,
    )
