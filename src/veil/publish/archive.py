"""A site as one zip with `index.html` on top, which is what itch.io takes."""

import hashlib
import io
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from veil.core.refusal import Refusal

_SEAL = 64
"""The zip's comment, which ends the file, is a digest of all before it."""


def _seal(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.comment = bytes(_SEAL)
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # Or a web server could not read it, unpacked.
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    body = file.getvalue()[:-_SEAL]
    return body + _seal(body)


def is_meant(out: Path) -> bool:
    return out.suffix.lower() == ".zip" and not out.is_dir()


def own_files(out: Path) -> dict[str, bytes]:
    """The last site. Refuses any other file."""
    try:
        content = out.read_bytes()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise Refusal(f"{out} cannot be opened: {error.strerror}.") from None
    if content[-_SEAL:] != _seal(content[:-_SEAL]):
        cause = f"Veil did not write {out}, or it has been edited."
        raise Refusal(f"{cause} Nothing was changed; give --out a new name.")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """The last zip stays until the new one is on disk."""
    own_files(out)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".veil-new-") as staging:
            (Path(staging) / out.name).write_bytes(zipped(files))
            (Path(staging) / out.name).replace(out)
    except OSError as error:
        raise Refusal(f"The book was not written to {out}: {error.strerror}.") from None
