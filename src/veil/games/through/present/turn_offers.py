"""T14: the actions that a combatant is offered for a round."""

from msgspec.structs import replace

from veil.core.offers import ANSWER_FOR, Field, Form, Option, Prompt
from veil.core.purposes import Subject
from veil.core.words import slug
from veil.games.through.death.compulsions import first_action_words
from veil.games.through.fight.declaring import (
    Declare,
    TakeBack,
    action_words,
    ritual_action,
    ritual_of,
    undeclared,
)
from veil.games.through.fight.turns import MOST_TARGETS, health, targets
from veil.games.through.magic.casting import dice_cast, dice_range, spell_words
from veil.games.through.model.content import FirstAction
from veil.games.through.model.questions import allowed, choices_of, own, whose
from veil.games.through.model.rules import ROLL_DIE
from veil.games.through.model.state import Character, Combatant, Play, State, fight_of, get
from veil.games.through.party.flask import sip_words, use_words, uses
from veil.games.through.party.vitals import kneel_warning
from veil.games.through.present.wording import dice_words, joined, unrolled, weapon_words

MOST_ASKED = 4
MOST_OFFERED = 3


def _attack_cost(who: Combatant, dice: int) -> str:
    attacks = who.profile.rules.attacks
    again = f"{attacks} attacks, each with that many while Stamina lasts." if attacks > 1 else ""
    return joined([again, kneel_warning(who, dice * attacks)], " ")


def _attacks(state: State, who: Combatant, foes: list[str], declare: Declare) -> list[Option]:
    verb = "Shoot" if who.profile.weapon.ranged else "Attack"
    plans = [(foes[0], dice, verb) for dice in range(1, min(who.stamina, MOST_OFFERED) + 1)]
    plans += [(foe, 1, "Another target") for foe in foes[1:MOST_TARGETS] if who.stamina]
    return [
        Option(
            f"{verb} {foe} with {dice_words(dice)}",
            replace(declare, dice=dice, target=foe),
            group,
            joined([health(get(state, foe)), _attack_cost(who, dice)], ". "),
            dice=unrolled(ROLL_DIE, dice),
        )
        for foe, dice, group in plans
    ]


def _other_actions(play: Play, who: Combatant, declare: Declare) -> list[Option]:
    found, dice = [], dice_range(who).start
    for spell in who.spells if who.magic else ():
        hint = f"With {dice_words(dice)}: {spell_words(who, spell, dice)}" * bool(spell.text)
        cast = replace(declare, action="cast", using=spell.name)
        found.append(Option(f"Cast {spell.name}", cast, "Spells", hint))
    if isinstance(who, Character) and who.hp < who.profile.max_hp:
        sip = replace(declare, action="flask")
        found.append(Option("Drink from the Estus flask", sip, "Flask", sip_words(play.state, who)))
    for item, worth in uses(play, who):
        for target in worth[:MOST_TARGETS]:
            use = replace(declare, action="item", target=target, using=item.name)
            group = "Instead" if target == worth[0] else "Another target"
            found.append(Option(use_words(who, item, target), use, group, item.text))
    hint = "No blade reaches you this round."
    if not isinstance(who, Character):
        hint = "It leaves melee once the characters have struck."
    found.append(Option("Disengage", replace(declare, action="disengage"), "Instead", hint))
    hint = "Keeps your Stamina for contests."
    found.append(Option("Wait", replace(declare, action="wait"), "Instead", hint))
    hint = "You leave once this round's blows have fallen."
    flee = Option("Flee", replace(declare, action="flee"), "Instead", hint, weight="risky")
    return [*found, flee]


def _turn_options(play: Play, who: Combatant) -> tuple[list[Option], list[Option]]:
    """The likeliest actions, few enough for a phone, and the rest. A stand-in is shown all."""
    state = play.state
    declare = Declare(character=who.name, question=fight_of(state).question)
    foes = targets(state, who, "foe")
    attacks = _attacks(state, who, foes, declare)
    every = allowed(play, [*attacks, *_other_actions(play, who, declare)])
    spells = [each for each in every if each.purpose == "cast"]
    blows = [each for each in every if each.purpose == "attack" and each.subject.target == foes[0]]
    if spells and who.profile.max_magic > who.profile.max_stamina:
        likely = spells[: MOST_ASKED - 1] + blows[:1]
    else:
        likely = blows[: max(MOST_ASKED - len(spells), 1)] + spells[: MOST_ASKED - 1]
    if 2 * who.hp <= who.profile.max_hp:
        likely += [each for each in every if each.command == replace(declare, action="flask")]
    rest = [each for each in every if each not in likely]
    is_own = isinstance(who, Character) and who.seat == play.seat.id
    return (likely, rest) if likely and is_own else (likely + rest, [])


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
        only = Option(deed[0].upper() + deed[1:], command, hint=hint, weight="main")
        text = "Ritual: every fight opens in the same way."
        return Prompt(text, (only,), title=title, rules=("T9",))
    foes, (options, _) = targets(state, who, "foe"), _turn_options(play, who)
    options[0] = replace(options[0], weight="main")
    form = None
    offered = 0 if len(foes) > MOST_TARGETS else 1 if len(foes) > 1 else MOST_OFFERED
    if who.profile.rules.can_act and who.stamina > offered:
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
    text = f"{weapon[0].upper()}{weapon[1:]}, with {dice_words(who.stamina, 'Stamina')} in hand."
    if not who.profile.rules.can_act:
        text = f"{who.name} cannot act."
    return Prompt(text, tuple(options), form, title, rules=("T14", "T15"))


def options(play: Play) -> list[Option]:
    fight = play.state.fight
    if fight is None:
        return []
    mine = {who.name for who in own(play)}.union(play.state.foes if play.seat.is_gm else ())
    found = [
        Option(
            f"Take back {action.who}'s action",
            TakeBack(character=action.who, question=fight.question),
            "Fight",
            action_words(action),
        )
        for action in fight.declared
        if action.who in mine
    ]
    party, waiting = own(play), undeclared(play.state)
    for who in party if play.state.foes else ():
        if who.name in waiting and not ritual_of(fight, who):
            rest = _turn_options(play, who)[1]
            found += [replace(each, label=whose(play, who) + each.label) for each in rest]
    return allowed(play, found)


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
            "Fight" if who.seat == play.seat.id else ANSWER_FOR + who.name,
            purpose="act",
            subject=Subject(who.name),
            for_absent=who.seat != play.seat.id,
        )
        for who in waiting
        if (who.seat == play.seat.id or play.seat.is_gm) and not ritual_of(fight_of(state), who)
    ]
