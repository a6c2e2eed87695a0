"""G1: the GM's last word on any number, rule or result."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from veil.core.content.rules import Trait, Value
from veil.core.log import Line, Result
from veil.core.play import Verdict
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.core.words import Name
from veil.games.through.checks.checks import notice_check
from veil.games.through.checks.rolls import WhoPassed
from veil.games.through.death.death import fall_if_slain
from veil.games.through.death.kneeling import kneel_if_spent
from veil.games.through.fight.attacks.exchange import resume_attack
from veil.games.through.model.content import MAX_COIN, MAX_COUNT, Coins, Count, HitPoints, Pool
from veil.games.through.model.questions import Answer, require_living
from veil.games.through.model.rules import MAX_HP, MAX_POOL, Rules, Stat
from veil.games.through.model.state import (
    Character,
    Combatant,
    Command,
    Event,
    Play,
    State,
    changed,
    get,
    named,
    refit,
)
from veil.games.through.party.vitals import Harmed, heal
from veil.games.through.present.wording import trait_words
from veil.games.through.triggers.noticing import notice_harm
from veil.kit.rulings import amended, typed_value

Number = Literal[
    "hp_dice",
    "stamina_dice",
    "magic_dice",
    "max_hp",
    "level",
    "hp",
    "stamina",
    "magic",
    "flask",
    "coin",
    "combat_bonus",
    "spell_bonus",
    "dooms",
]
NUMBERS: dict[Number, tuple[str, int, int]] = {
    "hp": ("Hit points", 0, MAX_HP),
    "stamina": ("Stamina dice in hand", 0, MAX_POOL),
    "magic": ("Magic dice in hand", 0, MAX_POOL),
    "flask": ("Sips of Estus", 0, MAX_POOL),
    "coin": ("Coin", 0, MAX_COIN),
    "max_hp": ("Hit points when whole", 1, MAX_HP),
    "hp_dice": ("HP dice", 0, MAX_POOL),
    "stamina_dice": ("Stamina pool", 0, MAX_POOL),
    "magic_dice": ("Magic pool", 0, MAX_POOL),
    "level": ("Level", 1, MAX_COUNT),
    "combat_bonus": ("Bonus to fighting", 0, MAX_COUNT),
    "spell_bonus": ("Bonus to casting", 0, MAX_COUNT),
    "dooms": ("Dooms met", 0, 3),
}
CHARACTERS_ONLY = ("flask", "coin", "hp_dice", "level")
_RULED = ("small", "contempt", "lore", "armour")


def number_of(who: Combatant, number: Number) -> int:
    if number.endswith("_dice"):
        return int(getattr(who.resources, number.removesuffix("_dice")))
    return int(getattr(who.profile if number == "max_hp" else who, number))


def _ruled_line(who: Combatant, text: str) -> Line:
    return Line(text, "ruling", ("G1",), only=() if who.hidden else None, kind="bookkeeping")


def _with_number(state: State, name: str, number: Number, value: int) -> State:
    who = get(state, name)
    if number == "max_hp":
        return changed(state, name, rolled_hp=max(value - who.profile.rules.extra_hp, 0))
    if number.endswith("_dice"):
        dice = {number.removesuffix("_dice"): value}
        return changed(state, name, resources=replace(who.resources, **dice))
    return changed(state, name, **{number: value})


class NumbersSet(Event, frozen=True):
    who: str
    numbers: dict[Number, Coins]

    def apply(self, state: State) -> State:
        # A pool's size comes before what is in it, as `Number` lists them.
        for number in get_args(Number):
            if number in self.numbers:
                state = _with_number(state, self.who, number, self.numbers[number])
        return state

    def tell(self, state: State) -> Line:
        who = get(state, self.who)
        changes = "; ".join(
            f"{NUMBERS[number][0]} from {number_of(who, number)} to {value}"
            for number, value in self.numbers.items()
        )
        return _ruled_line(who, f"The GM changes {who.name}'s numbers: {changes}.")


class RulingMade(Event, frozen=True):
    who: str
    ruling: Trait | None = None

    def apply(self, state: State) -> State:
        return changed(state, self.who, ruling=self.ruling)

    def tell(self, state: State) -> Line:
        text = f"The GM lifts every ruling on {self.who}."
        if self.ruling:
            text = f"The GM rules, for {self.who}: {trait_words(self.ruling)}."
        return _ruled_line(get(state, self.who), text)


class NumbersHidden(Event, frozen=True):
    foe: str
    hidden: bool = True

    def apply(self, state: State) -> State:
        return changed(state, self.foe, hidden=self.hidden)

    def tell(self, state: State) -> Line:
        return Line(
            f"The GM {'hides' if self.hidden else 'shows'} {self.foe}'s numbers.",
            "ruling",
            kind="bookkeeping",
        )


class CheckRuled(Event, frozen=True):
    character: str
    stat: Stat
    passed: bool

    def tell(self, state: State) -> Line:
        result = "a pass" if self.passed else "a fail"
        text = f"The GM rules {self.character}'s {self.stat.title()} check {result}, with no roll."
        return Line(
            text,
            "ruling",
            ("G1",),
            kind="check",
            result=Result(
                self.character, using=self.stat, outcome="pass" if self.passed else "fail"
            ),
        )

    def verdict(self) -> Verdict:
        return Verdict("passed" if self.passed else "failed", self.character)


def _rule(play: Play, name: str, values: Mapping[str, Value]) -> None:
    who, table = get(play.state, name), play.state.rules
    ruling = amended(
        who.ruling, values, lambda each: refit(replace(who, ruling=each), table).profile.rules
    )
    if ruling != who.ruling:
        play.emit(RulingMade(name, ruling))


class _Override(Command, frozen=True, kw_only=True):
    PURPOSE: ClassVar[Purpose] = "overrule"
    character: Name
    """A character or a foe."""

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def who(self, play: Play) -> Combatant:
        play.require_gm("overrule the game")
        return named(play.state, self.character)


class Damage(_Override, frozen=True):
    PURPOSE = "harm"
    amount: Annotated[int, Meta(ge=1, le=10**9)]

    def check(self, play: Play) -> None:
        require_living(self.who(play))

    def perform(self, play: Play) -> None:
        name = self.who(play).name
        play.emit(Harmed(name, self.amount, "the GM"))
        notice_harm(play, name, "", self.amount)
        fall_if_slain(play, name)


class Heal(_Override, frozen=True):
    PURPOSE = "harm"
    amount: Annotated[int, Meta(ge=1, le=10**9)]

    def check(self, play: Play) -> None:
        require_living(self.who(play))

    def perform(self, play: Play) -> None:
        heal(play, self.who(play).name, self.amount, "the GM")


Score = Annotated[int, Meta(ge=1, le=9)]


class Overrule(_Override, frozen=True):
    """Sets any numbers. A stat's opposite follows it."""

    hp: HitPoints | None = None
    max_hp: Annotated[int, Meta(ge=1, le=MAX_HP)] | None = None
    stamina: Pool | None = None
    magic: Pool | None = None
    flask: Pool | None = None
    coin: Coins | None = None
    hp_dice: Pool | None = None
    stamina_dice: Pool | None = None
    magic_dice: Pool | None = None
    level: Annotated[int, Meta(ge=1, le=MAX_COUNT)] | None = None
    combat_bonus: Count | None = None
    spell_bonus: Count | None = None
    dooms: Annotated[int, Meta(ge=0, le=3)] | None = None
    small: Score | None = None
    contempt: Score | None = None
    lore: Score | None = None
    armour: Annotated[int, Meta(ge=0, le=20)] | None = None
    hidden: bool | None = None

    def _changed(self, who: Combatant) -> dict[Number, int]:
        given = {n: value for n in NUMBERS if (value := getattr(self, n)) is not None}
        for number in given:
            if number in CHARACTERS_ONLY and not isinstance(who, Character):
                raise Refusal(f"A foe has no such number as {NUMBERS[number][0]}.", number)
        return {number: value for number, value in given.items() if value != number_of(who, number)}

    def _set(self, play: Play) -> None:
        before = self.who(play)
        name, rules = before.name, before.profile.rules
        require_living(before)
        if self.hidden not in (None, before.hidden):
            if isinstance(before, Character):
                raise Refusal("Only a foe's numbers can be hidden.", "hidden")
            play.emit(NumbersHidden(name, not before.hidden))
        wanted = {each: getattr(self, each) for each in _RULED}
        if self.max_hp is not None and self.max_hp < rules.extra_hp:
            wanted["extra_hp"] = self.max_hp
        _rule(play, name, {k: v for k, v in wanted.items() if v not in (None, getattr(rules, k))})
        numbers = self._changed(before)
        if numbers:
            play.emit(NumbersSet(name, numbers))
        for number, value in numbers.items():
            if (most := number_of(get(play.state, name), number)) < value:
                label = NUMBERS[number][0]
                raise Refusal(f"{label} cannot pass {most} for {name}; raise that first.", number)
        if not play.events:
            raise Refusal(f"Those are {name}'s numbers already.")

    def check(self, play: Play) -> None:
        self._set(Play(play.state, play.seat, play.library, play.chance))

    def perform(self, play: Play) -> None:
        before = self.who(play)
        self._set(play)
        if before.stamina and play.state.fight:
            kneel_if_spent(play, before.name)
        fall_if_slain(play, before.name)


