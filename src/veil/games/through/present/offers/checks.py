"""T4: checks to make, and the GM's call for one."""

from veil.core.offers import Field, Form, Option, Prompt, choices_of
from veil.core.words import joined, sentence
from veil.games.through.checks.checks import AnswerCall, check_number, check_words
from veil.games.through.checks.rolls import highest_pass
from veil.games.through.model.questions import address, own
from veil.games.through.model.rules import ROLL_DIE, USES
from veil.games.through.model.state import Play, Question
from veil.games.through.moves.unasked import stat_checks
from veil.games.through.present.offers.parts import STAT_CHOICES
from veil.games.through.present.wording import unrolled


def call_prompt(question: Question) -> Prompt:
    command = AnswerCall(**address(question))
    roll = Option(
        f"Roll {question.stat.title()}", command, weight="main", dice=unrolled(ROLL_DIE, 1)
    )
    text = f"The GM asks {question.who} for {check_words(question.stat, question.difficult)}."
    return Prompt(joined([text, sentence(question.text)], " "), (roll,), rules=("T4",))


def options(play: Play) -> list[Option]:
    able, found = [who for who in own(play) if who.hp], []
    for who in able:
        prefix = f"{who.name}: " if len(able) > 1 or play.seat.is_gm else ""
        for move in stat_checks(who):
            stat, asked = move.stat, move.call(play) or move
            number = highest_pass(
                check_number(who, stat, asked.difficult), who.profile.rules, ROLL_DIE
            )
            label, hint = f"{prefix}{stat.title()} check", f"{USES[stat]}. Roll {number} or under"
            found.append(Option(label, move, "Checks", hint))
    return found


_CALL_FIELDS = (
    Field("stat", "Stat", "choice", choices=STAT_CHOICES),
    Field("stakes", "What is at stake", required=False),
    Field("difficult", "Difficult", "flag", False),
    Field("secret", "Roll it in secret", "flag", False, "Only you see it."),
)


def forms(play: Play) -> list[Form]:
    living = [name for name, who in play.state.characters.items() if who.hp]
    if not (play.seat.is_gm and living):
        return []
    everyone = choices_of([*living, *play.state.foes])
    who = Field(
        "characters", "Who", "choices", living if len(living) == 1 else None, choices=everyone
    )
    command = {"type": "call_for_check"}
    fields = (who, *_CALL_FIELDS)
    return [
        Form(
            "call-check",
            "Call for a check",
            command,
            fields,
            "Call",
            "Checks",
            weight="main",
            purpose="call",
        )
    ]
