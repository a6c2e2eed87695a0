"""Facts of a screen that are worked out once for every seat that would find the same."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from veil.tables.sitting import Sitting

T = TypeVar("T")


class Facts:
    """Starts with all that other seats have worked out since the table last changed."""

    def __init__(self, sitting: Sitting) -> None:
        around = "facts", sitting.table.presence.seats, sitting.prefix
        by_audience: dict[str, dict[str, object]] = sitting.remembered(around, dict)
        self._of_table = by_audience.setdefault("table", {})
        self._of_view = by_audience.setdefault(sitting.viewer.role, {})
        self.__dict__.update(self._of_table, **self._of_view)


class by_table(Generic[T]):
    """Like `once`, for a fact that is the same for every seat."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name = work, work.__name__

    def _known(self, facts: Facts) -> dict[str, object]:
        return facts._of_table

    def __get__(self, facts: Facts, _: type | None = None) -> T:
        found = facts.__dict__[self._name] = self._known(facts)[self._name] = self._work(facts)
        return found


class by_view(by_table[T]):
    """For a fact that depends on whose view the seat is shown, and on nothing else of it."""

    def _known(self, facts: Facts) -> dict[str, object]:
        return facts._of_view
