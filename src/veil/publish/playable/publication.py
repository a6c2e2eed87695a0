"""What a published game tells its own worker."""

from msgspec import Struct

from veil.core.content.files import Source
from veil.core.content.rules import Value

FILE = "publication.json"


class Publication(Struct, frozen=True):
    game: str
    title: str
    pitch: str
    author: str
    emblem: str
    rules: dict[str, Value]
    packs: tuple[Source, ...]
    """The author's. The starter files come with the engine."""
    pictures: tuple[str, ...]
    version: str
    """A digest of all that a new game is begun with."""
