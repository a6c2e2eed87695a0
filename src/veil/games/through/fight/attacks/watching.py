"""G3: an exchange as its triggers see it. Only a table that has triggers comes here."""

from collections.abc import Sequence

from msgspec.structs import replace

from veil.core.language.values import amount
from veil.core.play import Occasion
from veil.games.through.checks.rolls import WhoPassed
from veil.games.through.fight.attacks.blows import Blow, Extra
from veil.games.through.magic.applying_effects import dialect_of
from veil.games.through.model.content import Library
from veil.games.through.model.effects import AnyEffect, Damage
from veil.games.through.model.state import Play, Side, State, get
from veil.games.through.triggers.noticing import is_awaited, notice, notice_harm
from veil.games.through.triggers.terms import ThroughTerms
from veil.kit.triggers.dialect import Situation
from veil.kit.triggers.firing import fire_triggers


class _Weighing(ThroughTerms):
    """Fires the triggers that change a blow, and keeps their other effects until it has landed."""

    weighing = True

    def __init__(self, library: Library, later: list[tuple[AnyEffect, Situation[State]]]) -> None:
        super().__init__(library)
        self.extras: list[Extra] = []
        self._later = later

    def enact(self, play: Play, effect: AnyEffect, situation: Situation[State]) -> None:
        if not isinstance(effect, Damage):
            self._later.append((effect, situation))
        elif more := amount(effect.amount, situation):
            self.extras.append(Extra(situation.cause, more, situation.me))


class Watch:
    """The attacker's side comes first."""

    def __init__(self, play: Play, sides: Sequence[Side]) -> None:
        self._play = play
        self._attacker, self._defender = sides
        self._ranged = get(play.state, self._attacker.who).profile.weapon.ranged
        self._later: list[tuple[AnyEffect, Situation[State]]] = []

    def _occasion(self, moment: str, name: str, **more: int) -> Occasion:
        attacking = name == self._attacker.who
        sides = self._attacker, self._defender
        own, other = sides if attacking else sides[::-1]
        values: dict[str, int | str] = {
            "margin": own.margin,
            "passed": int(own.passed),
            "attacking": int(attacking),
            "ranged": int(self._ranged),
            "contested": int(bool(self._defender.faces)),
        }
        return Occasion(moment, name, other.who, values | more, dice=own.faces)

    def _notice(self, moment: str, name: str, **more: int) -> None:
        if is_awaited(self._play, moment):
            self._play.notice(self._occasion(moment, name, **more))

    def rolled(self, result: WhoPassed, costs: tuple[int, int], harms: tuple[int, int]) -> None:
        play, one, other = self._play, self._attacker.who, self._defender.who
        self._notice("attack", one)
        self._notice("attacked", other)
        if self._defender.faces:
            self._notice("contest", other)
        if not self._attacker.passed:
            self._notice("miss", one)
        for name, cost in zip((one, other), costs, strict=True):
            if result in ("clash", "both"):
                self._notice("clash" if result == "clash" else "tie", name)
            if cost:
                notice(play, "spend", name, amount=cost)
            if cost and cost == get(play.state, name).stamina:
                notice(play, "exhausted", name)
        if result == "clash":
            notice_harm(play, other, one, harms[1])
            notice_harm(play, one, other, harms[0])

    def weighed(self, blows: Sequence[Blow]) -> tuple[Blow, ...]:
        """The blows as they land."""
        landing = tuple(map(self._weighed, blows))
        for blow in landing:
            self._notice("hit", blow.by, damage=blow.harm)
            self._notice("struck", blow.to, damage=blow.harm)
            notice_harm(self._play, blow.to, blow.by, blow.harm)
        return landing

    def _weighed(self, blow: Blow) -> Blow:
        play = self._play
        for moment, name in (("hit", blow.by), ("struck", blow.to)):
            if not is_awaited(play, moment):
                continue
            waiting, weighing = play.take_noticed(), _Weighing(play.library, self._later)
            self._notice(moment, name, damage=blow.harm)
            fire_triggers(play, weighing)
            play.noticed = waiting
            harm = max(blow.harm + sum(extra.amount for extra in weighing.extras), 0)
            blow = replace(blow, harm=harm, extras=(*blow.extras, *weighing.extras))
        return blow

    def landed(self) -> None:
        """Call it once the fallen have fallen."""
        for effect, situation in self._later:
            dialect_of(self._play.library).enact(self._play, effect, situation)
