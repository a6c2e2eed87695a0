"""Putting a site in a folder, without harm to the last one or to anyone else's files."""

import hashlib
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from veil.core.refusal import Refusal

RECORD = ".veil-site"
"""A digest and a path on each line: what Veil wrote here, and so may replace."""


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """`files`, by path, take the place of the last site. Nothing changes until all are on disk."""
    try:
        ours = own_files(out, files)
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out, prefix=".veil-new-") as staging:
            _replace(out, Path(staging), files, ours)
    except OSError as error:
        raise Refusal(f"The book was not written to {out}: {error.strerror}.") from None


def own_files(out: Path, wanted: Mapping[str, object]) -> dict[str, bytes]:
    """What is left of the last site. Refuses a folder that is in other use."""
    if out.exists() and not out.is_dir():
        raise Refusal(f"{out} is a file; give --out a new or empty folder.")
    record = out / RECORD
    written = set(record.read_bytes().splitlines()) if record.is_file() else None
    ours = {}
    for path in _visible(out):
        name = path.relative_to(out).as_posix()
        if (
            written
            and not path.is_symlink()
            and _line(name, content := path.read_bytes()) in written
        ):
            ours[name] = content
        elif written is None or any(f"{each}/".startswith(f"{name}/") for each in wanted):
            cause = f"{out} holds {name}, which Veil did not write or which has been edited."
            raise Refusal(f"{cause} Nothing was changed; give --out a new or empty folder.")
    return ours


def _visible(folder: Path) -> Iterator[Path]:
    """Hidden things, such as .git, are never read or touched."""
    for path in sorted(folder.glob("[!.]*")):
        yield from _visible(path) if path.is_dir() and not path.is_symlink() else [path]


def _line(name: str, content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode() + b" " + os.fsencode(name)


def _replace(out: Path, staging: Path, files: Mapping[str, bytes], ours: dict[str, bytes]) -> None:
    lines = [_line(*file) for file in files.items()]
    # The first record knows both sites, so that a run cut short can be made again.
    both = [*lines, *(_line(*file) for file in ours.items())]
    steps = [(RECORD, b"\n".join(both))]
    steps += sorted(files.items(), key=lambda file: file[0] == "index.html")
    for number, (name, content) in enumerate(steps):
        (staging / str(number)).write_bytes(content)
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        if (out / name).is_dir():
            raise Refusal(f"{out} holds a folder named {name}, where the book has a file.")
    (staging / RECORD).write_bytes(b"\n".join(lines))
    for number, (name, _) in enumerate(steps):
        (staging / str(number)).replace(out / name)
    for name in ours.keys() - files.keys():
        (out / name).unlink()
        with suppress(OSError):
            os.removedirs((out / name).parent)
    (staging / RECORD).replace(out / RECORD)
