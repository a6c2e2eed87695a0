"""What is true of every state that play can lead to. An imported table is held to it."""

from typing import get_args

from veil.core.content.foe_moves import PLAIN
from veil.core.content.rules import Trait, verify_trait
from veil.core.language.parsing import parse
from veil.core.language.triggers import parse_limit
from veil.core.pieces.dice import parse_roll
from veil.core.refusal import require
from veil.core.words import slug
from veil.games.through.death.compulsions import is_known
from veil.games.through.model.content import (
    MAX_COIN,
    MAX_HUMANITY,
    MAX_ITEMS,
    MAX_SPELLS,
    MAX_TRAITS,
    Capable,
)
from veil.games.through.model.effects import amount_in, check_amount
from veil.games.through.model.rules import PAIR_SUM, PAIRS, Rules
from veil.games.through.model.state import (
    IN_FIGHT,
    MAGIC,
    SHOTS,
    Character,
    Combatant,
    Fight,
    Foe,
    MoveStep,
    Question,
    State,
    all_traits,
    fighting,
    refit,
)
from veil.games.through.moves.owed import waiting
from veil.kit.party import MAX_PARTY


def verify(state: State) -> None:
    everyone: list[tuple[str, Combatant]] = [*state.characters.items(), *state.foes.items()]
    names = {slug(name) for name, _ in everyone}
    require(len(names) == len(everyone) <= MAX_PARTY, "Two share a name, or there are too many.")
    for foe in state.foes.values():
        _verify_plan(state, foe)
    for name, who in everyone:
        require(name == who.name, f"{who.name} is kept under another name.")
        _verify_combatant(state, who)
    for who in state.characters.values():
        _verify_character(state, who)
    bands = (*state.prepared, *state.slain, *state.risen)
    for trait in (*state.shop.values(), *state.grafts, *(band.kind for band in bands)):
        _verify_trait(trait)
    require(all(1 <= band.count <= 20 for band in bands), "A band of foes has a wrong count.")
    numbers = [question.number for question in state.questions]
    require(len(set(numbers)) == len(numbers), "Two questions share a number.")
    for question in state.questions:
        _verify_question(state, question)
    if state.fight:
        _verify_fight(state, state.fight)
    bearers = {offer.bearer for offer in state.triggers.offered}
    require(bearers <= state.characters.keys(), "A trigger is on offer to nobody.")
    require(state.fight or not state.foes, "There are foes but no fight.")


def _verify_trait(trait: Trait) -> None:
    verify_trait(Rules, trait)
    for trigger in trait.triggers if isinstance(trait, Capable) else ():
        parse(trigger.condition or "0")
        parse_limit(trigger.at_most)
        for effect in trigger.effects:
            check_amount(amount_in(effect) or "0")


def _verify_combatant(state: State, who: Combatant) -> None:
    name, rules = who.name, who.profile.rules
    for trait in all_traits(who):
        _verify_trait(trait)
    require(all(is_known(who, id) for id in who.compulsions), f"{name} has an unknown compulsion.")
    require(who == refit(who, state.rules), f"{name}'s pools or numbers are out of bounds.")
    counts = (
        who.hp,
        who.stamina,
        who.magic,
        who.flask,
        who.combat_bonus,
        who.spell_bonus,
        who.dooms,
    )
    require(min(counts) >= 0 and who.dooms <= 3, f"{name} has a number that is out of bounds.")
    paired = all(getattr(rules, one) + getattr(rules, other) == PAIR_SUM for one, other in PAIRS)
    require(paired, f"A pair of {name}'s stats does not sum to {PAIR_SUM}.")
    require(who.hp or isinstance(who, Character), f"{name} is still fighting with no hit points.")
    for part, most in ((who.items, MAX_ITEMS), (who.spells, MAX_SPELLS), (who.traits, MAX_TRAITS)):
        require(len(part) <= most, f"{name}'s sheet is longer than a sheet can be.")
    for weapon in (who.profile.weapon, *(each.item.weapon for each in who.items)):
        if weapon:
            parse_roll(weapon.damage)


def _verify_plan(state: State, foe: Foe) -> None:
    kind, fight = foe.kind, state.fight
    actions = (*fight.declared, *(fight.queue or ())) if fight else ()
    steps = [each for each in actions if each.who == foe.name and each.kind in get_args(MoveStep)]
    patterns = [
        id
        for each in (kind.pattern, *(p.pattern for p in kind.phases))
        for id in each
        if id != PLAIN
    ]
    named = {*filter(None, (foe.plan.move, foe.making)), *patterns, *(s.using for s in steps)}
    sound = named <= kind.moves.keys() and foe.plan.phase <= len(kind.phases)
    ending = sum(step.kind == "follow-through" for step in steps) == bool(foe.making)
    wound = foe.plan.move or not foe.plan.winding_up
    require(sound and ending and wound, f"{foe.name} plans a move that it does not have.")
    for phase in kind.phases:
        verify_trait(Rules, phase)


def _verify_character(state: State, who: Character) -> None:
    name, kinds = who.name, {memory.kind for memory in who.memories}
    require(len(kinds) == who.humanity <= MAX_HUMANITY, f"{name}'s memories are muddled.")
    require(len(set(who.compulsions)) == len(who.compulsions), f"{name} has a compulsion twice.")
    require(0 <= who.coin <= MAX_COIN, f"{name}'s coin is out of bounds.")
    require(not (who.gone and who.hp), f"{name} is gone, and yet has hit points.")
    require(who.hp or who.gone or state.fight, f"{name} is dead, and should be back.")


def _verify_question(state: State, question: Question) -> None:
    stray = "A question is open that nobody could have been asked."
    require(0 < question.number <= state.asked, stray)
    if question.kind not in IN_FIGHT:
        require(question.who in state.characters, stray)
        who = state.characters[question.who]
        require(question.kind != "compulsion" or is_known(who, question.text), stray)
        return
    require(fighting(state, question.who), stray)
    if question.kind in ("contest", "tie", "maneuver"):
        opposed = (question.other in state.foes) != (question.who in state.foes)
        require(opposed and fighting(state, question.other), stray)
    if question.kind in ("contest", "cast"):
        head = [(action.who, action.kind) for action in (state.fight and state.fight.queue) or ()]
        wanted = (question.who, "cast") if question.kind == "cast" else (question.other, "attack")
        require(head[:1] == [wanted], stray)


def _verify_fight(state: State, fight: Fight) -> None:
    living = {name for name, who in state.characters.items() if who.hp}
    party, actions = set(fight.party), (*fight.declared, *(fight.queue or ()))
    require(len(party) == len(fight.party) and party <= living, "The dead are in a fight.")
    named = {*fight.withdrawn, *fight.compelled, *(action.who for action in actions)}
    paired = all(one in party and other in state.foes for one, other in fight.engaged)
    require(paired and named <= party.union(state.foes), "A fight names someone who is not in it.")
    phases = {fight.phase, *(action.phase for action in actions)}
    sound = fight.patience > 0 and all(SHOTS <= phase <= MAGIC for phase in phases)
    dice = all(action.dice >= (1 if action.kind == "attack" else 0) for action in actions)
    sound &= all(a.who in state.foes for a in actions if a.kind in get_args(MoveStep))
    sound &= all(a.who in party for a in actions if a.kind in ("dodge", "cover"))
    require(sound and dice, "A fight's round is out of order.")
    tied = any(question.kind == "tie" for question in state.questions)
    require(tied == (fight.tie is not None), "An exchange is open that nobody is deciding.")
    resumable = fight.queue is not None
    require(waiting(state) or resumable, "A fight is under way in which nobody can move.")
