"""G1: the numbers, rules and results that the GM can overrule."""

from veil.core.memo import by_identity
from veil.core.offers import Field, Form, Option
from veil.core.purposes import Subject
from veil.core.words import slug
from veil.games.through.checks.rolls import RESULTS
from veil.games.through.gm.overrides import (
    CHARACTERS_ONLY,
    NUMBERS,
    BendRule,
    RuleCheck,
    RuleExchange,
    number_of,
)
from veil.games.through.model.questions import address
from veil.games.through.model.rules import MAX_HP, PAIRS, Rules
from veil.games.through.model.state import Character, Combatant, Play
from veil.games.through.present.offers.parts import whom
from veil.kit.rulings import bending_fields


def options(play: Play) -> list[Option]:
    if not play.seat.is_gm:
        return []
    state, found = play.state, list[Option]()
    for question in state.questions:
        name, at = question.who, address(question)
        if question.kind == "contest":
            passing = (
                "both pass",
                f"only {question.other} passes",
                f"only {name} passes",
                "both fail",
            )
            for result, words in zip(RESULTS, passing, strict=True):
                found.append(Option(f"Rule that {words}", RuleExchange(result, **at), about=name))
        elif question.kind == "check":
            for passed, words in ((True, "a pass"), (False, "a fail")):
                label = f"Rule {name}'s {question.stat.title()} check {words}"
                found.append(Option(label, RuleCheck(passed, **at), about=name))
    everyone: list[Combatant] = [*state.characters.values(), *state.foes.values()]
    return found + [
        Option(f"Lift the rulings on {who.name}", BendRule(character=who.name), about=who.name)
        for who in everyone
        if who.ruling
    ]


@by_identity
def _numbers_form(who: Combatant) -> Form:
    rules, is_foe = who.profile.rules, not isinstance(who, Character)
    fields = [
        Field(number, label, "number", number_of(who, number), low=low, high=high, rare=place > 4)
        for place, (number, (label, low, high)) in enumerate(NUMBERS.items())
        if not (is_foe and number in CHARACTERS_ONLY)
    ]
    fields.append(Field("armour", "Armour", "number", rules.armour, high=20, rare=True))
    for one, other in PAIRS:
        hint, now = f"{other.title()} is what is left of 10.", getattr(rules, one)
        fields.append(Field(one, one.title(), "number", now, hint, low=1, high=9, rare=True))
    if is_foe:
        fields.append(Field("hidden", "Hide its numbers", "flag", who.hidden))
    command = {"type": "overrule", "character": who.name}
    id = f"overrule-{slug(who.name)}"
    return Form(
        id,
        "Change numbers",
        command,
        tuple(fields),
        "Set",
        about=who.name,
        edits=True,
        purpose="overrule",
        subject=Subject(target=who.name),
    )


_AMOUNT = Field("amount", "Hit points", "number", 1, low=1, high=MAX_HP)
_BEND = bending_fields(Rules)


def forms(play: Play) -> list[Form]:
    living: list[Combatant] = [who for who in play.state.characters.values() if who.hp]
    living += play.state.foes.values()
    if not (play.seat.is_gm and living):
        return []
    who = whom(each.name for each in living)
    return [
        Form(
            "damage",
            "Deal damage",
            {"type": "damage"},
            (who, _AMOUNT),
            "Deal it",
            "Party",
            purpose="harm",
        ),
        Form("heal", "Heal", {"type": "heal"}, (who, _AMOUNT), "Heal", "Party", purpose="harm"),
        Form(
            "bend-rule",
            "Bend a rule",
            {"type": "bend_rule"},
            (who, *_BEND),
            group="Give and take",
            purpose="overrule",
        ),
        *map(_numbers_form, living),
    ]
