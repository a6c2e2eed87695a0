"""A harmed zip is refused, or gives exactly what was put in it."""

import io
import random

import pytest

from tests.tables.mutation import ROUNDS
from veil.core.content.files import enclosures_in, text_in
from veil.core.content.made.bundles import zipped
from veil.core.refusal import Refusal

PACK, PAGES = 'game = "beyond"\nname = "Żółw"\n' * 3, '[pages.a]\ntitle = "A"\n'
PICTURES = {"a" * 32: b"RIFF....WEBP"}


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_zips(seed):
    rng, whole, refused = random.Random(seed), zipped(PACK, PICTURES, [PAGES]), 0
    for _ in range(1_500):
        file = bytearray(whole)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(4, len(file))
            file[at : at + rng.choice((1, 1, 1, 4))] = rng.choice(
                (rng.randbytes(1), rng.randbytes(1), b"\0", b"\xff", b"\xff" * 4, b"")
            )
        try:
            text, enclosed = text_in(bytes(file), "a.zip"), enclosures_in(io.BytesIO(file), "a.zip")
        except Refusal as refusal:
            refused += 1
            assert "a.zip" in refusal.sentence
            continue
        assert text == PACK
        assert enclosed.pictures.items() <= PICTURES.items()
        assert [each.text for each in enclosed.more_pages] in ([], [PAGES])
    assert 0 < refused < 1_500
