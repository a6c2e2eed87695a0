"""What a table makes is its own pack."""

import pytest

from tests.tables.room import GAMES, view
from veil.core.content.made.renaming import renamed
from veil.games.through.model.content import Status

FOE = {"beyond": {"wounds": 7, "harm": 3}, "through": {"hp": 9}}


def write(room, host, section, id="", **entry):
    return room.do(host, "write_entry", section=section, id=id, entry=entry)


def library(sitting):
    return sitting.referee.library


def reopened(room, host):
    """The table as it comes back from its export."""
    return room.run(room.hall.import_(room.run(host.export())))


@pytest.mark.parametrize("game", GAMES)
def test_an_entry_is_made_played_changed_and_deleted(room, game):
    host, *_ = room.table(game)
    write(room, host, "foes", name="The Tallow King", **FOE[game])
    room.do(host, "add_foes", foes=["The Tallow King"])
    played = host.game
    write(room, host, "foes", "the-tallow-king", name="Wick", **FOE[game])
    assert library(host).foes["the-tallow-king"].name == "Wick"
    assert library(reopened(room, host)).foes == library(host).foes
    room.do(host, "write_entry", section="foes", id="the-tallow-king", delete=True)
    assert "the-tallow-king" not in library(host).foes
    assert host.game == played


def test_a_pasted_table_takes_its_id_from_its_heading(room):
    host, *_ = room.table("through")
    write(room, host, "tables", paste="Flotsam (d4)\n1-3 A shoe\n4 The vicar")
    assert library(host).tables["flotsam"].name == "Flotsam"


def test_an_entry_meets_the_checks_of_a_file(room):
    host, *_ = room.table("beyond")
    foe = {"name": "Moth", "wounds": 0, "harm": 1}
    assert room.refused(host, "write_entry", section="foes", entry=foe).field == "entry.wounds"
    foe |= {"wounds": "2", "attacks": [{"status": "nonesuch"}]}
    refusal = room.refused(host, "write_entry", section="Foes", entry=foe)
    assert refusal.field == "entry.attacks.1.status"
    assert room.refused(host, "write_entry", section="fose", entry=foe).field == "section"


def test_unfinished_work_is_kept_while_play_goes_on_with_what_was_sound(room):
    host, *_ = room.table("beyond")
    write(room, host, "foes", name="Moth", wounds=2, harm=1)
    half = {"name": "Moth", "wounds": 9}
    room.do(host, "write_entry", section="foes", id="moth", entry=half, unfinished=True)
    assert library(host).foes["moth"].wounds == 2
    assert host.table.now.state.made["foes"]["moth"].latest == half


@pytest.mark.parametrize("game", GAMES)
def test_no_undo_takes_back_what_was_made(room, game):
    host, *_ = room.table(game)
    before = host.game
    room.do(host, "say", text="Quiet now.")
    room.do(host, "make_up_foe", name="Moth")
    write(room, host, "items", name="Wick")
    room.do(host, "undo")
    assert host.game == before
    room.do(host, "undo")
    assert "Quiet now." not in str(view(host))
    for table in (host, reopened(room, host)):
        assert library(table).foes["moth"].name == "Moth"
        assert "wick" in library(table).items


@pytest.mark.parametrize("game", GAMES)
def test_making_up_keeps_each_different_entry_once(room, game):
    host, *_ = room.table(game)
    for text in ("Grey.", "Grey.", "White.", "White."):
        room.do(host, "make_up_foe", name="Moth", text=text, prepare=True)
    room.do(host, "give_item", character="Brann", item={"name": "Wick"})
    room.refused(host, "give_item", character="Nobody", item={"name": "Wax"})
    made = {section: list(ids) for section, ids in host.table.now.state.made.items()}
    assert made == {"foes": ["moth", "moth-2"], "items": ["wick"]}


