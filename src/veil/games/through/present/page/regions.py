"""Through's part of the table page: its pieces, and what each depends on."""

from veil.games.through.model.state import State
from veil.games.through.present.page.plights import ended_session, parting, plight
from veil.games.through.present.page.shop import shop_views
from veil.games.through.present.page.stage import board, glance, spotlight
from veil.games.through.present.page.touches import handle, headline

__all__ = [
    "board",
    "ended_session",
    "glance",
    "handle",
    "headline",
    "parting",
    "plight",
    "shop_views",
    "spotlight",
]


def offer_grounds(state: State) -> State:
    """All of it, as a roll that changes nothing else leaves no trace in the state."""
    return state


def form_grounds(character: object) -> None:
    """The state has it all."""


def odds_grounds(state: State) -> None:
    """Dice have no memory."""
