"""The words for making a Check, calling for one, and complicating one."""

from functools import lru_cache

from veil.core.offers import Choice, Field, Form, Option, Prompt, choices_of
from veil.core.purposes import Subject
from veil.games.beyond.checks.calls import TESTED_CHOICES, Check
from veil.games.beyond.model.attributes import USES, Attribute, with_suit
from veil.games.beyond.model.state import (
    Call,
    Character,
    Complication,
    Play,
    State,
)
from veil.games.beyond.moves.seats import answers, complications
from veil.games.beyond.present.wording import (
    at_stake,
    in_a_sentence,
    title_of,
)

_AT_STAKE = Field(
    "stakes",
    "What is at stake?",
    hint="What you try, and what failing would cost.",
    choices=tuple(
        Choice(each, each)
        for each in ("My skin", "Being found out", "My good name", "Precious time")
    ),
)


_TESTED = Field("attribute", "Attribute", "choice", "health", choices=TESTED_CHOICES)


_RED_BLACK = Field(
    "red_black", "Red/Black", "flag", False, "For a high-risk plan: one colour counts.", False
)


def call_forms(state: State) -> list[Form]:
    names = list(state.characters)
    party = choices_of(names)
    standing = [name for name, each in state.characters.items() if each.grit]
    call = (
        Field("characters", "From", "choices", standing, choices=party),
        _TESTED,
        _RED_BLACK,
        Field("stakes", "Stakes", hint="What passing wins, or failing costs.", required=False),
    )
    secret = (Field("character", "For", "choice", names[0], choices=party), _TESTED, _RED_BLACK)
    command = {"type": "call_for_check"}
    return [
        Form(
            "call",
            "Call for a Check",
            command,
            call,
            "Call",
            "Checks",
            weight="main",
            purpose="call",
        ),
        Form(
            "secret-check",
            "Make a secret Check",
            {"type": "check_in_secret"},
            secret,
            "Draw",
            "Checks",
            "Only you see it, and the cards go back.",
            purpose="call",
        ),
    ]


@lru_cache(maxsize=4096)
def check_option(check: Check, aspect: Attribute) -> Option:
    if check.attribute == "aspect":
        return Option("Aspect Check", check, "Checks", with_suit(aspect), asks=_AT_STAKE)
    label = f"{with_suit(check.attribute)} Check"
    if check.red_black:
        return Option(
            f"Red/Black {label}", check, "High-risk Checks", weight="risky", asks=_AT_STAKE
        )
    return Option(label, check, "Checks", USES[check.attribute], asks=_AT_STAKE)


def call_prompt(play: Play, character: Character, call: Call) -> Prompt:
    title = title_of(call.trial)
    [move] = answers(play, character)
    draw = Option(f"Draw for the {title}", move, weight="main")
    text = f"The GM calls for a Check.{at_stake(call.trial)}"
    rules = ("B6", "B11") if call.trial.red_black else ("B6",)
    return Prompt(text, (draw,), title=f"{character.name}: {title}", rules=rules)


def complication_prompt(owed: Complication) -> Prompt:
    about = Subject(target=owed.character)
    # None is the main button: that is the GM's own words, which stand open below them.
    options = tuple(Option(move.text, move, subject=about) for move in complications(owed))
    hint = "Let the success stand, and make life more tangled."
    form = Form(
        "complication",
        "In your own words",
        {"type": "add_complication", "question": owed.question},
        (Field("text", "The complication", "prose", hint=hint),),
        "Add it",
        subject=about,
    )
    stakes = at_stake(owed.trial)
    text = f"{owed.character} Stacked the Deck on their {in_a_sentence(owed.trial)}.{stakes}"
    return Prompt(f"{text} What is the catch?", options, form, "A complication", rules=("B14",))
