"""A quick guess at how a fight will go, for the planner to weigh a position by."""

from collections.abc import Sequence

from veil.core.memo import by_identity
from veil.games.beyond.conflict.damage import blow_cost, hit_wounds
from veil.games.beyond.model.content import Carried, Foe, FoeAttack, Learned
from veil.games.beyond.model.rules import Rules
from veil.games.beyond.model.state import Character, State, in_the_fray
from veil.games.beyond.model.traits import rules_for
from veil.kit.instincts import attrition

_HITS, _HANDS, _LEVEL, _TRICK = 0.9, 1.3, 0.7, 0.35
"""The wounds of a round: a part of a hit, and what hands, each level and each trigger add."""
_LEAST_LANDS = 0.25
"""Even the best defence is sometimes given up for a card."""
_UNBROKEN = 0.7
"""About how often a wind-up comes to a blow."""
_MENACE = 0.72
"""Fitted so that habit loses about half of the fights whose threat is all that it can bear."""


def threat(state: State) -> float:
    if state.conflict is None or not (party := in_the_fray(state)):
        return 0
    foes = []
    for foe in state.conflict.foes.values():
        harms = [_harm(foe.foe, rules_for(state, who, foe), len(party)) for who in party]
        foes.append((foe.wounds, max(sum(harms) / len(party), 0.3)))
    harm = attrition(foes, sum([pace(state, who) for who in party]))
    return _MENACE * harm * len(party) / sum([rules_for(state, who).grit for who in party])


def pace(state: State, who: Character) -> float:
    tricks = _tricks(who.items, who.abilities)
    return (
        _HITS * hit_wounds(rules_for(state, who), False)
        + _HANDS
        + _LEVEL * (who.level - 1)
        + _TRICK * tricks
    )


@by_identity
def _tricks(items: tuple[Carried, ...], abilities: tuple[Learned, ...]) -> int:
    bearers = (*(each.item for each in items), *(each.ability for each in abilities))
    return sum([bool(each.triggers) for each in bearers])


@by_identity
def _harm(foe: Foe, rules: Rules, party: int) -> float:
    """The Grit that it takes in an average round, from a party who are all like this one."""

    def cost(attacks: Sequence[FoeAttack]) -> float:
        return sum([_cost(foe, each, rules) for each in attacks if each.from_party <= party])

    harm = rounds = 0.0
    for id in foe.pattern or foe.moves or ["plain"]:
        move = foe.moves.get(id)
        blows = cost(move.attacks) if move else cost(foe.attacks)
        if move and move.at == "everyone":
            blows *= party
        winds_up = move is not None and bool(move.wind_up)
        harm += blows * (_UNBROKEN if winds_up else 1)
        rounds += 2 if winds_up else 1
        if winds_up and foe.rank == "boss":
            harm += cost(foe.attacks[:1])
    return harm / rounds


def _cost(foe: Foe, attack: FoeAttack, rules: Rules) -> float:
    bonus = 2 if attack.resisted_by == "aspect" else getattr(rules, attack.resisted_by)
    low = min(max(rules.target - bonus - 2.25, 0.5), 13) / 13.5
    lands = float(0.5 + low / 2 if attack.red_black else low) ** rules.cards_drawn
    return float(max(lands, _LEAST_LANDS) * blow_cost(rules, foe, attack))
