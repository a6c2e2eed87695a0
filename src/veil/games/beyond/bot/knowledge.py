"""What a bot knows of its foes: no more than a player in its seat would."""

from msgspec.structs import replace

from veil.games.beyond.model.content import Foe, FoeAttack
from veil.games.beyond.model.state import Character, Opponent, State, Trial
from veil.kit.foes.plans import Plan
from veil.kit.instincts import without_bearers

_GUESS = Foe(name="A foe with hidden numbers", rank="elite", wounds=6, harm=3)


def foes_as_seen(state: State) -> dict[str, Opponent]:
    """One whose numbers are hidden is taken for an ordinary foe."""
    foes = state.conflict.foes if state.conflict else {}
    return {name: _guessed(foe) if foe.hidden else foe for name, foe in foes.items()}


def _guessed(foe: Opponent) -> Opponent:
    return Opponent(foe.name, _GUESS, _GUESS.wounds, _GUESS.wounds, statuses=foe.statuses)


def as_seen(state: State) -> State:
    """Without foes kept for later, hidden numbers, and hidden intents."""
    state = replace(state, prepared={})
    conflict = state.conflict
    if conflict is None or not any(f.hidden or f.plan.hidden for f in conflict.foes.values()):
        return state
    hidden = {name for name, foe in conflict.foes.items() if foe.hidden}
    unread = {name for name, foe in conflict.foes.items() if foe.hidden or foe.plan.hidden}
    foes = {
        name: _unread(foe, conflict.round) if name in unread else foe
        for name, foe in foes_as_seen(state).items()
    }
    blows = [replace(b, attack=FoeAttack()) if b.foe in unread else b for b in conflict.blows]
    landed = [blow for blow in conflict.landed if blow.foe not in unread]
    return replace(
        state,
        conflict=replace(conflict, foes=foes, blows=tuple(blows), landed=tuple(landed)),
        characters={name: _facing(each, hidden) for name, each in state.characters.items()},
        triggers=without_bearers(state.triggers, hidden),
    )


def _unread(foe: Opponent, round: int) -> Opponent:
    return replace(foe, plan=Plan(phase=foe.plan.phase, hidden=True), planned=round, breaks_at=0)


def _facing(character: Character, hidden: set[str]) -> Character:
    """A player knows what a hidden foe's attack tests, and not what it would cost."""

    def known(trial: Trial) -> Trial:
        return replace(trial, attack=FoeAttack()) if trial.attack and trial.foe in hidden else trial

    draw = character.draw
    if draw and draw.trial.foe in hidden:
        staked = _GUESS.harm if draw.staked else 0
        draw = replace(draw, trial=known(draw.trial), staked=staked, more_wounds=0, more_harm=0)
    calls = tuple(replace(call, trial=known(call.trial)) for call in character.calls)
    return replace(character, draw=draw, calls=calls)
