"""G4, T27: a foe plans a named move, winds it up, and carries it through."""

from collections import Counter

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.words import joined, sentence
from veil.games.through.fight.attacks.blows import MoveLanded
from veil.games.through.fight.attacks.exchange import attack
from veil.games.through.fight.attacks.targets import nearest
from veil.games.through.fight.evading import Evaded
from veil.games.through.fight.foes.mighty import Rallied
from veil.games.through.fight.foes.plans import attack_by_orders, breakable, poise_of
from veil.games.through.fight.turns import ActionLost, TurnTaken, after_turn
from veil.games.through.magic.applying_effects import Source, dialect_of, enact
from veil.games.through.model.content import Ability
from veil.games.through.model.effects import Say, Summon
from veil.games.through.model.foe_moves import AT_TARGET
from veil.games.through.model.state import (
    Action,
    Event,
    Fight,
    Foe,
    Play,
    State,
    changed,
    fight_of,
    in_fight,
    put,
)
from veil.games.through.present.wording import secret
from veil.kit.foes.intents import phase_line
from veil.kit.foes.plans import Plan, aimed, next_plan, phase_due
from veil.kit.triggers.dialect import Situation


class FoePlanned(Event, frozen=True):
    foe: str
    plan: Plan
    breaks_at: int = 0

    def apply(self, state: State) -> State:
        foe, fight = state.foes[self.foe], fight_of(state)
        foe = replace(foe, plan=self.plan, planned=fight.round, breaks_at=self.breaks_at)
        state = put(state, foe)
        return state if fight.watched else in_fight(state, watched=True)


class PhaseBegan(Event, frozen=True):
    foe: str
    plan: Plan

    def apply(self, state: State) -> State:
        foe = state.foes[self.foe]
        phase, traits = foe.kind.phases[self.plan.phase - 1], foe.traits
        if phase.set or phase.add:
            traits += (Ability(name=phase.name, set=phase.set, add=phase.add),)
        return changed(state, self.foe, plan=self.plan, traits=traits)

    def tell(self, state: State) -> Line:
        return phase_line(self.foe, state.foes[self.foe].kind.phases[self.plan.phase - 1])


class WoundUp(Event, frozen=True):
    foe: str
    move: str

    def apply(self, state: State) -> State:
        return after_turn(state)

    def tell(self, state: State) -> Line:
        move = state.foes[self.foe].kind.moves[self.move]
        text = f"{self.foe} winds up {move.name}. {sentence(move.wind_up)}"
        return Line(text, rules=("G4",), kind="action", result=Result(self.foe, using=move.name))


class WindUpBroken(Event, frozen=True):
    """`instead` takes the place of whatever the foe had still to do this round."""

    foe: str
    instead: Action | None = None

    def apply(self, state: State) -> State:
        foe, queue = state.foes[self.foe], fight_of(state).queue
        plan = replace(foe.plan, move="", winding_up=False)
        state = put(state, replace(foe, plan=plan, breaks_at=0))
        if not queue:
            return state
        rest = (self.instead if each.who == self.foe else each for each in queue)
        return in_fight(state, queue=tuple(filter(None, rest)))

    def tell(self, state: State) -> Line:
        foe = state.foes[self.foe]
        name = foe.kind.moves[foe.plan.move].name
        text = f"{self.foe} staggers, and {name} is broken."
        result = Result(target=self.foe, using=name, outcome="pass", great=True)
        return Line(text, "pass", ("T27",), kind="status", result=result)


class MoveBegan(Event, frozen=True):
    """Its `blows` and its follow-through take its place at the head of the round."""

    foe: str
    move: str
    blows: tuple[Action, ...] = ()
    reached: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        head, *rest = fight_of(state).queue or ()
        last = Action(self.foe, "follow-through", phase=head.phase, using=self.move)
        state = in_fight(state, queue=(*self.blows, last, *rest), phase=head.phase)
        return changed(state, self.foe, making=self.move, landed=self.reached, breaks_at=0)

    def tell(self, state: State) -> Line:
        move = state.foes[self.foe].kind.moves[self.move]
        named, result = f"{self.foe}: {sentence(move.name)}", Result(self.foe, using=move.name)
        text = joined([named, sentence(move.text)], " ")
        truth = Line(text, rules=("G4",), kind="action", result=result)
        return secret(state.foes[self.foe], named, truth) if move.text else truth


class MoveEnded(Event, frozen=True):
    foe: str

    def apply(self, state: State) -> State:
        return changed(after_turn(state), self.foe, making="", landed=())


def _scope(play: Play, name: str) -> Situation[State]:
    return Situation(dialect_of(play.library), play.state, name, chance=play.chance)


def breaking_point(fight: Fight, foe: Foe, plan: Plan) -> int:
    """T27: the hit points at which a wind-up that begins now will break, or 0 if it cannot."""
    poise = poise_of(fight, foe, plan.move) if plan.winding_up else 0
    return foe.hp - poise if poise else 0


def has_plans(foe: Foe) -> bool:
    return bool(foe.kind.moves or foe.kind.phases)


