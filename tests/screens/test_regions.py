"""Regions are never stale, never another seat's, and never worked out for nothing."""

import json
import random
import re

import pytest
from msgspec.structs import replace

from tests.tables.room import GAMES
from veil.screens import rendering
from veil.screens.assets import assets, version
from veil.screens.live import parts
from veil.screens.live.pushes import PageFeed, log_html, read_folds
from veil.screens.notebook.leaves import seat_address
from veil.screens.pages.doors import home
from veil.screens.pages.table import table_page
from veil.screens.screen import Screen
from veil.tables.sitting import Sitting

FOLD = re.compile(r'id="([\w-]+)" class="stack" data-fold')


class Page:
    """Holds what has been pushed to it, as a browser does."""

    def __init__(self, sitting):
        self.sitting, self.feed = sitting, PageFeed(sitting, read_folds(""))
        self.regions, self.open, self.held = {}, frozenset(), {}

    def listen(self):
        pushed = json.loads(self.feed.update() or "{}")
        self.sent, self.told = pushed.get("regions", {}), pushed.get("log", {}).get("html", "")
        for id, html in self.sent.items():
            now, before = self.held.get(id, (None, None))
            self.held[id] = before if html is None else html, now
        changed = {id: self.held[id][0] for id in self.sent}
        self.regions |= changed
        return changed

    def folds(self):
        return sorted(set(FOLD.findall("".join(self.regions.values()))))

    def unfold(self, ids):
        for id in self.open - frozenset(ids):
            self.regions.pop(id, None)
        self.open = frozenset(ids)
        self.feed.unfold(self.open)


def afresh(page, monkeypatch):
    """Built for this seat alone, with nothing remembered by the table or the renderer."""
    with monkeypatch.context() as patch:
        patch.setattr(page.sitting.table, "memo", {})
        patch.setattr(rendering, "_kept", rendering._Kept())
        return PageFeed(page.sitting, page.open).parts()


@pytest.mark.parametrize(("seed", "gm"), [(0, True), (1, True), (2, False)])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sampled
def test_what_was_pushed_equals_a_build_for_that_seat_alone(room, monkeypatch, game, seed, gm):
    rng, seats = random.Random(seed), room.table(game, gm=gm)
    pages = [Page(each) for each in (*seats, room.run(seats[0].add_watcher("Television")))]
    here, filled = list(seats), 0
    for seat in seats:
        room.connect(seat)
    for _ in room.play(seats, rng, 90):
        if rng.random() < 0.1:
            seat = here.pop(rng.randrange(len(here))) if len(here) == len(seats) else None
            if seat:
                room.leave(seat)
            else:
                here.append(next(each for each in seats if each not in here))
                room.connect(here[-1])
        for page in rng.sample(pages, len(pages)):
            if rng.random() < 0.3:
                page.unfold([id for id in page.folds() if rng.random() < 0.7])
            page.listen()
            fresh = afresh(page, monkeypatch)
            assert {id: page.regions.get(id) for id in fresh} == fresh
            seat = page.sitting
            assert log_html(seat.log(), seat_address(seat)).endswith(page.told)
            filled += len(page.open & fresh.keys())
    assert filled > 100


@pytest.mark.parametrize("game", GAMES)
def test_naming_the_folds_of_the_gm_shows_a_player_nothing_more(room, game):
    gm, ana, _ = room.table(game)
    master, player = Page(gm), Page(ana)
    for page in (master, player):
        page.listen()
        page.unfold(page.folds())
        page.listen()
    assert "Change numbers" in "".join(master.regions.values())
    player.unfold([*player.folds(), *master.folds(), "standing-in", "instead"])
    assert not re.search("<button|<a ", "".join(player.listen().values()))
    assert "Change numbers" not in "".join(player.regions.values())


def test_a_fold_is_sent_when_opened_and_kept_current_until_shut(room):
    _, ana, _ = room.table("beyond")
    page = Page(ana)
    page.listen()
    (pile,) = (id for id in page.folds() if id.startswith("discards"))

    def check():
        room.do(ana, "check", character="Brann", attribute="health")
        room.do(ana, "accept", character="Brann")
        return page.listen()

    assert pile not in check()
    page.unfold([pile])
    assert list(page.listen()) == [pile]
    assert pile in check()
    page.unfold([])
    page.unfold([pile])
    assert list(page.listen()) == [pile]
    page.unfold([])
    assert pile not in check()


@pytest.mark.parametrize("game", GAMES)
def test_a_bystander_s_offers_are_not_worked_out_again(room, monkeypatch, game):
    seats = _, ana, ben = room.table(game)
    for seat in seats:
        room.connect(seat)
    page, asked = Page(ben), []
    page.listen()
    for name in ("bare_options", "forms"):
        real = getattr(Sitting, name).fget
        noted = property(lambda self, real=real: asked.append(self) or real(self))
        monkeypatch.setattr(Sitting, name, noted)
    check = next(each for each in ana.options if each.purpose == "check")
    room.run(ana.table.perform(ana.token, check.command))
    assert not {"stage", "bar"} & page.listen().keys()
    assert ben not in asked
    room.do(seats[0], "remove_character", character="Brann")
    page.listen()
    assert ben in asked