class BendRule(_Override, frozen=True):
    """Sets one rule value for one combatant. With no `rule`, it lifts every ruling."""

    rule: Name | None = None
    value: bool | int | Annotated[str, Meta(max_length=80)] = ""

    def _values(self, who: Combatant, rule: str) -> dict[str, Value]:
        values = typed_value(Rules, rule, self.value)
        if all(getattr(who.profile.rules, name) == value for name, value in values.items()):
            raise Refusal(f"That is already so for {who.name}.", "value")
        return values

    def check(self, play: Play) -> None:
        who = self.who(play)
        if self.rule:
            self._values(who, self.rule)
        elif not who.ruling:
            raise Refusal(f"No ruling applies to {who.name}.")

    def perform(self, play: Play) -> None:
        who = self.who(play)
        if self.rule:
            _rule(play, who.name, self._values(who, self.rule))
        else:
            play.emit(RulingMade(who.name))


class RuleExchange(Answer, frozen=True):
    """Settles the attack that `character` is asked to contest, with no roll."""

    PURPOSE = "overrule"

    result: WhoPassed

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: Play) -> None:
        play.require_gm("rule on a result")
        self.owed(play, "contest")

    def perform(self, play: Play) -> None:
        name = self.settle(play, "contest").who
        resume_attack(play, name, 0, self.result)


class RuleCheck(Answer, frozen=True):
    PURPOSE = "overrule"
    passed: bool

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def check(self, play: Play) -> None:
        play.require_gm("rule on a result")
        self.owed(play, "check")

    def perform(self, play: Play) -> None:
        question = self.settle(play, "check")
        notice_check(play, question.who, question.stat, question.difficult, self.passed)
        play.emit(CheckRuled(question.who, question.stat, self.passed))


COMMANDS = (Damage, Heal, Overrule, BendRule, RuleExchange, RuleCheck)
EVENTS = (NumbersSet, RulingMade, NumbersHidden, CheckRuled)
