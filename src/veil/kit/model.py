"""As much of a game's state and packs as the kit may look at. Both games' own types fit these."""

from collections.abc import Mapping, Sequence, Sized
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from veil.core.content.packs import HouseRuleSet
from veil.core.content.rules import Rules
from veil.core.words import Named

if TYPE_CHECKING:
    from veil.kit.triggers.ledger import Ledger


class Ware(Named, Protocol):
    @property
    def price(self) -> int: ...


class Character(Named, Protocol):
    @property
    def seat(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def notes(self) -> str: ...
    @property
    def coin(self) -> int: ...
    @property
    def items(self) -> Sized: ...


class State(Protocol):
    @property
    def rules(self) -> Rules: ...
    @property
    def characters(self) -> Mapping[str, Character]: ...
    @property
    def names(self) -> Sequence[str]:
        """Of the characters, and of the foes who face them."""

    @property
    def prepared(self) -> Sized:
        """The bands of foes who wait out of sight."""

    @property
    def triggers(self) -> "Ledger": ...


class Library(Protocol):
    @property
    def characters(self) -> Mapping[str, Named]: ...
    @property
    def house_rules(self) -> Mapping[str, HouseRuleSet[Struct]]: ...


S = TypeVar("S", bound=State)
L = TypeVar("L", bound=Library)
T = TypeVar("T")


class _Replace(Protocol):
    def __call__(self, part: T, /, **changes: object) -> T: ...


changed = cast(_Replace, replace)
"""`replace` for what fits a protocol here: each is a struct, though a protocol cannot say so."""
