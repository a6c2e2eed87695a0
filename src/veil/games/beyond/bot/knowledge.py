"""What a bot knows of its foes: no more than a player in its seat would."""

from veil.games.beyond.model.content import Foe
from veil.games.beyond.model.state import Opponent, State

_GUESS = Foe(name="A foe with hidden numbers", rank="elite", wounds=6, harm=3)


def foes_as_seen(state: State) -> dict[str, Opponent]:
    """One whose numbers are hidden is taken for an ordinary foe."""
    foes = state.conflict.foes if state.conflict else {}
    return {name: _guessed(foe) if foe.hidden else foe for name, foe in foes.items()}


def _guessed(foe: Opponent) -> Opponent:
    return Opponent(foe.name, _GUESS, _GUESS.wounds, _GUESS.wounds, statuses=foe.statuses)
