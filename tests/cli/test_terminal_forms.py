"""The terminal asks what the page asks, and sends what the page sends."""

import io

import pytest

from veil.cli.terminal import Terminal
from veil.core.offers import Choice, Field, Form, Option
from veil.core.play import Seat
from veil.games import open_games
from veil.kit.writing import Describe, notes_form


@pytest.fixture
def answer(monkeypatch):
    """The command that the keys make of one offer, or None when they make none."""
    game = next(iter(open_games()))
    view = game.view(game.start({}), Seat("p", "Ana"))

    def typing(offer, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(("1", *lines, ""))))
        return Terminal().choose(game.about.id, view, None, [offer])

    return typing


def form(*fields, **settings):
    return Form("id", "Title", {}, fields, **settings)


def test_an_edit_sends_only_what_was_typed(answer):
    numbers = [
        Field(name, name, "number", 5, rare=name == "level") for name in ("hp", "coin", "level")
    ]
    assert answer(form(*numbers, edits=True), "", "7") == {"coin": "7"}
    assert answer(form(*numbers, edits=True), "", "") is None
    assert answer(form(*numbers), "", "7") == {"hp": 5, "coin": "7", "level": 5}


def test_a_text_goes_with_the_one_it_began_from(answer):
    command = answer(notes_form("Hob", "Rope"), "Lamp")
    assert (command["notes"], command["was"]) == ("Lamp", "Rope")


def test_choices_follow_an_earlier_answer(answer):
    spell = Field("spell", "Spell", "choice", choices=(Choice("Mend", "m"), Choice("Cinder", "c")))
    target = Field(
        "target", "On", "choice", choices=(Choice("Hob", "Hob", when={"spell": ("m",)}),)
    )
    assert answer(form(spell, target), "1", "1") == {"spell": "m", "target": "Hob"}
    assert answer(form(spell, target), "2") == {"spell": "c"}


def test_a_required_list_needs_a_pick_and_an_optional_one_can_be_cleared(answer):
    hob = (Choice("Hob", "Hob"),)
    assert answer(form(Field("who", "Who", "choices", [], choices=hob)), "") is None
    optional = Field("who", "Who", "choices", ["Hob"], required=False, choices=hob)
    assert answer(form(optional), "0") == {"who": []}


def test_an_option_asks_first(answer, capsys):
    costly = Option("Do it", Describe("Hob"), confirm="The axe is stowed.")
    assert answer(costly, "") is None
    assert "The axe is stowed." in capsys.readouterr().out
    assert answer(costly, "Yes") == Describe("Hob")
    worded = Option("Do it", Describe("Hob"), asks=Field("text", "In what words?"))
    assert answer(worded, "Tall") == {"type": "describe", "character": "Hob", "text": "Tall"}
