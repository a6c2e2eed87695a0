"""A pack with pictures: a zip of its TOML file and of `pictures/ID.webp`."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from veil.core.refusal import Refusal

MAX_MEMBERS = 3_000
MAX_UNPACKED = 60_000_000
SIGNATURE = b"PK\x03\x04"

_PICTURE = re.compile(r"([0-9a-f]{32})\.webp")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def zipped(text: str, pictures: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same pack, as its members bear no date."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as bundle:
        bundle.writestr(zipfile.ZipInfo("pack.toml"), text, zipfile.ZIP_DEFLATED)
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
    except Refusal:
        raise
    except _DAMAGE:
        raise Refusal(f"{name} is a zip that is damaged, cut off or locked.") from None


def pack_in(file: IO[bytes], name: str, most: int) -> bytes:
    """No more than `most` bytes of its one TOML file."""
    with _opened(file, name) as (bundle, names):
        packs = [each for each in names if each.lower().endswith(".toml")]
        if len(packs) != 1:
            raise Refusal(f"{name} must hold exactly one .toml file, and it has {len(packs)}.")
        with bundle.open(packs[0]) as member:
            return member.read(most)


def pictures_within(file: IO[bytes], name: str) -> dict[str, bytes]:
    pictures = {}
    with _opened(file, name) as (bundle, names):
        for each in names:
            if found := _PICTURE.fullmatch(PurePosixPath(each).name):
                with bundle.open(each) as member:
                    pictures[found[1]] = member.read(bundle.getinfo(each).file_size)
    return pictures
