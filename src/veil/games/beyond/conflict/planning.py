"""G4: foes make their plans before the party acts, and keep them true until the foes' turn."""

from collections import Counter

from msgspec.structs import replace

from veil.core.log import Line, Result
from veil.core.words import Name
from veil.games.beyond.conflict.foe_effects import do_deeds, reaches_a_character, scope_of
from veil.games.beyond.conflict.intents import attacks_of, move_due, sweeps, wind_up_of
from veil.games.beyond.model.state import (
    Conflict,
    Event,
    Opponent,
    Play,
    State,
    conflict_of,
    foe_named,
    in_the_fray,
    with_conflict,
    with_foe,
)
from veil.kit.foes.intents import phase_line
from veil.kit.foes.plans import Plan, aimed, next_plan, phase_due


class FoesPlanned(Event, frozen=True):
    """This round's plans, in place of any that these foes had."""

    plans: dict[str, Plan]
    breaks_at: dict[str, int] = {}
    """For each wind-up that begins, the Wounds left at which it breaks."""

    def apply(self, state: State) -> State:
        conflict = conflict_of(state)
        foes = dict(conflict.foes)
        for name, plan in self.plans.items():
            level = self.breaks_at.get(name, foes[name].breaks_at)
            foes[name] = replace(
                foes[name], plan=plan, planned=conflict.round, breaks_at=level, broken=False
            )
        return with_conflict(state, foes=foes)


class FoeAimed(Event, frozen=True):
    foe: Name
    targets: tuple[str, ...]

    def apply(self, state: State) -> State:
        plan = conflict_of(state).foes[self.foe].plan
        return with_foe(state, self.foe, plan=replace(plan, targets=self.targets))


class WindUpBroken(Event, frozen=True):
    foe: Name
    stagger: int = 0
    """How much of its Stagger went on this."""

    def apply(self, state: State) -> State:
        foe = conflict_of(state).foes[self.foe]
        plan = replace(foe.plan, winding_up=False)
        staggered = foe.staggered - self.stagger
        return with_foe(state, self.foe, plan=plan, broken=True, staggered=staggered)

    def tell(self, state: State) -> Line:
        foe = conflict_of(state).foes[self.foe]
        move = foe.foe.moves[foe.plan.move].name
        text = f"{self.foe} is thrown off, and {move} comes to nothing."
        result = Result(target=self.foe, using=move, great=True)
        only = () if foe.plan.hidden else None
        return Line(text, "pass", ("B28",), only=only, kind="status", result=result)


class PhaseBegan(Event, frozen=True):
    foe: Name
    plan: Plan

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, plan=self.plan)

    def tell(self, state: State) -> Line:
        phases = conflict_of(state).foes[self.foe].foe.phases
        return phase_line(self.foe, phases[self.plan.phase - 1])


def keep_plans(play: Play, conflict: Conflict) -> bool:
    """Brings the foes' plans up to date by one step. False when there was nothing to do."""
    for foe in conflict.foes.values():
        if foe.plan.phase < len(foe.foe.phases) and _begin_phase(play, foe):
            return True
    if conflict.phase != "party":
        return False
    standing = {each.name: each.grit for each in in_the_fray(play.state)}
    if not standing:
        return False
    unplanned = []
    for foe in conflict.foes.values():
        if foe.planned != conflict.round:
            unplanned.append(foe)
        elif foe.plan.move and wind_up_of(foe) and (foe.staggered or foe.wounds <= foe.breaks_at):
            break_wind_up(play, foe, stagger=0 if foe.wounds <= foe.breaks_at else 1)
            return True
        elif not standing.keys() >= set(foe.plan.targets):
            _aim_again(play, foe, standing)
            return True
    if unplanned:
        _plan(play, unplanned, standing)
    return bool(unplanned)


def _begin_phase(play: Play, foe: Opponent) -> bool:
    plan = phase_due(foe.plan, foe.foe.phases, scope_of(play, foe.name))
    if plan:
        play.emit(PhaseBegan(foe.name, plan))
        phase = foe.foe.phases[plan.phase - 1]
        do_deeds(play, phase.effects, foe.name, foe.plan.targets[:1], phase.name)
    return plan is not None


def break_wind_up(play: Play, foe: Opponent, stagger: int = 0) -> None:
    play.emit(WindUpBroken(foe.name, stagger))
    if now := foe_named(play.state, foe.name):
        play.emit(FoeAimed(foe.name, foe.plan.targets[: len(attacks_of(now))]))


def threats(conflict: Conflict, apart_from: str = "") -> Counter[str]:
    """How many of this round's blows each character already faces."""
    planned = (each for each in conflict.foes.values() if each.planned == conflict.round)
    return Counter([name for f in planned if f.name != apart_from for name in f.plan.targets])


def _plan(play: Play, foes: list[Opponent], standing: dict[str, int]) -> None:
    tally, plans, levels = threats(conflict_of(play.state)), {}, {}
    for foe in foes:
        kind, plan = foe.foe, foe.plan
        if kind.moves and not foe.surprised:
            scope = scope_of(play, foe.name)
            plan = next_plan(plan, kind.moves, kind.pattern, kind.phases, scope, play.chance)
        if plan.winding_up:
            levels[foe.name] = breaking_point(play.state, foe, plan.move)
        plans[foe.name] = with_targets(play, foe, plan, standing, tally)
    play.emit(FoesPlanned(plans, levels))


def breaking_point(state: State, foe: Opponent, id: str) -> int:
    """The Wounds left at which a wind-up that begins now would break. At 0, wounds cannot."""
    move = foe.foe.moves[id]
    needed = move.poise + move.poise_each * (len(state.characters) - 1)
    return max(foe.wounds - needed, 0) if needed else 0


def with_targets(
    play: Play, foe: Opponent, plan: Plan, standing: dict[str, int], tally: Counter[str]
) -> Plan:
    """B24: nobody faces a second blow until all have faced one, unless a move says otherwise."""
    if plan is not foe.plan or foe.broken:
        foe = replace(foe, plan=plan, broken=False)
    move, count = move_due(foe), len(attacks_of(foe))
    if move and not count:
        count = 1 if reaches_a_character(move.effects) else 0
    if sweeps(foe):
        count = min(count, 1)
    aim, targets = move.at if move else "anyone", list[str]()
    for place in range(count):
        # A blow that is already lost spares nobody from another.
        counted = tally if place < count - foe.staggered else Counter(tally)
        targets += aimed(aim, standing, counted, play.chance)
    return replace(plan, targets=tuple(targets))


def _aim_again(play: Play, foe: Opponent, standing: dict[str, int]) -> None:
    """Blows at someone who has left the fray before the foes' turn find someone else."""
    move, tally = move_due(foe), threats(conflict_of(play.state))
    aim, targets = move.at if move else "anyone", list[str]()
    for name in foe.plan.targets:
        if name in standing:
            targets.append(name)
        elif aim != "everyone":
            targets += aimed(aim, standing, tally, play.chance)
    play.emit(FoeAimed(foe.name, tuple(targets)))


EVENTS = (FoesPlanned, FoeAimed, WindUpBroken, PhaseBegan)
