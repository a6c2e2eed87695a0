"""Pictures in place of emblems. `pieces.emblem` draws either, so no stage need tell them apart."""

from typing import TypeVar

from msgspec import Struct

from veil.adventure.referee import GameView
from veil.kit.model import changed
from veil.tables.sitting import Sitting

T = TypeVar("T")


class Portrait(Struct, frozen=True):
    address: str


def picture_address(sitting: Sitting, id: str) -> str:
    return f"{sitting.prefix}/files/{sitting.table_id}/pictures/{id}"


def pictured(sitting: Sitting, thing: T, id: str = "") -> T:
    """A view of a foe, a scene or a character, with its picture where its emblem was."""
    id = id or getattr(thing, "picture", "")
    return changed(thing, emblem=Portrait(picture_address(sitting, id))) if id else thing


def illustrated(sitting: Sitting) -> GameView:
    """The game's view, with that done to everyone in it."""
    view, portraits = _with_foes_pictured(sitting, sitting.game), sitting.portraits
    if not portraits:
        return view
    party = [pictured(sitting, each, portraits.get(each.name, "")) for each in view.characters]
    return changed(view, characters=party)


def _with_foes_pictured(sitting: Sitting, holder: T) -> T:
    """A game keeps its `foes` in its view, or in the part of that which is its fight."""
    if foes := getattr(holder, "foes", ()):
        return changed(holder, foes=type(foes)(pictured(sitting, foe) for foe in foes))
    for name in getattr(holder, "__struct_fields__", ()):
        if getattr(part := getattr(holder, name), "foes", ()):
            return changed(holder, **{name: _with_foes_pictured(sitting, part)})
    return holder
