"""Through's part of the table page: its pieces, and what each depends on."""

from collections.abc import Iterator

from veil.games.through.model.state import State
from veil.games.through.present.shop import counters
from veil.games.through.present.standing import ended_session, parting, plight
from veil.games.through.present.view_types import CharacterView, View
from veil.screens.layout import Layout
from veil.screens.rendering import Piece, game_macros
from veil.screens.screen import Screen

__all__ = ["counters", "ended_session", "parting", "plight"]

_PARTS = game_macros("through")


def offer_grounds(state: State) -> State:
    """All of it, as a roll that changes nothing else leaves no trace in the state."""
    return state


def odds_grounds(state: State) -> None:
    """Dice have no memory."""


def glance(character: CharacterView) -> Piece:
    return _PARTS.glance, character


def spotlight(layout: Layout, screen: Screen) -> Iterator[Piece]:
    view: View = screen.view
    cause = screen.story.sequel if screen.story and not view.fight else ""
    for death in view.deaths:
        yield _PARTS.death, death, cause
    if view.fight:
        fighters = [each for each in screen.characters if each.fighting]
        yield _PARTS.fight, view.fight, fighters, layout.with_offers(view.foes)


def board(layout: Layout, screen: Screen) -> Iterator[Piece]:
    view: View = screen.view
    if not (view.fight or view.deaths):
        if view.foes:
            yield _PARTS.idle_foes, layout.with_offers(view.foes)
        own = [each for each in view.characters if each.seat == screen.seat.id]
        for each in own:
            yield _PARTS.own, each, bool(view.shop), screen.story is not None
        if view.characters and not (own or screen.story or screen.is_newcomer):
            yield _PARTS.bonfire, view.bonfire
    if view.prepared:
        yield _PARTS.prepared, view.prepared