def test_a_check_sends_a_bystander_new_odds_but_no_buttons_and_lays_out_shared_parts_once(
    room, monkeypatch
):
    seats = _, ana, _ = room.table("beyond")
    for seat in seats:
        room.connect(seat)
    pages, laid, lay = [Page(each) for each in seats], [], parts._lay
    for page in pages:
        page.listen()
    monkeypatch.setattr(parts, "_lay", lambda *given: laid.append(lay(*given)) or laid[-1])
    room.do(ana, "check", character="Brann", attribute="health")
    *_, sent = (page.listen() for page in pages)
    assert {id.partition("-")[0] for id in sent} == {"odds", "board", "tray", "summary"}
    assert sum(any(id.startswith("summary") for id in each.html) for each in laid) == 1
    assert sum("hand" in each.html for each in laid) == 1


def test_a_draw_costs_the_desk_no_new_offers_and_none_of_its_html_twice(room, monkeypatch):
    seats = gm, ana, _ = room.table("beyond")
    for seat in seats:
        room.connect(seat)
    page, asked, real = Page(gm), [], Sitting.bare_options.fget
    monkeypatch.setattr(Sitting, "bare_options", property(lambda s: asked.append(s) or real(s)))

    def draw_and_accept():
        room.do(ana, "check", character="Brann", attribute="health")
        page.listen()
        room.do(ana, "accept", character="Brann")
        page.listen()

    draw_and_accept()
    asked.clear()
    draw_and_accept()
    assert gm not in asked
    assert page.sent["desk"] is None and "<button" in page.regions["desk"]


def test_a_table_s_own_book_gives_the_welcome_its_title_and_words(room):
    (gm,) = room.table("beyond", players=0)
    page = Page(room.join(gm, "Ana"))
    assert "Beyond the Veil" in page.listen()["stage"]
    pack = 'game = "beyond"\n[books.salt]\nname = "Salt Roads"\ntext = "Caravans at dusk."'
    room.do(gm, "add_pack", file={"name": "salt.toml", "text": pack})
    stage = page.listen()["stage"]
    assert "Salt Roads" in stage and "Caravans at dusk." in stage
    assert "Beyond the Veil" not in stage


def test_a_first_choice_called_ready_made_stays_in_the_tray(room):
    pack = """
        game = "beyond"
        [adventures.market]
        name = "Market"
        start = "stall"
        [adventures.market.scenes.stall]
        name = "Stall"
        text = "Coats."
        choices = [
            { label = "Ready-made", then.to = "home" },
            { label = "Bespoke", then.to = "home" },
        ]
        [adventures.market.scenes.home]
        name = "Home"
        text = "Warm."
        ending = "won"
    """
    host, ana = room.table("beyond", players=1, gm=False)
    room.do(host, "add_pack", file={"name": "market.toml", "text": pack})
    room.do(host, "begin_adventure", adventure="market")
    tray = PageFeed(ana).parts()["tray"]
    assert "Ready-made" in tray and "Bespoke" in tray


def test_every_file_that_a_page_loads_carries_the_version(room):
    page = table_page(room.table("through")[0])
    loaded = re.findall(r'"/static/([^"]+)"', page)
    scripts = b"".join(text for name, text in assets().items() if name.endswith(".js"))
    imported = re.findall(r'"\./([^"]+\.js[^"]*)"', scripts.decode())
    assert f"through.css?v={version()}" in loaded and imported
    assert all(each.endswith(f"?v={version()}") for each in loaded + imported)


def test_a_turn_with_one_die_and_one_foe_is_asked_like_any_other(room):
    gm, player = room.table("through", 1)
    room.do(gm, "make_up_foe", name="Wall", hp=900, damage="0")
    for _ in range(60):
        options = player.prompt.options
        if [each.purpose for each in options] == ["attack"]:
            break
        room.take(player)
        player.renew()
    assert len(options) == 1
    screen = Screen(player)
    assert screen.game_regions.headline(screen) == "Your move"


def test_a_death_says_what_dealt_it(room):
    gm, player = room.table("through", 1)
    room.do(gm, "make_up_foe", name="Anvil", hp=900, damage="500", attack=1)
    for _ in range(200):
        if Screen(player).view.deaths:
            break
        room.take(player)
        player.renew()
    assert re.search(r"Brann takes \d+ from Anvil\.", table_page(player))


@pytest.mark.parametrize("game", GAMES)
def test_a_guest_waits_in_a_lobby_until_the_table_sets_out(room, game):
    host, guest = room.table(game, 1, gm=False)
    assert f"You set out when <bdi>{host.seat.name}</bdi> says so" in table_page(guest)
    room.do(host, "take_ready_made", character=next(iter(host.referee.library.characters)))
    assert "The company gathers" in table_page(host) and "says so" not in table_page(host)
    assert f"when <bdi>{host.party[-1].name}</bdi> says so" in table_page(guest)
    room.take(host)
    assert "The company gathers" not in table_page(guest)


@pytest.mark.parametrize("game", GAMES)
def test_the_home_page_says_who_you_are_at_each_of_your_tables(room, game):
    gm, player = room.table(game, 1)
    page = home("", [gm, player, room.join(gm, "Ben")], keyed=False)
    assert re.findall(r" · (.*?)</small>", page) == ["you are the GM", "as Brann", "as Ben"]


def test_a_line_of_harm_that_has_no_result_marks_nobody(room, monkeypatch):
    gm, _ = room.table("through", 1)
    gm.renew()
    bare = replace(gm.log()[-1], kind="harm", result=None)
    monkeypatch.setattr(type(gm.reader), "lines", lambda *_: [bare])
    assert gm.table.now.last_move and Screen(gm).harms == {}
