"""What a game tells the triggers about itself, and a formula's view of one moment."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from veil.core.chance import Chance
from veil.core.content.packs import HouseRuleSet
from veil.core.language.formulas import Whose
from veil.core.language.triggers import Counter, Trigger
from veil.core.language.values import Value
from veil.core.language.vocabulary import Moment, Term
from veil.core.pieces.dice import Die, parse_roll
from veil.core.play import Occasion, Play
from veil.kit.model import L, S
from veil.kit.triggers.ledger import TABLE

E = TypeVar("E")

NO_OCCASION = Occasion("")


class BorneTrigger(Struct, Generic[E], frozen=True):
    """A trigger, and who has it."""

    bearer: str
    key: str
    """Tells it from the bearer's other triggers, from one command to the next."""
    name: str
    trigger: Trigger[E]


def borne(bearer: str, carrier: str, triggers: Sequence[Trigger[E]]) -> list[BorneTrigger[E]]:
    """The triggers of one class, ability, item, status, foe or house rule, named `carrier`."""
    return [
        BorneTrigger(bearer, f"{carrier} {number}", trigger.name or carrier, trigger)
        for number, trigger in enumerate(triggers, 1)
    ]


def house_triggers(
    sets: Mapping[str, HouseRuleSet[E]], in_force: str, bearer: str, is_foe: bool = False
) -> list[BorneTrigger[E]]:
    """What `Rules.sets` gives a character, a foe or the `TABLE`."""
    found: list[BorneTrigger[E]] = []
    for named in filter(None, map(sets.get, in_force.split())):
        own = named.foe_triggers if is_foe else named.triggers
        found += borne(bearer, named.name, named.table_triggers if bearer == TABLE else own)
    return found


class Dialect(ABC, Generic[S, L, E]):
    """One game's share of the language, over one library of content."""

    terms: Mapping[str, Term]
    """Those that are known at any time."""
    moments: Mapping[str, Moment]
    counters: Mapping[str, Counter]

    @abstractmethod
    def party(self, state: S) -> Sequence[str]: ...

    @abstractmethod
    def foes(self, state: S) -> Sequence[str]: ...

    @abstractmethod
    def triggers(self, state: S, moment: str) -> Iterable[BorneTrigger[E]]:
        """All that wait for the moment, each bearer's in G1's order."""

    @abstractmethod
    def value(self, state: S, term: str, name: str, occasion: Occasion) -> Value:
        """A term's value. `name` is whose it is, if it is personal; for nobody it is 0."""

    @abstractmethod
    def facts(self, state: S, name: str) -> frozenset[str]:
        """What is true of one character or foe, such as `has-lantern`."""

    @abstractmethod
    def enact(self, play: Play[S, L], effect: E, situation: "Situation[S]") -> None:
        """Carries an effect out. It never refuses."""

    def watching(self, state: S, occasion: Occasion) -> Sequence[BorneTrigger[E]]:
        """The triggers that an occasion concerns, in the order of their firing."""
        found = list(self.triggers(state, occasion.moment))
        if not (found and occasion.who):
            return found
        foes = self.foes(state)

        def watches(each: BorneTrigger[E]) -> bool:
            allied = (each.bearer in foes) == (occasion.who in foes)
            own = each.bearer == occasion.who or (each.bearer == TABLE and allied)
            friend, enemy = allied and not own, not allied
            sides = {"me": own, "friend": friend, "my-side": allied, "enemy": enemy}
            return sides.get(each.trigger.who, True)

        nearness = {occasion.other: 1, occasion.who: 0}
        return sorted(filter(watches, found), key=lambda each: nearness.get(each.bearer, 2))

    def targets(self, state: S, each: BorneTrigger[E], occasion: Occasion) -> Sequence[str]:
        """Whom a trigger that asks can be aimed at, likeliest first: `[""]` if it needs no aim."""
        return [""]

    def stands(self, state: S, name: str) -> bool:
        """Whether someone's triggers can still fire."""
        return name == TABLE or name in self.party(state) or name in self.foes(state)


class Situation(Generic[S]):
    """The `Scope` of a trigger, an ability or a scene. With no `chance`, it cannot roll."""

    def __init__(
        self,
        dialect: Dialect[S, Any, Any],
        state: S,
        me: str,
        occasion: Occasion = NO_OCCASION,
        cause: str = "",
        chance: Chance | None = None,
        target: str = "",
    ) -> None:
        self.dialect = dialect
        self.state = state
        self.me = me
        self.occasion = occasion
        self.cause = cause
        self.target = target
        """Whom a player chose for the effects, if anyone."""
        self.rolled: list[Die] = []
        self._chance = chance

    def names(self, whose: Whose | None) -> Sequence[str]:
        if whose is None or whose == "me":
            return [self.me]
        if whose == "party":
            return self.dialect.party(self.state)
        if whose == "foes":
            return self.dialect.foes(self.state)
        return [self.occasion.who if whose == "them" else self.occasion.other]

    def value(self, id: str, whose: Whose | None) -> Value:
        if id in self.occasion.values:
            return self.occasion.values[id]
        dialect, names = self.dialect, self.names(whose)
        if id in dialect.terms or self._known_now(id):
            if len(names) == 1:
                return dialect.value(self.state, id, names[0], self.occasion)
            values = [dialect.value(self.state, id, name, self.occasion) for name in names]
            return sum(each for each in values if isinstance(each, int))
        if counter := dialect.counters.get(id):
            bearers = [TABLE] if counter.shared else names
            return sum(self.state.triggers.count(each, id, counter.start) for each in bearers)
        return self.has_fact(id, whose or "me")

    def _known_now(self, id: str) -> bool:
        moment = self.dialect.moments.get(self.occasion.moment)
        return moment is not None and any(term.id == id for term in moment.terms)

    def has_fact(self, id: str, whose: Whose) -> bool:
        return any(id in self.dialect.facts(self.state, name) for name in self.names(whose))

    def roll(self, notation: str) -> int:
        if self._chance is None:
            raise LookupError("Nothing may be rolled here.")
        by = self.me if self.me in self.dialect.party(self.state) else ""
        rolled = parse_roll(notation).throw(self._chance, by, self.cause)
        self.rolled += rolled.dice
        return rolled.total


class Expectation(Situation[S]):
    """For a hint or a bot's guess, in which dice come up halfway."""

    def roll(self, notation: str) -> int:
        return sum(parse_roll(notation).span()) // 2
