import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veil.core.refusal import Refusal
from veil.core.words import MAX_TEXT
from veil.kit.editing.merging import merged


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "both"),
    [
        ("Rope", "Rope", "Lamp", "Lamp"),
        ("Rope", "Lamp", "Rope", "Lamp"),
        ("", "Rope", "Lamp", "Rope\nLamp"),
        ("Rope", "Rope\nLamp", "Rope\nKey", "Rope\nLamp\nKey"),
        ("Rope", "Lamp\nRope", "Rope\nKey", "Lamp\nRope\nKey"),
        ("Rope", "Rope\nLamp", "Rope\nLamp\nKey", "Rope\nLamp\nKey"),
        ("Rope\nLamp", "Rope\nLamp\nKey", "Lamp", "Lamp\nKey"),
        ("Rope", "Rope\nLamp", "", "Lamp"),
        ("Tall. Thin. Old.", "Short. Thin. Old.", "Tall. Thin. Young.", "Short. Thin. Young."),
        ("Owes 5.", "Owes 6.", "Owes 7.", "Owes 6.\nOwes 7."),
        ("Owes 5.\nRope", "Rope", "Owes 7.\nRope", "Owes 7.\nRope"),
        ("A\n\nB", "A\n\nB\n\nC", "Z\n\nA\n\nB", "Z\n\nA\n\nB\n\nC"),
        ("高い。細い。", "低い。細い。", "高い。細い。若い。", "低い。細い。若い。"),
    ],
)
def test_two_edits_of_one_text_keep_both(base, theirs, mine, both):
    assert merged(base, theirs, mine) == both


LINES = st.lists(st.sampled_from("abcdefghij"), max_size=8)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(LINES, LINES, LINES)
def test_nothing_new_is_lost_and_nothing_is_made_up(base, theirs, mine):
    result = set(merged(*("\n".join(each) for each in (base, theirs, mine))).split())
    written = {*theirs, *mine}
    assert written - set(base) <= result <= written


def test_edits_too_long_to_keep_together_are_refused():
    with pytest.raises(Refusal, match="over 20,000 characters"):
        merged("", "a" * MAX_TEXT, "b")
