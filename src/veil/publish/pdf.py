"""The site's own HTML, set on pages by WeasyPrint."""

import contextlib
import io
import logging
import mimetypes
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from veil.publish import NO_EXTRA

_BASE = "file:///book/"
_ACCENT = b"var(--emblem-accent, currentColor)"
_MISSING_GLYPH = ".notdef glyph"


class Unavailable(Exception):
    """Its words say what to install."""


class Typeset(Struct, frozen=True):
    content: bytes
    missing: list[str]
    """Characters that no installed font has. Each is printed as a box."""


class _Glyphs(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.missing: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(_MISSING_GLYPH) and isinstance(record.args, tuple):
            self.missing[str(record.args[0])] = None


def _weasyprint() -> Any:
    try:
        # Without Pango it prints several lines of its own.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except ImportError:
        raise Unavailable(NO_EXTRA) from None
    except OSError:
        raise Unavailable("it needs the Pango library, from your system's packages") from None
    return weasyprint


def lay_out(files: Mapping[str, bytes]) -> Any:
    """WeasyPrint's pages. It can fetch the site's files, and nothing else."""
    weasyprint = _weasyprint()

    class Site(weasyprint.URLFetcher):  # type: ignore[misc,name-defined]
        def fetch(self, url: str, headers: object = None) -> Any:
            name = url.removeprefix(_BASE)
            kind = {"Content-Type": mimetypes.guess_type(name)[0] or "image/webp"}
            return weasyprint.urls.URLFetcherResponse(url, files[name], kind)

    # Its SVG knows no custom properties.
    html = files["index.html"].replace(_ACCENT, b"#b0701c").decode()
    return weasyprint.HTML(string=html, base_url=_BASE, url_fetcher=Site()).render()


def typeset(files: Mapping[str, bytes]) -> Typeset:
    logger, glyphs = logging.getLogger("weasyprint"), _Glyphs()
    logger.addHandler(glyphs)
    try:
        return Typeset(lay_out(files).write_pdf(), list(glyphs.missing))
    finally:
        logger.removeHandler(glyphs)
