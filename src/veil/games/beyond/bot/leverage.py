"""What a character's own triggers add to a deed, by a quick look at their effects."""

from veil.core.language.values import amount, holds
from veil.core.play import Occasion
from veil.games.beyond.bot.worth import Appraisal
from veil.games.beyond.model import effects as do
from veil.games.beyond.model.state import Play
from veil.games.beyond.triggers.dialect import dialect_of, with_likely_amounts
from veil.kit.triggers.dialect import Expectation
from veil.kit.triggers.firing import has_uses

_POINT = 2.2
"""A point in a counter, in wounds to each foe. It is taken for something saved up."""


def leverage(play: Play, appraisal: Appraisal, occasion: Occasion) -> float:
    """Roughly in wounds. What those triggers set off in turn is left out."""
    dialect, state, me = dialect_of(play.library), play.state, occasion.who
    worth, scope = 0.0, Expectation(dialect, state, me, occasion)
    target = occasion.other if occasion.other in appraisal.foes else next(iter(appraisal.foes), "")
    for each in dialect.watching(state, occasion):
        if each.bearer != me or not (
            has_uses(state, each) and holds(each.trigger.condition, scope)
        ):
            continue
        effects = with_likely_amounts(play, each.trigger.effects, me, occasion)
        worth += appraisal.worth(effects, target)
        for effect in effects:
            if isinstance(effect, do.Counter) and (counter := dialect.counters.get(effect.counter)):
                room = counter.most - int(scope.value(effect.counter, "me"))
                worth += (
                    _POINT * len(appraisal.foes) * max(min(amount(effect.amount, scope), room), 0)
                )
    return worth
