"""The pack reference lists every moment and term of Through, and no others."""

import re
from pathlib import Path

from tests.through.table import game_with
from veil.games.through.model.vocabulary import STATES, TERMS

DOCS = Path(__file__).parents[2] / "docs"


def rows(heading):
    """The names in each row's first cell, and in its last."""
    page = (DOCS / "packs-through.md").read_text("utf-8")
    section = re.search(rf"(?ms)^#+ {heading}\n(.*?)^#", page)[1]
    cells = [row.strip("|").split("|") for row in re.findall(r"(?m)^\| `.*", section)]
    return {
        id: set(re.findall(r"`([\w -]+)`", row[-1]))
        for row in cells
        for id in re.findall(r"`([\w -]+)`", row[0])
    }


def test_the_moments_and_what_each_knows():
    moments = game_with().library.vocabulary().moments.values()
    assert rows("Moments") == {each.id: {term.id for term in each.terms} for each in moments}


def test_the_terms():
    assert rows("Terms").keys() == {*(id.replace("-", " ") for id in TERMS), *STATES}


def test_the_examples_on_the_page_about_triggers_load():
    samples = re.findall(r"(?s)```toml\n(.*?)```", (DOCS / "triggers.md").read_text("utf-8"))
    library = game_with("\n".join(samples).replace('game = "through"', "")).library
    assert library.items["thorn-ring"].triggers and library.house_rules["dread"].triggers
