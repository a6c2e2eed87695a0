"""T13, T14: a round from its first breath to its last spell, and all that needs no asking."""

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.words import sentence
from veil.games.through.death.death import fall_if_slain
from veil.games.through.fight.attacks.exchange import attack, ordered_contest, resume_attack
from veil.games.through.fight.attacks.follow_ups import follow_up, ordered_pick
from veil.games.through.fight.attacks.targets import targets
from veil.games.through.fight.declaring import is_asked, ritual_of, undeclared
from veil.games.through.fight.evading import cover, dodge
from veil.games.through.fight.fights import Fled, end_fight
from veil.games.through.fight.foes.foe_moves import (
    foe_attack,
    has_plans,
    make_plan,
    take_step,
    unplanned,
    watch_foes,
)
from veil.games.through.fight.foes.plans import attack_by_orders, foes_actions
from veil.games.through.fight.parting import Parted
from veil.games.through.fight.turns import ActionLost, take_turn
from veil.games.through.magic.casting import cast_in_turn
from veil.games.through.model.questions import Answered
from veil.games.through.model.state import (
    IN_DEATH,
    IN_FIGHT,
    MAGIC,
    SHOTS,
    Action,
    C,
    Combatant,
    Event,
    Fight,
    Pick,
    Play,
    State,
    engaged_with,
    fight_of,
    get,
    in_fight,
    refit,
)
from veil.games.through.party.flask import drink
from veil.games.through.party.gear import shed_excess
from veil.games.through.party.using_items import use
from veil.games.through.party.vitals import Harmed
from veil.games.through.present.wording import cause_of
from veil.games.through.triggers.firing import fire, settle
from veil.games.through.triggers.noticing import is_watched, notice, notice_harm
from veil.kit.triggers.firing import end_span


def _refreshed(who: C, state: State, ages: bool) -> C:
    if ages and who.statuses:
        lasting = [s for s in who.statuses if s.rounds != 1]
        aged = tuple([replace(s, rounds=s.rounds - 1) if s.rounds else s for s in lasting])
        who = refit(replace(who, statuses=aged), state.rules)
    profile = who.profile
    stamina = who.stamina + profile.rules.stamina_regain
    return replace(who, stamina=stamina if stamina < profile.max_stamina else profile.max_stamina)


class RoundBegan(Event, frozen=True, gc=False):
    """It comes with its `queue` when standing orders already say what everyone does."""

    queue: tuple[Action, ...] | None = None

    def apply(self, state: State) -> State:
        fight, number = fight_of(state), state.asked + 1
        characters, foes, ages = state.characters.copy(), state.foes.copy(), fight.round > 0
        for name in fight.party:
            characters[name] = _refreshed(characters[name], state, ages)
        for name, foe in state.foes.items():
            foes[name] = _refreshed(foe, state, ages)
        fight = replace(
            fight,
            queue=self.queue,
            round=fight.round + 1,
            question=number,
            withdrawn=(),
            clear=(),
            phase=SHOTS,
        )
        return replace(state, characters=characters, foes=foes, fight=fight, asked=number)

    def tell(self, state: State) -> Line:
        number = fight_of(state).round + 1
        return Line(
            f"Round {number}", "heading", ("T13", "T14"), kind="round", result=Result(amount=number)
        )


class RoundOrdered(Event, frozen=True):
    queue: tuple[Action, ...]

    def apply(self, state: State) -> State:
        fight = fight_of(state)
        still = tuple(name for name in fight.compelled if not ritual_of(fight, get(state, name)))
        return in_fight(state, queue=self.queue, declared=(), compelled=still)


class Waited(Event, frozen=True):
    who: str
    words: str = ""

    def tell(self, state: State) -> Line:
        text = (
            f"{self.who}'s action: {sentence(self.words)}" if self.words else f"{self.who} waits."
        )
        return Line(text, rules=("T14",), kind="action", result=Result(self.who))


def _order(state: State, fight: Fight, round: int) -> tuple[Action, ...]:
    """T14, T18, T26, T27: evasions, shots, melee, flight and magic, with characters before foes."""
    evasions: list[Action] = []
    shots: list[Action] = []
    melee: list[Action] = []
    flight: list[Action] = []
    magic: list[Action] = []
    actions: list[Action] = []
    for name in fight.party:
        for action in fight.declared:
            if action.who == name:
                break
        else:
            action = attack_by_orders(state.characters[name])
        actions.append(action)
    for action in actions + foes_actions(state, fight, round):
        if action.kind == "attack":
            profile = (state.foes.get(action.who) or state.characters[action.who]).profile
            if profile.weapon.ranged and not engaged_with(fight, action.who):
                shots += [replace(action, phase=SHOTS)] * profile.rules.attacks
            else:
                melee += [action] * profile.rules.attacks
        elif action.kind == "cast" or action.phase == MAGIC:
            magic.append(replace(action, phase=MAGIC))
        elif action.phase == SHOTS:
            (shots if action.kind == "move" else evasions).append(action)
        else:
            (flight if action.kind == "flee" else melee).append(action)
    return tuple(evasions + shots + melee + flight + magic)


