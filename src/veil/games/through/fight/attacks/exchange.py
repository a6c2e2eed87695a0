"""T15 to T18: an attack, its contest, and the result. The simulator runs this hot."""

from msgspec.structs import replace

from veil.core.log import Line, Result, Tone
from veil.core.purposes import Purpose, Subject
from veil.core.refusal import Refusal
from veil.games.through.checks.rolls import WhoPassed, exchange_result, highest_pass, margin, passes
from veil.games.through.death.death import fall_if_slain
from veil.games.through.death.kneeling import Stood, kneel_if_spent
from veil.games.through.fight.attacks.blows import (
    Blow,
    blow_dice,
    blow_result,
    blow_words,
    hit_words,
    strike,
)
from veil.games.through.fight.attacks.damage import clash_harm
from veil.games.through.fight.attacks.follow_ups import open_tie, ordered_pick
from veil.games.through.fight.attacks.maneuvers import maneuver
from veil.games.through.fight.attacks.targets import nearest
from veil.games.through.fight.attacks.watching import Watch
from veil.games.through.fight.orders import OrdersLeft
from veil.games.through.fight.turns import ActionLost
from veil.games.through.model.content import Pool
from veil.games.through.model.questions import Answer, ask
from veil.games.through.model.rules import Rules
from veil.games.through.model.state import (
    Action,
    C,
    Combatant,
    Event,
    Fight,
    Pick,
    Play,
    Side,
    State,
    fight_of,
    get,
)
from veil.games.through.party.statuses import outlasting
from veil.games.through.party.vitals import hp_left
from veil.games.through.present.wording import (
    because,
    best_of,
    dice_words,
    hardship,
    owing_to,
    roll_words,
    sources,
)
from veil.games.through.triggers.noticing import is_watched

_PASSED: dict[WhoPassed, tuple[bool, bool]] = {
    "both": (True, True),
    "attacker": (True, False),
    "defender": (False, True),
    "clash": (False, False),
}


def _cramped(fight: Fight, who: Combatant, ranged_attack: bool) -> bool:
    """T18: shooting while engaged, which anyone attacked in melee is."""
    return who.profile.weapon.ranged and (
        not ranged_attack or any(who.name in pair for pair in fight.engaged)
    )


def combat_number(fight: Fight, who: Combatant, ranged_attack: bool) -> int:
    """The number that either side of an exchange rolls under."""
    profile = who.profile
    if not (profile.weapon.ranged or profile.rules.hindered):
        return profile.aim
    difficulties = profile.rules.hindered + _cramped(fight, who, ranged_attack)
    return profile.aim - profile.rules.difficulty * difficulties


def most_contest(attacker: Combatant, defender: Combatant) -> int:
    """T17, T18: the most dice that the defender could roll."""
    profile = defender.profile
    rules = profile.rules
    if attacker.profile.weapon.ranged and not (profile.weapon.ranged or rules.contests_shots):
        return 0
    return defender.stamina + rules.free_contest if rules.can_contest else 0


def ordered_contest(attacker: Combatant, defender: Combatant) -> int | None:
    """The dice of a contest if they need no asking, by standing orders or for lack of choice."""
    most, orders = most_contest(attacker, defender), defender.orders
    free = defender.profile.rules.free_contest
    if not most:
        return 0
    if orders.contest == "ask":
        return 1 if free and most == 1 else None
    spare = most - orders.keep
    spare = spare if spare > free else int(free)
    return orders.contest if orders.contest < spare else spare


