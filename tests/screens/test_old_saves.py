"""A table that an earlier release left at an awkward moment is played on by its pages alone."""

import json
import re
from html import unescape

import pytest

from tests.fixtures.every_event import dying, fighting
from tests.fixtures.make import HERE
from tests.fixtures.replays import unpacked
from tests.tables.room import GAMES, Room, as_json
from veil.screens.live.pushes import PageFeed
from veil.screens.pages.table import table_page

UNDER_WAY = {
    "fight": fighting,
    "death": dying,
    "adventure": lambda host: not host.state.progress.ending,
}


def buttons(feed):
    sent = re.findall(r'data-send="([^"]*)"', "".join(feed.parts().values()))
    return [json.loads(unescape(each)) for each in sent]


@pytest.mark.parametrize("stop", UNDER_WAY)
@pytest.mark.parametrize("game", GAMES)
def test_each_suggestion_is_a_button_until_it_is_over(tmp_path, game, stop):
    export = unpacked(HERE / "1.0.0" / "every-event" / f"{game}-{stop}.veil.json.xz")
    with Room(f"sqlite:///{tmp_path}/veil.db") as room:
        host = room.run(room.hall.import_(export))
        guests = [room.run(host.issue_link(each.id)) for each in host.seats if not each.host]
        feeds = {seat: PageFeed(seat) for seat in (host, *guests)}
        assert UNDER_WAY[stop](host)
        for _ in range(1_000):
            if not UNDER_WAY[stop](host):
                break
            seat = next(each for each in feeds if each.prompt)
            suggested = as_json(seat.prompt.options[0].command)
            assert suggested in buttons(feeds[seat])
            room.run(seat.perform(suggested))
        assert not UNDER_WAY[stop](host)
        assert all(host.name in unescape(table_page(seat)) for seat in feeds)
