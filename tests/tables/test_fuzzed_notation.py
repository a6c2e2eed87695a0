"""Whatever is typed, a parser answers with a value or with one sentence."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables.mutation import ROUNDS
from veil.core.chance import Chance
from veil.core.content.files import Source
from veil.core.pieces.cards import parse_cards
from veil.core.pieces.dice import parse_faces, parse_roll
from veil.core.refusal import Refusal
from veil.games.through.lab.fighters import read_fighter, spelt

many = settings(max_examples=200 * ROUNDS)


def typed(words):
    """Mostly the notation's own words, so as to get past its first letter."""
    own = st.sampled_from([*words.split(), " ", " ", ",", "\n", "²", "٣", "９", "9" * 5_000])
    return st.lists(st.one_of(own, own, own, st.text(max_size=2)), max_size=12).map("".join)


def reading(parse, *text):
    try:
        return parse(*text)
    except Refusal as refusal:
        assert refusal.sentence.endswith((".", "?")) and "\n" not in refusal.sentence
        assert len(refusal.sentence) < 300
        return None


@many
@given(typed("8H 10 t a q ♥ ♠️ s of ten hearts red black joker rj ( ) - and"))
def test_cards(text):
    if cards := reading(parse_cards, text):
        assert parse_cards(" ".join(cards)) == cards and len(set(cards)) == len(cards)


@many
@given(typed("2d6 d D 0 1 10 1000 999999999 + - − * x / % ( ) { } kh dl k"))
def test_dice(text):
    if roll := reading(parse_roll, text):
        assert parse_roll(str(roll)).throw(Chance(1)) == roll.throw(Chance(1))
    assert all(1 <= face <= 10 for face in reading(parse_faces, text, 10) or ())


@many
@given(
    st.sampled_from(["", "hp=16 stat=5 stamina=3 damage=", "stat=5 stamina=3 damage=d6 hp="]),
    typed("hp= attack= contest: = d6 0 1 3 -1 1000 ; '"),
)
def test_fighters(start, text):
    if fighter := reading(read_fighter, start + text, "first"):
        assert read_fighter(spelt(fighter), "first") == fighter


@many
@given(typed('game = "beyond" [ ] { } . a \' “ 1979-05-27 nan \\ # ' + "[" * 3_000))
def test_toml(text):
    assert isinstance(reading(Source("pack.toml", text).game), str | None)
