"""The book is the whole game, follows the author's rules, and keeps the GM's secrets."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from markupsafe import Markup
from msgspec.structs import replace

from veil.core.content.files import Source, open_source
from veil.core.content.packs import PackRefusal
from veil.core.content.rules import describe
from veil.games import GAME_IDS, book_of, open_game
from veil.games.beyond.lab.exact_odds import check_odds
from veil.publish.editions import publish
from veil.screens import rulebook
from veil.screens.book.binding import bind
from veil.screens.book.entries import card
from veil.screens.book.manuscript import Manuscript
from veil.screens.book.rules import making_part, reference_part, rules_part
from veil.screens.book.site import one_page, site_files

CHANGED = Path(__file__).with_name("changed.toml")
SECRETS = (
    "Exciseman",
    "brandy through oak",
    "Midnight Run",
    "is a trap",
    "three eels",
    "moonlight",
    "Secret bribes",
    "under the mill",
)


def page(game, packs=(), players=False, origins=False, **rules):
    opened = open_game(game, tuple(packs))
    script = Manuscript(opened, opened.library.RULES(**rules), players, origins)
    return one_page(bind(script), {})["index.html"].decode()


def words(html):
    return Markup(html).striptags()


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_entry_is_in_the_book_and_every_link_leads_somewhere(game):
    html, library = page(game), open_game(game).library
    ids = re.findall(r' id="([^"]+)"', html)
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(ids)
    assert len(ids) == len(set(ids))
    assert re.search(r'<a href="#([BT]\d+)">\1</a>', html) and "&lt;" not in html.replace(
        "&lt;1%", ""
    )
    for section, entries in library.contents().items():
        if section not in ("house_rules", "goals"):
            in_the_rules = open_game(game).empty_library.section(section)
            assert {f"{section}.{id}" for id in entries if id not in in_the_rules} <= set(ids)
    assert html.count('<svg class="map"') == len(library.adventures) + sum(
        len(journey.acts) for journey in library.journeys.values()
    )
    assert set(re.findall(r'(?:src|href)="([^#"]+)"', html)) == {"book.css", "data:,"}


def test_every_link_of_the_site_finds_its_page_whatever_an_id_holds():
    odd = '[chapters."../море 50%?"]\nname = "Sea"\ntext = "See [[b6]]."'
    opened = open_game("beyond", (Source("p.toml", f'game = "beyond"\n{odd}'),))
    files = site_files(bind(Manuscript(opened, opened.library.RULES())), {})
    pages = {name: files[name].decode() for name in files if name.endswith(".html")}
    ids = {name: set(re.findall(r' id="([^"]+)"', html)) for name, html in pages.items()}
    assert not re.search(r"[/\\?%:]", "".join(files))
    for name, html in pages.items():
        for file, _, id in (
            each.partition("#") for each in re.findall(r'<a[^>]* href="(.+?)"', html)
        ):
            assert id in {"", *ids[unquote(file) or name]}, (name, file, id)
    [sea] = [html for html in pages.values() if "<title>Sea ·" in html]
    assert 'href="rules.html#B6"' in sea


@pytest.mark.parametrize("game", GAME_IDS)
def test_scenes_ask_for_facts_in_words(game):
    library = open_game(game).library
    said = {book_of(game).fact_words(fact, library) for fact in library.facts()}
    assert len(said) == len(library.facts()) and all(yes != no for yes, no in said)
    assert not re.search(r"coin − \d|[Tt]he target (gains|befriends)", words(page(game)))


def test_a_reader_is_told_where_a_foe_belongs_and_which_difficulty_is_which():
    journey = open_game("beyond").library.journeys["long-odds"]
    kinds = dict(re.findall(r'id="([\w.-]+)">\s*<header>.*?"kind">(.*?)<', page("beyond"), re.S))
    assert kinds["foes.dealer"].startswith("Boss · The Morning Stakes")
    for number, act in enumerate(journey.acts, 1):
        boss = journey.scenes[act.bosses[0]].fight.foes[0].foe
        assert kinds[f"foes.{boss}"] == f"Boss · The Long Odds, act {number}"
    assert kinds[f"house_rules.{journey.difficulties[2]}"] == "Difficulty 3"


def test_no_entry_states_a_rule_value_that_the_author_has_changed():
    text = words(page("beyond", target=13, baize_size=7))
    assert not re.search(r"passes a Check: 9\b|[Hh]olds? (six|a sixth)", text)


@pytest.mark.parametrize("game", GAME_IDS)
def test_origins_and_keys_come_only_when_asked_for_and_the_credit_always(game):
    keys = [name for name in describe(open_game(game).library.RULES) if "_" in name]
    asides = re.compile("|".join([r"Origin:|\bdraft\b|our (reading|addition)", *keys]))
    plain, credit = words(page(game)), open_game(game).about.credit
    assert credit in plain
    assert not asides.findall(plain.replace(credit, ""))
    assert {"Origin:", "our addition"} <= {m[0] for m in asides.finditer(page(game, origins=True))}


def test_a_target_changes_the_rule_its_example_and_its_odds():
    text = words(page("beyond", target=13))
    assert "13 or more" in text and "Q♦ counts 12, +1 Sense: 13 against 13, a pass" in text
    assert not re.search(r"\b9 or more|against 9\b|\b9 against", text)
    row = re.search(r"<td>\+2</td>\s*<td>(\d+)%", page("beyond", target=13))
    assert int(row[1]) == round(100 * check_odds(2, rules={"target": 13}))


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_numeric_rule_value_is_stated_and_its_old_wording_is_gone(game):
    opened = open_game(game)
    defaults = opened.library.RULES()
    source = defaults.RULEBOOK.read_text("utf-8")
    source += (opened.about.folder / "reference.md").read_text("utf-8")

    def articles(rules):
        script = Manuscript(opened, rules)
        parts = (making_part(script), rules_part(script), reference_part(script))
        return {a.anchor: words(a.html) for p in parts for s in p.sections for a in s.articles}

    before = articles(defaults)
    for value in describe(type(defaults)).values():
        if type(value.default) is not int:
            continue
        new = value.default + 2 if value.default + 2 <= value.high else value.default - 2
        after = articles(replace(defaults, **{value.name: new}))
        said = re.compile(rf"(?<!\d){abs(new)}(?!\d)")
        assert any(said.search(after[at]) for at in after if after[at] != before[at]), value.name
        # Each place that stated the old value, known by the words on either side of it.
        text = " ".join(after.values())
        for link in rulebook.STATED.finditer(source):
            if link["name"] == value.name:
                line = source[source.rfind("\n", 0, link.start()) + 1 :].partition("\n")[0]
                old = words(rulebook.Voice(defaults, origins=False).html(line.replace("|", " ")))
                assert old not in text, (value.name, old)


def test_a_pack_gives_the_title_chapters_and_wordings_and_drops_the_starter(tmp_path):
    publish("beyond", tmp_path, [CHANGED], ["spring-tide"])
    html = "".join(path.read_text("utf-8") for path in tmp_path.glob("*.html"))
    text = words(html)
    for said in (
        *("Salt & <b>Silver</b>", "A. N. Author", "You need 13 to get home", "There are three"),
        *("Chancing it", "Turn up 2 cards. Reach 13", "both, added together", "Armour: 1"),
        *("Exciseman <i>Gaunt</i>", "<script>alert(1)</script>", "Tabletop Books Dinner"),
        *SECRETS,
        "The wheel still turns",
    ):
        assert said in text
    assert not re.search("<script>|<b>Silver|<i>Gaunt|<img", html)
    assert 'href="chapters.coast.html"' in (tmp_path / "pages.the-mill.html").read_text("utf-8")
    assert 'href="about-classes.html#classes.runner" data-page' in html
    assert re.search(r"−1 coin\. ?When you pass", text)
    assert not re.search("Nobody reads this|Making a Check|Pallbearer|Empty Coat", text)
    assert 'id="items.hip-flask"' in html, "the author's class still needs it"


def test_a_long_list_is_printed_whole():
    omens = [f"Omen number {number}" for number in range(14)]
    head = '[[house_rules.omens.triggers]]\nwhen = "fail"\n'
    triggers = "".join(f'{head}effects = [{{ do = "say", text = "{omen}" }}]\n' for omen in omens)
    text = f'game = "beyond"\n[house_rules.omens]\nname = "Omens"\n{triggers}'
    html = page("beyond", [Source("omens.toml", text)])
    assert [omen for omen in omens if omen not in html] == []


def test_no_file_of_the_players_edition_holds_a_secret(tmp_path):
    publish("beyond", tmp_path, [CHANGED])
    publish("beyond", tmp_path, [CHANGED], players=True)
    for path in tmp_path.rglob("*"):
        assert not re.search("|".join([*SECRETS, r">417<"]), path.read_text("utf-8")), path
    assert "Runner" in (tmp_path / "about-classes.html").read_text("utf-8")


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_starter_players_edition_has_no_foe_and_no_scene(game):
    text, library = words(page(game, players=True)), open_game(game).library
    scenes = [scene for story in library.stories().values() for scene in story.scenes.values()]
    hidden = [each.text for each in (*library.foes.values(), *scenes)]
    hidden += [scene.notes for scene in scenes]
    assert not [each for each in hidden if each and " ".join(each.split())[:60] in text]


def _item(game, does):
    return Source("horn.toml", f'game = "{game}"\n[items.horn]\nname = "Horn"\n{does}')


@pytest.mark.parametrize(("game", "effects"), [("beyond", "effects"), ("through", "use")])
def test_only_the_gms_edition_names_a_foe_that_an_item_summons(game, effects):
    id, foe = next(iter(open_game(game).library.foes.items()))
    opened = open_game(game, (_item(game, f'{effects} = [{{ do = "summon", foe = "{id}" }}]'),))
    horn = opened.library.items["horn"]
    gm, players = (
        card(Manuscript(opened, opened.library.RULES(), hiding), "items", "horn", horn).words()
        for hiding in (False, True)
    )
    assert foe.name in gm
    assert foe.name not in players and "a foe" in players.lower()


def test_effects_are_told_as_a_person_would_say_them():
    beyond = words(page("beyond", [_item("beyond", 'effects = [{ do = "heal", amount = 999 }]')]))
    assert "When an enemy hits: they lose 2 Grit" in beyond
    assert "When it falls: everyone draws 2 cards" in beyond
    assert "Regain all Grit" in beyond
    filling = '{ do = "heal", amount = 999 }, { do = "restore", pool = "magic", amount = 999 }'
    through = words(page("through", [_item("through", f"use = [{filling}]")]))
    assert "heals fully" in through and "regains all Magic" in through


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('[wordings.B66]\ntext = "x"', "no rule “b66”"),
        ('[wordings.B6]\ntext = "{targit}"', "target"),
        ('[books.b]\nname = "x"\nleave_out = ["foe"]', "foes"),
        ('[books.b]\nname = "x"\nleave_out = ["foes.nobody"]', "nobody"),
        ('[books.b]\nname = "x"\ncover = "../a.png"', "beside the pack"),
    ],
)
def test_a_mistake_about_the_book_is_a_mistake_in_the_pack(written, cause):
    with pytest.raises(PackRefusal, match=cause):
        open_game("beyond", (Source("p.toml", f'game = "beyond"\n{written}'),))


def test_a_search_keeps_what_holds_every_word():
    opened = open_game("beyond", (open_source(CHANGED),))
    found = bind(Manuscript(opened, opened.library.RULES())).holding("ROUNDING half")
    assert [each.anchor for each in found.articles()] == ["G2"]
