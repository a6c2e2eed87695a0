"""What any entry of a pack is made of, and how it names another."""

from typing import Annotated

from msgspec import Meta, Struct


class Written(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Any entry of a pack."""


def refers(section: str) -> Meta:
    """Marks a field as the id of an entry: `Annotated[str, refers("statuses")]`."""
    return Meta(max_length=80, extra={"refers": section})


Word = Annotated[str, refers("")]
"""An id with no section of its own, such as a scene or a mark."""
FoeId = Annotated[str, refers("foes")]
ItemId = Annotated[str, refers("items")]
