"""The planner's habits. They are the cautious ones, with an eye to what triggers reward."""

from math import inf

from veil.core.pieces.cards import Card
from veil.games.beyond.bot.leverage import leverage
from veil.games.beyond.bot.tactics import Bot
from veil.games.beyond.checks.decisions import Push, StackTheDeck
from veil.games.beyond.checks.draws import occasion_of
from veil.games.beyond.conflict.damage import (
    counter_wounds,
    hit_wounds,
    pushed_blow_cost,
    pushed_miss_cost,
)
from veil.games.beyond.model.content import Ability
from veil.games.beyond.model.state import Command, Draw
from veil.games.beyond.model.vocabulary import PLAY_HAND
from veil.games.beyond.triggers.dialect import dialect_of, hand_played


class ShrewdBot(Bot):
    GRIT = 2.2
    PATIENCE = 0.5

    def _added_by(self, moment: str, draw: Draw) -> float:
        if moment not in dialect_of(self.play.library).index(self.play.state).waiting:
            return 0
        return leverage(self.play, self.appraisal, occasion_of(moment, self.me.name, draw))

    def _price_of_failing(self, draw: Draw) -> float:
        usual, foe = super()._price_of_failing(draw), self.foes.get(draw.trial.foe)
        if usual == inf or foe is None or not draw.judgement.passed:
            return usual
        if draw.trial.purpose == "defence":
            price = 1.5 * usual - self._added_by("struck", draw) + self._added_by("resist", draw)
        else:
            wounds = self.hit + self._added_by("hit", draw)
            price = wounds + (3 if wounds >= foe.wounds else 0)
        return price - self._added_by("fail-on-purpose", draw)

    def _rescue(self, draw: Draw) -> Command | None:
        if usual := super()._rescue(draw):
            return usual
        if (foe := self.foes.get(draw.trial.foe)) is None:
            return None
        name, rules, gain = self.me.name, self.rules, self._added_by("push", draw)
        if draw.trial.purpose == "attack":
            risk = pushed_miss_cost(rules, foe.foe)
            gain += min(hit_wounds(rules, pushed=True), foe.wounds + 1)
            left = self.me.grit - risk
        else:
            blow = self._blow(draw.trial)
            lost = pushed_blow_cost(rules, blow)
            risk, left = lost - blow, self.me.grit - lost
            gain += blow + counter_wounds(rules)
        moves: list[Command] = []
        if self._added_by("stack", draw) > 4:
            moves.append(StackTheDeck(name, question=draw.question))
        if not risk or (gain > 2 * risk and 3 * left > rules.grit):
            moves.append(Push(name, question=draw.question))
        return next(filter(self.play.allows, moves), None)

    def _face_value(self, count: int) -> float:
        """A lone card is half of a pair, unless the next one would push it out."""
        return 3.5 if count == 1 and len(self.me.baize) < self.rules.baize_size else 0.5 * count

    def _is_plain(self, ability: Ability) -> bool:
        waiting = dialect_of(self.play.library).index(self.play.state).waiting
        return super()._is_plain(ability) and not (self.foes and PLAY_HAND in waiting)

    def _worth_with(self, ability: Ability, spent: tuple[Card, ...], target: str) -> float:
        occasion = hand_played(self.me.name, ability.hand or "high-card", spent, target)
        added = leverage(self.play, self.appraisal, occasion) if self.foes else 0
        return super()._worth_with(ability, spent, target) + added
