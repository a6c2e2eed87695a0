"""T14: the actions that a combatant is offered for a round."""

from typing import assert_never

from msgspec.structs import replace

from veil.core.offers import Field, Form, Option, Prompt, choices_of
from veil.core.purposes import Subject
from veil.core.words import capital, joined, signed, slug
from veil.games.through.death.compulsions import first_action_words
from veil.games.through.fight.attacks.targets import nearest, targets
from veil.games.through.fight.declaring import (
    Declare,
    action_words,
    ritual_action,
    ritual_of,
    undeclared,
)
from veil.games.through.fight.evading import COVERING
from veil.games.through.magic.casting import dice_cast, dice_range
from veil.games.through.model.content import FirstAction
from veil.games.through.model.questions import own
from veil.games.through.model.state import Character, Combatant, Play, State, fight_of, get
from veil.games.through.moves.turn import (
    MOST_DICE,
    actions,
    heavy_attacks,
    other_actions,
    takings_back,
)
from veil.games.through.party.gear import known_spell
from veil.games.through.party.using_items import usable, worth_using_on
from veil.games.through.present.offers.flask import sip_words, use_words
from veil.games.through.present.offers.magic import spell_words
from veil.games.through.present.offers.parts import kneel_warning, suggesting, whose
from veil.games.through.present.wording import dice_words, unrolled, weapon_words


def _attack_cost(who: Combatant, dice: int) -> str:
    attacks = who.profile.rules.attacks
    again = f"{attacks} attacks, each with that many while Stamina lasts." if attacks > 1 else ""
    return joined([again, kneel_warning(who, dice * attacks)], " ")


def _stakes(who: Combatant, target: Combatant) -> str:
    """What the blow is worth, beside what it has to get through."""
    bonus = who.profile.rules.damage_bonus
    damage = f"{who.profile.weapon.damage}{signed(bonus) if bonus else ''} damage"
    if target.hidden:
        return damage
    armour = target.profile.rules.armour
    return f"{damage} · {target.hp} hp{f', armour {armour}' if armour else ''}"


def _option(play: Play, who: Combatant, move: Declare) -> Option:
    state = play.state
    match move.action:
        case "attack":
            verb = "Shoot" if who.profile.weapon.ranged else "Attack"
            likeliest = move.target == nearest(state, fight_of(state), who)
            return Option(
                f"{verb} {move.target} with {dice_words(move.dice)}",
                move,
                verb if likeliest else "Another target",
                joined([_stakes(who, get(state, move.target)), _attack_cost(who, move.dice)], ". "),
                dice=unrolled(who.profile.rules.stamina_die, move.dice),
            )
        case "cast":
            spell, dice = known_spell(who, move.using), dice_range(who).start
            does = f"With {dice_words(dice)}: {spell_words(who, spell, dice)}" if spell.text else ""
            hint = joined([does, "Cast after melee."], " ")
            return Option(f"Cast {spell.name}", move, "Spells", hint)
        case "flask":
            hint = sip_words(state, state.characters[who.name])
            return Option("Drink from the Estus flask", move, "Flask", hint)
        case "item":
            item = usable(who, move.using)
            likeliest = move.target == worth_using_on(play, who, item)[0]
            group = "Instead" if likeliest else "Another target"
            return Option(use_words(who, item, move.target), move, group, item.text)
        case "disengage":
            hint = "No blade reaches you this round."
            if any(foe.plan.move and not foe.plan.winding_up for foe in state.foes.values()):
                hint = "No blade reaches you this round, unless it was wound up."
            if not isinstance(who, Character):
                hint = "It leaves melee once the characters have struck."
            return Option("Disengage", move, "Instead", hint)
        case "dodge":
            gain = "Pass, and no foe touches you this round, and your next attack deals 2 more."
            hint = joined([gain, kneel_warning(who, move.dice)], " ")
            label = f"Roll clear with {dice_words(move.dice)}"
            return Option(
                label,
                move,
                "Roll clear",
                hint,
                dice=unrolled(who.profile.rules.stamina_die, move.dice),
            )
        case "cover":
            hint = f"What is aimed at {move.target} comes at you. {COVERING.text}"
            return Option(f"Cover {move.target}", move, "Instead", hint)
        case "wait":
            return Option("Wait", move, "Instead", "Keeps your Stamina for contests.")
        case "flee":
            hint = "You leave once this round's blows have fallen."
            return Option("Flee", move, "Instead", hint, weight="risky")
        case _:
            assert_never(move.action)


