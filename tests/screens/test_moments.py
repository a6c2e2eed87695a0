"""The stage's words and marks come from a line's kind and result, whatever its text says."""

import pytest
from msgspec.structs import replace

from veil.core.log import Result
from veil.screens.live.pushes import log_html
from veil.screens.stage.moments import Mark, moment_of
from veil.tables.log.lines import Logged


def line(kind, result):
    return Logged(1, 0, "Words that say nothing.", "plain", kind=kind, result=result)


HURT = Result("Maud", "Husk", outcome="pass", amount=3, left=2, most=5)
ANSWER = Result("Husk", "Maud", amount=1, left=9, most=10)


@pytest.mark.parametrize(
    ("kind", "result", "gist", "marks"),
    [
        ("blow", HURT, "Maud hits Husk for 3", [Mark("Husk", "harm", "−3", (100, 40))]),
        (
            "blow",
            Result("Maud", "Husk", outcome="fail"),
            "Maud misses Husk",
            [Mark("Husk", "miss", "Miss")],
        ),
        (
            "blow",
            Result("Maud", "Husk", outcome="fail", back=ANSWER),
            "Husk strikes back for 1",
            [Mark("Maud", "harm", "−1", (100, 90))],
        ),
        (
            "blow",
            Result("Coat", "Hob", outcome="pass", defending=True),
            "Hob fends off Coat",
            [Mark("Hob", "miss", "Blocked")],
        ),
        ("harm", Result(target="Hidden"), "Hidden is hit", [Mark("Hidden", "harm", "Hit")]),
        (
            "heal",
            Result(target="Hob", amount=2, left=8, most=8),
            "Hob regains 2",
            [Mark("Hob", "heal", "+2", (75, 100))],
        ),
        (
            "fall",
            Result(target="Coat", amount=9, left=0, most=4),
            "Coat falls",
            [Mark("Coat", "fall", "−9", (100, 0))],
        ),
        ("harm", Result(amount=2), "", [Mark("", "harm", "−2")]),
        ("fall", Result(amount=6), "", [Mark("", "fall", "−6")]),
        ("death", Result(target="Maud"), "Maud dies", [Mark("Maud", "fall")]),
        (
            "blow",
            replace(HURT, back=ANSWER),
            "Husk takes 3, Maud takes 1",
            [Mark("Husk", "harm", "−3", (100, 40)), Mark("Maud", "harm", "−1", (100, 90))],
        ),
        (
            "status",
            Result(target="Ox", using="Gore", great=True),
            "Gore is broken",
            [Mark("Ox", "named", "Broken")],
        ),
        ("arrival", Result("Hob"), "Hob joins the party", []),
        ("oracle", Result("Hob", "Is it?", "No.", "fail"), "The oracle: No.", []),
        ("trigger", Result("Hob", using="Thorns"), "Hob: Thorns", [Mark("Hob", "named", "Thorns")]),
    ],
)
def test_a_result_in_a_few_words(kind, result, gist, marks):
    moment = moment_of(line(kind, result))
    assert (moment.gist, list(moment.marks), moment.banner) == (gist, marks, "")


@pytest.mark.parametrize(
    ("kind", "result", "banner"),
    [
        ("hand", Result("Hob", hand="four-of-a-kind", great=True), "Four of a kind!"),
        ("hand", Result("Hob", hand="pair"), ""),
        ("memory", Result(target="Maud", using="Home", left=4), "Forgotten"),
        ("memory", Result(target="Maud", using="Bailiff", amount=1, great=True), "Grafted"),
        ("memory", Result("Maud"), ""),
        ("phase", Result("Dealer", using="Gloves off", great=True), "Gloves off"),
        ("fall", Result(target="Dealer", great=True), "Vanquished"),
        ("fight-end", Result(outcome="lost"), "Defeat"),
    ],
)
def test_only_great_results_take_the_stage(kind, result, banner):
    assert moment_of(line(kind, result)).banner == banner


def test_a_line_of_an_older_table_is_shown_in_its_own_words_and_bookkeeping_not_at_all():
    assert 'data-moment="{}"' in log_html([line("", None)], "")
    assert "data-moment" not in log_html([line("bookkeeping", None)], "")


def test_a_name_stays_text():
    assert "<i>" not in log_html([line("fall", Result(target='"><i>'))], "")
