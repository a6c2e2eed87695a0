"""T19: maneuvers, and the GM's ruling on one that is described."""

from typing import Literal, get_args

from veil.core.language.values import holds
from veil.core.log import Line, Result
from veil.core.play import Occasion
from veil.core.purposes import Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, sentence
from veil.games.through.death.kneeling import kneel_if_spent
from veil.games.through.fight.foes.mighty import shrugs_off, unbalance
from veil.games.through.fight.parting import Parted, parted
from veil.games.through.magic.applying_effects import Source, dialect_of, enact
from veil.games.through.model.content import Maneuver
from veil.games.through.model.questions import Answered, QuestionNumber, ask
from veil.games.through.model.state import (
    Combatant,
    Command,
    Event,
    Follow,
    Pick,
    Play,
    Question,
    State,
    get,
    named,
    stands,
)
from veil.games.through.party.statuses import DISARMED, TRIPPED, StatusGained, StatusLifted
from veil.games.through.party.vitals import PoolChanged
from veil.games.through.triggers.noticing import notice
from veil.kit.triggers.dialect import Situation

Ruling = Literal["works", "fails", "drain", "trip", "disarm", "shove"]


class Maneuvered(Event, frozen=True):
    who: str
    target: str
    maneuver: Follow
    words: str = ""
    name: str = ""
    """Given for a pack's own maneuver, whose effects follow as events."""

    def apply(self, state: State) -> State:
        match "" if self.name else self.maneuver:
            case "drain":
                return PoolChanged(self.target, "stamina", -1).apply(state)
            case "trip" | "disarm":
                status = TRIPPED if self.maneuver == "trip" else DISARMED
                return StatusGained(self.target, status).apply(state)
            case "shove" | "disengage":
                return parted(state, self.target if self.maneuver == "shove" else self.who)
        return state

    def tell(self, state: State) -> Line:
        target = get(state, self.target)
        left = "" if target.hidden else f", leaving {target.stamina - 1}"
        deed = {
            "drain": f"drains a Stamina die from {self.target}{left}.",
            "trip": f"trips {self.target}, whose next roll is difficult.",
            "disarm": f"disarms {self.target}, who is bare-handed until after their next attack.",
            "shove": f"shoves {self.target} out of melee.",
            "disengage": f"slips away from {self.target}, and out of melee.",
        }.get(self.maneuver, f"tries a maneuver on {self.target}: {sentence(self.words)}")
        if self.name:
            deed = f"uses {self.name} on {self.target}. {sentence(self.words)}".strip()
        return Line(
            f"{self.who} {deed}",
            rules=("T19",),
            kind="maneuver",
            result=Result(self.who, self.target, self.name or self.maneuver),
        )


class ManeuverRuled(Event, frozen=True):
    who: str
    works: bool
    words: str = ""

    def tell(self, state: State) -> Line:
        text = f"The GM rules that {self.who}'s maneuver {'works' if self.works else 'fails'}."
        return Line(
            f"{text} {sentence(self.words)}".strip(),
            "ruling",
            ("T19",),
            kind="maneuver",
            result=Result(self.who, outcome="pass" if self.works else "fail"),
        )


def can_make(play: Play, id: str, who: str, target: str) -> bool:
    """Whether a maneuver exists, and any condition on it holds."""
    if (kind := play.library.maneuvers.get(id)) is None:
        return id in get_args(Maneuver)
    scope = Situation(dialect_of(play.library), play.state, who, Occasion("", who, target))
    return holds(kind.condition, scope)


def _notice_maneuver(play: Play, pick: Pick, target: str) -> None:
    notice(play, "maneuver", pick.who, target, maneuver=pick.choice)
    notice(play, "outmaneuvered", target, pick.who, maneuver=pick.choice)


def _keep_acting(play: Play, before: Combatant) -> None:
    """T28: no maneuver stops a mighty foe from acting."""
    foe = play.state.foes.get(before.name)
    for status in foe.statuses if foe and foe.kind.mighty else ():
        if status.set.get("can_act") is False and status not in before.statuses:
            play.emit(StatusLifted(before.name, status.name))


def maneuver(play: Play, pick: Pick, target: str) -> None:
    """A maneuver lands even if its maker has just been struck down, but not on the fallen."""
    if pick.choice in ("damage", "none") or not stands(play.state, target):
        return
    struck = get(play.state, target)
    if pick.choice != "described" and not can_make(play, pick.choice, pick.who, target):
        return
    if kind := play.library.maneuvers.get(pick.choice):
        if not shrugs_off(play, pick, struck):
            play.emit(Maneuvered(pick.who, target, pick.choice, kind.text, kind.name))
            _notice_maneuver(play, pick, target)
            enact(play, kind.effects, Source(pick.who, target, kind.name))
            _keep_acting(play, struck)
        return
    if pick.choice == "drain" and not (struck.stamina or struck.hidden):
        return
    if shrugs_off(play, pick, struck):
        return
    if pick.choice == "shove":
        unbalance(play, target)
    play.emit(Maneuvered(pick.who, target, pick.choice, pick.words))
    _notice_maneuver(play, pick, target)
    if pick.choice == "drain":
        kneel_if_spent(play, target)
        if struck.stamina == 1:
            notice(play, "exhausted", target)
    elif pick.choice in ("trip", "disarm"):
        notice(play, "status", target, status="tripped" if pick.choice == "trip" else "disarmed")
    elif pick.choice == "described":
        ask(play, "ruling", target, text=pick.words, by=pick.who)


class RuleManeuver(Command, frozen=True):
    """`character` is the one whom the maneuver is aimed at."""

    PURPOSE = "overrule"

    character: Name
    ruling: Ruling
    words: Text = ""
    question: QuestionNumber = 0

    def subject(self) -> Subject:
        return Subject(target=self.character)

    def _question(self, play: Play) -> Question:
        play.require_gm("rule on a maneuver")
        asked = ("ruling", named(play.state, self.character).name)
        for each in play.state.questions:
            if (each.kind, each.who) == asked and self.question in (0, each.number):
                return each
        raise Refusal("That maneuver is no longer waiting for a ruling.")

    def check(self, play: Play) -> None:
        self._question(play)

    def perform(self, play: Play) -> None:
        question = self._question(play)
        play.emit(Answered(question.number))
        play.emit(ManeuverRuled(question.by, self.ruling != "fails", self.words))
        if self.ruling != "works" and self.ruling != "fails":
            maneuver(play, Pick(question.by, self.ruling), question.who)


COMMANDS = (RuleManeuver,)
EVENTS = (Maneuvered, Parted, ManeuverRuled)
