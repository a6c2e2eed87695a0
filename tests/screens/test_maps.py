"""A map shows every scene and way, starts at the top, and marks what is wrong."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veil.core.content.made.half_written import sketch
from veil.games import GAME_IDS, open_game
from veil.screens.maps.drawing import HEIGHT, WIDTH, Link, Stop, draw_map
from veil.screens.maps.scenes import scene_map


def parts(svg, kind):
    groups = ElementTree.fromstring(svg).iterfind(".//{*}g[@class]")
    return [each for each in groups if kind in each.get("class").split()]


def corners(svg):
    moves = (each.get("transform").removeprefix("translate(")[:-1] for each in parts(svg, "stop"))
    return [tuple(map(int, move.split())) for move in moves]


def notes(svg):
    return {
        stop.findtext("{*}title"): stop.findtext("{*}text[@class='note']")
        for stop in parts(svg, "stop")
    }


def leading(name, *ids):
    return {"name": name, "text": "…", "choices": [{"label": id, "then": {"to": id}} for id in ids]}


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_finished_adventure_has_every_scene_and_no_fault(game):
    library = open_game(game).library
    for adventure in library.adventures.values():
        svg = scene_map(adventure, library.facts())
        assert set(notes(svg)) == {scene.name for scene in adventure.scenes.values()}
        assert not parts(svg, "faulty") + parts(svg, "missing")
        assert parts(svg, "setback")


def test_a_half_written_adventure_shows_what_it_lacks():
    scenes = {
        "attic": leading("<b>Attic</b>", "end"),
        "gate": leading("Gate", "well", "maze", "cellar", "smudge", "end"),
        "well": leading("Well"),
        "maze": leading("Maze", "maze"),
        "smudge": {"name": "Smudge"},
        "end": {"name": "End", "text": "…", "ending": "won"},
    }
    library = open_game("beyond").library
    drawn = sketch(library, {"name": "Half", "start": "gate", "scenes": scenes})
    assert notes(scene_map(drawn.adventure, library.facts(), mistaken=drawn.unreadable)) == {
        "Gate": "Start",
        "<b>Attic</b>": "Unreachable",
        "Well": "Dead end",
        "Maze": "Dead end",
        "Cellar": "Not written",
        "Smudge": "Has a mistake",
        "End": "Ending: won",
    }


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=40))
def test_no_two_boxes_overlap_whatever_leads_where(edges):
    links = [Link(str(start), str(to)) for start, to in sorted(edges)]
    svg = draw_map("Any", [Stop(str(n), f"Stop {n}") for n in range(12)], links)
    assert len(parts(svg, "link")) == sum(start != to for start, to in edges)
    placed = corners(svg)
    assert min(min(corner) for corner in placed) >= 0
    for (x, y), (other_x, other_y) in combinations(placed, 2):
        assert abs(x - other_x) >= WIDTH or abs(y - other_y) >= HEIGHT
    assert all(placed[to][1] > placed[0][1] for start, to in edges if start == 0 != to)
