"""Two sets of figures side by side, and which of their differences are more than noise."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from veil.lab.figures import Estimate, Unit, beyond_noise, points, shown

Standing = Literal["exact", "more than noise", "within noise", "the same"]


class Difference(Struct, frozen=True):
    label: str
    before: Estimate
    after: Estimate
    unit: Unit
    standing: Standing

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
        Difference(label, one, after[label], unit, _standing(one, after[label], among))
        for label, one in before.items()
        if label in after
    ]


def _standing(one: Estimate, other: Estimate, among: int) -> Standing:
    if one.value == other.value:
        return "the same"
    if one.exact and other.exact:
        return "exact"
    return "more than noise" if beyond_noise(one, other, max(among, 1)) else "within noise"
