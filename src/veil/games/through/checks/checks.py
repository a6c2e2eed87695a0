"""T4: skill checks, made unasked, called for by the GM, or rolled in secret."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.play import Verdict
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, joined, listed, sentence
from veil.games.through.checks.rolls import highest_pass, margin, passes
from veil.games.through.model.questions import (
    Answer,
    Answered,
    ask,
    owed_by,
    require_living,
)
from veil.games.through.model.rules import ROLL_DIE, Stat
from veil.games.through.model.state import (
    Combatant,
    Command,
    Event,
    Play,
    Question,
    State,
    character_named,
    get,
    named,
    put,
)
from veil.games.through.party.statuses import age_statuses, outlasting
from veil.games.through.present.wording import best_of, hardship, roll_words, sources
from veil.games.through.triggers.noticing import notice
from veil.kit.party import MAX_PARTY

MAX_CALLED = 5


def check_number(who: Combatant, stat: Stat, difficult: bool) -> int:
    rules = who.profile.rules
    number: int = getattr(rules, stat) + rules.check_bonus
    if difficult:
        number -= rules.difficulty
    return number - rules.difficulty if rules.hindered else number


def check_words(stat: str, difficult: bool) -> str:
    return f"a {'difficult ' if difficult else ''}{stat.title()} check"


class CheckRolled(Event, frozen=True):
    who: str
    stat: Stat
    face: int
    passed: bool
    difficult: bool = False
    stakes: str = ""
    secret: bool = False
    aside: bool = False
    """Made for a rule's sake, so no adventure is waiting on it."""

    def apply(self, state: State) -> State:
        if self.secret:
            return state
        return put(state, outlasting(get(state, self.who), state.rules, "roll"))

    def tell(self, state: State) -> Line:
        who = get(state, self.who)
        rules = who.profile.rules
        parts = [
            (rules.check_bonus, sources(state, who, "check_bonus")),
            hardship(state, who, self.difficult, "difficult"),
            hardship(state, who, rules.hindered, sources(state, who, "hindered")),
        ]
        stakes = f" ({self.stakes.rstrip('.')})" if self.stakes else ""
        opening = (
            f"{'In secret, ' if self.secret else ''}{who.name} checks {self.stat.title()}{stakes}"
        )
        roll = roll_words(state, who, [self.face], self.stat, parts, ROLL_DIE)
        verdict = "a pass" if self.passed else "a fail"
        truth, only = f"{opening}: {roll}, {verdict}.", () if self.secret else None
        tone: Literal["pass", "fail"] = "pass" if self.passed else "fail"
        result = Result(who.name, using=self.stat, outcome=tone)
        if who.hidden:
            return Line(
                f"{opening}: {verdict}.",
                tone,
                ("T4",),
                gm_text=truth,
                only=only,
                kind="check",
                result=result,
            )
        needed = highest_pass(check_number(who, self.stat, self.difficult), rules, ROLL_DIE)
        result = replace(result, total=self.face, needed=needed)
        return Line(
            truth,
            tone,
            ("T4",),
            dice=best_of([self.face], ROLL_DIE),
            only=only,
            kind="check",
            result=result,
        )

    def verdict(self) -> Verdict | None:
        if self.secret or self.aside:
            return None
        return Verdict("passed" if self.passed else "failed", self.who)


class CheckCalled(Event, frozen=True):
    characters: tuple[str, ...]
    stat: Stat
    difficult: bool = False
    stakes: str = ""

    def tell(self, state: State) -> Line:
        text = (
            f"The GM asks {listed(self.characters)} for {check_words(self.stat, self.difficult)}."
        )
        return Line(joined([text, sentence(self.stakes)], " "), rules=("T4",), kind="bookkeeping")


def notice_check(
    play: Play,
    name: str,
    stat: Stat,
    difficult: bool,
    passed: bool,
    faces: tuple[int, ...] = (),
    highest: int = 0,
) -> None:
    by, hard, won = margin(faces, highest), int(difficult), int(passed)
    for moment in ("check", "pass" if passed else "fail"):
        notice(play, moment, name, "", faces, stat=stat, margin=by, difficult=hard, passed=won)


