"""What a hit deals, and what a blow costs (B22, B23)."""

from veil.games.beyond.model.content import FoeAttack
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Blow, Opponent, State, Trial, conflict_of
from veil.games.beyond.model.traits import rules_for


def hit_wounds(rules: Rules, pushed: bool) -> int:
    return max(rules.weapon_wounds + rules.extra_wounds, 1) * (rules.push_wounds if pushed else 1)


def blow_cost(
    rules: Rules, foe: Opponent, attack: FoeAttack | None = None, braced: bool = False
) -> int:
    """The Grit that a failed defence costs, unless it was pushed."""
    harm = foe.foe.harm + rules.extra_harm + (attack.extra_harm if attack else 0)
    cost = max(harm - rules.armour, rules.least_harm)
    return cost * rules.braced_harm // 100 if braced else cost  # B28


def cost_of(state: State, blow: Blow) -> int:
    foe = conflict_of(state).foes[blow.foe]
    rules = rules_for(state, state.characters[blow.character], foe)
    return blow_cost(rules, foe, blow.attack, blow.braced)


def failure_cost(trial: Trial, rules: Rules, foe: Opponent) -> int:
    """The Grit that a failed attack or defence costs."""
    if trial.purpose == "attack":
        return max(foe.foe.harm + rules.extra_harm, 0) if trial.pushed else 0
    cost = blow_cost(rules, foe, trial.attack, trial.braced)
    return cost * (rules.push_harm if trial.pushed else 1)
