"""T16, T19: what follows the dice of an exchange. A blow, a maneuver, or both."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.pieces.dice import Die, parse_roll
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.core.words import Name, Text, signed
from veil.games.through.checks.rolls import blow_harm
from veil.games.through.death.death import fall_if_slain
from veil.games.through.fight.orders import OrdersLeft
from veil.games.through.model.questions import (
    Answer,
    Answered,
    QuestionNumber,
    ask,
)
from veil.games.through.model.state import (
    Combatant,
    Command,
    Event,
    Follow,
    Pick,
    Play,
    Question,
    Record,
    State,
    Tie,
    fight_of,
    get,
    in_fight,
    named,
    put,
    stands,
)
from veil.games.through.party.vitals import (
    DISARMED,
    TRIPPED,
    PoolChanged,
    StatusGained,
    hp_left,
    kneel_if_spent,
    outlasting,
)
from veil.games.through.present.wording import hp_result, owing_to, sentence, sources

Ruling = Literal["works", "fails", "drain", "trip", "disarm", "shove"]


class Blow(Record, frozen=True):
    by: str
    to: str
    harm: int
    rolled: int = 0
    dice: tuple[Die, ...] = ()
    parried: bool = False
    """It fell on a defender whose contest passed."""


def strike(play: Play, striker: Combatant, struck: Combatant, parried: bool = False) -> Blow:
    roll = parse_roll(striker.profile.weapon.damage)
    by = "" if striker.name in play.state.foes else striker.name
    rolled = roll.throw(play.chance, by, f"{striker.name}'s damage, having hit {struck.name}")
    mine, theirs = striker.profile.rules, struck.profile.rules
    harm = blow_harm(rolled.total, mine, theirs, struck.kneeling, parried)
    return Blow(striker.name, struck.name, harm, rolled.total, rolled.dice, parried)


def blow_words(state: State, blow: Blow, open_book: bool) -> str:
    """Without `open_book`, whatever rests on a hidden foe's numbers is left out."""
    striker, struck = get(state, blow.by), get(state, blow.to)
    mine, theirs = striker.profile.rules, struck.profile.rules
    see_striker, see_struck = open_book or not striker.hidden, open_book or not struck.hidden
    rolled = f"{striker.profile.weapon.damage} rolls" if blow.dice else "a flat"
    parts = [f"{rolled} {blow.rolled}"] if see_striker else []
    if mine.damage_bonus and see_striker:
        parts.append(f"{signed(mine.damage_bonus)} {sources(state, striker, 'damage_bonus')}")
    if not see_struck:
        return f"{blow.by} wounds {blow.to} ({'; '.join(parts)})."
    if theirs.armour:
        parts.append(f"armour {theirs.armour}{owing_to(state, struck, 'armour')}")
    if blow.parried and theirs.parry:
        parts.append(f"parry {theirs.parry}{owing_to(state, struck, 'parry')}")
    if struck.kneeling:
        parts.append(f"+{theirs.kneel_damage} for kneeling")
    working = f" ({'; '.join(parts)})" if parts else ""
    left = hp_left(struck, struck.hp - blow.harm)
    return f"{blow.by} deals {blow.harm}{working}, leaving {blow.to} at {left}."


def hit_words(state: State, blows: Sequence[Blow], open_book: bool) -> str:
    """The outcome alone, to stand before the working."""
    hits = []
    for blow in blows:
        harm = f" for {blow.harm}" if open_book or not get(state, blow.to).hidden else ""
        hits.append(f"{blow.by} hits {blow.to}{harm}")
    return f"{', and '.join(hits)}."


def blow_result(state: State, by: str, to: str, harm: int) -> Result:
    """How much a blow does to a hidden foe would give its armour away."""
    struck, weapon = get(state, to), get(state, by).profile.weapon_name
    if struck.hidden:
        return Result(by, to, weapon)
    return hp_result(struck, harm, struck.hp - harm, by, weapon)


def blow_dice(state: State, blows: Sequence[Blow]) -> tuple[Die, ...]:
    return tuple(die for blow in blows if not get(state, blow.by).hidden for die in blow.dice)


class TieOpened(Event, frozen=True):
    tie: Tie

    def apply(self, state: State) -> State:
        return in_fight(state, tie=self.tie)


class TieBroken(Event, frozen=True):
    blows: tuple[Blow, ...]

    def apply(self, state: State) -> State:
        for blow in self.blows:
            struck = get(state, blow.to)
            state = put(state, replace(struck, hp=max(struck.hp - blow.harm, 0)))
        if tie := fight_of(state).tie:
            state = put(state, outlasting(get(state, tie.attacker), state.rules, "roll", "attack"))
            state = put(state, outlasting(get(state, tie.defender), state.rules, "roll"))
        return in_fight(state, tie=None)

    def tell(self, state: State) -> Line | None:
        if not self.blows:
            return None
        text, truth = self._words(state, False), self._words(state, True)
        dice = blow_dice(state, self.blows)
        first, *back = (blow_result(state, blow.by, blow.to, blow.harm) for blow in self.blows)
        result = replace(first, outcome="tie", back=back[0] if back else None)
        return Line(
            text,
            rules=("T16",),
            dice=dice,
            gm_text=truth if truth != text else "",
            kind="blow",
            result=result,
        )

    def _words(self, state: State, open_book: bool) -> str:
        working = [blow_words(state, blow, open_book) for blow in self.blows]
        return " ".join([hit_words(state, self.blows, open_book), *working])


def _parted(state: State, name: str) -> State:
    engaged = tuple(pair for pair in fight_of(state).engaged if name not in pair)
    return in_fight(state, engaged=engaged)


