"""Veil's own code, its libraries and Python's, compiled for the browser."""

import hashlib
import io
import re
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from veil.games import GAME_IDS
from veil.publish.playable import bytecode, entry, runtime

_NOT_NEEDED = re.compile(r"veil/(games/\w+/)?(cli|lab|web|starter)/|.*/(__pycache__/|\.)")
"""All else goes to the browser, wherever it lies."""

Files = dict[str, bytes]


def compiled(fetched: runtime.Runtime, game: str) -> tuple[Files, Files]:
    """Python's standard library, and the engine with no starter files."""
    files = runtime.unzipped(_cached(fetched, zipped(fetched.libraries | _sources())))
    others = tuple(f"veil/games/{other}/" for other in GAME_IDS if other != game)

    def under(folder: str) -> Files:
        names = (name for name in files if name.startswith(folder))
        return {name.removeprefix(folder): files[name] for name in names}

    # Another game's styles stay, as one version covers all of the assets.
    own = {
        name: content
        for name, content in under("engine/").items()
        if not name.startswith(others) or "/styles/" in name
    }
    return under("stdlib/"), own


def _sources() -> Files:
    paths = sorted(filter(Path.is_file, (entry.FOLDER / "veil").rglob("*")))
    named = {path.relative_to(entry.FOLDER).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in named.items() if not _NOT_NEEDED.match(name)}


def _cached(fetched: runtime.Runtime, engine: bytes) -> bytes:
    """Only the latest is kept."""
    folder = runtime.cache_folder()
    place = folder / f"compiled-{hashlib.sha256(engine).hexdigest()}"
    with runtime.using_cache():
        if zipfile.is_zipfile(place):
            return place.read_bytes()
        for earlier in folder.glob("compiled-*"):
            earlier.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            for name, content in (fetched.pyodide | {"engine.zip": engine}).items():
                (Path(scratch) / name).write_bytes(content)
            runtime.node(Path(__file__).with_name("compile.mjs"), scratch, bytecode.__name__)
            made = Path(scratch) / "compiled.zip"
            content = made.read_bytes()
            made.replace(place)
    return content


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Undated, so that the same files give the same bytes. It is compressed later, as a whole."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, member in files.items():
            archive.writestr(zipfile.ZipInfo(name), member)
    return file.getvalue()
