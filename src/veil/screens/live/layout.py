"""The mechanism of regions: what each depends on is the list of its pieces.

A piece is a macro and its arguments, so a region cannot depend on anything that it has not
declared. While its pieces equal the last ones, it is neither built nor sent, and `parts.py` spares
even the listing of them. To add a region, `put` it, and give some element its id: in `table.html`,
or in another region with `data-slot`.
"""

import hashlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Protocol, TypeVar

from veil.adventure.referee import CharacterView, GameView
from veil.adventure.state import GameState
from veil.core.content.packs import Pack
from veil.core.offers import Option
from veil.core.play import Play
from veil.kit.shops import ShopView
from veil.screens.rendering import Piece
from veil.screens.screen import Screen
from veil.screens.stage import desk


@lru_cache(maxsize=4096)
def id_of(kind: str, name: str) -> str:
    """A short id for an element, from any text."""
    return f"{kind}-{hashlib.sha256(name.encode()).hexdigest()[:10]}"


class GameRegions(Protocol):
    """A game's `present/page/regions.py`. Grounds are compared, so that work can be spared."""

    def offer_grounds(self, state: GameState, /) -> object:
        """All that a player's options and forms rest on, besides their prompt and characters."""

    def form_grounds(self, character: CharacterView, /) -> object:
        """All that the forms need of the seat's prompt and of this character of its own."""

    def odds_grounds(self, state: GameState, /) -> object:
        """All that the odds of the options rest on, besides the above."""

    def shop_views(
        self, state: GameState, asking: Callable[[GameState], Play[GameState, Pack]], /
    ) -> list[ShopView]:
        """The open shop, for each of the seat's characters. `asking` makes a `Play` of a state."""

    def plight(self, view: GameView, character: CharacterView, /) -> str:
        """What keeps them from playing as usual, and what will end it. Often nothing."""

    def parting(self, character: CharacterView, /) -> str:
        """How they are left, in a few words, when an adventure or a session ends."""

    def ended_session(self, view: GameView, /) -> int:
        """Its number, until the next begins. Otherwise 0."""

    def glance(self, character: CharacterView, /) -> Piece:
        """What their player holds, which is always in sight."""

    def handle(self, option: Option, /) -> str | None:
        """How touch reaches it: see `touch.handle`."""

    def headline(self, screen: Screen, /) -> str:
        """A few words to stand for the owed decision's text, which is then one tap away."""

    def spotlight(self, layout: "Layout", screen: Screen, /) -> Iterable[Piece]:
        """What takes the place of the scene, such as a fight."""

    def board(self, layout: "Layout", screen: Screen, /) -> Iterable[Piece]: ...


class _Figure(Protocol):
    @property
    def name(self) -> str: ...


_Foe = TypeVar("_Foe", bound=_Figure)
Part = Callable[["Layout", Screen], None]


class Layout:
    def __init__(self, screen: Screen, unfolded: frozenset[str]) -> None:
        self.screen = screen
        self._unfolded = unfolded
        self.regions: dict[str, list[Piece]] = {}
        """By the id of the element that each fills."""
        self.inner: list[Part] = []
        """Parts that fill its slots, and change more often than it does."""

    def put(self, id: str, pieces: Iterable[Piece]) -> None:
        self.regions[id] = list(pieces)

    def fold(self, id: str, pieces: Callable[[], Iterable[Piece]]) -> str:
        """A region that is not even worked out until it is opened. `pieces.fold(id)` places it."""
        if id in self._unfolded:
            self.put(id, pieces())
        return id

    def with_offers(self, foes: Iterable[_Foe]) -> list[tuple[_Foe, str]]:
        """Each foe, beside the fold that holds the offers about it."""
        return [(foe, self._offers_about(foe.name)) for foe in foes]

    def _offers_about(self, name: str) -> str:
        return self.fold(id_of("foe", name), lambda: desk.card(self.screen, name))
