"""What both games' instincts are made of. Worths are in lives, as in `core/instinct.py`."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import TypeVar

from msgspec.structs import replace

from veil.core.play import AnyCommand
from veil.kit.triggers.ledger import Ledger

C = TypeVar("C", bound=AnyCommand)

COIN = 0.012
_GUILE = 0.7
"""What abilities, spells and defence leave of the harm that plain blows would let through."""


def vigour(left: int, most: int) -> float:
    """The last points are the dearest, and standing at all is worth something."""
    part = min(left / most, 1)
    return 0.1 + 1.2 * part - 0.3 * part * part if left else 0


def in_reserve(price: int) -> float:
    """A thing that is used up, while it is kept. Its price is the only sign of what it does."""
    return min(0.05 + 0.02 * price, 0.25)


def attrition(foes: Iterable[tuple[float, float]], pace: float) -> float:
    """All the harm that foes do, when the party takes `pace` of their health each round.

    Each is its health and its harm in a round. The one that is best felled first, is.
    """
    rounds = harm = 0.0
    for health, each_round in sorted(foes, key=lambda foe: foe[0] / foe[1]):
        rounds += health / pace + 0.2
        harm += rounds * each_round
    return _GUILE * harm


def without_bearers(ledger: Ledger, hidden: Container[str]) -> Ledger:
    return replace(
        ledger,
        counts=tuple(each for each in ledger.counts if each.bearer not in hidden),
        uses=tuple(each for each in ledger.uses if each.bearer not in hidden),
        offered=tuple(each for each in ledger.offered if each.bearer not in hidden),
    )


def varied(moves: Iterable[C]) -> list[C]:
    """Each deed at its likeliest target, before any deed at a second one."""
    met: Counter[object] = Counter()
    ranked = []
    for move in moves:
        subject = move.subject()
        met[deed := (type(move), move.purpose(), subject.using, subject.dice)] += 1
        ranked.append((met[deed], move))
    return [move for _, move in sorted(ranked, key=lambda each: each[0])]