def unplanned(state: State, fight: Fight) -> str:
    """The first foe who has yet to make this round's plan, if any."""
    for name, foe in state.foes.items():
        if has_plans(foe) and foe.planned != fight.round:
            return name
    return ""


def make_plan(play: Play, name: str) -> None:
    state, fight = play.state, fight_of(play.state)
    foe, kind = state.foes[name], state.foes[name].kind
    if _begin_phase(play, foe):
        return
    if foe.plan.winding_up:
        play.emit(FoePlanned(name, replace(foe.plan, winding_up=False), foe.breaks_at))
        return
    plan = replace(foe.plan, move="", targets=())
    if foe.orders.attack != "ask":
        scope = _scope(play, name)
        plan = next_plan(foe.plan, kind.moves, kind.pattern, kind.phases, scope, play.chance)
    if plan.move and len(fight.party) > 1:
        health = {each: state.characters[each].hp for each in fight.party}
        others = [each.plan.targets for each in state.foes.values() if each.planned == fight.round]
        threatened = Counter(target for targets in others for target in targets)
        plain = {each for each, other in state.foes.items() if not other.kind.moves}
        threatened.update(character for character, other in fight.engaged if other in plain)
        plan = replace(
            plan, targets=aimed(kind.moves[plan.move].at, health, threatened, play.chance)
        )
    play.emit(FoePlanned(name, plan, breaking_point(fight, foe, plan)))


def _begin_phase(play: Play, foe: Foe) -> bool:
    phases = foe.kind.phases
    if foe.plan.phase == len(phases):
        return False
    if (plan := phase_due(foe.plan, phases, _scope(play, foe.name))) is None:
        return False
    play.emit(PhaseBegan(foe.name, plan))
    phase, target = phases[plan.phase - 1], nearest(play.state, fight_of(play.state), foe)
    enact(play, phase.effects, Source(foe.name, target, phase.name))
    return True


def watch_foes(play: Play) -> bool:
    """Between actions, a wind-up may break or a phase begin. True if one did."""
    for foe in play.state.foes.values():
        if foe.hp <= foe.breaks_at and breakable(fight_of(play.state), foe):
            plain = attack_by_orders(foe, "".join(foe.plan.targets[:1]))
            play.emit(WindUpBroken(foe.name, plain if foe.kind.mighty else None))
            return True
        if not foe.making and _begin_phase(play, foe):
            return True
    return False


def take_step(play: Play, fight: Fight, foe: Foe, action: Action) -> None:
    """One part of a named move, whose turn has come."""
    if action.kind == "follow-through":
        _follow_through(play, foe, action)
    elif not foe.profile.rules.can_act:
        play.emit(ActionLost(foe.name, "unable"))
    elif action.kind == "wind-up":
        play.emit(WoundUp(foe.name, action.using))
    elif action.kind == "move":
        _begin_move(play, foe, action)
    else:
        foe_attack(play, fight, foe, action)


def _begin_move(play: Play, foe: Foe, action: Action) -> None:
    state, fight = play.state, fight_of(play.state)
    move = foe.kind.moves[action.using]
    targets = fight.party
    if move.at != "everyone":
        targets = (nearest(state, fight, foe, action.target),)
    if not move.attack:
        play.emit(MoveBegan(foe.name, action.using, reached=targets))
        return
    dice = min(move.attack, max(foe.stamina, int(foe.kind.mighty)))
    if not dice:
        play.emit(ActionLost(foe.name, "stamina"))
        return
    blows = [
        Action(foe.name, "attack", dice, action.phase, target)
        for target in targets
        for _ in range(move.times)
    ]
    play.emit(MoveBegan(foe.name, action.using, tuple(blows)))


def _follow_through(play: Play, foe: Foe, action: Action) -> None:
    move = foe.kind.moves[action.using]
    play.emit(MoveEnded(foe.name))
    for effect in move.effects:
        each = effect.to in AT_TARGET and not isinstance(effect, Summon | Say)
        for target in foe.landed if each else foe.landed[:1]:
            enact(play, [effect], Source(foe.name, target, move.name))


def foe_attack(play: Play, fight: Fight, foe: Foe, action: Action) -> None:
    """An attack that is part of a move, is a mighty foe's, or may be rolled clear of."""
    move = foe.kind.moves.get(foe.making)
    melee = not (foe.profile.weapon.ranged or (move and move.wind_up))
    target = nearest(play.state, fight, foe, action.target, melee)
    if move and target != action.target:
        # The rest of a move is not turned on someone who had no warning of it.
        away = action.target in fight.withdrawn
        play.emit(Evaded(foe.name, action.target) if away else TurnTaken())
        return
    if foe.stamina < (least := action.dice if move else int(foe.kind.mighty)):
        play.emit(Rallied(foe.name, least))
        foe = play.state.foes[foe.name]
    if target in fight.clear and foe.stamina:
        play.emit(Evaded(foe.name, target, min(action.dice, foe.stamina)))
    else:
        attack(play, fight, foe, action, play.state.characters.get(target))


EVENTS = (FoePlanned, PhaseBegan, WoundUp, WindUpBroken, MoveBegan, MoveLanded, MoveEnded)
