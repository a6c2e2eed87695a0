"""Every random result comes from a `Chance` that was passed in."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from veil.core.pieces.cards import Card

T = TypeVar("T")


class Chance:
    """The operating system's randomness or, given a seed, a stream that can be repeated.

    `by` names the character in whose hand the dice or cards would be, and `why` completes
    "Roll 2d10 for …". A table with real cards and dice uses them to ask that player.
    """

    thrown = 0
    """How many dice it has rolled, which a command's budget counts."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(str(seed))
        self._entered: list[Card] = []

    def dice(self, count: int, sides: int, by: str = "", why: str = "") -> tuple[int, ...]:
        self.thrown += count
        if count == 1:  # Nine rolls in ten, and a simulation makes millions.
            return (self._below(sides) + 1,)
        return tuple([self._below(sides) + 1 for _ in range(count)])

    def cards(
        self, deck: Sequence[Card], count: int, by: str = "", why: str = ""
    ) -> tuple[Card, ...]:
        """`count` different cards. Entered ones may be any card, so the game checks each."""
        drawn, self._entered = self._entered[:count], self._entered[count:]
        if len(drawn) < count > len(deck):
            raise ValueError("The deck has too few cards.")
        while len(drawn) < count:
            if (card := deck[self._below(len(deck))]) not in drawn:
                drawn.append(card)
        return tuple(drawn)

    def pick(self, among: Sequence[T]) -> T:
        """One of `among`, for what nobody rolls by hand: a memory, a line of a table."""
        return among[self._below(len(among))]

    def enter(self, cards: Iterable[Card]) -> None:
        """Makes real cards the next to be drawn. A table that forbids them refuses here."""
        self._entered = list(cards)

    def _below(self, limit: int) -> int:
        # Rejection keeps every result equally likely, at a third of the cost of `randrange`.
        bits = (limit - 1).bit_length()
        while (number := self._random.getrandbits(bits)) >= limit > 0:
            pass
        return number