def _ritual_words(state: State, who: Combatant, first: FirstAction) -> str:
    """What will come of a Ritual, which is followed even by someone who cannot carry it out."""
    if first.action == "flask" and isinstance(who, Character):
        return sip_words(state, who)
    if first.action == "attack":
        dice, pool = min(first.dice, who.stamina), "Stamina"
    elif any(spell.name == first.spell for spell in who.spells):
        dice, pool = dice_cast(who, first.dice), "Magic"
    else:
        return "The spell is no longer known, so the action will be lost."
    if not dice:
        return f"With no {pool} dice, the action will be lost."
    instead = f"It will take {dice_words(dice, pool)} instead." if dice != first.dice else ""
    return joined([instead, _attack_cost(who, dice) if first.action == "attack" else ""], " ")


def turn_prompt(play: Play, who: Combatant) -> Prompt:
    state, fight = play.state, fight_of(play.state)
    title = f"{who.name}: round {fight.round}"
    if first := ritual_of(fight, who):
        deed = first_action_words(first)
        command = ritual_action(who.name, first, fight.question)
        hint = _ritual_words(state, who, first)
        only = Option(capital(deed), command, hint=hint, weight="main")
        text = "Ritual: every fight opens in the same way."
        return Prompt(text, (only,), title=title, rules=("T9",))
    moves, rest = actions(play, who)
    # A player finds the rest among their other options. A stand-in has no others.
    if not (isinstance(who, Character) and who.seat == play.seat.id):
        moves += rest
    foes, options = targets(state, who, "foe"), suggesting(_option(play, who, m) for m in moves)
    form = None
    plain_dice = 1 if len(foes) > 1 else MOST_DICE
    if who.profile.rules.can_act and who.stamina > plain_dice:
        fields = (
            Field("target", "Target", "choice", foes[0], choices=choices_of(foes)),
            Field("dice", "Stamina dice", "number", min(who.stamina, 2), low=1, high=who.stamina),
        )
        fixed = {"type": "declare", "character": who.name, "question": fight.question}
        form = Form(
            f"attack-{slug(who.name)}",
            "Another attack",
            fixed,
            fields,
            "Attack",
            purpose="attack",
            subject=Subject(who.name),
        )
    weapon = f"{who.profile.weapon_name or 'Its attack'} ({weapon_words(who.profile.weapon)})"
    text = f"{capital(weapon)}, with {dice_words(who.stamina, 'Stamina')} in hand."
    if not who.profile.rules.can_act:
        text = f"{who.name} cannot act."
    return Prompt(text, options, form, title, rules=("T14", "T15"))


def options(play: Play) -> list[Option]:
    fight = play.state.fight
    if fight is None:
        return []
    mine = own(play)
    names = [*(who.name for who in mine), *(play.state.foes if play.seat.is_gm else ())]
    declared = {action.who: action for action in fight.declared}
    found = [
        Option(
            f"Take back {move.character}'s action",
            move,
            "Fight",
            action_words(declared[move.character]),
        )
        for move in takings_back(play, names)
    ]
    for who in mine:
        moves = [*other_actions(play, who), *heavy_attacks(play, who)]
        rest = [_option(play, who, move) for move in moves]
        found += [replace(each, label=whose(play, who) + each.label) for each in rest]
    return found


def forms(play: Play) -> list[Form]:
    state = play.state
    waiting = [state.characters[name] for name in undeclared(state) if name in state.characters]
    field = Field("using", "What do you do?", hint="It takes your action, and the GM rules on it.")
    return [
        Form(
            f"something-else-{slug(who.name)}",
            "Do something else",
            {
                "type": "declare",
                "action": "wait",
                "character": who.name,
                "question": fight_of(play.state).question,
            },
            (field,),
            "Declare",
            "Fight" if who.seat == play.seat.id else f"Answer for {who.name}",
            purpose="act",
            subject=Subject(who.name),
            for_absent=who.seat != play.seat.id,
        )
        for who in waiting
        if (who.seat == play.seat.id or play.seat.is_gm) and not ritual_of(fight_of(state), who)
    ]