class Exchanged(Event, frozen=True, gc=False):
    """The dice of an exchange and, unless a side has yet to choose, the harm done."""

    attacker: str
    defender: str
    result: WhoPassed
    attack: tuple[int, ...]
    contest: tuple[int, ...]
    attack_cost: int
    contest_cost: int
    ranged: bool
    attacker_harm: int
    defender_harm: int
    blows: tuple[Blow, ...] = ()

    def apply(self, state: State) -> State:
        fight, by_foe = fight_of(state), self.attacker in state.foes
        characters, foes = state.characters.copy(), state.foes.copy()
        # Statuses must last until the blows have fallen, which in an open tie is later.
        over = bool(self.blows) or self.result != "both"
        one, other, table = self.attacker, self.defender, state.rules
        if by_foe:
            foes[one] = self._after_attack(foes[one], table, over)
            characters[other] = self._after_contest(characters[other], table, over)
        else:
            characters[one] = self._after_attack(characters[one], table, over)
            foes[other] = self._after_contest(foes[other], table, over)
        pair = (self.defender, self.attacker) if by_foe else (self.attacker, self.defender)
        engaged = fight.engaged if self.ranged or pair in fight.engaged else (*fight.engaged, pair)
        queue = fight.queue or ()
        fight = replace(fight, queue=queue[1:], engaged=engaged, phase=queue[0].phase)
        return replace(state, characters=characters, foes=foes, fight=fight)

    def _after_attack(self, who: C, table: Rules, over: bool) -> C:
        hp = who.hp - self.attacker_harm if who.hp > self.attacker_harm else 0
        who = replace(who, hp=hp, stamina=who.stamina - self.attack_cost)
        return outlasting(who, table, "roll", "attack") if who.statuses and over else who

    def _after_contest(self, who: C, table: Rules, over: bool) -> C:
        hp = who.hp - self.defender_harm if who.hp > self.defender_harm else 0
        who = replace(who, hp=hp, stamina=who.stamina - self.contest_cost)
        return outlasting(who, table, "roll") if who.statuses and over and self.contest else who

    def tell(self, state: State) -> Line:
        attacker, defender = get(state, self.attacker), get(state, self.defender)
        text, truth = self._words(state, False), self._words(state, True)
        dice = () if attacker.hidden else best_of(self.attack, attacker.profile.rules.stamina_die)
        if not defender.hidden:
            dice += best_of(self.contest, defender.profile.rules.stamina_die)
        ours = "attacker" if self.attacker in state.characters else "defender"
        tone: Tone = "plain"
        if self.result in ("attacker", "defender"):
            tone = "pass" if self.result == ours else "fail"
        rules = ("T15", "T16", "T17", "T18") if self.ranged else ("T15", "T16", "T17")
        dice += blow_dice(state, self.blows)
        return Line(
            text,
            tone,
            rules,
            dice=dice,
            gm_text=truth if truth != text else "",
            kind="blow",
            result=self._parts(state),
        )

    def _parts(self, state: State) -> Result:
        attacker, one, other = get(state, self.attacker), self.attacker, self.defender
        hurt = {one, other} if self.result == "clash" else {blow.to for blow in self.blows}
        result = Result(one, other, attacker.profile.weapon_name)
        if other in hurt:
            result = blow_result(state, one, other, self.defender_harm)
        if self.result == "both":
            result = replace(result, outcome="tie")
        else:
            result = replace(result, outcome="pass" if self.result == "attacker" else "fail")
        if self.attack and not attacker.hidden:
            number = combat_number(fight_of(state), attacker, self.ranged)
            needed = highest_pass(number, attacker.profile.rules)
            result = replace(result, total=min(self.attack), needed=needed)
        if one in hurt:
            result = replace(result, back=blow_result(state, other, one, self.attacker_harm))
        return result

    def _words(self, state: State, open_book: bool) -> str:
        attacker, defender = get(state, self.attacker), get(state, self.defender)
        verdicts = ["a pass" if passed else "a fail" for passed in _PASSED[self.result]]
        weapon = f" with {attacker.profile.weapon_name}" if attacker.profile.weapon_name else ""
        opening = f"{attacker.name} {'shoots at' if self.ranged else 'attacks'} {defender.name}"
        roll = self._roll(state, attacker, self.attack, open_book)
        parts = [self._outcome(state, open_book), f"{opening}{weapon}: {roll}{verdicts[0]}."]
        if not self.attack:
            parts.append(f"The GM rules {verdicts[0]} for the one and {verdicts[1]} for the other.")
        elif defender.hidden and not open_book:
            parts.append(f"{defender.name}: {verdicts[1]}.")
        elif self.contest:
            free = ""
            if self.contest_cost < len(self.contest):
                free = f", one die free{because(state, defender, 'free_contest')}"
            roll = self._roll(state, defender, self.contest, open_book)
            if self.ranged and not defender.profile.weapon.ranged:
                free = f" the shot{because(state, defender, 'contests_shots')}{free}"
            parts.append(f"{defender.name} contests{free}: {roll}{verdicts[1]}.")
        else:
            parts.append(f"{defender.name} {_uncontested(state, attacker, defender)}, so fails.")
        return " ".join([*parts, *(blow_words(state, blow, open_book) for blow in self.blows)])

    def _roll(self, state: State, who: Combatant, faces: tuple[int, ...], open_book: bool) -> str:
        if not faces or (who.hidden and not open_book):
            return ""
        rules = who.profile.rules
        parts = [
            (who.combat_bonus, "for lost Humanity"),
            (rules.combat_bonus, sources(state, who, "combat_bonus")),
            hardship(state, who, rules.hindered, sources(state, who, "hindered")),
            hardship(state, who, _cramped(fight_of(state), who, self.ranged), "shooting in melee"),
        ]
        return f"{roll_words(state, who, faces, who.profile.weapon.stat, parts)}, "

    def _outcome(self, state: State, open_book: bool) -> str:
        if self.blows:
            return hit_words(state, self.blows, open_book)
        if self.result == "both":
            return f"{self.attacker} and {self.defender} both pass."
        harms = {self.attacker: self.attacker_harm, self.defender: self.defender_harm}
        told = [
            _clash_words(state, who, harm)
            for name, harm in harms.items()
            if not (who := get(state, name)).hidden or open_book
        ]
        return f"Both fail, a clash: {' and '.join(told)}."