class Maneuvered(Event, frozen=True):
    who: str
    target: str
    maneuver: Follow
    words: str = ""

    def apply(self, state: State) -> State:
        match self.maneuver:
            case "drain":
                return PoolChanged(self.target, "stamina", -1).apply(state)
            case "trip" | "disarm":
                status = TRIPPED if self.maneuver == "trip" else DISARMED
                return StatusGained(self.target, status).apply(state)
            case "shove" | "disengage":
                return _parted(state, self.target if self.maneuver == "shove" else self.who)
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
        return Line(
            f"{self.who} {deed}",
            rules=("T19",),
            kind="maneuver",
            result=Result(self.who, self.target, self.maneuver),
        )


class Parted(Event, frozen=True):
    who: str
    withdrawn: bool = False

    def apply(self, state: State) -> State:
        if self.withdrawn:
            state = in_fight(state, withdrawn=(*fight_of(state).withdrawn, self.who))
        return _parted(state, self.who)

    def tell(self, state: State) -> Line:
        if self.withdrawn:
            text = f"{self.who} disengages, and no blade can reach them this round."
            return Line(text, rules=("T14", "T26"), kind="action", result=Result(self.who))
        return Line(
            f"{self.who} is out of melee.",
            rules=("T19",),
            kind="maneuver",
            result=Result(target=self.who),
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


def maneuver(play: Play, pick: Pick, target: str) -> None:
    """A maneuver lands even if its maker has just been struck down, but not on the fallen."""
    if pick.choice in ("damage", "none") or not stands(play.state, target):
        return
    struck = get(play.state, target)
    if pick.choice == "drain" and not (struck.stamina or struck.hidden):
        return
    play.emit(Maneuvered(pick.who, target, pick.choice, pick.words))
    if pick.choice == "drain":
        kneel_if_spent(play, target)
    elif pick.choice == "described":
        ask(play, "ruling", target, text=pick.words, by=pick.who)


def ordered_pick(who: Combatant, tie: bool) -> Follow | None:
    """What standing orders say after a pass, or None to ask."""
    orders = who.orders
    if tie and orders.both_pass != "maneuver":
        return "damage" if orders.both_pass == "damage" else None
    if orders.maneuver == "ask":
        return None
    return "damage" if tie and orders.maneuver == "none" else orders.maneuver


def open_tie(play: Play, attacker: Combatant, defender: Combatant, spent: tuple[str, ...]) -> None:
    """Asks both sides. Standing orders then answer for whoever has left them."""
    play.emit(TieOpened(Tie(attacker.name, defender.name, spent)))
    ask(play, "tie", attacker.name, other=defender.name)
    ask(play, "tie", defender.name, other=attacker.name)


def follow_up(play: Play, question: Question, pick: Pick) -> None:
    play.emit(Answered(question.number))
    tie = fight_of(play.state).tie
    if tie is None:
        maneuver(play, pick, question.other)
    elif not tie.picks:
        play.emit(TieOpened(replace(tie, picks=(pick,))))
    else:
        _break_tie(play, tie, sorted((*tie.picks, pick), key=lambda p: p.who != tie.attacker))


def _break_tie(play: Play, tie: Tie, picks: list[Pick]) -> None:
    sides = list(zip(picks, (tie.defender, tie.attacker), strict=True))
    state = play.state
    blows = [
        strike(play, get(state, p.who), get(state, to), to == tie.defender)
        for p, to in sides
        if p.choice == "damage"
    ]
    play.emit(TieBroken(tuple(blows)))
    for pick, target in sides:
        maneuver(play, pick, target)
    for _, name in sides:
        fall_if_slain(play, name)
    for name in tie.spent:
        kneel_if_spent(play, name)


class FollowUp(Answer, frozen=True):
    """Damage or a maneuver after a pass. With `always`, the choice becomes a standing order."""

    choice: Follow
    words: Text = ""
    always: bool = False

    def purpose(self) -> Purpose:
        if self.always:
            return "orders"
        if self.choice == "none":
            return "accept"
        return "attack" if self.choice == "damage" else "maneuver"

    def subject(self) -> Subject:
        return Subject(
            self.character, using="" if self.choice in ("damage", "none") else self.choice
        )

    def check(self, play: Play) -> None:
        question = self.owed(play, "tie", "maneuver")
        if self.choice == "damage" and question.kind == "maneuver":
            raise Refusal("The damage is already dealt; only a maneuver is left.", "choice")
        if self.choice == "none" and question.kind == "tie":
            raise Refusal("When both pass, choose damage or a maneuver.", "choice")
        if self.choice == "described" and not self.words:
            raise Refusal("Describe the maneuver, so that the GM can rule on it.", "words")
        if self.choice == "described" and self.always:
            raise Refusal("A described maneuver cannot be a standing order.", "always")

    def perform(self, play: Play) -> None:
        question = self.owed(play, "tie", "maneuver")
        orders = get(play.state, question.who).orders
        if self.always and self.choice == "damage":
            play.emit(OrdersLeft(question.who, replace(orders, both_pass="damage")))
        elif self.always:
            both_pass = "maneuver" if question.kind == "tie" else orders.both_pass
            orders = replace(orders, maneuver=self.choice, both_pass=both_pass)
            play.emit(OrdersLeft(question.who, orders))
        follow_up(play, question, Pick(question.who, self.choice, self.words))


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


COMMANDS = (FollowUp, RuleManeuver)
EVENTS = (TieOpened, TieBroken, Maneuvered, Parted, ManeuverRuled)
