"""Gathers what each seat owes and what else it can do."""

from typing import assert_never

from msgspec.structs import replace

from veil.core.offers import Form, Option, Prompt
from veil.games.through.model.state import Play, Question, get
from veil.games.through.moves.owed import Decision, decisions, falls_to, first_decision
from veil.games.through.present.offers import (
    characters,
    checks,
    death,
    downtime,
    flask,
    gear,
    growth,
    magic,
)
from veil.games.through.present.offers.fight import exchanges, fights, orders, turn
from veil.games.through.present.offers.gm import foes, gifts, overrides
from veil.games.through.present.trigger_words import one_trigger_words
from veil.games.through.triggers.firing import AnswerTrigger

_OFFERING = (
    *(characters, turn, fights, foes, checks, flask, magic, death),
    *(downtime, growth, gear, orders, overrides, gifts),
)


def _prompt_for(play: Play, decision: Decision) -> Prompt:
    if decision.offer:
        asked = AnswerTrigger.asked(play, decision.who)
        words = one_trigger_words(asked.trigger, play.library, "you") if asked else ""
        return AnswerTrigger.prompt(play, decision.who, words)
    if decision.question is None:
        return turn.turn_prompt(play, get(play.state, decision.who))
    return _question_prompt(play, decision.question)


def _question_prompt(play: Play, question: Question) -> Prompt:
    state = play.state
    match question.kind:
        case "contest":
            return exchanges.contest_prompt(state, question)
        case "tie" | "maneuver":
            return exchanges.follow_up_prompt(play, question)
        case "cast":
            return magic.cast_prompt(state, question)
        case "ruling":
            return exchanges.ruling_prompt(question)
        case "forget":
            return death.forgetting_prompt(state, question)
        case "memory":
            return death.memory_prompt(question)
        case "bonus":
            return death.bonus_prompt(state, question)
        case "choose":
            return death.choice_prompt(play, question)
        case "compulsion":
            return death.compulsion_prompt(play, question)
        case "epitaph":
            return death.epitaph_prompt(state, question)
        case "check":
            return checks.call_prompt(question)
        case "recite":
            return death.recital_prompt(state, question)
        case "level":
            return growth.level_prompt(state, question)
        case _:
            assert_never(question.kind)


def prompt(play: Play) -> Prompt | None:
    decision = first_decision(play.state, play.seat)
    return _prompt_for(play, decision) if decision else None


def _for_the_absent(play: Play) -> list[tuple[str, Prompt]]:
    owed = decisions(play.state).values() if play.seat.is_gm else ()
    others = [each for each in owed if not falls_to(play.state, play.seat, each)]
    return [(each.who, _prompt_for(play, each)) for each in others]


def options(play: Play) -> list[Option]:
    if play.seat.role == "watcher":
        return []
    found = [
        replace(
            option,
            label=f"{name}: {option.label}",
            group=f"Answer for {name}",
            weight="plain",
            for_absent=True,
        )
        for name, owed in _for_the_absent(play)
        for option in owed.options
    ]
    return found + [option for part in _OFFERING for option in part.options(play)]


def forms(play: Play) -> list[Form]:
    if play.seat.role == "watcher":
        return []
    found = [
        replace(owed.form, group=f"Answer for {name}", for_absent=True)
        for name, owed in _for_the_absent(play)
        if owed.form
    ]
    return found + [form for part in _OFFERING if part is not flask for form in part.forms(play)]
