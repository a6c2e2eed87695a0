"""Two sets of figures side by side, and which of their differences are more than noise."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from veil.core.words import counted
from veil.lab.answers import Answer, Row
from veil.lab.figures import Estimate, Unit, beyond_noise, gap, points, shown
from veil.lab.simulation import measures
from veil.lab.simulation.fights import Fight
from veil.lab.simulation.tally import ROUNDS, Tally

Significance = Literal["exact", "more than noise", "within noise", "too few runs", "the same"]

BLUR = {"share": 0.1, "number": 0.25}
"""Runs are too few if they could hide a gap of this many chances, or this part of a number."""


class Difference(Struct, frozen=True):
    label: str
    before: Estimate
    after: Estimate
    unit: Unit
    standing: Significance

    @property
    def real(self) -> bool:
        return self.standing in ("exact", "more than noise")

    @property
    def gap(self) -> float:
        return self.after.value - self.before.value

    @property
    def cells(self) -> tuple[str, str, str, str]:
        size = points(self.gap, 1) if self.unit == "share" else shown(abs(self.gap), "number", 1)
        change = f"{'+' if self.gap > 0 else '−'}{size}" if self.gap else "none"
        before, after = (shown(each, self.unit, 1) for each in (self.before, self.after))
        return before, after, change, self.standing

    @property
    def sentence(self) -> str:
        before, after = self.cells[:2]
        return f"“{self.label}” {'rises' if self.gap > 0 else 'falls'} from {before} to {after}."


def differences(
    before: Mapping[str, Estimate], after: Mapping[str, Estimate], unit: Unit, among: int
) -> list[Difference]:
    """`among` is the number of simulated figures that are being judged together."""
    return [
        Difference(label, one, after[label], unit, _standing(one, after[label], unit, among))
        for label, one in before.items()
        if label in after
    ]


def _standing(one: Estimate, other: Estimate, unit: Unit, among: int) -> Significance:
    if one.exact and other.exact:
        return "the same" if one.value == other.value else "exact"
    if beyond_noise(one, other, max(among, 1)):
        return "more than noise"
    between, scale = gap(one, other), 1 if unit == "share" else max(one.value, other.value, 1)
    return "too few runs" if between.high - between.value > BLUR[unit] * scale else "within noise"


def side_by_side(before: Fight, one: Tally, after: Fight, other: Tally) -> Answer:
    """One fight under two sets of rules."""
    old, new = (
        {"Party wins": t.share("won"), "Someone falls": measures.falls(t)} for t in (one, other)
    )
    among = len(old) + 1
    found = differences(old, new, "share", among)
    found += differences(
        {"Rounds": one.mean(ROUNDS)}, {"Rounds": other.mean(ROUNDS)}, "number", among
    )
    sentences = [each.sentence for each in found if each.real] or [
        "No difference is more than noise."
    ]
    changes = after.variant.changes_from(before.variant)
    sentences.append(f"{'. '.join(changes)}. Each side had {counted(one.runs, 'run')}.")
    rows = [Row(each.label, each.cells) for each in found]
    return Answer(after.title, sentences, ("Figure", "Before", "After", "Change", "Verdict"), rows)
