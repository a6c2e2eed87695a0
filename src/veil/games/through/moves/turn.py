"""T14: the actions among which a combatant chooses for a round."""

from collections.abc import Iterable, Iterator

from veil.games.through.fight.attacks.targets import targets
from veil.games.through.fight.declaring import (
    Declare,
    TakeBack,
    ritual_action,
    ritual_of,
    undeclared,
)
from veil.games.through.model.questions import legal
from veil.games.through.model.state import ActionKind, Character, Combatant, Play, State, fight_of
from veil.games.through.moves.dangers import dangers, needs_cover, should_roll_clear
from veil.games.through.party.using_items import uses

MOST_DICE = 3
"""The most that a bot weighs, and that a prompt lists."""
MOST_LIKELY = 4


def declare(
    state: State, who: Combatant, action: ActionKind, dice: int = 0, at: str = "", using: str = ""
) -> Declare:
    return Declare(action, dice, at, using, character=who.name, question=fight_of(state).question)


def _candidates(play: Play, who: Combatant, foes: list[str]) -> Iterator[Declare]:
    state = play.state
    for foe in foes:
        for dice in range(1, min(who.stamina, MOST_DICE) + 1):
            yield declare(state, who, "attack", dice, foe)
    for spell in who.spells if who.magic else ():
        yield declare(state, who, "cast", using=spell.name)
    if isinstance(who, Character) and who.hp < who.profile.max_hp:
        yield declare(state, who, "flask")
    for item, worth in uses(play, who):
        for target in worth:
            yield declare(state, who, "item", at=target, using=item.name)
    if isinstance(who, Character):
        threatened = dangers(state)
        for dice in range(1, min(who.stamina, MOST_DICE) + 1) if who.name in threatened else ():
            yield declare(state, who, "dodge", dice)
        for friend, danger in threatened.items():
            if danger.coverable and friend != who.name:
                yield declare(state, who, "cover", at=friend)
    yield declare(state, who, "disengage")
    yield declare(state, who, "wait")
    yield declare(state, who, "flee")


def answer_to_intents(play: Play, who: Combatant) -> Declare | None:
    """T27: rolling clear or covering a friend, when that is worth an action."""
    state = play.state
    if not (isinstance(who, Character) and fight_of(state).watched):
        return None
    if who.stamina and should_roll_clear(state, who):
        answer = declare(state, who, "dodge", min(who.stamina, MOST_DICE))
    elif friend := needs_cover(state, who):
        answer = declare(state, who, "cover", at=friend)
    else:
        return None
    return answer if play.allows(answer) else None


def _self_defence(state: State, who: Combatant, allowed: list[Declare]) -> Declare | None:
    """Stepping out of a deadly blow with no die to spare for it, or else a sip when badly hurt."""
    if not isinstance(who, Character):
        return None
    danger = dangers(state).get(who.name)
    wanted: list[ActionKind] = []
    if danger and danger.most >= who.hp and who.stamina < 2 and not danger.wound_up:
        wanted.append("disengage")
    if 3 * who.hp <= who.profile.max_hp:
        wanted.append("flask")
    return next((each for kind in wanted for each in allowed if each.action == kind), None)


def actions(play: Play, who: Combatant) -> tuple[list[Declare], list[Declare]]:
    """The likeliest actions, few enough for a phone and with the suggestion first, and the rest."""
    fight = fight_of(play.state)
    if first := ritual_of(fight, who):
        return [ritual_action(who.name, first, fight.question)], []
    foes = targets(play.state, who, "foe")
    every = [each for each in _candidates(play, who, foes) if play.allows(each)]
    spells = [each for each in every if each.action == "cast"]
    blows = [each for each in every if each.action == "attack" and each.target == foes[0]]
    if spells and who.profile.max_magic > who.profile.max_stamina:
        likely = spells[: MOST_LIKELY - 1] + blows[:1]
    else:
        likely = blows[: max(MOST_LIKELY - len(spells), 1)] + spells[: MOST_LIKELY - 1]
    if 2 * who.hp <= who.profile.max_hp:
        likely += [each for each in every if each.action == "flask"]
    if answer := answer_to_intents(play, who) or _self_defence(play.state, who, every):
        likely = [each for each in likely if each != answer]
        likely = [answer, *likely[: MOST_LIKELY - 1], *likely[MOST_LIKELY:]]
    rest = [each for each in every if each not in likely]
    return (likely, rest) if likely else (rest, [])


def other_actions(play: Play, who: Character) -> list[Declare]:
    """The less likely actions of someone who has yet to declare."""
    if play.state.foes and who.name in undeclared(play.state):
        return actions(play, who)[1]
    return []


def heavy_attacks(play: Play, who: Character) -> list[Declare]:
    """Those with more dice than a bot weighs, so that a player can spend any die of their pool."""
    state = play.state
    if not (state.foes and who.name in undeclared(state)):
        return []
    foes, counts = targets(state, who, "foe"), range(MOST_DICE + 1, who.stamina + 1)
    return legal(play, (declare(state, who, "attack", n, foe) for foe in foes for n in counts))


def takings_back(play: Play, names: Iterable[str]) -> list[TakeBack]:
    fight = play.state.fight
    if fight is None or not fight.declared:
        return []
    return legal(play, (TakeBack(character=name, question=fight.question) for name in names))
