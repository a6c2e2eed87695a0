"""Where the worker comes in."""

from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import FileSystemBytecodeCache
from msgspec import json

import veil
from veil.publish.playable import publication
from veil.screens.rendering import templates

if TYPE_CHECKING:
    from veil.publish.playable.games import FetchPicture
    from veil.publish.playable.host import Host
    from veil.publish.playable.store import Storage

FOLDER = Path(veil.__file__).parents[1]


def load() -> "type[Host]":
    templates.bytecode_cache = FileSystemBytecodeCache(str(FOLDER))
    # Only now, as some pages load their templates when they are imported.
    from veil.publish.playable.host import Host

    return Host


def start(storage: "Storage", fetch_picture: "FetchPicture", site: str) -> "Host":
    published = json.decode((FOLDER / publication.FILE).read_bytes(), type=publication.Publication)
    return load()(published, storage, fetch_picture, site)
