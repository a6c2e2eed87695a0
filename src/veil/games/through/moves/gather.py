"""Every move of a seat."""

from collections.abc import Sequence

from veil.games.through.model.questions import own
from veil.games.through.model.state import Command, Play, get
from veil.games.through.moves import unasked
from veil.games.through.moves.answers import answers
from veil.games.through.moves.owed import Decision, first_decision
from veil.games.through.moves.turn import actions, heavy_attacks, other_actions, takings_back
from veil.games.through.party.shops import trades
from veil.games.through.triggers.firing import AnswerTrigger


def decided_by(play: Play, decision: Decision) -> Sequence[Command]:
    """The moves that make a decision, with the suggestion first."""
    if decision.question:
        return answers(play, decision.question)
    if decision.offer:
        return AnswerTrigger.answers(play, decision.who)
    likely, rest = actions(play, get(play.state, decision.who))
    return [*likely, *rest]


def moves(play: Play) -> list[Command]:
    decision = first_decision(play.state, play.seat)
    found = list(decided_by(play, decision)) if decision else []
    if play.seat.role != "player":
        return found
    mine = own(play)
    found += takings_back(play, [who.name for who in mine])
    for who in mine:
        if decision != Decision(who.name):
            found += other_actions(play, who)
        found += heavy_attacks(play, who)
        found += unasked.stat_checks(who)
        found += unasked.sips(play, who)
        found += unasked.item_uses(play, who)
        found += unasked.mendings(play.state, who)
        found += trades(play, who)
        found += unasked.gear_changes(play, who)
        found += unasked.preset_orders(play, who)
    return [*found, *unasked.joinings(play), *unasked.reminders(play), *unasked.greetings(play)]
