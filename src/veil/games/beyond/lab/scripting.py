"""This game's part of the public API."""

from typing import Any

from veil.games.beyond.checks.lone_check import lone_check
from veil.lab.scripting import HouseRules


def check(
    attribute: str,
    bonus: int = 0,
    *,
    red_black: bool = False,
    cards: str | None = None,
    seed: int | None = None,
    rules: HouseRules = None,
) -> dict[str, Any]:
    """One Check of Beyond the Veil, with `cards` such as `"8H 4C"` or from a fresh deck.

    The result has `cards`, `passed` and `explanation`.
    """
    made = lone_check(attribute, bonus, red_black, cards, rules or {}, seed)
    drawn = [str(card) for card in made.cards]
    return {"cards": drawn, "passed": made.passed, "explanation": made.explanation}
