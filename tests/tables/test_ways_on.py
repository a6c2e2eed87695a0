"""Whoever comes and goes during random play, someone who is present has a way on."""

import os
import random

import pytest

from tests.tables.room import GAMES, any_command, as_json
from veil.adventure.automatic.pauses import WAY_ON

SEEDS = range(int(os.environ.get("VEIL_SEEDS", "2")))
STEPS = 250
_SETTING_OUT = ("begin_adventure", "resume_adventure", "take_ready_made")


def ways_on(seat):
    """What this seat is asked, and the taps that go on for someone else or set out anew."""
    if seat.prompt:
        return [as_json(option.command) for option in seat.prompt.options]
    offered = [(option, as_json(option.command)) for option in seat.options]
    idle = not seat.waiting
    return [c for o, c in offered if o.group == WAY_ON or (idle and c["type"] in _SETTING_OUT)]


def needs_a_way_on(host, present):
    """A GM sets the pace between decisions, and nobody can take their place."""
    if host.automatic:
        return True
    if host not in present and "the GM" in host.waiting:
        return False
    return bool(host.waiting or host.state.pause)


@pytest.mark.usefixtures("hasty_planner")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sampled
@pytest.mark.long
def test_someone_present_always_has_a_way_on(room, game, gm, seed):
    rng = random.Random(seed)
    room.chance.__init__(seed)
    host, *guests = seats = room.table(game, players=3, gm=gm)
    present, stood_in = list(seats), False
    for seat in seats:
        room.connect(seat)
    if seed % 2:
        room.do(guests[0], "use_real_dice")
    for step in range(STEPS):
        luck, seat = rng.random(), rng.choice(seats)
        if luck < 0.15 and seat in present and len(present) > 1:
            present.remove(seat)
            room.leave(seat)
        elif luck < 0.05 and seat not in present:
            present.append(seat)
            room.connect(seat)
        elif step > STEPS / 2 and seat is not host and seat not in present and len(seats) > 3:
            seats.remove(seat)
            room.run(host.perform({"type": "remove_seat", "seat": seat.seat.id}))
        ways = [(each, command) for each in present for command in ways_on(each)]
        assert ways or not needs_a_way_on(host, present), (step, host.waiting, host.story)
        if ways and rng.random() < 0.6:
            seat, command = rng.choice(ways)
            room.run(seat.perform(command))
        else:
            seat, command, offered = any_command(present, rng)
            room.run(seat.perform(command)) if offered else room.attempt(seat, command)
        host.referee.verify(host.state)
        stood_in |= bool(host.stand_ins)
        assert not host.stand_ins & {c for s in host.seats if s.connected for c in s.characters}
    assert stood_in
    assert room.run(room.hall.import_(room.run(host.export()))).state == host.state
