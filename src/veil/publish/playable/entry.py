"""Where the worker comes in."""

from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import FileSystemBytecodeCache
from msgspec import json

from veil.publish.playable import publication
from veil.screens.rendering import templates

if TYPE_CHECKING:
    from veil.publish.playable.games import FetchPicture
    from veil.publish.playable.host import Host
    from veil.publish.playable.store import Shelf

FOLDER = Path(__file__).parents[3]


def keep_templates() -> None:
    templates.bytecode_cache = FileSystemBytecodeCache(str(FOLDER))


def start(shelf: "Shelf", fetch_picture: "FetchPicture") -> "Host":
    keep_templates()
    # Only now, as some pages load their templates when they are imported.
    from veil.publish.playable.host import Host

    published = json.decode((FOLDER / publication.FILE).read_bytes(), type=publication.Publication)
    return Host(published, shelf, fetch_picture)
