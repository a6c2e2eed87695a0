"""T16, T19: the choice of damage or a maneuver after a pass, and the tie when both pass."""

from msgspec.structs import replace

from veil.core.log import Line
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.core.words import Text, quoted, suggest
from veil.games.through.death.death import fall_if_slain
from veil.games.through.death.kneeling import kneel_if_spent
from veil.games.through.fight.attacks.blows import (
    Blow,
    blow_dice,
    blow_result,
    blow_words,
    hit_words,
    strike,
)
from veil.games.through.fight.attacks.maneuvers import can_make, maneuver
from veil.games.through.fight.attacks.watching import Watch
from veil.games.through.fight.orders import OrdersLeft
from veil.games.through.model.questions import Answer, Answered, ask
from veil.games.through.model.state import (
    Combatant,
    Event,
    Follow,
    Pick,
    Play,
    Question,
    Side,
    State,
    Tie,
    fight_of,
    get,
    in_fight,
    put,
)
from veil.games.through.party.statuses import outlasting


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


def ordered_pick(who: Combatant, tie: bool) -> Follow | None:
    """What standing orders say after a pass, or None to ask."""
    orders = who.orders
    if tie and orders.both_pass != "maneuver":
        return "damage" if orders.both_pass == "damage" else None
    if orders.maneuver == "ask":
        return None
    return "damage" if tie and orders.maneuver == "none" else orders.maneuver


def open_tie(
    play: Play,
    attacker: Combatant,
    defender: Combatant,
    spent: tuple[str, ...],
    sides: tuple[Side, ...],
) -> None:
    """Asks both sides. Standing orders then answer for whoever has left them."""
    play.emit(TieOpened(Tie(attacker.name, defender.name, spent, sides=sides)))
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
    watch = Watch(play, tie.sides) if tie.sides else None
    play.emit(TieBroken(watch.weighed(blows) if watch else tuple(blows)))
    slain = [(pick, name) for pick, name in sides if not get(play.state, name).hp]
    for pick, target in sides:
        maneuver(play, pick, target)
    for pick, name in slain:
        fall_if_slain(play, name, pick.who)
    for name in tie.spent:
        kneel_if_spent(play, name)
    if watch:
        watch.landed()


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
        if self.choice not in (special := ("damage", "none", "described")):
            known = play.library.maneuver_ids()
            if self.choice not in known:
                hint = suggest(self.choice, [*special, *known])
                raise Refusal(f"Choice cannot be {quoted(self.choice)}{hint}", "choice")
            if not can_make(play, self.choice, question.who, question.other):
                name = play.library.maneuvers[self.choice].name
                raise Refusal(f"{name} cannot be used on {question.other} now.", "choice")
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


COMMANDS = (FollowUp,)
EVENTS = (TieOpened, TieBroken)
