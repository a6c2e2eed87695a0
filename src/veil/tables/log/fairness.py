"""A table's draws and rolls, beside what chance predicts."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from msgspec import Struct

from veil.core.pieces.cards import Card
from veil.tables.saves.records import Entry
from veil.tables.tape import deck_of

_KINDS_OF_DICE = 12
_BANDS = 10


class FairnessRow(Struct, frozen=True):
    """Fair chance lands from `low` to `high` about 19 times in 20."""

    label: str
    observed: int
    expected: float
    low: int
    high: int


class FairnessTable(Struct, frozen=True):
    title: str
    total: int
    rows: list[FairnessRow]


class Fairness(Struct, frozen=True):
    tallies: list[FairnessTable]
    entered: int
    """Real cards and dice, which are no test of Veil and are left out."""


def fairness(entries: Iterable[Entry], secrets: bool) -> Fairness:
    """Draws that were undone count too: chance made them all the same."""
    faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
    cards: Counter[Card] = Counter()
    decks: Counter[tuple[str, int]] = Counter()
    entered = 0
    for entry in entries:
        for draw in entry.draws if secrets or not entry.secret else ():
            if draw.entered:
                entered += len(draw.faces or draw.cards)
            elif draw.cards:
                cards.update(draw.cards)
                decks[draw.deck, len(draw.cards)] += 1
            elif draw.sides > 1:
                faces[draw.sides].update(draw.faces)
    tallies = []
    if cards:
        tallies += [
            _cards("Cards by suit", lambda card: (card.suit or "jokers").title(), cards, decks),
            _cards("Cards by rank", lambda card: card.corner or "Jokers", cards, decks),
        ]
    commonest = sorted(faces, key=lambda sides: -faces[sides].total())[:_KINDS_OF_DICE]
    return Fairness(tallies + [_dice(sides, faces[sides]) for sides in sorted(commonest)], entered)


def _row(label: str, observed: int, expected: float, variance: float) -> FairnessRow:
    reach = 1.96 * math.sqrt(variance)
    low, high = max(0, round(expected - reach)), round(expected + reach)
    return FairnessRow(label, observed, round(expected, 2), low, high)


def _dice(sides: int, faces: Counter[int]) -> FairnessTable:
    width = 1 if sides <= 20 else math.ceil(sides / _BANDS)
    total, rows = faces.total(), []
    for first in range(1, sides + 1, width):
        last = min(sides, first + width - 1)
        share = (last - first + 1) / sides
        observed = sum(count for face, count in faces.items() if first <= face <= last)
        label = str(first) if first == last else f"{first}–{last}"
        rows.append(_row(label, observed, total * share, total * share * (1 - share)))
    return FairnessTable(f"d{sides}", total, rows)


def _cards(
    title: str, label: Callable[[Card], str], cards: Counter[Card], decks: Counter[tuple[str, int]]
) -> FairnessTable:
    """Each draw is set against the deck that it came from, by the hypergeometric law."""
    group = {card: label(card) for card in Card}
    expected = dict.fromkeys(group.values(), 0.0)
    variance = dict(expected)
    for (code, drawn), times in decks.items():
        size = len(deck := deck_of(code))
        for name, held in Counter(map(group.__getitem__, deck)).items():
            share = held / size
            expected[name] += times * drawn * share
            variance[name] += (
                times * drawn * share * (1 - share) * (size - drawn) / max(1, size - 1)
            )
    observed = Counter(group[card] for card in cards.elements())
    rows = [_row(name, observed[name], expected[name], variance[name]) for name in expected]
    return FairnessTable(title, cards.total(), rows)
