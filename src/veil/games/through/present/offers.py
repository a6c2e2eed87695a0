"""Gathers what each seat owes and what else it can do."""

from msgspec.structs import replace

from veil.core.offers import ANSWER_FOR, Form, Option, Prompt
from veil.games.through.checks import checks
from veil.games.through.death import aftermath, compulsions
from veil.games.through.fight import blows, declaring, exchange, fights, orders
from veil.games.through.gm import gifts, overrides
from veil.games.through.magic import casting
from veil.games.through.model.questions import Prompts
from veil.games.through.model.state import IN_DEATH, IN_FIGHT, Play, Question, State, get
from veil.games.through.party import flask, gear, growth
from veil.games.through.present import character_offers, downtime_offers, foe_offers, turn_offers

GM = "the GM"
_PROMPTS: Prompts = {
    kind: prompt
    for part in (aftermath, blows, casting, checks, compulsions, exchange, growth)
    for kind, prompt in part.PROMPTS.items()
}
_OFFERING = (
    *(character_offers, turn_offers, fights, foe_offers, checks, flask, casting, compulsions),
    *(downtime_offers, growth, gear, orders, overrides, gifts),
)


def _owed(state: State) -> dict[str, Question | None]:
    """The most pressing decision for each who owes one. None stands for a round's action."""
    owed: dict[str, Question | None] = {}
    urgent = sorted(state.questions, key=lambda q: (q.kind not in IN_DEATH, q.kind not in IN_FIGHT))
    for question in urgent:
        owed.setdefault(GM if question.kind == "ruling" else question.who, question)
    if state.fight and state.fight.party and state.foes:
        for name in declaring.undeclared(state):
            owed.setdefault(name, None)
    return owed


def waiting(state: State) -> list[str]:
    return list(dict.fromkeys(name if name in state.characters else GM for name in _owed(state)))


def owing(state: State) -> set[str]:
    """The characters and foes for whom a decision is owed."""
    return set(_owed(state))


def _prompt_for(play: Play, name: str, question: Question | None) -> Prompt:
    if question is None:
        return turn_offers.turn_prompt(play, get(play.state, name))
    asked = _PROMPTS[question.kind](play, question)
    if question.kind not in ("contest", "tie", "maneuver"):
        return asked
    # These answers do not name the opponent, whom only the question knows.
    aimed = [replace(o, subject=replace(o.subject, target=question.other)) for o in asked.options]
    return replace(asked, options=tuple(aimed))


def _is_mine(play: Play, name: str, question: Question | None) -> bool:
    who = play.state.characters.get(name)
    if who is None or (question and question.kind == "ruling"):
        return play.seat.is_gm
    return who.seat == play.seat.id


def prompt(play: Play) -> Prompt | None:
    for name, question in _owed(play.state).items() if play.seat.role != "watcher" else ():
        if _is_mine(play, name, question):
            return _prompt_for(play, name, question)
    return None


def _for_the_absent(play: Play) -> list[tuple[str, Prompt]]:
    owed = _owed(play.state).items() if play.seat.is_gm else ()
    return [(n, _prompt_for(play, n, q)) for n, q in owed if not _is_mine(play, n, q)]


def options(play: Play) -> list[Option]:
    if play.seat.role == "watcher":
        return []
    found = [
        replace(
            option,
            label=f"{name}: {option.label}",
            group=ANSWER_FOR + name,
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
        replace(owed.form, group=ANSWER_FOR + name, for_absent=True)
        for name, owed in _for_the_absent(play)
        if owed.form
    ]
    return found + [form for part in _OFFERING if part is not flask for form in part.forms(play)]
