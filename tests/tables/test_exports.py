import json
import random

import pytest

from tests.tables.room import GAMES, view
from veil.core.refusal import Refusal
from veil.tables.refusals import Stranger

PACKS = {
    "beyond": 'game = "beyond"\n[items.moth-jar]\nname = "Źdźbło’s moth jar"\n',
    "through": 'game = "through"\n[items.moth-jar]\nname = "Źdźbło’s moth jar"\n',
}
RULES = {"beyond": {"check_cards": "sum"}, "through": {"clash": "melee"}}


def imported(room, file):
    return room.run(room.hall.import_(file))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_export_and_import_keep_the_game(room, game, seed):
    rng, seats = random.Random(seed), room.table(game, rules=RULES[game], gm=seed != 1)
    room.do(seats[0], "add_pack", file={"name": "moths.toml", "text": PACKS[game]})
    if seed == 2:
        room.do(seats[1], "use_real_dice")
    for _ in range(3):
        list(room.play(seats, rng, 25))
        file = room.run(seats[0].export())
        host = imported(room, file)
        assert room.run(host.export()) == file
        assert host.table.now.state == seats[0].table.now.state
        assert view(host, "table", "seats") == view(seats[0], "table", "seats")
        assert not any(seat.token.encode() in file for seat in seats)
        copies = [host, *(room.run(host.issue_link(seat.seat.id)) for seat in seats[1:])]
        for copy, seat in zip(copies, seats, strict=True):
            aside = "table", "seats", "seq", "log"
            assert view(copy, *aside) == view(seat, *aside)
        seats = copies
    assert ("moth-jar" in host.referee.library.items) == ("moths.toml" in host.packs)


def test_an_import_opens_to_none_of_the_old_links(room):
    gm, player, _ = room.table("beyond")
    host = imported(room, room.run(gm.export()))
    assert [seat.linked for seat in host.seats] == [True, False, False]
    assert host.invite != gm.invite
    for old in (gm, player):
        with pytest.raises(Stranger):
            room.run(room.hall.sit(host.table_id, old.token))


@pytest.mark.parametrize("game", GAMES)
def test_an_export_that_an_editor_saved_again_is_the_same_table(room, game):
    seats = room.table(game, players=3)
    list(room.play(seats, random.Random(3), 30))
    file = room.run(seats[0].export())
    pretty = json.dumps(json.loads(file), indent=2).replace("\n", "\r\n")
    assert room.run(imported(room, pretty.encode("utf-8-sig")).export()) == file


def test_a_cut_off_file_is_refused_with_its_cause(room):
    file = room.run(room.table("beyond")[0].export())
    for length in (20, len(file) // 2, len(file) - 1):
        with pytest.raises(Refusal, match="cut off"):
            imported(room, file[:length])
    assert len(room.hall.store.heads()) == 1


def _repeat_the_draw(saved):
    saved["entries"].append(saved["entries"][-1] | {"seq": len(saved["entries"]) + 1})


def _change_a_pack(saved):
    next(iter(saved["packs"].values()))["text"] += "#"


FORGERIES = {
    "from a newer Veil": lambda saved: saved.update(version=2),
    "not a table exported": lambda saved: saved.pop("format"),
    "not a whole table": lambda saved: saved.pop("seats"),
    "missing or out of order": lambda saved: saved["entries"].pop(2),
    "one host": lambda saved: saved["seats"][1].update(role="gm"),
    "its own id and name": lambda saved: saved["seats"][2].update(name="player 1"),
    "changed after the export": _change_a_pack,
    "because of entry 7": _repeat_the_draw,
    "because of its beginning": lambda saved: saved["table"].update(rules={"decks": "nine"}),
}


@pytest.mark.parametrize("cause", FORGERIES)
def test_a_file_that_play_could_not_have_made_is_refused(room, cause):
    gm, player, _ = room.table("beyond")
    room.do(player, "check", character="Brann", attribute="health")
    saved = json.loads(room.run(gm.export()))
    FORGERIES[cause](saved)
    with pytest.raises(Refusal, match=cause):
        imported(room, json.dumps(saved).encode())
    assert len(room.hall.store.heads()) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_carries_its_character_to_another_table(room, game):
    seats = room.table(game)
    list(room.play(seats, random.Random(4), 40))
    room.attempt(seats[0], {"type": "end_fight" if game == "through" else "end_conflict"})
    room.attempt(seats[0], {"type": "close_adventure"})
    room.settle(seats)
    (elsewhere,) = room.table(game, players=0)
    party = [member.name for member in seats[0].referee.party(seats[0].state) if member.able]
    assert party
    for name in party:
        room.do(elsewhere, "create_character", sheet=json.loads(json.dumps(seats[0].sheet(name))))
        assert elsewhere.sheet(name) == seats[0].sheet(name)
