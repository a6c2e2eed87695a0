"""A GM reaches every offer, and pays for none that is out of sight."""

import random
import re
from html import unescape

import pytest

from tests.tables.room import GAMES, sheet
from veil.screens.live.pushes import PageFeed
from veil.screens.pages.table import form_panel, panel, table_page
from veil.screens.rendering import html_of
from veil.screens.screen import Screen
from veil.screens.stage.desk import desk
from veil.tables.commands import offers


@pytest.mark.parametrize("game", GAMES)
def test_the_palette_holds_every_offer(room, game):
    gm, *_ = seats = room.table(game)
    for step, _ in enumerate(room.play(seats, random.Random(5), 60)):
        if step % 6:
            continue
        placed, palette = Screen(gm).offers, unescape(panel(gm, "palette"))
        elsewhere = [*placed.at("chat"), *placed.at("seats"), *placed.at("instead")]
        labels = [each.label for each in gm.bare_options if each not in elsewhere]
        ids = {getattr(each, "id", None) for each in elsewhere}
        labels += [each.title for each in gm.forms if each.id not in ids]
        assert [label for label in labels if label not in palette] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_palette_knows_the_sets_of_house_rules_by_name(room, game):
    assert "Tuned" in panel(room.table(game)[0], "palette")


@pytest.mark.parametrize("game", GAMES)
def test_players_moves_do_not_work_out_the_gms_offers(room, monkeypatch, game):
    gm, *players = seats = room.table(game)
    for seat in seats:
        room.connect(seat)
    harmless = {"wounds": 900, "harm": 0} if game == "beyond" else {"hp": 900, "damage": "0"}
    room.do(gm, "make_up_foe", name="Wall", **harmless)
    feed, asked, options = PageFeed(gm), [], offers.options
    feed.update()
    monkeypatch.setattr(offers, "options", lambda *given: asked.append(1) or options(*given))
    for _ in range(20):
        room.take(next(each for each in players if each.prompt))
        feed.update()
    assert asked == []
    room.do(gm, "make_up_foe", name="Post")
    feed.update()
    assert asked == [1]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_the_desk_is_never_stale(room, game, seed):
    gm, *players = seats = room.table(game)
    for seat in seats:
        room.connect(seat)
    feed, rng = PageFeed(gm), random.Random(seed)
    for _ in range(12):
        for movers, moves in (([gm], 2), (players, 8)):
            for _ in room.play(movers, rng, moves):
                kept = feed.parts()
                gm.table.memo.clear()
                assert kept == PageFeed(gm).parts()


@pytest.mark.parametrize("game", GAMES)
def test_the_desk_offers_each_encounter_until_it_is_sent_in(room, game):
    gm, *players = room.table(game)
    foes = [{"foe": next(iter(gm.referee.library.foes)), "count": 1}]
    for name in ("Ambush", "Rearguard"):
        room.do(gm, "write_entry", section="encounters", entry={"name": name, "foes": foes})

    def on_the_desk():
        gm.renew()
        return re.findall(r"<span>Send in (\w+)", html_of(desk(Screen(gm))))

    for name in ("Ambush", "Rearguard"):
        assert on_the_desk() == [name]
        room.do(gm, "start_encounter", encounter=name)
        assert on_the_desk() == []
        room.do(gm, "undo")
        assert on_the_desk() == [name]
        room.do(gm, "start_encounter", encounter=name)
        room.do(gm, "end_conflict" if game == "beyond" else "end_fight", result="won")
        room.settle(players)
    assert on_the_desk() == []
    assert "Send in Ambush again" in panel(gm, "palette")


@pytest.mark.parametrize("game", GAMES)
def test_the_foes_to_pick_are_the_tables_own_and_then_the_weakest(room, game):
    gm, *_ = room.table(game)
    room.do(gm, "make_up_foe", name="Wall", **{"wounds" if game == "beyond" else "hp": 900})
    form, foes = unescape(form_panel(gm, "add-foes")), gm.referee.library.foes
    own, *rest = sorted(foes, key=lambda id: form.index(f'""{id}""'))
    toughness = [foes[id].toughness for id in rest]
    assert (foes[own].name, toughness) == ("Wall", sorted(toughness))


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_sees_who_is_still_choosing_a_character(room, game):
    (gm,) = room.table(game, 0)
    first, second = (room.join(gm, name) for name in ("Ana", "Ben"))
    room.connect(first)
    room.connect(second)
    for choosing, player in ((2, first), (1, second), (0, None)):
        assert table_page(gm).count("is choosing a character") == choosing
        if player:
            room.do(player, "create_character", sheet=sheet(game, f"Hero {choosing}"))
