"""What a hit deals, and what a blow costs (B22, B23)."""

from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Opponent, Trial


def hit_wounds(rules: Rules, pushed: bool) -> int:
    return max(rules.weapon_wounds + rules.extra_wounds, 1) * (rules.push_wounds if pushed else 1)


def blow_cost(rules: Rules, foe: Opponent) -> int:
    """The Grit that a failed defence costs, unless it was pushed."""
    return max(foe.foe.harm + rules.extra_harm - rules.armour, rules.least_harm)


def failure_cost(trial: Trial, rules: Rules, foe: Opponent) -> int:
    """The Grit that a failed attack or defence costs."""
    if trial.purpose == "attack":
        return max(foe.foe.harm + rules.extra_harm, 0) if trial.pushed else 0
    return blow_cost(rules, foe) * (rules.push_harm if trial.pushed else 1)
