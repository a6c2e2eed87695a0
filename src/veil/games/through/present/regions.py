"""Through's part of the table page: its pieces, and what each depends on."""

from veil.games.through.model.state import State
from veil.games.through.present.shop import counters
from veil.games.through.present.stage import board, glance, spotlight
from veil.games.through.present.standing import ended_session, parting, plight
from veil.games.through.present.touches import handle, headline

__all__ = [
    "board",
    "counters",
    "ended_session",
    "glance",
    "handle",
    "headline",
    "parting",
    "plight",
    "spotlight",
]


def offer_grounds(state: State) -> State:
    """All of it, as a roll that changes nothing else leaves no trace in the state."""
    return state


def form_grounds(character: object) -> None:
    """The state has it all."""


def odds_grounds(state: State) -> None:
    """Dice have no memory."""
