"""Who is at the table: their names, how many there can be, and which seat plays whom."""

from collections.abc import Iterable

from veil.core.log import Line
from veil.core.play import Event
from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME, Name, likeness, require_visible
from veil.kit.model import S, State, changed

MAX_PARTY = 60
_FULL = f"A table holds at most {MAX_PARTY} characters and foes."


def with_character(state: S, name: str, **changes: object) -> S:
    who = changed(state.characters[name], **changes)
    return changed(state, characters={**state.characters, name: who})


def require_room(names: Iterable[str], name: str, field: str = "sheet.name") -> None:
    """Characters are known by name, so each needs their own."""
    require_visible(name, field)
    taken = {likeness(each): each for each in names}
    if twin := taken.get(likeness(name)):
        raise Refusal(f"Someone called {twin} is already here; choose another.", field)
    if len(taken) >= MAX_PARTY:
        raise Refusal(_FULL, field)


def require_places(state: State, count: int) -> None:
    if len(state.names) + count > MAX_PARTY:
        raise Refusal(_FULL, "count")


def numbered(name: str, names: Iterable[str], count: int = 1) -> list[str]:
    """Free names for `count` newcomers: `Ghoul`, or else `Ghoul 1`, `Ghoul 2` and so on."""
    taken = {likeness(each) for each in names}
    stem = name[: MAX_NAME - 4]
    if count == 1 and likeness(name) not in taken and likeness(f"{stem} 1") not in taken:
        return [name]
    first = 2 if likeness(name) in taken else 1
    free = (f"{stem} {n}" for n in range(first, first + count + len(taken)))
    return [each for each in free if likeness(each) not in taken][:count]


class HandedOver(Event[State], frozen=True):
    """Emitted by the table, which knows the seats."""

    character: Name
    seat: str
    player: str

    def apply(self, state: State) -> State:
        return with_character(state, self.character, seat=self.seat)

    def tell(self, state: State) -> Line:
        return Line(
            f"{self.character} is now played by {self.player}.", "ruling", kind="bookkeeping"
        )
