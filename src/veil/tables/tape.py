"""Chance at a table: it keeps a tape of its results, and stops to ask for real cards and dice."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from veil.core.chance import Chance
from veil.core.pieces.cards import Card
from veil.core.refusal import Refusal
from veil.tables.saves.records import Draw, Wanted

T = TypeVar("T")

_BITS = {card: 1 << place for place, card in enumerate(Card)}
NO_REAL_CARDS = "This table does not allow real cards or dice."


def deck_code(deck: Iterable[Card]) -> str:
    return f"{sum(map(_BITS.__getitem__, deck)):x}"


def deck_of(code: str) -> list[Card]:
    bits = int(code or "0", 16)
    return [card for card, bit in _BITS.items() if bits & bit]


class Asking(Exception):
    """The command cannot go on until a player has drawn or rolled."""

    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


class Diverged(Exception):
    """Play has moved on, and the command no longer asks for what its tape holds."""


class Tape(Chance):
    """Repeats `recorded`, and then takes new results from `source`.

    `asks` says whether a character, or with no name the GM, throws by hand. With `waived`, the
    first such throw after the recording is left to chance.
    """

    def __init__(
        self,
        source: Chance,
        real_cards: bool,
        asks: Callable[[str], bool] = lambda by: False,
        recorded: Sequence[Draw] = (),
        waived: bool = False,
    ) -> None:
        self.draws: list[Draw] = []
        self.screened: list[Draw] = []
        """The draws that were the GM's, whose results players may not be meant to know."""
        self._source = source
        self._real_cards = real_cards
        self._asks = asks
        self._recorded = recorded
        self._waived = waived
        self._entered = []

    def enter(self, cards: Iterable[Card]) -> None:
        self._entered = list(cards)
        if self._entered and not self._real_cards:
            raise Refusal(NO_REAL_CARDS, "cards")

    def dice(self, count: int, sides: int, by: str = "", why: str = "") -> tuple[int, ...]:
        if count <= 0:
            return ()
        self.thrown += count
        if draw := self._repeat():
            if (len(draw.faces), draw.sides) != (count, sides):
                raise Diverged
        elif self._by_hand(by, why):
            raise Asking(Wanted(count, by, why, sides))
        else:
            draw = Draw(sides, self._source.dice(count, sides))
        return self._keep(draw, by).faces

    def cards(
        self, deck: Sequence[Card], count: int, by: str = "", why: str = ""
    ) -> tuple[Card, ...]:
        if count <= 0:
            return ()
        entered, self._entered = tuple(self._entered[:count]), self._entered[count:]
        if draw := self._repeat():
            # The game checks entered cards itself, so as to say where a missing one is.
            if len(draw.cards) != count or not (draw.entered or set(draw.cards) <= set(deck)):
                raise Diverged
        elif entered:
            rest = self._source.cards([c for c in deck if c not in entered], count - len(entered))
            draw = Draw(cards=entered + rest, entered=True)
        elif self._by_hand(by, why):
            raise Asking(Wanted(count, by, why, deck=tuple(deck)))
        else:
            draw = Draw(cards=self._source.cards(deck, count), deck=deck_code(deck))
        return self._keep(draw, by).cards

    def pick(self, among: Sequence[T]) -> T:
        draw = self._repeat() or Draw(pick=self._source.pick(range(len(among))))
        if draw.faces or draw.cards or draw.pick >= len(among):
            raise Diverged
        self.draws.append(draw)
        return among[draw.pick]

    def _repeat(self) -> Draw | None:
        place = len(self.draws)
        return self._recorded[place] if place < len(self._recorded) else None

    def _keep(self, draw: Draw, by: str) -> Draw:
        self.draws.append(draw)
        if not by:
            self.screened.append(draw)
        return draw

    def _by_hand(self, by: str, why: str) -> bool:
        if not (by or why):
            return False
        if self._waived:
            self._waived = False
            return False
        return self._asks(by)
