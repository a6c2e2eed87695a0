"""Imagined cards and dice, the same for every move that is being compared."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from veil.core.chance import Chance
from veil.core.pieces.cards import Card

T = TypeVar("T")

BATCH = 4
"""In each batch of this many worlds, every throw falls once in each part of its range."""


@lru_cache(maxsize=8_192)
def _spread(seed: str, batch: int, throw: tuple[object, ...]) -> list[float]:
    source = random.Random(f"{seed}/{batch}/{throw}")
    parts = [(part + source.random()) / BATCH for part in range(BATCH)]
    source.shuffle(parts)
    return parts


class Luck(Chance):
    """One world. Maud's third attack rolls the same in it, whatever was rolled in between."""

    def __init__(self, seed: str, world: int, foes: Sequence[str] = ()) -> None:
        """A draw against one of `foes` is the same as against any other."""
        self._seed, self._foes = seed, foes
        self._batch, self._world = divmod(world, BATCH)
        self._turns: dict[tuple[object, ...], int] = {}

    @property
    def used(self) -> bool:
        return bool(self._turns)

    def _shares(self, count: int, *kind: object) -> list[float]:
        turn = self._turns[kind] = self._turns.get(kind, 0) + 1
        throws = [(kind, turn, each) for each in range(count)]
        return [_spread(self._seed, self._batch, throw)[self._world] for throw in throws]

    def dice(self, count: int, sides: int, by: str = "", why: str = "") -> tuple[int, ...]:
        self.thrown += count
        return tuple([int(share * sides) + 1 for share in self._shares(count, by, why)])

    def cards(
        self, deck: Sequence[Card], count: int, by: str = "", why: str = ""
    ) -> tuple[Card, ...]:
        left = sorted(deck)
        for foe in self._foes:
            why = why.removesuffix(foe)
        return tuple([left.pop(int(share * len(left))) for share in self._shares(count, by, why)])

    def pick(self, among: Sequence[T]) -> T:
        return among[int(self._shares(1, len(among))[0] * len(among))]