def _clash_words(state: State, who: Combatant, harm: int) -> str:
    if harm:
        left = hp_left(who, who.hp - harm)
        return f"{who.name} takes {harm}{owing_to(state, who, 'clash_damage')} ({left})"
    spared_by = "clash" if who.profile.rules.clash_damage else "clash_damage"
    return f"{who.name} is unhurt{because(state, who, spared_by)}"


def _uncontested(state: State, attacker: Combatant, defender: Combatant) -> str:
    if most_contest(attacker, defender):
        return "does not contest"
    if not defender.profile.rules.can_contest:
        return f"cannot contest{because(state, defender, 'can_contest')}"
    if attacker.profile.weapon.ranged and not defender.profile.weapon.ranged:
        return "cannot answer a shot"
    return "has no Stamina to contest with"


def attack(
    play: Play,
    fight: Fight,
    attacker: Combatant,
    action: Action,
    defender: Combatant | None = None,
    contest: int | None = None,
    ruled: WhoPassed | None = None,
) -> None:
    """Resolves the attack whose turn it is, or asks the defender and leaves it waiting."""
    state, ranged = play.state, attacker.profile.weapon.ranged
    if not attacker.stamina:
        play.emit(ActionLost(action.who, "stamina"))
        return
    if defender is None:
        if not (target := nearest(state, fight, attacker, action.target, not ranged)):
            play.emit(ActionLost(action.who, "reach"))
            return
        defender = state.foes.get(target) or state.characters[target]
    target = defender.name
    if contest is None and (contest := ordered_contest(attacker, defender)) is None:
        ask(play, "contest", target, other=action.who)
        return
    if attacker.kneeling:
        play.emit(Stood(action.who))
        attacker = get(play.state, action.who)
    dice = action.dice if action.dice < attacker.stamina else attacker.stamina
    if ruled:
        _conclude(play, attacker, defender, ruled, (), (), dice, 0)
        return

    roll, ours, theirs = play.chance.dice, attacker.profile.rules, defender.profile.rules
    # A foe's dice are in the GM's hand, which has no name.
    striking, contesting = (action.who, "") if target in state.foes else ("", target)
    faces = roll(dice, ours.stamina_die, striking, f"{action.who}'s attack")
    answer = roll(contest, theirs.stamina_die, contesting, f"{target}'s contest") if contest else ()
    result = exchange_result(
        passes(faces, combat_number(fight, attacker, ranged), ours),
        contest > 0 and passes(answer, combat_number(fight, defender, ranged), theirs),
    )
    cost = contest and contest - theirs.free_contest
    _conclude(play, attacker, defender, result, faces, answer, dice, cost)


