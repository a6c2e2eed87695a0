"""Who owes a decision, and which seat must make it."""

from collections.abc import Mapping

from msgspec import Struct

from veil.core.memo import by_identity
from veil.core.play import Seat
from veil.games.through.fight.declaring import undeclared
from veil.games.through.model.questions import owed_by
from veil.games.through.model.state import IN_DEATH, IN_FIGHT, Question, State

GM = "the GM"


class Decision(Struct, frozen=True, gc=False):
    who: str
    question: Question | None = None
    """None stands for a round's action, unless there is an `offer`."""
    offer: bool = False
    """A trigger asks whether to fire (G3)."""


@by_identity
def decisions(state: State) -> Mapping[str, Decision]:
    """The most pressing decision for each who owes one."""
    owed: dict[str, Decision] = {}
    for offer in state.triggers.offered:
        if not owed_by(state, offer.bearer, IN_DEATH):
            owed[offer.bearer] = Decision(offer.bearer, offer=True)
    for question in sorted(state.questions, key=_urgency):
        name = GM if question.kind == "ruling" else question.who
        owed.setdefault(name, Decision(name, question))
    if state.fight and state.fight.party and state.foes:
        for name in undeclared(state):
            owed.setdefault(name, Decision(name))
    return owed


def _urgency(question: Question) -> tuple[bool, bool]:
    return question.kind not in IN_DEATH, question.kind not in IN_FIGHT


def waiting(state: State) -> list[str]:
    names = (name if name in state.characters else GM for name in decisions(state))
    return list(dict.fromkeys(names))


def falls_to(state: State, seat: Seat, decision: Decision) -> bool:
    who = state.characters.get(decision.who)
    if who is None or (decision.question and decision.question.kind == "ruling"):
        return seat.is_gm
    return who.seat == seat.id and seat.role != "watcher"


def first_decision(state: State, seat: Seat) -> Decision | None:
    for decision in decisions(state).values():
        if falls_to(state, seat, decision):
            return decision
    return None
