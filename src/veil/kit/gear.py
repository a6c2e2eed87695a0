"""How much a character can carry, and to whom an item can be handed."""

from collections.abc import Mapping
from typing import TypeVar

from veil.core.refusal import Refusal
from veil.core.words import find
from veil.kit.model import Character

C = TypeVar("C", bound=Character)

MAX_ITEMS = 40


def require_space(who: Character) -> None:
    if len(who.items) >= MAX_ITEMS:
        raise Refusal(f"{who.name} can carry at most {MAX_ITEMS} items.", "item")


def find_taker(party: Mapping[str, C], giver: C, to: str) -> C:
    found = find(party, to, "character", "to")
    if found is giver:
        raise Refusal(f"{giver.name} has it already.", "to")
    require_space(found)
    return found
