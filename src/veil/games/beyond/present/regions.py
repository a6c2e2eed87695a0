"""Beyond's part of the table page: its pieces, and what each depends on."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.core.offers import Option
from veil.games.beyond.checks.deck import deck_of
from veil.games.beyond.model.state import State
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.present.shop import counters
from veil.games.beyond.present.standing import ended_session, parting, plight
from veil.games.beyond.present.view_types import CharacterView, DeckView, View
from veil.screens.layout import Layout, id_of
from veil.screens.rendering import Piece, game_macros
from veil.screens.screen import Screen

__all__ = ["counters", "ended_session", "parting", "plight"]

_PARTS = game_macros("beyond")


def offer_grounds(state: State) -> State:
    """The state without what bears only on odds, on the drawer's seat and on whoever leads."""
    party = {name: replace(c, draw=None) if c.draw else c for name, c in state.characters.items()}
    return replace(state, decks={}, asked=0, characters=party)


def odds_grounds(state: State) -> object:
    """Discards count only where a draw might shuffle them in (B10), or a foe bend that rule."""
    for character in state.characters.values():
        rules, deck = rules_for(state, character), deck_of(state, character.name)
        if (
            state.conflict
            or rules.reshuffle == "every-check"
            or len(deck.cards) < rules.cards_drawn
        ):
            return state.decks
    return {owner: deck.cards for owner, deck in state.decks.items()}


def glance(character: CharacterView) -> Piece:
    c = character
    return _PARTS.glance, c.baize, c.baize_size, c.grit, c.max_grit, c.down


def spotlight(layout: Layout, screen: Screen) -> Iterator[Piece]:
    view: View = screen.view
    if view.conflict:
        yield _PARTS.conflict, view.conflict.label, layout.with_offers(view.conflict.foes)


def board(layout: Layout, screen: Screen) -> Iterator[Piece]:
    view: View = screen.view
    seat = screen.seat.id
    for own in (each for each in view.characters if each.seat == seat):
        offered = screen.offers.about(own.name)
        plays = [o for o in offered if o.purpose == "ability" and isinstance(o, Option)]
        at_rest = replace(own, draw=None, deck=None, doing="", waited_for=False)
        yield _PARTS.baize, at_rest, bool(view.shop), plays
        if own.deck:
            yield _piles(layout, own.deck, "Your deck", own.name)
    if view.deck:
        yield _piles(layout, view.deck, "Deck", "")
    yield _PARTS.draws, [(c.name, c.draw) for c in view.characters if c.draw and c.seat != seat]
    if view.prepared:
        yield _PARTS.prepared, view.prepared


def _piles(layout: Layout, deck: DeckView, label: str, owner: str) -> Piece:
    fold = layout.fold(id_of("discards", owner), lambda: [(_PARTS.discards, deck.discards)])
    return _PARTS.piles, deck.remaining, len(deck.discards), deck.discards[-1:], label, fold
