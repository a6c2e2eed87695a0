"""What a hit deals, and what a blow costs (B22, B23)."""

from veil.games.beyond.model.content import Foe, FoeAttack
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Blow, Opponent, State, Trial, conflict_of
from veil.games.beyond.model.traits import rules_for


def hit_wounds(rules: Rules, pushed: bool) -> int:
    return max(rules.weapon_wounds + rules.extra_wounds, 1) * (rules.push_wounds if pushed else 1)


def counter_wounds(rules: Rules) -> int:
    """What a pushed defence that passes strikes back for."""
    return hit_wounds(rules, False) * rules.push_counter


def blow_cost(rules: Rules, foe: Foe, attack: FoeAttack | None = None, braced: bool = False) -> int:
    """The Grit that a failed defence costs, unless it was pushed."""
    harm = foe.harm + rules.extra_harm + (attack.extra_harm if attack else 0)
    cost = max(harm - rules.armour, rules.least_harm)
    return cost * rules.braced_harm // 100 if braced else cost  # B28


def cost_of(state: State, blow: Blow) -> int:
    foe = conflict_of(state).foes[blow.foe]
    rules = rules_for(state, state.characters[blow.character], foe)
    return blow_cost(rules, foe.foe, blow.attack, blow.braced)


def pushed_miss_cost(rules: Rules, foe: Foe) -> int:
    """Armour is no help."""
    return max(foe.harm + rules.extra_harm, 0)


def pushed_blow_cost(rules: Rules, cost: int) -> int:
    return cost * rules.push_harm


def failure_cost(trial: Trial, rules: Rules, foe: Opponent) -> int:
    """The Grit that a failed attack or defence costs."""
    if trial.purpose == "attack":
        return pushed_miss_cost(rules, foe.foe) if trial.pushed else 0
    cost = blow_cost(rules, foe.foe, trial.attack, trial.braced)
    return pushed_blow_cost(rules, cost) if trial.pushed else cost
