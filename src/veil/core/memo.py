"""Remembering work on parts of the state, which never change but cannot be hashed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar, TypeVarTuple

T = TypeVar("T")
Owner = TypeVar("Owner")
Parts = TypeVarTuple("Parts")

MAX_REMEMBERED = 2048


def by_identity(work: Callable[[*Parts], T]) -> Callable[[*Parts], T]:
    """Gives the earlier result when called with the very same objects."""
    known: dict[tuple[int, ...], tuple[T, object]] = {}

    @wraps(work)
    def remembered(*parts: *Parts) -> T:
        key = tuple(map(id, parts))
        if (found := known.get(key)) is None:
            if len(known) >= MAX_REMEMBERED:
                known.clear()
            # Holding the parts keeps their ids from passing to other objects.
            found = known[key] = work(*parts), parts
        return found[0]

    return remembered


class once(Generic[Owner, T]):
    """`functools.cached_property` without the lock that it takes before Python 3.12."""

    def __init__(self, work: Callable[[Owner], T]) -> None:
        self._work = work

    def __get__(self, owner: Owner, _: type | None = None) -> T:
        found = owner.__dict__[self._work.__name__] = self._work(owner)
        return found


class Earlier:
    """What was last worked out, each part beside the grounds that it rested on."""

    def __init__(self) -> None:
        self._parts: dict[object, tuple[object, Any]] = {}

    def unless_changed(self, part: object, grounds: object, work: Callable[[], T]) -> T:
        last = self._parts.get(part)
        found: T = last[1] if last and last[0] == grounds else work()
        self._parts[part] = grounds, found
        return found
