"""Harmed sheets, packs, commands and exports are refused, or else the table plays on with them."""

import json
import random
from contextlib import suppress

import pytest
import tomli_w

from tests.tables.mutation import ROUNDS, mutated
from tests.tables.room import GAMES, Room, any_command, as_json, view
from veil.core.refusal import Refusal
from veil.games import starter_sources
from veil.screens.live.pushes import PageFeed

pytestmark = [
    pytest.mark.parametrize("game", GAMES),
    pytest.mark.parametrize("seed", range(ROUNDS)),
]


@pytest.fixture(autouse=True)
def nothing_logged(caplog):
    yield
    assert not [record.getMessage() for record in caplog.get_records("call")]


def still_plays(room, seats, rng, steps):
    for _ in room.play(seats, rng, steps):
        pass
    for seat in seats:
        assert view(seat)["seq"] and PageFeed(seat).update()


def survives_a_restart_and_an_export(room, gm):
    with Room(room.database) as restarted:
        assert restarted.sit(gm).state == gm.state
    assert room.run(room.hall.import_(room.run(gm.export()))).state == gm.state


def test_sheets(room, game, seed):
    rng, accepted = random.Random(seed), 0
    for _ in range(3):
        (gm,) = room.table(game, players=0)
        room.do(gm, "take_ready_made", character=rng.choice(list(gm.referee.library.characters)))
        sheet = as_json(gm.sheet(gm.game.characters[0].name))
        for number in range(50):
            harmed = mutated(sheet | {"name": f"Copy {number}"}, rng)
            accepted += bool(room.attempt(gm, {"type": "create_character", "sheet": harmed}))
        still_plays(room, [gm], rng, 10)
        survives_a_restart_and_an_export(room, gm)
    assert 0 < accepted < 150


def test_packs(room, game, seed):
    rng, seats, accepted = random.Random(seed), room.table(game), 0
    files = [source.parse() for source in starter_sources(game)]
    sections = [(name, part) for file in files for name, part in file.items() if type(part) is dict]
    for _ in range(20):
        section, entries = rng.choice(sections)
        id = rng.choice(list(entries))
        pack = {"game": game, section: mutated({id: entries[id]}, rng, among=entries)}
        file = {"name": "harmed.toml", "text": tomli_w.dumps(pack)}
        if room.attempt(seats[0], {"type": "add_pack", "file": file}):
            accepted += 1
            for use in (
                {"type": "give_item", "character": "Brann", "item": id},
                {"type": "add_foes", "foes": [id]},
                {"type": "add_bot", "character": id},
                {"type": "begin_adventure", "adventure": id},
                {"type": "set_house_rules", "named": id},
            ):
                room.attempt(seats[0], use)
            still_plays(room, seats, rng, 5)
    survives_a_restart_and_an_export(room, seats[0])
    assert 0 < accepted < 20


def test_commands(room, game, seed):
    rng, seats, sent, answers = random.Random(seed), room.table(game), [], []
    for _ in room.play(seats, rng, 100):
        for _ in range(3):
            seat, command, _ = any_command(seats, rng)
            sent = [*sent[-30:], command]
            answers.append(room.attempt(seat, mutated(command, rng, among=sent)))
    assert 0 < answers.count(None) < len(answers)
    still_plays(room, seats, rng, 0)
    survives_a_restart_and_an_export(room, seats[0])


def test_imports(room, game, seed):
    rng, seats, accepted = random.Random(seed), room.table(game), 0
    room.do(seats[1], "use_real_dice")
    list(room.play(seats, rng, 30))
    saved = json.loads(room.run(seats[0].export()))
    for _ in range(40):
        part = rng.choice(["table", "seats", *["entries"] * 8])
        harmed = saved | mutated({part: saved[part]}, rng)
        host = None
        with suppress(Refusal):
            host = room.run(room.hall.import_(json.dumps(harmed).encode()))
        if host:
            accepted += 1
            copies = [host, *(room.run(host.issue_link(s.id)) for s in host.seats if not s.host)]
            assert room.run(host.sessions()) and room.run(host.fairness())
            still_plays(room, copies, rng, 3)
    assert 0 < accepted < 40