def roll_check(
    play: Play,
    name: str,
    stat: Stat,
    difficult: bool = False,
    stakes: str = "",
    *,
    secret: bool = False,
    aside: bool = False,
) -> bool:
    who = get(play.state, name)
    by = name if name in play.state.characters and not secret else ""
    faces = play.chance.dice(1, ROLL_DIE, by, f"{name}'s {stat.title()} check")
    number, rules = check_number(who, stat, difficult), who.profile.rules
    passed = passes(faces, number, rules, ROLL_DIE)
    # A trigger that fired would give a secret check away.
    if not secret:
        notice_check(
            play, name, stat, difficult, passed, faces, highest_pass(number, rules, ROLL_DIE)
        )
    play.emit(CheckRolled(name, stat, faces[0], passed, difficult, stakes, secret, aside))
    # A status that wore off would give a secret check away.
    if not secret:
        age_statuses(play, [name], whole=True)
    return passed


def _answer_call(play: Play, call: Question) -> None:
    play.emit(Answered(call.number))
    roll_check(play, call.who, call.stat, call.difficult, call.text)


class Check(Command, frozen=True):
    """It answers the GM's call if one is open for this stat, and is otherwise unasked."""

    PURPOSE = "check"

    character: Name
    stat: Stat = field(name="attribute")
    difficult: bool = False

    def subject(self) -> Subject:
        return Subject(self.character, using=self.stat)

    def call(self, play: Play) -> Question | None:
        calls = owed_by(play.state, character_named(play.state, self.character).name, ("check",))
        return next((each for each in calls if each.stat == self.stat), None)

    def check(self, play: Play) -> None:
        who = character_named(play.state, self.character)
        play.require_owner(who.name, who.seat)
        require_living(who)

    def perform(self, play: Play) -> None:
        if call := self.call(play):
            _answer_call(play, call)
        else:
            name = character_named(play.state, self.character).name
            roll_check(play, name, self.stat, self.difficult)


class AnswerCall(Answer, frozen=True):
    """Rolls the check that the GM called for. The GM may, for an absent player."""

    PURPOSE = "check"

    def call(self, play: Play) -> Question:
        return self.owed(play, "check")

    def check(self, play: Play) -> None:
        self.call(play)

    def perform(self, play: Play) -> None:
        _answer_call(play, self.call(play))


class CallForCheck(Command, frozen=True):
    """A `secret` one is rolled at once, for the GM's eyes, and may be a foe's."""

    PURPOSE = "call"

    characters: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_PARTY)]
    stat: Stat
    difficult: bool = False
    stakes: Text = ""
    secret: bool = False

    def _names(self, play: Play) -> tuple[str, ...]:
        play.require_gm("call for a check")
        chosen = [named(play.state, name, "characters") for name in self.characters]
        for who in chosen:
            require_living(who, "characters")
            if len(owed_by(play.state, who.name, ("check",))) >= MAX_CALLED and not self.secret:
                raise Refusal(f"{who.name} already owes {MAX_CALLED} checks.", "characters")
        return tuple(dict.fromkeys(who.name for who in chosen))

    def check(self, play: Play) -> None:
        self._names(play)

    def perform(self, play: Play) -> None:
        names = self._names(play)
        if not self.secret:
            play.emit(CheckCalled(names, self.stat, self.difficult, self.stakes))
        for name in names:
            if self.secret or name in play.state.foes:
                stakes, secret = self.stakes, self.secret
                roll_check(play, name, self.stat, self.difficult, stakes, secret=secret, aside=True)
            else:
                ask(play, "check", name, text=self.stakes, stat=self.stat, difficult=self.difficult)


COMMANDS = (Check, AnswerCall, CallForCheck)
EVENTS = (CheckRolled, CheckCalled)