def test_two_tabs_lose_neither_edit(room):
    host, *_ = room.table("beyond")
    base = {"name": "Moth", "wounds": 2, "harm": 1, "text": "Grey. It waits."}
    write(room, host, "foes", **base)
    for change in (
        {"wounds": 5, "text": "White. It waits.", "attacks": [{"name": "dust"}]},
        {"harm": 4, "text": "Grey. It waits. It hums.", "attacks": [{"name": "wing"}]},
    ):
        room.do(host, "write_entry", section="foes", id="moth", base=base, entry=base | change)
    moth = library(host).foes["moth"]
    assert (moth.wounds, moth.harm, moth.text) == (5, 4, "White. It waits. It hums.")
    assert {attack.name for attack in moth.attacks} == {"dust", "wing"}


def test_renaming_mends_whatever_names_the_entry(room):
    host, *_ = room.table("beyond")
    write(room, host, "items", name="Wick")
    write(room, host, "items", name="Wick box")
    write(room, host, "classes", name="Chandler", aspect="sense", gear=["wick", "wick-box"])
    trigger = {"when": "rest", "if": "has-wick and not has-wick-box"}
    trigger["effects"] = [{"do": "give-item", "item": "wick"}]
    write(room, host, "statuses", name="Lit", triggers=[trigger])
    refusal = room.refused(host, "write_entry", section="items", id="wick", delete=True)
    assert "“Chandler” and “Lit”" in refusal.sentence
    room.do(host, "write_entry", section="items", id="wick", new_id="taper")
    [mended] = library(host).statuses["lit"].triggers
    assert library(host).classes["chandler"].gear == ("taper", "wick-box")
    assert (mended.condition, mended.effects[0].item) == ("has-taper and not has-wick-box", "taper")
    write(room, host, "items", "wick", name="From a form left open")
    assert library(host).items["taper"].name == "From a form left open"
    assert "wick" not in library(host).items


@pytest.mark.parametrize(
    ("section", "written"),
    [
        ("statuses", "I am {} and the party is not {} and status is {}"),
        ("statuses", "I'm {} and status is burning or {}"),
        ("items", "I have the {} or anyone has no {} or I have old wick box"),
        ("counters", "my {} is at least 2 or I am old wick"),
    ],
)
def test_renaming_mends_a_condition_that_is_written_in_plain_words(section, written):
    def status(name):
        return {"triggers": [{"when": "status", "if": written.replace("{}", name)}]}

    mended = renamed(status("Old Wick"), Status, section, "old-wick", "taper")
    assert mended == status("taper")


def test_an_entry_waits_for_a_pack_that_was_taken_back(room):
    host, *_ = room.table("beyond")
    file = {"name": "wax.toml", "text": 'game = "beyond"\n[items.wax]\nname = "Wax"'}
    room.do(host, "add_pack", file=file)
    write(room, host, "classes", name="Chandler", aspect="sense", gear=["wax"])
    room.do(host, "undo")
    assert "chandler" not in library(reopened(room, host)).classes
    room.do(host, "add_pack", file=file)
    assert "chandler" in library(host).classes


@pytest.mark.parametrize("game", GAMES)
def test_players_see_nothing_of_what_is_in_store(room, game):
    host, player, _ = room.table(game)
    before = view(player, "seq")
    write(room, host, "foes", name="Moth", **FOE[game])
    for section in {"items", "statuses", "spells", "abilities"} & set(library(host).contents()):
        write(room, host, section, name="Secret", text="Secret.")
    assert view(player, "seq") == before


def test_an_edit_stores_that_entry_alone(room):
    host, *_ = room.table("beyond")
    write(room, host, "items", name="Tome", text="Long. " * 3000)
    sizes = [len(room.run(host.export()))]
    write(room, host, "items", name="Wick")
    edition = host.table.now.edition
    assert len(room.run(host.export())) - sizes[0] < 300
    room.do(host, "add_foes", foes=[next(iter(library(host).foes))])
    assert host.table.now.edition is edition