def _conclude(
    play: Play,
    attacker: Combatant,
    defender: Combatant,
    result: WhoPassed,
    faces: tuple[int, ...],
    answer: tuple[int, ...],
    dice: int,
    cost: int,
) -> None:
    """T16. When nobody has a choice to make, the whole exchange is one event."""
    ranged = attacker.profile.weapon.ranged
    blows: tuple[Blow, ...] = ()
    taken = dealt = 0
    sides = (
        _sides(play, attacker, defender, result, faces, answer) if is_watched(play.state) else ()
    )
    if result == "attacker":
        blows = (strike(play, attacker, defender),)
        dealt = blows[0].harm
    elif result == "defender":
        blows = (strike(play, defender, attacker),)
        taken = blows[0].harm
    elif result == "clash":
        taken = clash_harm(attacker.profile.rules, ranged, bool(answer))
        dealt = clash_harm(defender.profile.rules, ranged, bool(answer))
    elif ordered_pick(attacker, True) == ordered_pick(defender, True) == "damage":
        blows = (strike(play, attacker, defender, parried=True), strike(play, defender, attacker))
        dealt, taken = blows[0].harm, blows[1].harm
    one, other = attacker.name, defender.name
    if watch := Watch(play, sides) if sides else None:
        watch.rolled(result, (dice, cost), (taken, dealt))
        if blows := watch.weighed(blows):
            taken, dealt = (sum(b.harm for b in blows if b.to == name) for name in (one, other))
    play.emit(Exchanged(one, other, result, faces, answer, dice, cost, ranged, taken, dealt, blows))

    if result == "both" and not blows:
        open_tie(play, attacker, defender, (one, other) if cost else (one,), sides)
        return
    if dealt >= defender.hp or taken >= attacker.hp:
        fall_if_slain(play, other, one)
        fall_if_slain(play, one, other)
    elif len(blows) == 1:
        _press(play, *((attacker, other) if result == "attacker" else (defender, one)))
    if attacker.compulsions:
        kneel_if_spent(play, one)
    if cost and defender.compulsions:
        kneel_if_spent(play, other)
    if watch:
        watch.landed()


def _press(play: Play, winner: Combatant, loser: str) -> None:
    """T16: whoever alone passed may add a maneuver."""
    if (choice := ordered_pick(winner, False)) is None:
        ask(play, "maneuver", winner.name, other=loser)
    elif choice != "none":
        maneuver(play, Pick(winner.name, choice), loser)


def _sides(
    play: Play, attacker: Combatant, defender: Combatant, result: WhoPassed, *rolls: tuple[int, ...]
) -> tuple[Side, ...]:
    fight, ranged, sides = fight_of(play.state), attacker.profile.weapon.ranged, []
    for who, faces, passed in zip((attacker, defender), rolls, _PASSED[result], strict=True):
        highest = highest_pass(combat_number(fight, who, ranged), who.profile.rules)
        sides.append(Side(who.name, faces, passed, margin(faces, highest)))
    return tuple(sides)


def waiting_attack(state: State) -> Action:
    """An attack stays at the head of the round until its dice are rolled."""
    return (fight_of(state).queue or ())[0]


def resume_attack(play: Play, defender: str, contest: int, ruled: WhoPassed | None = None) -> None:
    state, action = play.state, waiting_attack(play.state)
    attacker = get(state, action.who)
    attack(play, fight_of(state), attacker, action, get(state, defender), contest, ruled)


class Contest(Answer, frozen=True):
    """No dice declines. With `always`, the choice becomes a standing order."""

    dice: Pool = 1
    always: bool = False

    def purpose(self) -> Purpose:
        return "orders" if self.always else "defend"

    def subject(self) -> Subject:
        return Subject(self.character, dice=self.dice)

    def check(self, play: Play) -> None:
        question = self.owed(play, "contest")
        most = most_contest(get(play.state, question.other), get(play.state, question.who))
        if self.dice > most:
            raise Refusal(f"{question.who} can contest with at most {dice_words(most)}.", "dice")

    def perform(self, play: Play) -> None:
        name = self.settle(play, "contest").who
        if self.always:
            orders = replace(get(play.state, name).orders, contest=self.dice, keep=0)
            play.emit(OrdersLeft(name, orders))
        resume_attack(play, name, self.dice)


COMMANDS = (Contest,)
EVENTS = (Exchanged,)
