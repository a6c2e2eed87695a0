"""The files of `play/`: Python, the engine, the game, and the pages that hold them together."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence
from importlib import metadata

from msgspec import json

from veil.core.content.files import Source
from veil.core.content.rules import Rules, to_save
from veil.games import open_game, starter_sources
from veil.publish.playable import content, engine, entry, publication, runtime
from veil.screens.assets import assets
from veil.screens.book.manuscript import Manuscript, picture_file
from veil.screens.rendering import render
from veil.tables.packs.editions import open_edition

LINK = {"Play": "play/index.html"}
"""For the book's cover."""


def play_files(
    game: str, packs: Sequence[Source], rules: Rules, pictures: Mapping[str, bytes]
) -> dict[str, bytes]:
    """By path, beside the book's. Raises `runtime.Unavailable` if Python cannot be had."""
    fetched = runtime.fetch()
    script = Manuscript(open_game(game, tuple(packs)), rules)
    starters = starter_sources(game)
    sources = content.for_readers(script, [*starters, *packs])
    starter, own = sources[: len(starters)], tuple(sources[len(starters) :])
    open_edition(game, sources, True)  # What a browser would refuse is refused now.
    shown = tuple(id for id in sorted(pictures) if any(id in each.text for each in own))
    book, values = script.book, to_save(rules)
    told = publication.Publication(
        *(game, book.name, book.text, book.author, script.emblem, values, own, shown),
        version=_digest(json.encode([sources, values])),
    )
    stdlib, code = engine.compiled(fetched, game)
    code[publication.FILE] = json.encode(told)
    code |= {f"veil/games/{game}/starter/{each.name}": each.text.encode() for each in starter}
    heavy = {
        "wasm": fetched.pyodide["pyodide.asm.wasm"],
        "stdlib": engine.zipped(stdlib),
        "engine": engine.zipped(code),
    }
    files = {
        # Many hosts know no .mjs, and a browser runs a module only under a script's type.
        "runtime/pyodide.js": fetched.pyodide["pyodide.mjs"],
        "runtime/pyodide.asm.js": fetched.pyodide["pyodide.asm.mjs"],
        # Compressed here, as not every host would. The suffix keeps any from unpacking them.
        **{f"runtime/{name}.bin": zlib.compress(part) for name, part in heavy.items()},
        **{f"static/{name}": asset for name, asset in assets().items()},
        **{picture_file(id): pictures[id] for id in shown},
        **{f"licences/{name}": text for name, text in fetched.licences.items()},
        "licences/veil.txt": _own_licence(),
    }
    lock = json.decode(fetched.pyodide["pyodide-lock.json"])
    manifest = {
        "python": runtime.PYODIDE.version,
        "entry": entry.__name__,
        "lock": {"info": lock["info"], "packages": {}},
        "downloads": {name: _download(f"runtime/{name}.bin", files) for name in heavy},
    }
    for page in ("index.html", "page.html", "licences.html"):
        values_of_page = {"manifest": manifest, "licences": sorted(fetched.licences)}
        html = render(f"play/{page}", ".", published=told, mood=game, **values_of_page)
        files[page] = html.encode()
    return {f"play/{name}": file for name, file in files.items()}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _download(name: str, files: Mapping[str, bytes]) -> dict[str, object]:
    return {"address": f"{name}?v={_digest(files[name])}", "size": len(files[name])}


def _own_licence() -> bytes:
    installed = metadata.distribution("veil").read_text("licenses/LICENSE")
    return (installed or "").encode()
