"""The TOML files that people write: sheets and packs."""

import base64
import io
import tomllib
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Annotated, BinaryIO

from msgspec import Meta, Struct

from veil.core.content.made import bundles
from veil.core.refusal import Refusal
from veil.core.words import MAX_NAME, one_line, slug

MAX_FILE = 500_000
MAX_FILE_NAME = 255
"""What a file system allows, and so what a stored table may hold. New names are shorter."""
_MOST_BYTES = 4 * MAX_FILE + 8
"""A character takes at most four bytes, so this is enough to find a file that is too long."""

# Each change to a table's packs reads all of its files again, the starter's among them.
_parsed = lru_cache(maxsize=32)(tomllib.loads)


class Source(Struct, frozen=True):
    """A file's name and text, from disk or from an upload."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_FILE_NAME, extra={"one_line": True})]
    text: Annotated[str, Meta(max_length=MAX_FILE)]

    @classmethod
    def before_reading(cls, written: dict[str, object]) -> dict[str, object]:
        """An upload gives `text`, or the file's bytes as `base64`."""
        if not isinstance(typed := written.get("name"), str):
            return written
        name = file_name(typed)
        written = written | {"name": name}
        if "base64" in written and "text" not in written:
            written["text"] = text_in(_bytes_of(written.pop("base64")), name)
        return written

    def parse(self) -> dict[str, object]:
        try:
            return deepcopy(_parsed(self.text.removeprefix("\ufeff")))
        except tomllib.TOMLDecodeError as error:
            raise Refusal(f"{self.name} is not valid TOML: {error}{self._hint(error)}.") from None
        except (RecursionError, ValueError):
            raise Refusal(f"{self.name} has nesting or a number far beyond any use.") from None

    def game(self) -> str:
        """The game that the file says it is for."""
        named = next((v for key, v in self.parse().items() if slug(key) == "game"), None)
        if not isinstance(named, str):
            raise Refusal(f'{self.name} must begin with game = "beyond" or game = "through".')
        return named

    def _hint(self, error: tomllib.TOMLDecodeError) -> str:
        lines = enumerate(self.text.split("\n"), 1)
        line = next((text for number, text in lines if f"line {number}," in str(error)), "")
        if set(line) & set("“”‘’"):
            return "; use straight quotes around text, not curly ones"
        if set(line) & set("−–\u00a0"):
            return "; use a plain hyphen for minus, and plain spaces"
        if "Invalid value" in str(error):
            return "; put text in quotes, and write true and false in lower case"
        return ""


def _bytes_of(encoded: object) -> bytes:
    if isinstance(encoded, str):
        with suppress(ValueError):
            return base64.b64decode(encoded, validate=True)
    raise Refusal("The file's bytes are not written in base64.")


def file_name(name: str) -> str:
    """One tidy line that fits where a name does. A long one loses its middle."""
    name = one_line(name.encode(errors="replace").decode())
    half = MAX_NAME // 2
    return name if len(name) <= MAX_NAME else f"{name[: half - 1]}…{name[-half:]}"


def text_in(content: bytes, name: str) -> str:
    return _text_of(io.BufferedReader(io.BytesIO(content)), name)


def _text_of(file: "io.BufferedReader[io.BytesIO] | io.BufferedReader", name: str) -> str:
    """Of a TOML file, or of the one in a zip."""
    if file.peek().startswith(bundles.SIGNATURE):
        with file:
            return _decoded(io.BytesIO(bundles.pack_in(file, name, _MOST_BYTES)), name)
    return _decoded(file, name)


def _decoded(file: BinaryIO, name: str) -> str:
    try:
        with io.TextIOWrapper(file, encoding="utf-8-sig") as reader:
            text = reader.read(MAX_FILE + 1)
    except UnicodeDecodeError:
        raise Refusal(f"{name} is not UTF-8 text; save it again as UTF-8.") from None
    if len(text) > MAX_FILE:
        raise Refusal(f"{name} is longer than the limit of {MAX_FILE:,} characters.")
    return text


def open_source(path: Path) -> Source:
    try:
        return Source(file_name(path.name) or "file", _text_of(path.open("rb"), str(path)))
    except OSError as error:
        raise Refusal(f"{path} cannot be opened: {error.strerror}.") from None


class Enclosures(Struct, frozen=True):
    """What a zip holds beside its pack."""

    pictures: dict[str, bytes] = {}
    more_pages: tuple[Source, ...] = ()


def enclosures_in(file: BinaryIO, name: str) -> Enclosures:
    if file.read(len(bundles.SIGNATURE)) != bundles.SIGNATURE:
        return Enclosures()
    pages = [
        Source(file_name(member), _decoded(io.BytesIO(content), f"{member} in {name}"))
        for member, content in bundles.more_pages_in(file, name, _MOST_BYTES).items()
    ]
    return Enclosures(bundles.pictures_within(file, name), tuple(pages))


def open_enclosures(path: Path) -> Enclosures:
    """Of a file that `open_source` has read."""
    # A pipe has been read to its end, and holds no zip.
    if not path.is_file():
        return Enclosures()
    with path.open("rb") as file:
        return enclosures_in(file, str(path))
