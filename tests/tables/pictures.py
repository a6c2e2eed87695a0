"""Pictures as cameras save them, and what became of them."""

import struct
import zlib
from io import BytesIO

import pi_heif
from PIL import Image

pi_heif.register_heif_opener()

CORNERS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]
"""Top left, top right, bottom left and bottom right, when it is upright."""
_TURNS = Image.Transpose
AS_STORED = {
    2: _TURNS.FLIP_LEFT_RIGHT,
    3: _TURNS.ROTATE_180,
    4: _TURNS.FLIP_TOP_BOTTOM,
    5: _TURNS.TRANSPOSE,
    6: _TURNS.ROTATE_90,
    7: _TURNS.TRANSVERSE,
    8: _TURNS.ROTATE_270,
}


def quartered(size=(96, 64)):
    image = Image.new("RGB", (2, 2))
    image.putdata(CORNERS)
    return image.resize(size, Image.Resampling.NEAREST)


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def plain(shade):
    return saved(Image.new("RGB", (32, 32), (shade * 40 % 256, 90, 20)))


def photo(orientation, format="JPEG", size=(96, 64)):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = orientation, "Snapmaker"
    exif[0x8825] = {1: "N", 2: (51.0, 30.0, 12.0)}
    image = quartered(size)
    turned = image.transpose(AS_STORED[orientation]) if orientation > 1 else image
    return saved(turned, format, exif=exif.tobytes())


def corners_of(content):
    image = Image.open(BytesIO(content)).convert("RGB")
    points = [(x * image.width // 4, y * image.height // 4) for y in (1, 3) for x in (1, 3)]
    return [tuple(255 if level > 127 else 0 for level in image.getpixel(p)) for p in points]


def bomb(side):
    """A small PNG that claims to be this many pixels each way."""
    file = bytearray(plain(1))
    file[16:24] = struct.pack(">II", side, side)
    file[29:33] = struct.pack(">I", zlib.crc32(file[12:29]))
    return bytes(file)
