"""A file from a camera or a paint program, made into a small, upright WebP with no metadata."""

import hashlib
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from veil.core.refusal import Refusal
from veil.tables import limits

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_BOXED = ("HEIF", "AVIF")
"""Formats whose first box is `ftyp`."""
_PATIENCE = 60
_REFUSED = 65
_DAMAGED = "That picture is damaged or cut off; save it again."
_NO_PICTURE = (
    "That file is no picture that Veil reads; use JPEG, PNG, HEIC, WebP, AVIF, GIF or BMP."
)
_TOO_MANY_PIXELS = f"A picture has at most {limits.PICTURE_PIXELS / 1e6:g} million pixels."
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
"""What Pillow's and libheif's decoders raise."""
_QUALITY = 80
_SRGB = ImageCms.createProfile("sRGB")


def id_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@contextmanager
def _opened(file: bytes, formats: tuple[str, ...] = _FORMATS) -> Iterator[Image.Image]:
    """Only the header is read before the size is judged."""
    try:
        with Image.open(BytesIO(file), formats=formats) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS)
            yield image
    except Refusal:
        raise
    except UnidentifiedImageError:
        raise Refusal(_NO_PICTURE) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_MANY_PIXELS) from None
    except _DAMAGE:
        raise Refusal(_DAMAGED) from None


def prepared(file: bytes) -> bytes:
    return _apart(file) if file[4:8] == b"ftyp" else _prepared(file, _FORMATS)


def _apart(file: bytes) -> bytes:
    """A damaged file can crash libheif, which must not take the server with it."""
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(command, input=file, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        raise Refusal("That picture took too long to read; save it as a JPEG.") from None
    if done.returncode:
        raise Refusal(done.stdout.decode() if done.returncode == _REFUSED else _DAMAGED)
    return done.stdout


def _prepare_boxed() -> None:
    """The other process: from standard input to standard output."""
    import pi_heif  # type: ignore[import-untyped]

    pi_heif.register_heif_opener()
    try:
        sys.stdout.buffer.write(_prepared(sys.stdin.buffer.read(), _BOXED))
    except Refusal as refusal:
        sys.stdout.buffer.write(refusal.sentence.encode())
        sys.exit(_REFUSED)


def _prepared(file: bytes, formats: tuple[str, ...]) -> bytes:
    side = limits.PICTURE_SIDE
    with _opened(file, formats) as image:
        image.draft(None, (side, side))
        ImageOps.exif_transpose(image, in_place=True)
        small = _in_full_colour(image)
        small.thumbnail((side, side))
        small = _in_srgb(small, image.info.get("icc_profile"))
    small.info.clear()
    while len(content := _encoded(small)) > 1000 * limits.PICTURE_KB:
        side = max(small.size) * 4 // 5
        small.thumbnail((side, side))
    return content


def _in_full_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Converting sixteen bits of grey would clip them, and not scale them.
        image = image.convert("I").point(lambda level: level / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in a wider gamut, which would look dull once its profile is stripped."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, BytesIO(profile), _SRGB, inPlace=True)
    return image


def _encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=_QUALITY, method=2)
    return file.getvalue()


def require_prepared(id: str, content: bytes) -> None:
    """For one that comes back from an export or a pack, and must keep its id."""
    changed = Refusal("A picture was changed after Veil stored it; upload it afresh.")
    if id != id_of(content) or len(content) > 1000 * limits.PICTURE_KB:
        raise changed
    with _opened(content) as image:
        tagged = image.info.keys() & {"exif", "xmp"}
        if image.format != "WEBP" or max(image.size) > limits.PICTURE_SIDE or tagged:
            raise changed


if __name__ == "__main__":
    _prepare_boxed()
