"""Styles, scripts and pictures: those of `static/`, and each game's own `present/styles/`."""

import hashlib
import re
from functools import cache
from pathlib import Path

_FOLDERS = (
    Path(__file__).parent / "static",
    *sorted(Path(__file__).parents[1].glob("games/*/present/styles")),
)
_IMPORT = re.compile(rb'^(import (?:[^"]+ from )?"\.\.?/[\w/-]+\.js)"', re.MULTILINE)


@cache
def _written() -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in _FOLDERS
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


@cache
def version() -> str:
    """One for all the files, so that a browser never mixes the scripts of two releases."""
    return hashlib.sha256(b"\0".join(_written().values())).hexdigest()[:12]


@cache
def assets() -> dict[str, bytes]:
    """As served. A script's imports carry the version too."""
    versioned = rb"\1?v=" + version().encode() + b'"'
    return {
        name: _IMPORT.sub(versioned, content) if name.endswith(".js") else content
        for name, content in _written().items()
    }


def asset_url(root: str, name: str) -> str:
    if name not in _written():
        raise LookupError(f"no asset is named {name}")
    return f"{root}/static/{name}?v={version()}"
