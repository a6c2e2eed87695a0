"""T4, T15, T16: whether dice pass. The engine and the exact odds both ask here."""

from collections.abc import Sequence
from typing import Literal

from veil.games.through.model.rules import Rules

WhoPassed = Literal["both", "attacker", "defender", "clash"]
"""In the order pass/pass, pass/fail, fail/pass, fail/fail."""
RESULTS: tuple[WhoPassed, ...] = ("both", "attacker", "defender", "clash")


def highest_pass(number: int, rules: Rules, sides: int = 0) -> int:
    """T4, T8: the highest face that passes under `number`, or 0 if none does.

    Here and below, the die is a Stamina die unless its `sides` are given.
    """
    highest = number if rules.roll_under == "inclusive" else number - 1
    if highest >= (sides := sides or rules.stamina_die):
        return sides - rules.ten_fails
    return highest if highest > 0 else 0


def passes(faces: Sequence[int], number: int, rules: Rules, sides: int = 0) -> bool:
    """T15, T17: the lowest die counts, and no dice at all is a fail."""
    highest = highest_pass(number, rules, sides)
    for face in faces:  # noqa: SIM110 (the simulator runs this hot)
        if face <= highest:
            return True
    return False


def margin(faces: Sequence[int], highest: int) -> int:
    """G3: by how much the best die passed or failed, when `highest` is the last face to pass."""
    return abs(highest - min(faces)) if faces else 0


def exchange_result(attacker_passed: bool, defender_passed: bool) -> WhoPassed:
    """T16."""
    if attacker_passed:
        return "both" if defender_passed else "attacker"
    return "defender" if defender_passed else "clash"
