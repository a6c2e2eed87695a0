"""Exact chances, found by asking the same functions that judge the real dice."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import factorial, perm, prod

from veil.core.offers import Odds
from veil.games.through.checks.checks import AnswerCall, Check, check_number
from veil.games.through.checks.rolls import highest_pass
from veil.games.through.fight.attacks.exchange import Contest, combat_number, ordered_contest
from veil.games.through.fight.attacks.follow_ups import ordered_pick
from veil.games.through.fight.attacks.targets import nearest
from veil.games.through.fight.declaring import Declare
from veil.games.through.fight.evading import dodge_number
from veil.games.through.magic.casting import Cast, dice_cast
from veil.games.through.magic.magic_dice import read_cast
from veil.games.through.model.rules import ROLL_DIE, Rules, Stat
from veil.games.through.model.state import (
    Action,
    Character,
    Combatant,
    Command,
    Play,
    State,
    fight_of,
    get,
    named,
)
from veil.games.through.party.flask import Drink, rolls_to_remember


def pass_chance(dice: int, number: int, rules: Rules, sides: int = 0) -> Fraction:
    """T15: that the lowest of `dice` passes. They are Stamina dice unless `sides` are given."""
    sides = sides or rules.stamina_die
    return 1 - Fraction(sides - highest_pass(number, rules, sides), sides) ** dice


def _patterns(dice: int, most: int) -> Iterator[tuple[int, ...]]:
    """The ways in which dice can match, as the sizes of their sets: (2, 1) is a pair and one."""
    if not dice:
        yield ()
    for first in range(min(dice, most), 0, -1):
        yield from ((first, *rest) for rest in _patterns(dice - first, first))


@lru_cache(maxsize=256)
def cast_chances(dice: int, rules: Rules) -> tuple[Fraction, Fraction]:
    """T21: the chances of a mishap and of a doom."""
    mishaps = dooms = 0
    for sets in _patterns(dice, dice):
        orders = factorial(dice) // prod(map(factorial, (*sets, *Counter(sets).values())))
        ways = orders * perm(rules.magic_die, len(sets))
        cast = read_cast([face for face, size in enumerate(sets, 1) for _ in range(size)], rules)
        if cast.mishap:
            mishaps += ways
        if cast.doom:
            dooms += ways
    return Fraction(mishaps, rules.magic_die**dice), Fraction(dooms, rules.magic_die**dice)


def check_odds(
    who: Combatant, stat: Stat, difficult: bool, of: str = "to pass"
) -> tuple[Odds, ...]:
    chance = pass_chance(1, check_number(who, stat, difficult), who.profile.rules, ROLL_DIE)
    return (Odds(str(chance), of),)


def _cast_odds(who: Combatant, dice: int) -> tuple[Odds, ...]:
    mishap, doom = cast_chances(dice, who.profile.rules)
    risks = ((mishap, "mishap"), (doom, "doom"))
    return tuple(Odds(str(risk), of) for risk, of in risks if risk or of == "mishap")


def _attack_odds(state: State, who: Combatant, action: Action, for_gm: bool) -> tuple[Odds, ...]:
    fight, ranged = fight_of(state), who.profile.weapon.ranged
    hit = pass_chance(
        min(action.dice, who.stamina), combat_number(fight, who, ranged), who.profile.rules
    )
    other = get(state, action.target or nearest(state, fight, who))
    contest = None if other.hidden and not for_gm else ordered_contest(who, other)
    if not (contest and who.stamina):
        return (Odds(str(hit), "to hit"),)
    back = pass_chance(contest, combat_number(fight, other, ranged), other.profile.rules)
    if ordered_pick(other, tie=True) not in ("damage", None):
        back *= 1 - hit
    return Odds(str(hit), "to hit"), Odds(str(back), "to be hit back")


def _flask_odds(state: State, who: Combatant) -> tuple[Odds, ...]:
    rolls = isinstance(who, Character) and who.flask and rolls_to_remember(state, who)
    return check_odds(who, "luck", False, "to remember it") if rolls else ()


_CHANCY = (Check, AnswerCall, Cast, Contest, Declare, Drink)


def odds(play: Play, command: Command) -> tuple[Odds, ...]:
    if not (isinstance(command, _CHANCY) and play.allows(command)):
        return ()
    state, who = play.state, named(play.state, command.character)
    match command:
        case Check():
            asked = command.call(play) or command
            return check_odds(who, asked.stat, asked.difficult)
        case AnswerCall():
            call = command.call(play)
            return check_odds(who, call.stat, call.difficult)
        case Cast():
            return _cast_odds(who, command.dice)
        case Drink():
            return _flask_odds(state, who)
        case Contest():
            ranged = get(state, command.owed(play, "contest").other).profile.weapon.ranged
            number = combat_number(fight_of(state), who, ranged)
            chance = pass_chance(command.dice, number, who.profile.rules)
            return (Odds(str(chance), "to strike back"),) if command.dice else ()
    action = command.declared(play).action
    if action.kind == "attack":
        return _attack_odds(state, who, action, play.seat.is_gm)
    if action.kind == "dodge":
        chance = pass_chance(action.dice, dodge_number(who), who.profile.rules)
        return (Odds(str(chance), "to roll clear"),)
    if action.kind == "cast" and action.dice and (dice := dice_cast(who, action.dice)):
        return _cast_odds(who, dice) if any(s.name == action.using for s in who.spells) else ()
    return _flask_odds(state, who) if action.kind == "flask" else ()
