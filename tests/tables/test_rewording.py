"""Words are only shown: with every one of them changed, play and its screens are the same."""

import asyncio
import itertools
import random
import re
import zlib
from contextlib import suppress
from typing import get_args

import pytest
from msgspec.structs import replace

from tests.tables.room import GAMES, any_command, as_json
from veil.cli import solo
from veil.cli.terminal import Terminal
from veil.core.chance import Chance
from veil.core.log import Line
from veil.core.offers import Choice, Field, Form, Option, Prompt
from veil.core.refusal import Refusal
from veil.games import find_game
from veil.screens.live.pushes import PageFeed
from veil.screens.screen import Screen
from veil.screens.stage.offers import Place
from veil.tables import keys
from veil.tables.commands import offers, seats
from veil.tables.opening import open_table
from veil.tables.play import TablePlay
from veil.tables.sitting import Sitting
from veil.tables.storage.memory import MemoryStore

STEPS = 60
WORDS = {
    Option: ("label", "group", "hint", "confirm"),
    Form: ("title", "submit", "group", "hint"),
    Field: ("label", "hint", "submit"),
    Choice: ("label", "hint"),
    Prompt: ("text", "title"),
    Line: ("text", "gm_text"),
}
PARTS = ("options", "form", "fields", "choices", "asks")


def scrambled(text):
    """A word that has been scrambled stays as it is, so headings that were alike stay alike."""
    return re.sub(r"\b(?!zq)\w+", lambda word: f"zq{zlib.crc32(word[0].encode()):x}", text)


def reworded(thing):
    if isinstance(thing, list | tuple):
        return type(thing)(map(reworded, thing))
    if thing is None:
        return None
    words = {name: scrambled(getattr(thing, name)) for name in WORDS[type(thing)]}
    parts = {name: reworded(getattr(thing, name)) for name in PARTS if hasattr(thing, name)}
    return replace(thing, **words, **parts)


def reword(patch, game):
    """As they leave the game, for the adventure to meet, and again as they leave the table."""

    def rewording(maker):
        return lambda *arguments: reworded(maker(*arguments))

    for owner, name in itertools.product((find_game(game), offers), ("prompt", "options", "forms")):
        patch.setattr(owner, name, rewording(getattr(owner, name)))
    patch.setattr(find_game(game), "narrate", rewording(find_game(game).narrate))
    finish = TablePlay.finish

    def finish_reworded(play, deed):
        play.lines = reworded(play.lines)
        return finish(play, deed)

    patch.setattr(TablePlay, "finish", finish_reworded)


def deeds(offered):
    return [as_json(each.command) if isinstance(each, Option) else each.id for each in offered]


def on_screen(sitting):
    screen = Screen(sitting)
    placed = {
        place: [deeds(group) for _, group in screen.offers.groups(place)]
        for place in get_args(Place)
    }
    regions = PageFeed(sitting).parts().values()
    return placed, [re.findall(r'data-(?:send|open)="([^"]*)"', html) for html in regions]


def in_the_terminal(sitting):
    """What the numbers stand for in the first list, under "more", and in the shop."""
    terminal, lists, typed = Terminal(), [], iter("1m1s1q")
    terminal.say = lambda *_: None
    terminal._console.input = lambda _: next(typed)
    terminal._command = lambda offered, _: lists.append(deeds(offered))
    return solo._turn(terminal, sitting, "any"), lists


async def join(host, name):
    token = keys.new_token()
    await host.table.arrange(
        "join", None, lambda play: seats.seat_newcomer(play, name.lower(), name, "player", token)
    )
    return Sitting(host.table, token)


async def evening(game, gm, seed, look):
    """Random play by two people and a bot. Gives what `look` saw at each step, and the host."""
    rng = random.Random(seed)
    host = await open_table(MemoryStore(), game, "The Lantern", gm=gm, chance=Chance(seed))
    party = [host, await join(host, "Ada")]
    seen = [[look(seat) for seat in party]]
    library = host.referee.library
    ready_made = iter(library.characters)
    await host.perform({"type": "add_bot", "character": next(ready_made)})
    for seat in party:
        if not seat.seat.is_gm:
            offered = [*(seat.prompt.options if seat.prompt else ()), *seat.options]
            hero = next(option for option in offered if option.purpose == "ready-made")
            await seat.perform(as_json(hero.command))
    if game == "beyond":
        await host.perform({"type": "end_session"})
    await host.perform({"type": "begin_session"})
    await host.perform({"type": "begin_adventure", "adventure": next(iter(library.adventures))})
    for _ in range(STEPS):
        seat, command, _ = any_command(party, rng)
        with suppress(Refusal):
            await seat.perform(command)
        for seat in party:
            seat.renew()
        seen.append([command, *map(look, party)])
    return seen, host


async def behaviour(game, gm):
    def look(sitting):
        return on_screen(sitting), in_the_terminal(sitting)

    seen, host = await evening(game, gm, 1, look)
    recaps = [each.markdown for each in await host.sessions()]
    shapes = [(recap.count("\n## "), recap.count("\n\n")) for recap in recaps]
    return [*seen, as_json(host.state), shapes], recaps


@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sampled
def test_rewording_every_label_and_heading_changes_no_behaviour(game, gm, monkeypatch):
    monkeypatch.setattr(keys, "new_seat_id", lambda: "2host")
    monkeypatch.setattr(keys, "table_id_for", lambda _: "thelantern22")
    as_written, recaps = asyncio.run(behaviour(game, gm))
    reword(monkeypatch, game)
    as_reworded, other_recaps = asyncio.run(behaviour(game, gm))
    assert len(recaps) > 1 and "adventure begins" in "".join(recaps)
    assert "adventure begins" not in "".join(other_recaps)
    for step, (written, other) in enumerate(zip(as_written, as_reworded, strict=True)):
        assert written == other, f"step {step}"


def values_in(value, key=None):
    """Every text in some JSON, or those under one key."""
    if isinstance(value, dict):
        for name, part in value.items():
            yield from values_in(part, None if name == key and isinstance(part, str) else key)
    elif isinstance(value, list):
        for part in value:
            yield from values_in(part, key)
    elif isinstance(value, str) and key is None:
        yield value


@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_every_subject_names_things_that_its_seat_can_see(game, gm):
    def look(sitting):
        view, prompt = as_json(sitting.game), sitting.prompt
        names, texts = set(values_in(view, "name")), set(values_in(view))
        ready_made = {sheet.name for sheet in sitting.referee.library.characters.values()}
        offered = [*sitting.options, *sitting.forms, *(prompt.options if prompt else ())]
        for offer in offered:
            subject = offer.subject
            known = ready_made if offer.purpose == "ready-made" else names
            assert {subject.actor, subject.target} <= {"", *known}, offer
            assert subject.seat in ("", *(seat.id for seat in sitting.seats)), offer
            assert set(as_json([*subject.cards, subject.discard or ""])) <= {"", *texts}, offer
            if offer.purpose in ("cast", "ability", "use", "equip", "give", "buy", "sell"):
                assert subject.using in {"", "Estus flask", *texts}, offer
        return {offer.purpose for offer in offered if as_json(offer.subject)}

    seen, _ = asyncio.run(evening(game, gm, 2, look))
    assert {"choose", "seats", "attack"} <= set().union(*(each for s in seen for each in s[-2:]))
