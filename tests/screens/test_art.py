"""Every emblem that a pack can name is drawn, and whatever names none still has one."""

import re
from pathlib import Path
from typing import get_args

import pytest

from tests.fixtures.make import HERE
from tests.fixtures.replays import unpacked
from tests.tables.room import GAMES, Room
from veil.core.content.emblems import Emblem
from veil.core.content.reading import read
from veil.core.content.stories.scenes import Scene
from veil.core.pieces.cards import DECK
from veil.core.refusal import Refusal
from veil.games import open_game
from veil.screens import drawings
from veil.screens.pages import paper
from veil.screens.rendering import macros
from veil.screens.screen import Screen

PIECES = macros("pieces.html")
EMBLEMS = set(get_args(Emblem)) - {""}


def test_the_drawings_and_the_manual_hold_just_the_emblems_that_a_pack_can_name():
    assert {p.stem for p in Path(drawings.__file__).parent.glob("art/emblems/*")} == EMBLEMS
    manual = (Path(__file__).parents[2] / "docs/packs.md").read_text("utf-8")
    assert set(re.findall(r"`([\w-]+)`", manual.split("## Emblems")[1].split("##")[0])) == EMBLEMS
    assert all(
        PIECES.emblem(id).count("<svg") == 1 and "<path" in PIECES.emblem(id) for id in EMBLEMS
    )


def test_an_emblem_is_read_as_people_write_it_and_a_slip_gets_a_suggestion():
    scene = {"name": "Yard", "text": "Mud."}
    assert read({**scene, "emblem": "Wax Hound"}, Scene).emblem == "wax-hound"
    with pytest.raises(Refusal, match="did you mean “lantern”"):
        read({**scene, "emblem": "lantren"}, Scene)


@pytest.mark.parametrize("game", GAMES)
def test_every_starter_class_foe_and_scene_has_an_emblem(game):
    library = open_game(game).library
    scenes = [scene for each in library.adventures.values() for scene in each.scenes.values()]
    entries = [*library.classes.values(), *library.foes.values(), *scenes]
    assert [each.name for each in entries if not each.emblem] == []


def test_every_card_has_a_face_on_the_page():
    drawn = set(re.findall(r'id="([\w-]+)"', PIECES.sprites()))
    used = re.findall(r'href="#([\w-]+)"', PIECES.cards(DECK) + PIECES.sprites())
    assert drawn >= set(used)
    assert len({id for id in used if re.fullmatch(r"card-(\w{2,3}|joker)", id)}) == 53


@pytest.mark.parametrize("game", GAMES)
def test_a_table_from_before_emblems_gets_plain_ones_in_views_and_on_paper(tmp_path, game):
    export = unpacked(min(HERE.glob(f"*/every-event/{game}-adventure.veil.json.xz")))
    with Room(f"sqlite:///{tmp_path}/veil.db") as room:
        host = room.run(room.hall.import_(export))
        screen = Screen(host)
        assert {each.emblem for each in screen.view.characters} == {"wanderer"}
        assert screen.story.emblem == "archway"
        wanderer = drawings.drawing("emblems/wanderer")
        assert wanderer in paper.filled_sheet(host, screen.view.characters[0].name)
