"""What becomes of an uploaded picture, and who may see it."""

import random
from io import BytesIO
from pathlib import Path

import msgspec
import pytest
from PIL import Image

from tests.tables.mutation import ROUNDS
from tests.tables.pictures import CORNERS, bomb, corners_of, photo, plain, quartered, saved
from veil.core.refusal import Refusal
from veil.tables import limits
from veil.tables.notebook.album import Album
from veil.tables.notebook.imaging import id_of, prepared
from veil.tables.refusals import Missing

PHOTOS = Path(__file__).parent / "photos"


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIC"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_arrives_upright_with_nothing_of_where_it_was_taken(format, orientation):
    # pi-heif only reads, so those were saved by pillow-heif from `photo(orientation, "HEIF")`.
    heic = PHOTOS / f"{orientation}.heic"
    file = heic.read_bytes() if format == "HEIC" else photo(orientation, format)
    assert b"Snapmaker" in file
    content = prepared(file)
    image = Image.open(BytesIO(content))
    assert (image.size, corners_of(content)) == ((96, 64), CORNERS)
    assert not image.getexif() and b"Snapmaker" not in content


def test_a_large_photo_is_scaled_and_the_noisiest_still_fits():
    assert Image.open(BytesIO(prepared(photo(6, size=(4000, 3000))))).size == (1600, 1200)
    noise = Image.frombytes("RGB", (900, 900), random.Random(1).randbytes(3 * 900 * 900))
    assert len(prepared(saved(noise))) <= 1000 * limits.PICTURE_KB < len(saved(noise, "WEBP"))


@pytest.mark.parametrize(
    ("mode", "format"), [("P", "GIF"), ("CMYK", "JPEG"), ("RGBA", "PNG"), ("RGB", "BMP")]
)
def test_other_ways_to_save_a_picture_keep_its_colours(mode, format):
    assert corners_of(prepared(saved(quartered().convert(mode), format))) == CORNERS


def test_transparency_and_deep_greys_are_kept():
    clear = prepared(saved(Image.new("RGBA", (8, 8), (9, 9, 9, 0))))
    assert Image.open(BytesIO(clear)).getpixel((4, 4))[3] == 0
    grey = prepared(saved(Image.new("I;16", (8, 8), 2**15)))
    assert 120 < Image.open(BytesIO(grey)).getpixel((4, 4))[0] < 136


@pytest.mark.filterwarnings("ignore:Image size")
@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "no picture"),
        (b"%PDF-1.7", "no picture"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "no picture"),
        (bomb(9_000), "64 million pixels"),
        (bomb(12_000), "64 million pixels"),
        (bomb(60_000), "64 million pixels"),
        (photo(1, size=(600, 400))[:1500], "damaged or cut off"),
    ],
    ids=range(7),
)
def test_a_refusal_names_its_cause(file, cause):
    with pytest.raises(Refusal, match=cause):
        prepared(file)


@pytest.mark.filterwarnings("ignore")
def test_a_mangled_file_is_read_or_refused():
    rng, refused = random.Random(3), 0
    files = [photo(6, kind) for kind in ("JPEG", "PNG", "WEBP")]
    for whole in [*files * 60, *[(PHOTOS / "6.heic").read_bytes()] * 3] * ROUNDS:
        file = bytearray(whole)
        for _ in range(3):
            file[rng.randrange(min(len(file), 600))] = rng.randrange(256)
        try:
            assert prepared(bytes(file))[8:12] == b"WEBP"
        except Refusal:
            refused += 1
    assert 0 < refused < 183 * ROUNDS


def test_a_photo_that_crashes_its_decoder_is_refused():
    file = bytearray((PHOTOS / "6.heic").read_bytes())
    file[224], file[179], file[252] = 153, 214, 5
    with pytest.raises(Refusal, match="damaged"):
        prepared(bytes(file))


def seeing(room, seats, id):
    def sees(seat):
        try:
            return bool(room.run(Album(seat).content(id)))
        except Missing:
            return False

    return [sees(seat) for seat in seats]


def test_a_picture_is_seen_by_those_who_can_read_its_page(room):
    gm, ana, _ = seats = room.table("beyond")
    id = room.run(Album(gm).add(plain(1)))
    room.do(gm, "write_page", page="map", picture=id)
    assert seeing(room, seats, id) == [True, False, False]
    room.do(gm, "show_page", page="map", to=[ana.seat.id])
    assert seeing(room, seats, id) == [True, True, False]
    room.do(gm, "show_page", page="map")
    assert seeing(room, seats, id) == [True, True, True]
    room.do(gm, "hide_page", page="map")
    assert seeing(room, seats, id) == [True, False, False]
    for type, fields in ("write_page", {"page": "x"}), ("set_portrait", {"character": "Brann"}):
        secret = room.refused(ana, type, picture=id, **fields)
        assert secret.sentence == room.refused(ana, type, picture="0" * 32, **fields).sentence


def test_a_portrait_is_everyones_and_outlasts_an_undo(room):
    gm, ana, _ = seats = room.table("beyond")
    id = room.run(Album(ana).add(plain(1)))
    assert seeing(room, seats, id) == [True, True, False]
    move = room.do(gm, "damage", character="Brann", amount=1)
    room.do(ana, "set_portrait", character="Brann", picture=id)
    room.do(gm, "undo", move=move)
    assert seeing(room, seats, id) == [True] * 3 and gm.portraits == {"Brann": id}


def test_a_full_album_says_so_and_has_room_once_one_is_deleted(room, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES", 2)
    gm, ana = room.table("beyond", players=1)
    first, _ = (room.run(Album(gm).add(plain(n))) for n in (1, 2))
    assert room.run(Album(ana).add(plain(1))) == first
    with pytest.raises(Refusal, match="at most 2 pictures"):
        room.run(Album(gm).add(plain(3)))
    room.run(Album(ana).remove(first))
    assert seeing(room, [gm, ana], first) == [True, False]
    room.run(Album(gm).remove(first))
    assert room.run(Album(gm).add(plain(3))) != first


def test_an_import_takes_only_pictures_as_veil_stores_them(room):
    (gm,) = room.table("beyond", players=0)
    room.run(Album(gm).add(plain(1)))
    file = msgspec.json.decode(room.run(gm.export()))
    (picture,) = file["notebook"]["pictures"]
    tagged = photo(1, "WEBP")
    for id, content in (picture["id"], prepared(plain(2))), (id_of(tagged), tagged):
        picture |= {"id": id, "content": content}
        with pytest.raises(Refusal, match="its notebook: a picture was changed"):
            room.run(room.hall.import_(msgspec.json.encode(file)))
