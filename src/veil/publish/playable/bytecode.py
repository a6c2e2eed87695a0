"""Compiles, under Pyodide at publishing time, what each reader's browser would at each start."""

import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from veil.games import GAME_IDS, book_of, bot_of, find_game, regions_of
from veil.publish.playable import entry
from veil.screens.rendering import templates

_UNCHECKED = b"\1" + bytes(11)
"""The rest of the header of a .pyc that is never compared with a source."""
_IMPORTED_LATER = ("linkify_it", "markdown_it", "tomllib", "encodings.utf_8_sig")
_NO_USE = (
    *("_pyrepl/", "_pydecimal", "_pydatetime", "_pyio", "argparse", "concurrent/interpreters/"),
    *("ctypes/", "dbm/", "doctest", "email/", "ftplib", "http/", "imaplib", "mailbox"),
    *("multiprocessing/", "optparse", "pdb", "pickletools", "pydoc", "smtplib", "sqlite3/"),
    *("unittest/", "urllib/request", "wsgiref/", "xml/", "xmlrpc/"),
)
"""The largest parts of the standard library that a game has no use for."""


def _compiled(name: str, content: bytes) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, content
    # Veil relies on its assertions, and Pyodide on its docstrings. The rest is smaller without.
    whole = name.startswith(("veil/", "pyodide/", "_pyodide/"))
    code = compile(content, name, "exec", dont_inherit=True, optimize=0 if whole else 2)
    return f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


def _start_up() -> None:
    entry.load()
    for name in _IMPORTED_LATER:
        import_module(name)
    for game in GAME_IDS:
        for part in (find_game, regions_of, bot_of, book_of):
            part(game)
    for name in templates.list_templates():
        templates.get_template(name)


def write(destination: str) -> None:
    """`engine/` whole. Of `stdlib/` only what a start imports, as bytecode is the larger."""
    _start_up()
    loaded = {getattr(module, "__file__", "") for module in list(sys.modules.values())}
    library = next(place for place in sys.path if place.endswith(".zip"))
    with zipfile.ZipFile(destination, "w") as out, zipfile.ZipFile(library) as stdlib:
        for name in stdlib.namelist():
            if f"{library}/{name}" in loaded:
                compiled, content = _compiled(name, stdlib.read(name))
                out.writestr(f"stdlib/{compiled}", content)
            elif not name.startswith(_NO_USE):
                out.writestr(f"stdlib/{name}", stdlib.read(name))
        for path in sorted(filter(Path.is_file, entry.FOLDER.rglob("*"))):
            name, content = _compiled(path.relative_to(entry.FOLDER).as_posix(), path.read_bytes())
            out.writestr(f"engine/{name}", content)
