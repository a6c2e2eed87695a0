"""What a bot knows of its foes: no more than a player in its seat would."""

from msgspec.structs import replace

from veil.games.through.fight.fights import foe_of
from veil.games.through.model.content import FoeKind, Library
from veil.games.through.model.state import Action, Fight, Foe, Pick, State, refit
from veil.kit.foes.plans import Plan
from veil.kit.instincts import without_bearers

_GUESS = FoeKind(name="A foe with hidden numbers", hp=10)


def as_seen(state: State, library: Library) -> State:
    """Without foes kept for later, hidden numbers and intents, and a foe's pick in a tie."""
    state = replace(state, prepared=(), grafts=())
    if (fight := state.fight) is None:
        return state
    if fight.tie:
        picks = [Pick(p.who, "damage") if p.who in state.foes else p for p in fight.tie.picks]
        fight = replace(fight, tie=replace(fight.tie, picks=tuple(picks)))
    hidden = {name for name, foe in state.foes.items() if foe.hidden}
    unread = {name for name, foe in state.foes.items() if foe.hidden or foe.plan.hidden}
    if not unread:
        return replace(state, fight=fight)
    foes = {
        name: _guessed(state, foe, fight, library) if name in unread else foe
        for name, foe in state.foes.items()
    }
    fight = replace(
        fight,
        declared=_plain(fight.declared, unread),
        queue=fight.queue and _plain(fight.queue, unread),
    )
    triggers = without_bearers(state.triggers, hidden)
    return replace(state, foes=foes, fight=fight, triggers=triggers)


def _guessed(state: State, foe: Foe, fight: Fight, library: Library) -> Foe:
    if foe.hidden:
        foe = replace(foe_of(_GUESS, foe.name, library, hidden=True), statuses=foe.statuses)
    plan = Plan(phase=foe.plan.phase, hidden=True)
    unread = replace(foe, plan=plan, planned=fight.round, breaks_at=0, making="", landed=())
    return refit(unread, state.rules)


def _plain(actions: tuple[Action, ...], unread: set[str]) -> tuple[Action, ...]:
    """Each of these foes that has yet to act is taken to attack once, after everyone else."""
    known = [action for action in actions if action.who not in unread]
    waiting = sorted(unread & {action.who for action in actions})
    return (*known, *(Action(name, "attack", 1) for name in waiting))
