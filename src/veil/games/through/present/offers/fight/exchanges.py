"""T16, T17, T19: what an exchange asks. A contest, a follow-up, or the GM's ruling."""

from msgspec.structs import replace

from veil.core.offers import Field, Form, Option, Prompt
from veil.core.purposes import Subject
from veil.core.words import joined, sentence, signed, slug
from veil.games.through.fight.attacks.exchange import Contest, waiting_attack
from veil.games.through.fight.attacks.follow_ups import FollowUp
from veil.games.through.model.questions import address
from veil.games.through.model.state import Combatant, Play, Question, State, fight_of, get
from veil.games.through.moves.answers import contests, follow_ups, rulings
from veil.games.through.moves.maneuvering import beyond_disarming
from veil.games.through.moves.turn import MOST_DICE
from veil.games.through.present.offers.parts import kneel_warning, suggesting
from veil.games.through.present.trigger_words import effects_words
from veil.games.through.present.wording import dice_words, unrolled, weapon_words

_STOP_ASKING = "Stop asking"
_BOTH_LAND = "You may be hit as well."
_UNTIL = "Until you change your standing orders."
MANEUVERS: dict[str, tuple[str, str]] = {
    "drain": ("Drain {}", "They lose a Stamina die."),
    "trip": ("Trip {}", "Their next roll is difficult."),
    "disarm": ("Disarm {}", "They fight bare-handed until their next attack is over."),
    "shove": ("Shove {} out of melee", "They are no longer engaged with anyone."),
    "disengage": ("Disengage from {}", "You are no longer engaged with anyone."),
}


def _contest_option(move: Contest, defender: Combatant, attacker: str) -> Option:
    dice = move.dice
    cost = kneel_warning(defender, dice - defender.profile.rules.free_contest)
    if dice == 1 and defender.profile.rules.free_contest:
        cost = "This die costs nothing."
    option = Option("", move, hint=cost, subject=replace(move.subject(), target=attacker))
    if move.always:
        label = f"Always contest with {dice_words(dice)}" if dice else "Never contest"
        return replace(option, label=label, group=_STOP_ASKING, hint=joined([cost, _UNTIL], " "))
    if not dice:
        return replace(option, label="Do not contest", hint="Costs nothing, and counts as a fail.")
    if dice > MOST_DICE:
        return replace(option, label=f"Contest with all {dice} dice")
    return replace(
        option,
        label=f"Contest with {dice_words(dice)}",
        dice=unrolled(defender.profile.rules.stamina_die, dice),
    )


def contest_prompt(state: State, question: Question) -> Prompt:
    attacker, defender = get(state, question.other), get(state, question.who)
    options = [_contest_option(move, defender, attacker.name) for move in contests(state, question)]
    weapon = attacker.profile.weapon
    dice = dice_words(min(waiting_attack(state).dice, attacker.stamina))
    how = "" if attacker.hidden else f" with {dice} ({weapon_words(weapon)})"
    text = (
        f"{attacker.name} {'shoots at' if weapon.ranged else 'attacks'} {defender.name}{how}. "
        f"{defender.name} has {dice_words(defender.stamina, 'Stamina')}."
    )
    return Prompt(text, suggesting(options), rules=("T17",))


def _bent_by(state: State, striker: Combatant, struck: Combatant) -> str:
    """What will be added to the weapon's dice in an open tie, and what taken off."""
    theirs, tie = struck.profile.rules, fight_of(state).tie
    steps = {"bonus": striker.profile.rules.damage_bonus}
    if not struck.hidden:
        steps["for armour"] = -theirs.armour
        steps["for the parry"] = -theirs.parry if tie and tie.defender == struck.name else 0
        steps["for kneeling"] = theirs.kneel_damage if struck.kneeling else 0
    return ", ".join(f"{signed(step)} {why}" for why, step in steps.items() if step)


def _follow_up_option(play: Play, move: FollowUp, who: Combatant, other: Combatant) -> Option:
    state, kind = play.state, play.library.maneuvers.get(move.choice)
    if move.always:
        special = {"damage": "Always deal damage", "none": "Never add a maneuver"}
        usual = f"Always use {kind.name}" if kind else f"Always {move.choice}"
        label, group, hint = special.get(move.choice, usual), _STOP_ASKING, _UNTIL
    elif move.choice == "damage":
        label = f"Deal {who.profile.weapon.damage} damage to {other.name}"
        group, hint = "", joined([_bent_by(state, who, other), _BOTH_LAND], ". ")
    elif move.choice == "none" or move.choice == "described":
        label, group, hint = "No maneuver", "Maneuver", ""
    elif kind:
        label, group = f"Use {kind.name} on {other.name}", "Maneuver"
        hint = effects_words(kind.effects, play.library)
    else:
        deed, hint = MANEUVERS[move.choice]
        label, group = deed.format(other.name), "Maneuver"
        if move.choice == "disarm" and beyond_disarming(state, other):
            hint = "No help against its next move, which needs no weapon."
    return Option(label, move, group, hint, subject=replace(move.subject(), target=other.name))


def follow_up_prompt(play: Play, question: Question) -> Prompt:
    state = play.state
    who, other = get(state, question.who), get(state, question.other)
    options = [_follow_up_option(play, move, who, other) for move in follow_ups(play, question)]
    if question.kind == "tie":
        text = f"{who.name} and {other.name} both pass. Damage, or a maneuver?"
    else:
        text = f"{who.name} has the better of {other.name}, and may add a maneuver."
    command = {"type": "follow_up", "choice": "described", **address(question)}
    field = Field("words", "What do you try?", hint="The GM rules on it.")
    form = Form(
        f"maneuver-{slug(who.name)}",
        "Describe a maneuver",
        command,
        (field,),
        "Try it",
        purpose="maneuver",
        subject=Subject(who.name, other.name),
    )
    return Prompt(text, suggesting(options), form, rules=("T16", "T19"))


def ruling_prompt(question: Question) -> Prompt:
    verdicts = {"works": "It works as described", "fails": "It fails"}
    options = [
        Option(verdicts.get(move.ruling, f"It works as a {move.ruling}"), move)
        for move in rulings(question)
    ]
    field = Field("words", "What happens?", "prose")
    command = {"type": "rule_maneuver", "ruling": "works", **address(question)}
    form = Form(
        "rule-maneuver",
        "It works, in your own words",
        command,
        (field,),
        "Rule",
        purpose="overrule",
        subject=Subject(target=question.who),
    )
    text = f"{question.by} tries a maneuver on {question.who}: {sentence(question.text)}"
    return Prompt(text, suggesting(options), form, "Your ruling", rules=("T19",))
