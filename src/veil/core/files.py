"""The TOML files that people write: sheets and packs."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from veil.core.refusal import Refusal
from veil.core.words import Name, slug

MAX_FILE = 500_000


class Source(Struct, frozen=True):
    """A file's name and text, from disk or from an upload."""

    name: Name
    text: Annotated[str, Meta(max_length=MAX_FILE)]

    def parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text.removeprefix("\ufeff"))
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


def open_source(path: Path) -> Source:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be opened: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text; save it again as UTF-8.") from None
    if len(text) > MAX_FILE:
        raise Refusal(f"{path} is longer than the limit of {MAX_FILE:,} characters.")
    return Source(path.name, text)
