"""Conditions, amounts and triggers, as people who have never programmed write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables.mutation import ROUNDS
from veil.core.language.checking import amount_mistakes, condition_mistakes
from veil.core.language.parsing import parse
from veil.core.language.triggers import Trigger, parse_limit, trigger_mistakes, trigger_words
from veil.core.language.values import amount, holds
from veil.core.language.vocabulary import Moment, Term, Vocabulary
from veil.core.language.wording import formula_words
from veil.core.refusal import Refusal

MARGIN = Term("margin", "the margin")
TERMS = (
    Term("grit", "Grit", personal=True),
    Term("most-grit", "full Grit", personal=True),
    Term("round", "the round"),
    Term("dice", "the dice"),
    Term("suit", "the suit", "word", choices=("hearts", "clubs", "spades")),
    Term("pushed", "the Check was pushed", "truth", denied="the Check was not pushed"),
)
WORDS = Vocabulary(
    {term.id: term for term in TERMS},
    frozenset({"has-hip-flask", "is-rattled", "holds-flush", "alone"}),
    {
        "fail": Moment("fail", "fail a Check", "fails a Check", (MARGIN,)),
        "round-begins": Moment("round-begins", "", "a round begins"),
        "round-ends": Moment("round-ends", "", "a round ends"),
    },
)
FAILING = WORDS.including([MARGIN])


class Now:
    def __init__(self):
        self.rolled = []

    def value(self, id, whose):
        mine = {"grit": 3, "most-grit": 7, "round": 2, "margin": -2, "dice": 3}
        known = mine | {"suit": "hearts", "pushed": False, "alone": True}
        return 10 if whose == "other" else known.get(id, 0)

    def has_fact(self, id, whose):
        return (id, whose) in {("has-hip-flask", "me"), ("is-rattled", "other")}

    def roll(self, notation):
        self.rolled.append(notation)
        return 5


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        ("my grit is at most half my most grit", True),
        ("My Grit is less than half of my most_grit", False),
        ("grit <= 3 AND round ≥ 2", True),
        ("grit is 3 or less", True),
        ("grit is 4 or more or round is 2", True),
        ("the margin is −1 or −2", True),
        ("margin is -1, -3 or 0", False),
        ("margin is 1 or round is 2", True),
        ("margin is between -2 and -1 and not pushed", True),
        ("margin is not between -2 and -1", False),
        ("suit is clubs or hearts", True),
        ("suit isn’t hearts", False),
        ("suit is clubs or I have a hip flask", True),
        ("I do not have the hip-flask", False),
        ("I’m not rattled and you've a hip flask", True),
        ("the target is rattled and I am not rattled", True),
        ("the target’s grit is more than twice my grit", True),
        ("pushed or alone and round is 2", True),
        ("(pushed or alone) and round is 3", False),
        ("d6 is at least 5", True),
    ],
)
def test_a_condition_means_what_it_says(condition, truth):
    assert not list(condition_mistakes(condition, FAILING))
    assert holds(condition, Now()) is truth


@pytest.mark.parametrize(
    ("written", "value", "rolled"),
    [
        (4, 4, []),
        ("2 + 3 × round", 8, []),
        ("my most grit-1", 6, []),
        ("most grit - grit", 4, []),
        ("half my most grit", 3, []),
        ("minus the margin", 2, []),
        ("(2 - 9) / 2", -4, []),
        ("grit / (round - 2)", 0, []),
        ("the lower of grit + 9 and 5", 5, []),
        ("the lower of 4 and 24 / 8", 3, []),
        ("the higher of 5 and round - 1", 5, []),
        ("(the higher of 5 and round) - 1", 4, []),
        ("2D6+1", 6, ["2d6"]),
        ("3d6x2", 10, ["3d6"]),
        ("[dice]d6 + [ dice ]", 8, ["3d6"]),
        ("(margin)d6", 0, []),
        ("999999 * 999999 * 999999", 1_000_000, []),
    ],
)
def test_an_amount_comes_to_a_whole_number(written, value, rolled):
    assert not list(amount_mistakes(written, FAILING))
    assert (amount(written, now := Now()), now.rolled) == (value, rolled)


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("my girt is 3", "Nothing is called “girt”; did you mean “grit”?"),
        ("margin is 1", "“margin” is known only when the moment is “fail”."),
        ("my round is 1", "“round” belongs to nobody, so write it alone."),
        ("grit", "“grit” is a number; write “grit is at least 1”."),
        ("suit is harts", "“suit” cannot be “harts”; did you mean “hearts”?"),
        ("suit is above 2", "“suit” is a word; write “suit is hearts”."),
        ("I am ratled", "“ratled” cannot follow “is”; did you mean “rattled”?"),
        ("pushed is 1", "“pushed” is true or false, where a number is needed."),
        ("grit + 1", "A number alone is no condition; compare it, as in “round is at least 2”."),
    ],
)
def test_a_mistake_is_named_with_its_cure(condition, cause):
    assert list(condition_mistakes(condition, WORDS)) == [cause]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("grit is", "needs a name or a number at its end"),
        ("(grit is 3", "needs “)” at its end"),
        ("grit 3", "in place of “3”"),
        ("__import__('os')", "needs a name or a number"),
        ("9999999d6", "at most"),
        ("(" * 100, "nested at most 20 deep"),
        ("1+" * 200, "at most 300 characters"),
    ],
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert cause in refusal.value.sentence


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("grit<=most grit/2", "your Grit is at most half your full Grit"),
        ("not (pushed or suit is clubs)", "the Check was not pushed and the suit is not clubs"),
        ("not anyone is rattled", "nobody is rattled"),
        ("margin is -1 or -2", "the margin is −1 or −2"),
        ("round > (grit + 1) * 3", "the round is above (your Grit + 1) × 3"),
    ],
)
def test_a_condition_is_worded_for_the_sheet(condition, words):
    assert formula_words(condition, FAILING) == words


def test_a_trigger_is_one_sentence_in_its_bearer_s_voice():
    trigger = Trigger(when="fail", condition="grit<3", effects=(1,), at_most="Once per conflict")
    assert not list(trigger_mistakes(trigger, WORDS))
    assert trigger_words(trigger, ["heal 1"], WORDS) == (
        "When you fail a Check, if your Grit is below 3: heal 1 (once a fight)."
    )
    assert trigger_words(trigger, ["heal 1"], WORDS, "it").startswith(
        "When it fails a Check, if its"
    )


def test_a_misspelt_moment_or_limit_is_named():
    (cause,) = trigger_mistakes(Trigger(when="fial", effects=(1,)), WORDS)
    assert cause.endswith("did you mean “fail”?")
    (cause,) = trigger_mistakes(Trigger(when="round-starts", effects=(1,)), WORDS)
    assert cause.endswith("choose from round-begins or round-ends.")
    with pytest.raises(Refusal, match="once a fight"):
        parse_limit("sometimes")


PIECES = "my grit is not at most or and ( ) [ ] 2 d6 - * / half I have suit hearts , between ’s ²"


@settings(derandomize=True, max_examples=400 * ROUNDS, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=12))
def test_any_text_is_refused_or_can_be_checked_worded_and_worked_out(pieces):
    text = " ".join(pieces) or "1"
    try:
        parse(text)
    except Refusal as refusal:
        assert refusal.sentence.endswith(".")
        return
    assert all(cause.endswith((".", "?")) for cause in condition_mistakes(text, WORDS))
    assert formula_words(text, WORDS)
    assert abs(amount(text, Now())) <= 1_000_000