def _combatants(state: State, fight: Fight) -> list[Combatant]:
    return [*map(state.characters.__getitem__, fight.party), *state.foes.values()]


def _begin_round(play: Play, state: State, fight: Fight) -> None:
    round, watched = fight.round + 1, is_watched(state)
    if watched and fight.round:
        notice(play, "round-ends")
        fire(play)
        state, fight = play.state, fight_of(play.state)
        if not (state.foes and fight.party):
            return
    end_span(play, "round")
    watched = watched or any(has_plans(foe) for foe in state.foes.values())
    for who in _combatants(state, fight):
        if watched or who.statuses or who.profile.rules.bleed or is_asked(fight, who, round):
            break
    else:
        play.emit(RoundBegan(_order(state, fight, round)))
        return
    play.emit(RoundBegan())
    for who in _combatants(play.state, fight):
        if bleed := who.profile.rules.bleed:
            cause = cause_of(play.state, who, "bleed")
            play.emit(Harmed(who.name, bleed, cause))
            notice_harm(play, who.name, "", bleed)
            fall_if_slain(play, who.name)
    notice(play, "round-begins")


def _act(play: Play, who: Combatant, action: Action) -> None:
    """Any action but an attack."""
    if action.kind == "cast":
        cast_in_turn(play, action)
        return
    if action.kind == "dodge":
        dodge(play, who, action)
        return
    if action.kind == "cover":
        cover(play, who, action)
        return
    item = next((c.item for c in who.items if c.item.name == action.using and c.item.use), None)
    if (action.kind == "flask" and not who.flask) or (action.kind == "item" and not item):
        play.emit(ActionLost(who.name, "nothing"))
        return
    take_turn(play, who)
    if action.kind == "flask":
        drink(play, who.name)
    elif action.kind == "item" and item:
        possible = targets(play.state, who, item.aim)
        use(play, who.name, item, action.target if action.target in possible else possible[0])
    elif action.kind == "disengage":
        play.emit(Parted(who.name, withdrawn=True))
    elif action.kind == "flee":
        notice(play, "flee", who.name)
        play.emit(Fled(who.name))
    else:
        play.emit(Waited(who.name, action.using))
        notice(play, "wait", who.name)


def _answer_by_orders(play: Play) -> bool:
    """T25: answers one open question for someone who has left orders. True if it did."""
    state = play.state
    for question in state.questions:
        if question.kind == "contest":
            dice = ordered_contest(get(state, question.other), get(state, question.who))
            if dice is not None:
                play.emit(Answered(question.number))
                resume_attack(play, question.who, dice)
                return True
        elif question.kind in ("tie", "maneuver") and (
            choice := ordered_pick(get(state, question.who), question.kind == "tie")
        ):
            follow_up(play, question, Pick(question.who, choice))
            return True
    return False


_HOLDING = frozenset((*IN_FIGHT, *IN_DEATH))


def _take_action(play: Play, state: State, fight: Fight, action: Action) -> None:
    foe = state.foes.get(action.who)
    who = foe or state.characters[action.who]
    if foe and (foe.making or action.kind in ("move", "wind-up")):
        take_step(play, fight, foe, action)
    elif not who.profile.rules.can_act:
        play.emit(ActionLost(action.who, "unable"))
    elif action.kind != "attack":
        _act(play, who, action)
    elif foe and (fight.clear or not foe.stamina):
        foe_attack(play, fight, foe, action)
    else:
        attack(play, fight, who, action)


def _fight_on(play: Play) -> None:
    while (fight := (state := play.state).fight) is not None:
        if play.noticed or state.triggers.offered:
            fire(play)
            if play.state.triggers.offered:
                return
            continue
        if state.questions:
            if _answer_by_orders(play):
                continue
            if any(question.kind in _HOLDING for question in state.questions):
                return
        if not (state.foes and fight.party):
            end_fight(play, "won" if not state.foes else "fled" if fight.fled else "lost")
        elif fight.queue is not None and play.budget.pausing:
            return
        elif fight.watched and watch_foes(play):
            continue
        elif fight.queue:
            _take_action(play, state, fight, fight.queue[0])
        elif fight.queue is not None:
            _begin_round(play, state, fight)
        elif name := unplanned(state, fight):
            make_plan(play, name)
        elif undeclared(state):
            return
        else:
            play.emit(RoundOrdered(_order(state, fight, fight.round)))


def carry_on(play: Play) -> None:
    """Plays on after a command, until someone owes a decision."""
    _fight_on(play)
    if play.state.fight is None:
        settle(play)
    shed_excess(play)


EVENTS = (RoundBegan, RoundOrdered, Waited)
