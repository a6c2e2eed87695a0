"""Beyond's part of the table page: its pieces, and what each depends on."""

from collections.abc import Iterator

from msgspec.structs import replace

from veil.games.beyond.checks.deck import deck_of
from veil.games.beyond.model.state import State
from veil.games.beyond.model.traits import rules_for
from veil.games.beyond.present.page.plights import ended_session, parting, plight
from veil.games.beyond.present.page.shop import shop_views
from veil.games.beyond.present.page.stage import arena, glance, handle, headline, put_powers
from veil.games.beyond.present.view_types import CharacterView, DeckView, View
from veil.screens.live.layout import Layout, id_of
from veil.screens.rendering import Piece, game_macros
from veil.screens.screen import Screen

__all__ = ["ended_session", "glance", "handle", "headline", "parting", "plight", "shop_views"]

_PARTS = game_macros("beyond")


def offer_grounds(state: State) -> State:
    """The state without what bears only on odds, on the drawer's seat and on whoever leads."""
    party = {name: replace(c, draw=None) if c.draw else c for name, c in state.characters.items()}
    return replace(state, decks={}, asked=0, characters=party)


def form_grounds(character: CharacterView) -> bool:
    return character.draw is None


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


def spotlight(layout: Layout, screen: Screen) -> Iterator[Piece]:
    if screen.view.conflict:
        yield from arena(layout, screen, screen.view.conflict)


def board(layout: Layout, screen: Screen) -> Iterator[Piece]:
    view: View = screen.view
    # Asking whose page this is only when it matters lets most pages share one board.
    if screen.unfolded or not view.deck:
        for own in screen.playing:
            put_powers(layout, own)
            if own.deck:
                yield _piles(layout, own.deck, "Your deck", own.name)
    if view.deck:
        yield _piles(layout, view.deck, "Deck", "")
    if not view.conflict:
        drawing = [
            (c.name, c.draw) for c in view.characters if c.draw and c.name not in screen.acting
        ]
        yield _PARTS.draws, drawing
    if view.prepared:
        yield _PARTS.prepared, view.prepared


def _piles(layout: Layout, deck: DeckView, label: str, owner: str) -> Piece:
    fold = layout.fold(id_of("discards", owner), lambda: [(_PARTS.discards, deck.discards)])
    return _PARTS.piles, deck.remaining, len(deck.discards), deck.discards[-1:], label, fold
