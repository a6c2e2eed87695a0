"""One exchange of Through the Veil, as exact chances. Every step is asked of its rules."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct

from veil.core.pieces.dice import parse_roll
from veil.games.through.checks.rolls import RESULTS, WhoPassed, exchange_result
from veil.games.through.fight.attacks.damage import blow_harm, clash_harm
from veil.games.through.fight.attacks.exchange import combat_number
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import State, fight_of, get
from veil.games.through.moves.odds import pass_chance
from veil.lab.exact.attrition import Branch, Harm, Step
from veil.lab.exact.rolls import ways_to_roll

UNHURT: Harm = {0: 1}


class Side(Struct, frozen=True):
    dice: int
    number: int
    """To roll under."""
    rules: Rules
    damage: str = "d6"


def side(state: State, name: str, dice: int) -> Side:
    """Someone in a melee, with all that bends their rules."""
    who = get(state, name)
    number = combat_number(fight_of(state), who, False)
    return Side(dice, number, who.profile.rules, who.profile.weapon.damage)


def results(attacker: Side, defender: Side) -> dict[WhoPassed, Fraction]:
    hit, back = (pass_chance(s.dice, s.number, s.rules) for s in (attacker, defender))
    chances = dict.fromkeys(RESULTS, Fraction())
    for one, other in product((True, False), repeat=2):
        chance = (hit if one else 1 - hit) * (back if other else 1 - back)
        chances[exchange_result(one, other)] += chance
    return chances


@lru_cache(maxsize=64)
def _blow(damage: str, striker: Rules, struck: Rules, parried: bool = False) -> Harm:
    harm: Counter[int] = Counter()
    for rolled, count in ways_to_roll(parse_roll(damage)).items():
        harm[blow_harm(rolled, striker, struck, parried=parried)] += count
    return harm


def harms(attacker: Side, defender: Side, ranged: bool = False) -> Step:
    """The harm to the attacker, `first`, and to the defender, when both choose damage."""
    dealt = _blow(attacker.damage, attacker.rules, defender.rules)
    parried = _blow(attacker.damage, attacker.rules, defender.rules, True)
    taken = _blow(defender.damage, defender.rules, attacker.rules)
    clash = [{clash_harm(s.rules, ranged, defender.dice > 0): 1} for s in (attacker, defender)]
    chances = results(attacker, defender)
    return [
        Branch(chances["both"], taken, parried),
        Branch(chances["attacker"], UNHURT, dealt),
        Branch(chances["defender"], taken, UNHURT),
        Branch(chances["clash"], *clash),
    ]
