"""G3: the order in which triggers fire.

Rules `notice` what happens as they go, and triggers fire once the deed in hand is complete:
occasions in the order of their happening and, for each, the triggers of whoever it happened to,
then the other's, then everyone else's. What a trigger sets off joins the end of the queue.
"""

from collections import deque
from collections.abc import Iterator

from veil.core.budget import DICE_SHOWN
from veil.core.language.triggers import Span
from veil.core.language.values import amount, holds
from veil.core.play import Occasion, Play
from veil.kit.model import L, S, State
from veil.kit.triggers.dialect import BorneTrigger, Dialect, E, Expectation, Situation
from veil.kit.triggers.ledger import (
    TABLE,
    AmountRolled,
    Count,
    CounterChanged,
    LedgerCleared,
    OfferedTrigger,
    TriggerAnswered,
    TriggerFired,
    TriggerOffered,
    TriggersCut,
)

MAX_CHAIN = 100
"""Triggers fired by one deed, with all that they set off."""
MAX_OFFERED = 20

Causes = frozenset[tuple[str, str]]
"""The triggers that led to an occasion. It fires none of them again, so no chain is a loop."""


def fire_triggers(
    play: Play[S, L], dialect: Dialect[S, L, E], causes: Causes = frozenset()
) -> bool:
    """Fires what the noticed occasions call for. True if any trigger fired or was offered."""
    if not play.noticed:
        return False
    queue = deque((*each, causes) for each in play.take_noticed())
    fired = 0
    while queue:
        occasion, then, causes = queue.popleft()
        for each in dialect.watching(then, occasion):
            key = each.bearer, each.key
            if key in causes or not _is_due(play, dialect, each, occasion, then):
                continue
            if (fired := fired + 1) > MAX_CHAIN:
                play.emit(TriggersCut())
                return True
            if each.trigger.ask and each.bearer in dialect.party(play.state):
                if dialect.targets(play.state, each, occasion):
                    _offer(play, each, occasion, causes)
            else:
                _fire(play, dialect, each, occasion)
                queue += [(*noticed, causes | {key}) for noticed in play.take_noticed()]
    return fired > 0


def has_uses(state: State, each: BorneTrigger[E]) -> bool:
    limit = each.trigger.limit
    return limit is None or state.triggers.used(each.bearer, each.key) < limit.times


def expected(dialect: Dialect[S, L, E], state: S, occasion: Occasion) -> Iterator[BorneTrigger[E]]:
    """For a hint: the triggers that an occasion can be expected to fire."""
    for each in dialect.watching(state, occasion):
        scope = Expectation(dialect, state, each.bearer, occasion)
        if has_uses(state, each) and holds(each.trigger.condition, scope):
            yield each


def expected_names(dialect: Dialect[S, L, E], state: S, occasion: Occasion) -> list[str]:
    """The names of those that are borne by the one it happens to."""
    due = expected(dialect, state, occasion)
    return list(dict.fromkeys(each.name for each in due if each.bearer == occasion.who))


def _is_due(
    play: Play[S, L], dialect: Dialect[S, L, E], each: BorneTrigger[E], occasion: Occasion, then: S
) -> bool:
    state = play.state
    if not dialect.stands(state, each.bearer):
        if not (dialect.moments[occasion.moment].parting and each.bearer == occasion.who):
            return False
        state = then
    situation = Situation(dialect, state, each.bearer, occasion, each.name, play.chance)
    return has_uses(play.state, each) and holds(each.trigger.condition, situation)


def _fire(
    play: Play[S, L],
    dialect: Dialect[S, L, E],
    each: BorneTrigger[E],
    occasion: Occasion,
    target: str = "",
) -> None:
    limit = each.trigger.limit
    play.emit(TriggerFired(each.bearer, each.key, each.name, limit.span if limit else None))
    for effect in each.trigger.effects:
        situation = Situation(
            dialect, play.state, each.bearer, occasion, each.name, play.chance, target
        )
        dialect.enact(play, effect, situation)


def _offer(play: Play[S, L], each: BorneTrigger[E], occasion: Occasion, causes: Causes) -> None:
    ledger = play.state.triggers
    open_ = {(offer.bearer, offer.trigger) for offer in ledger.offered}
    if (each.bearer, each.key) not in open_ and len(open_) < MAX_OFFERED:
        led = tuple(sorted(causes))
        offer = OfferedTrigger(ledger.asked + 1, each.bearer, each.key, occasion, led)
        play.emit(TriggerOffered(offer))


def on_offer(dialect: Dialect[S, L, E], state: S, offer: OfferedTrigger) -> BorneTrigger[E] | None:
    """None when its bearer has lost it since."""
    for each in dialect.triggers(state, offer.occasion.moment):
        if (each.bearer, each.key) == (offer.bearer, offer.trigger) and has_uses(state, each):
            return each
    return None


def answer(
    play: Play[S, L], dialect: Dialect[S, L, E], offer: OfferedTrigger, use: bool, target: str = ""
) -> None:
    play.emit(TriggerAnswered(offer.question))
    if use and (each := on_offer(dialect, play.state, offer)):
        _fire(play, dialect, each, offer.occasion, target)
        fire_triggers(play, dialect, frozenset({*offer.causes, (each.bearer, each.key)}))


def withdraw_lapsed(play: Play[S, L], dialect: Dialect[S, L, E]) -> None:
    """Nobody is asked about a trigger that they have lost, or that has nobody left to reach."""
    for offer in play.state.triggers.offered:
        each = on_offer(dialect, play.state, offer)
        if not (each and dialect.targets(play.state, each, offer.occasion)):
            play.emit(TriggerAnswered(offer.question))


def worked_out(
    play: Play[S, L], written: int | str, situation: Situation[S], secret: bool = False
) -> int:
    """An effect's amount. Any dice that it rolls go in the log."""
    if isinstance(written, int):
        return written
    situation.rolled.clear()
    total = amount(written, situation)
    if dice := tuple(situation.rolled):
        shown = dice if len(dice) <= DICE_SHOWN else ()
        play.emit(AmountRolled(situation.cause, total, shown, secret))
    return total


def change_counter(
    play: Play[S, L], dialect: Dialect[S, L, E], id: str, name: str, by: int, secret: bool = False
) -> None:
    if counter := dialect.counters.get(id):
        bearer = TABLE if counter.shared else name
        old = play.state.triggers.count(bearer, id, counter.start)
        if (value := min(max(old + by, 0), counter.most)) != old:
            count = Count(bearer, id, value, counter.resets)
            play.emit(CounterChanged(count, counter.name, secret and not counter.shared))


def end_span(play: Play[S, L], span: Span | None, gone: tuple[str, ...] = ()) -> None:
    """A round, a fight, a rest or a session is over, or someone has left for good."""
    ledger = play.state.triggers
    if ledger.counts or ledger.uses or ledger.offered:
        cleared = LedgerCleared(span, gone)
        if cleared.apply(play.state).triggers != ledger:
            play.emit(cleared)
