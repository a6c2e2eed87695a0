"""Names that look alike are one name, and a new name can be seen."""

import pytest

from tests.tables.room import GAMES, sheet, view
from veil.core.words import find, likeness

TWINS = ["Ka’lel", "KA`LEL", "Ka\u2060'lel", "K\u0430'l\u0435l", "Ka'lel\ufe0f", "Ka´lel"]
UNSEEN = ["\u3164", "\u2800", "\u200d \u2060", "\u00ad", "\u0301"]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_name_neither_passes_for_another_nor_is_invisible(room, game):
    gm, player, other = room.table(game)
    room.do(player, "create_character", sheet=sheet(game, "Ka'lel"))
    room.do(player, "rename_seat", seat="Player 1", name="Ka'lel")
    for names, cause in ((TWINS, "already"), (UNSEEN, "can be seen")):
        for name in names:
            assert (
                cause in room.refused(other, "create_character", sheet=sheet(game, name)).sentence
            )
            assert cause in room.refused(other, "rename_seat", seat="Player 2", name=name).sentence
    room.do(gm, "describe", character="Ka’lel", text="Tall")
    assert view(gm)["characters"][-1]["text"] == "Tall"


def test_names_that_look_different_stay_apart():
    names = ["Zoe", "Zoë", "Ian", "Lan", "Дарья", "Ana", "Ана", "🦊", "🐺", "Ghoul 1", "Ghoul l"]
    assert len(set(map(likeness, names))) == len(names)


def test_an_exact_match_wins():
    known = {"Ka'lel": 1, "Ka’lel": 2}
    assert [find(known, name, "seat") for name in ("Ka'lel", "Ka’lel", "KA’LEL")] == [1, 2, 2]


@pytest.mark.parametrize("game", GAMES)
def test_a_table_that_holds_such_names_imports_and_plays(room, game):
    file = room.run(room.table(game, players=3)[0].export()).decode()
    stored = {"Brann": "Ka'lel", "Дарья": "Ka’lel", "李雷": "\u3164"}
    for old, new in (stored | {"Player 1": "O'Hara", "Player 2": "O’Hara"}).items():
        file = file.replace(old, new)
    gm = room.run(room.hall.import_(file.encode()))
    for name in stored.values():
        room.do(gm, "describe", character=name, text=f"Of {name}.")
    assert [c["text"] for c in view(gm)["characters"]] == [f"Of {n}." for n in stored.values()]
    room.do(gm, "say", text="/w O’Hara run")
    assert gm.log()[-1].speaker == "GM to O’Hara"
