"""The answers to each kind of question, with the suggestion first."""

from collections.abc import Sequence
from typing import assert_never

from veil.games.through.checks.checks import AnswerCall
from veil.games.through.death.aftermath import (
    AcceptCompulsion,
    ChooseBonus,
    ChooseCompulsion,
    ChooseMemory,
    SpeakMemory,
    WriteEpitaph,
)
from veil.games.through.death.compulsions import Recite
from veil.games.through.death.death import unheld
from veil.games.through.fight.attacks.damage import greatest
from veil.games.through.fight.attacks.exchange import Contest, most_contest
from veil.games.through.fight.attacks.follow_ups import FollowUp
from veil.games.through.fight.attacks.maneuvers import RuleManeuver, Ruling, can_make
from veil.games.through.fight.attacks.targets import targets
from veil.games.through.magic.casting import Cast, HoldSpell, dice_range
from veil.games.through.model.content import FirstAction, Maneuver
from veil.games.through.model.questions import address
from veil.games.through.model.rules import MAX_POOL, RESOURCES
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Follow,
    Play,
    Question,
    State,
    engaged_with,
    fight_of,
    get,
)
from veil.games.through.moves.maneuvering import best_first
from veil.games.through.moves.turn import MOST_DICE
from veil.games.through.party.growth import TakeLevel, can_shift
from veil.games.through.party.statuses import DISARMED, TRIPPED

_RULINGS: tuple[Ruling, ...] = ("trip", "drain", "disarm", "shove", "works", "fails")


def answers(play: Play, question: Question) -> Sequence[Command]:
    state = play.state
    match question.kind:
        case "contest":
            return contests(state, question)
        case "tie" | "maneuver":
            return follow_ups(play, question)
        case "cast":
            return [*casts(state, question), HoldSpell(**address(question))]
        case "ruling":
            return rulings(question)
        case "forget":
            return forgettings(state, question)
        case "memory":
            return [SpeakMemory(**address(question))]
        case "bonus":
            return bonuses(state, question)
        case "choose":
            return compulsions(play, question)
        case "compulsion":
            return prices(state, question)
        case "epitaph":
            return [WriteEpitaph(state.characters[question.who].epitaph, **address(question))]
        case "check":
            return [AnswerCall(**address(question))]
        case "recite":
            return recitals(state, question)
        case "level":
            return levels(state, question)
        case _:
            assert_never(question.kind)


def contests(state: State, question: Question) -> list[Contest]:
    at, most = address(question), most_contest(get(state, question.other), get(state, question.who))
    counts = list(range(1, min(most, MOST_DICE) + 1))
    if most > MOST_DICE:
        counts.append(min(most, MAX_POOL))
    once = [Contest(dice, **at) for dice in (*counts, 0)]
    return [*once, Contest(1, always=True, **at), Contest(0, always=True, **at)]


def useful_maneuvers(state: State, who: Combatant, other: Combatant) -> list[Maneuver]:
    """The maneuvers that would change something, as far as a player can tell, the best first."""
    fight = fight_of(state)
    # What only lasts for the exchange in hand is worth renewing.
    marked = set() if fight.tie else {status.name for status in other.statuses}
    armed = greatest(other.profile.weapon) > other.profile.rules.unarmed_die
    useful: dict[Maneuver, bool] = {
        "drain": other.hidden or other.stamina > 0,
        "trip": TRIPPED.name not in marked,
        "disarm": DISARMED.name not in marked and (other.hidden or armed),
        "shove": bool(engaged_with(fight, other.name)),
        "disengage": bool(engaged_with(fight, who.name)),
    }
    return best_first(state, who, other, (each for each, worth in useful.items() if worth))


def open_maneuvers(play: Play, question: Question) -> list[Follow]:
    state, own, who, other = play.state, play.library.maneuvers, question.who, question.other
    usual = useful_maneuvers(state, get(state, who), get(state, other))
    made = [id for id in own if can_make(play, id, who, other)]
    every = [*(id for id in usual if id not in own), *made]
    return best_first(state, get(state, who), get(state, other), every) if own else every


def follow_ups(play: Play, question: Question) -> list[FollowUp]:
    useful = open_maneuvers(play, question)
    choices: list[Follow] = ["damage", *useful] if question.kind == "tie" else [*useful, "none"]
    at = address(question)
    return [*(FollowUp(each, **at) for each in choices), FollowUp(choices[0], always=True, **at)]


def casts(state: State, question: Question) -> list[Cast]:
    """None at all if the spell, its dice or its targets have gone since it was declared."""
    who, at = get(state, question.who), address(question)
    spell = next((each for each in who.spells if each.name == question.text), None)
    if spell is None:
        return []
    dice, possible = dice_range(who), targets(state, who, spell.aim)
    return [
        Cast(spell.name, count, target, **at)
        for target in possible
        for count in (dice if target == possible[0] else dice[:MOST_DICE])
    ]


def rulings(question: Question) -> list[RuleManeuver]:
    return [RuleManeuver(question.who, each, question=question.number) for each in _RULINGS]


def bonuses(state: State, question: Question) -> list[ChooseBonus]:
    who, at = state.characters[question.who], address(question)
    fighting, casting = ChooseBonus("combat", **at), ChooseBonus("spell", **at)
    if who.spells and who.profile.max_magic > who.profile.max_stamina:
        return [casting, fighting]
    return [fighting, casting]


def forgettings(state: State, question: Question) -> list[ChooseMemory]:
    kinds = [memory.kind for memory in state.characters[question.who].memories]
    return [ChooseMemory(kind, **address(question)) for kind in kinds or [""]]


def compulsions(play: Play, question: Question) -> list[ChooseCompulsion]:
    left = unheld(play.state.characters[question.who], play.library)
    return [ChooseCompulsion(each, **address(question)) for each in left or [""]]


def _openings(who: Character) -> list[FirstAction]:
    stamina, magic = min(who.profile.max_stamina, 3), min(who.profile.max_magic, 2)
    return [
        *(FirstAction(action="attack", dice=dice) for dice in range(1, stamina + 1)),
        *(FirstAction(action="cast", dice=magic, spell=s.name) for s in who.spells if magic),
        FirstAction(action="flask"),
    ]


def prices(state: State, question: Question) -> list[AcceptCompulsion]:
    """What a new compulsion asks at once: an item, a first action, or nothing."""
    who, at = state.characters[question.who], address(question)
    if question.text == "discard" and who.items:
        least_first = sorted(who.items, key=lambda each: (each.in_use, each.item.price))
        names = dict.fromkeys(each.item.name for each in least_first)
        return [AcceptCompulsion(name, **at) for name in names]
    if question.text == "first-action":
        return [AcceptCompulsion(first_action=first, **at) for first in _openings(who)]
    return [AcceptCompulsion(**at)]


def recitals(state: State, question: Question) -> list[Recite]:
    kinds = [memory.kind for memory in state.characters[question.who].memories]
    return [Recite(kind, **address(question)) for kind in kinds or [""]]


def levels(state: State, question: Question) -> list[TakeLevel]:
    who = state.characters[question.who]
    stat = who.profile.weapon.stat
    shift = stat if can_shift(who, stat) else None
    return [TakeLevel(die, shift, **address(question)) for die in RESOURCES]
