"""A pack with pictures: a zip of its TOML file and of `pictures/ID.webp`.

Pages for which that file has no room are in `more-pages-1.toml` and so on, each a pack of its own.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from veil.core.refusal import Refusal

MAX_MEMBERS = 3_000
MAX_UNPACKED = 60_000_000
MAX_PAGE_FILES = 40
SIGNATURE = b"PK\x03\x04"

_PICTURE = re.compile(r"([0-9a-f]{32})\.webp")
_MORE_PAGES = re.compile(r"more-pages-\d+\.toml")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def zipped(text: str, pictures: Mapping[str, bytes], more_pages: Sequence[str] = ()) -> bytes:
    """The same bytes for the same pack, as its members bear no date."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as bundle:
        bundle.writestr(zipfile.ZipInfo("pack.toml"), text, zipfile.ZIP_DEFLATED)
        for number, pages in enumerate(more_pages, 1):
            member = zipfile.ZipInfo(f"more-pages-{number}.toml")
            bundle.writestr(member, pages, zipfile.ZIP_DEFLATED)
        for id, content in sorted(pictures.items()):
            bundle.writestr(zipfile.ZipInfo(f"pictures/{id}.webp"), content)
    return file.getvalue()


@contextmanager
def _opened(file: IO[bytes], name: str) -> Iterator[tuple[zipfile.ZipFile, list[str]]]:
    """With its members' names, less the hidden ones that a Mac adds."""
    try:
        with zipfile.ZipFile(file) as bundle:
            members = bundle.infolist()
            if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > MAX_UNPACKED:
                most = f"{MAX_MEMBERS:,} files and {MAX_UNPACKED / 1e6:g} MB"
                raise Refusal(f"{name} holds more than the limit of {most}, once unpacked.")
            if any(
                m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members
            ):
                raise Refusal(f"{name} is compressed in an unusual way; make an ordinary zip.")
            yield (
                bundle,
                [n for n in bundle.namelist() if not PurePosixPath(n).name.startswith(".")],
            )
    except _DAMAGE:
        raise Refusal(f"{name} is a zip that is damaged, cut off or locked.") from None


def pack_in(file: IO[bytes], name: str, most: int) -> bytes:
    """No more than `most` bytes of its one TOML file."""
    with _opened(file, name) as (bundle, names):
        packs = [each for each in names if each.lower().endswith(".toml") and not _is_pages(each)]
        if len(packs) != 1:
            raise Refusal(f"{name} must hold exactly one .toml file, and it has {len(packs)}.")
        with bundle.open(packs[0]) as member:
            return member.read(most)


def _is_pages(member: str) -> bool:
    return bool(_MORE_PAGES.fullmatch(PurePosixPath(member).name))


def more_pages_in(file: IO[bytes], name: str, most: int) -> dict[str, bytes]:
    """No more than `most` bytes of each, by its name."""
    found = {}
    with _opened(file, name) as (bundle, names):
        members = list(filter(_is_pages, names))
        if len(members) > MAX_PAGE_FILES:
            raise Refusal(f"{name} holds more than the limit of {MAX_PAGE_FILES} files of pages.")
        for each in members:
            with bundle.open(each) as member:
                found[PurePosixPath(each).name] = member.read(most)
    return found


def pictures_within(file: IO[bytes], name: str) -> dict[str, bytes]:
    pictures = {}
    with _opened(file, name) as (bundle, names):
        for each in names:
            if found := _PICTURE.fullmatch(PurePosixPath(each).name):
                with bundle.open(each) as member:
                    # Asking for one more makes it reach the end, where the checksum is tested.
                    pictures[found[1]] = member.read(bundle.getinfo(each).file_size + 1)
    return pictures
