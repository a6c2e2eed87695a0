"""G3: when triggers fire, and how those that ask first are answered."""

from veil.games.through.death.death import revive
from veil.games.through.magic.applying_effects import ThroughDialect, dialect_of
from veil.games.through.model.content import Library
from veil.games.through.model.effects import AnyEffect
from veil.games.through.model.state import Play, State
from veil.kit.triggers import answers
from veil.kit.triggers.firing import answer, end_span, fire_triggers, withdraw_lapsed
from veil.kit.triggers.ledger import TABLE


class AnswerTrigger(answers.AnswerTrigger[State, Library, AnyEffect], frozen=True):
    @classmethod
    def dialect(cls, play: Play) -> ThroughDialect:
        return dialect_of(play.library)


def fire(play: Play) -> None:
    """Fires the triggers of all that has been noticed. Standing orders answer those that ask."""
    if play.noticed:
        fire_triggers(play, dialect_of(play.library))
    while play.state.triggers.offered and _answer_by_orders(play):
        pass


def _answer_by_orders(play: Play) -> bool:
    dialect = dialect_of(play.library)
    withdraw_lapsed(play, dialect)
    for offer in play.state.triggers.offered:
        if (order := play.state.characters[offer.bearer].orders.offers) != "ask":
            answer(play, dialect, offer, order == "use")
            return True
    return False


def settle(play: Play) -> None:
    """With no fight on, the dead return, and nothing lasts for a round or a fight."""
    fire(play)
    revive(play)
    if play.noticed:
        fire(play)
        # Whoever has died of waking wakes again unnoticed, or it might never end.
        revive(play)
        play.take_noticed()
    ledger = play.state.triggers
    if ledger.counts or ledger.uses:
        kept = [each.bearer for each in ledger.counts] + [each.bearer for each in ledger.uses]
        gone = (name for name in kept if name != TABLE and name not in play.state.characters)
        end_span(play, "round")
        end_span(play, "fight", tuple(dict.fromkeys(gone)))


COMMANDS = (AnswerTrigger,)
EVENTS = ()
