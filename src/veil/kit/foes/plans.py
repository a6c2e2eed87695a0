"""G4: how a foe picks its next move, and at whom, before the players choose theirs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from veil.core.chance import Chance
from veil.core.content.foe_moves import Aim, FoeMove, Phase
from veil.core.language.values import Scope, holds

Index = Annotated[int, Meta(ge=0, le=100)]


class Plan(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where a foe stands in its moves. With no `move`, it makes its plain attack."""

    move: str = ""
    targets: tuple[str, ...] = ()
    winding_up: bool = False
    """This round goes on the wind-up, and the move comes in the next."""
    step: Index = 0
    """The place in its pattern of the move after this one."""
    phase: Index = 0
    """How many of its phases have begun."""
    hidden: bool = False


def phase_due(plan: Plan, phases: Sequence[Phase[Struct]], scope: Scope) -> Plan | None:
    """The plan in the foe's next phase, if that begins now. The move in hand stands."""
    if plan.phase < len(phases) and holds(phases[plan.phase].condition, scope):
        step = 0 if phases[plan.phase].pattern else plan.step
        return replace(plan, phase=plan.phase + 1, step=step)
    return None


def next_plan(
    plan: Plan,
    moves: Mapping[str, FoeMove[Struct]],
    pattern: Sequence[str],
    phases: Sequence[Phase[Struct]],
    scope: Scope,
    chance: Chance,
) -> Plan:
    """The coming round's move. A pattern passes over a move whose condition fails."""
    if plan.winding_up:
        return replace(plan, winding_up=False)
    pattern = next((p.pattern for p in reversed(phases[: plan.phase]) if p.pattern), pattern)
    move, step = "", plan.step
    if pattern:
        for place in range(plan.step, plan.step + len(pattern)):
            named = moves.get(id := pattern[place % len(pattern)])
            if named is None or holds(named.condition, scope):
                move, step = id if named else "", (place + 1) % len(pattern)
                break
    else:
        open_ = {id: each for id, each in moves.items() if holds(each.condition, scope)}
        if tickets := [id for id, each in open_.items() for _ in range(each.weight)]:
            move = chance.pick(tickets)
    winding_up = bool(move and moves[move].wind_up)
    return replace(plan, move=move, targets=(), winding_up=winding_up, step=step)


def aimed(
    aim: Aim, health: Mapping[str, int], threatened: Counter[str], chance: Chance
) -> tuple[str, ...]:
    """Those of `health` at whom a move goes, who join `threatened`, the round's tally.

    Blows at anyone are spread: nobody faces a second until all have faced one.
    """
    match aim:
        case "everyone":
            threatened.update(health.keys())
            return tuple(health)
        case "anyone":
            ranks = {name: threatened[name] for name in health}
        case "weakest":
            ranks = dict(health)
        case "strongest":
            ranks = {name: -left for name, left in health.items()}
        case _:
            assert_never(aim)
    if not ranks:
        return ()
    least = min(ranks.values())
    name = chance.pick([name for name, rank in ranks.items() if rank == least])
    threatened[name] += 1
    return (name,)
