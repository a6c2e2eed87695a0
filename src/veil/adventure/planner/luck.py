"""Imagined cards and dice, the same for every move that is being compared."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import permutations
from typing import TypeVar

from veil.core.chance import Chance
from veil.core.pieces.cards import Card

T = TypeVar("T")

BATCH = 4
"""In each batch of this many worlds, every throw falls once in each part of its range."""
_ORDERS = [each for each in permutations(range(BATCH)) if each[0] + each[1] == BATCH - 1]
"""A high throw is paired with a low one, so that even two worlds are a fair sample."""
_BY_RANK = sorted(Card, key=lambda card: (card.is_joker, card.rank))


def _noise(*grounds: object) -> bytes:
    return blake2b(repr(grounds).encode()).digest()


@lru_cache(maxsize=16_384)
def _share(seed: str, world: int, throw: tuple[object, ...]) -> float:
    batch, place = divmod(world, BATCH)
    noise = _noise(seed, batch, throw)
    part = _ORDERS[int.from_bytes(noise[-4:]) % len(_ORDERS)][place]
    return (part + int.from_bytes(noise[4 * place : 4 * place + 4]) / 2**32) / BATCH


@lru_cache(maxsize=4_096)
def _tries(seed: str, world: int, throw: tuple[object, ...]) -> list[Card]:
    """The first of these that is in the deck is drawn, so decks that differ a little draw alike."""
    first, size = _BY_RANK[int(_share(seed, world, throw) * len(_BY_RANK))], len(_BY_RANK)
    return [first, *[_BY_RANK[n % 64] for n in _noise(throw, world, seed)[:24] if n % 64 < size]]


class Luck(Chance):
    """One world. Maud's third attack rolls the same in it, whatever was rolled in between."""

    def __init__(self, seed: str, world: int, foes: Sequence[str] = ()) -> None:
        """A draw against one of `foes` is the same as against any other."""
        self._seed, self._world, self._foes = seed, world, foes
        self._turns: dict[tuple[object, ...], int] = {}

    @property
    def used(self) -> bool:
        return bool(self._turns)

    def _throws(self, count: int, *kind: object) -> list[tuple[object, ...]]:
        turn = self._turns[kind] = self._turns.get(kind, 0) + 1
        return [(kind, turn, each) for each in range(count)]

    def dice(self, count: int, sides: int, by: str = "", why: str = "") -> tuple[int, ...]:
        self.thrown += count
        seed, world, throws = self._seed, self._world, self._throws(count, by, why)
        return tuple([int(_share(seed, world, throw) * sides) + 1 for throw in throws])

    def cards(
        self, deck: Sequence[Card], count: int, by: str = "", why: str = ""
    ) -> tuple[Card, ...]:
        for foe in self._foes:
            why = why.removesuffix(foe)
        drawn: list[Card] = []
        for throw in self._throws(count, by, why):
            for card in _tries(self._seed, self._world, throw):
                if card in deck and card not in drawn:
                    break
            else:
                card = self.pick(sorted(set(deck).difference(drawn)))
            drawn.append(card)
        return tuple(drawn)

    def pick(self, among: Sequence[T]) -> T:
        [throw] = self._throws(1, len(among))
        return among[int(_share(self._seed, self._world, throw) * len(among))]
