"""A fight that the GM has prepared, outside any adventure."""

from typing import Annotated

from msgspec import Meta

from veil.core.content.entries import FoeId, Written
from veil.core.content.stories.scenes import Surprise
from veil.core.words import Name, Text


class Band(Written, frozen=True, kw_only=True):
    foe: FoeId
    count: Annotated[int, Meta(ge=1, le=20)]
    each: bool = False
    """That many for each character."""

    def size(self, party: int) -> int:
        return self.count * max(party, 1) if self.each else self.count


class Encounter(Written, frozen=True, kw_only=True):
    name: Name
    foes: Annotated[tuple[Band, ...], Meta(min_length=1, max_length=20)]
    text: Text = ""
    """For the GM's eyes."""
    surprised: Surprise = "nobody"
    hidden: bool = False
    """Players do not see the foes' numbers."""
