"""Pages and clocks: who reads them, and that nothing written is lost."""

import msgspec
import pytest

from tests.tables.room import GAMES, as_json, texts, view
from veil.core.refusal import Forbidden, Refusal
from veil.screens.pages import notebook, table
from veil.tables import limits


def pages(sitting):
    return {page["id"]: page for page in view(sitting)["pages"]}


def text(sitting, id="gate"):
    return sitting.notebook.page(id).words.text


def earlier(room, sitting, id="gate"):
    return [version.text for version in room.run(sitting.versions(id))]


@pytest.mark.parametrize("game", GAMES)
def test_a_page_is_secret_until_shown_and_the_gms_part_for_good(room, game):
    gm, ana, ben = room.table(game)
    television = room.run(gm.add_watcher("TV"))
    before = view(ana, "seq")
    room.do(gm, "write_page", page="gate", title="The Gate", text="Rust.", notes="A mimic.")
    assert view(ana, "seq") == before and pages(gm)["gate"]["notes"] == "A mimic."
    room.do(gm, "show_page", page="gate", to="Player 1")
    assert pages(ana)["gate"]["text"] == "Rust."
    assert "Gate" not in str([view(ben), view(television)])
    room.do(gm, "show_page", page="gate")
    for seat in ana, ben, television:
        assert pages(seat)["gate"]["title"] == "The Gate" and "mimic" not in str(view(seat))
        assert (len(seat.notebook.search("RUST gate")), seat.notebook.search("mimic")) == (1, [])
    room.do(gm, "hide_page", page="gate")
    assert pages(ana) == {} and len(gm.notebook.search("mimic")) == 1


def test_a_player_keeps_their_own_pages_and_nobody_elses(room):
    gm, ana, ben = room.table("beyond")
    room.do(ana, "write_page", page="diary", title="Diary", text="I took it.")
    room.do(gm, "write_page", page="diary", notes="She lies.")
    assert pages(ben) == {} and "lies" not in str([view(ana), room.run(ana.versions("diary"))])
    assert isinstance(room.refused(ben, "write_page", page="diary", text="Mine"), Forbidden)
    assert isinstance(room.refused(ana, "write_page", page="diary", notes="Mine"), Forbidden)
    unknown = room.refused(ben, "show_page", page="nothing")
    assert room.refused(ben, "show_page", page="diary").sentence == unknown.sentence
    room.do(ana, "show_page", page="diary")
    assert text(ben, "diary") == "I took it."


def test_t7_a_lost_memory_is_masked_wherever_a_page_is_read_but_its_writer_loses_nothing(room):
    seats = gm, ana, ben = room.table("through")
    memories = view(ana)["characters"][0]["memories"]
    written = "\n\n".join(f"Diary: {each.upper()}" for each in memories)
    room.do(ana, "write_page", page="diary", title="Diary", text=written)
    room.do(ana, "show_page", page="diary")
    assert "forgotten]" not in table.table_page(ben)
    room.do(gm, "damage", character="Brann", amount=99)
    room.settle(seats)
    (lost,) = set(memories) - set(view(ana)["characters"][0]["memories"])
    for seat in seats:
        for read in (table.table_page(seat), notebook.panel(seat, "diary")):
            assert read.count("Diary: [forgotten]") == 1
        assert seat.notebook.search(lost) == []
    assert "Diary: [forgotten]" in pages(ben)["diary"]["text"]
    assert pages(ana)["diary"]["text"] == written


def test_a_host_with_no_gm_reads_no_other_players_page_but_ticks_an_open_clock(room):
    host, friend = room.table("through", players=1, gm=False)
    room.do(friend, "write_page", page="diary", text="Mine.")
    room.do(friend, "set_clock", page="vow", title="Vow", segments=4, shown=True)
    room.do(host, "set_clock", page="vow", filled=1)
    assert list(pages(host)) == ["vow"] and pages(friend)["vow"]["clock"]["filled"] == 1


def test_no_undo_reaches_a_page_or_a_clock(room):
    gm, _ = room.table("beyond", players=1)
    before = view(gm)["characters"]
    room.do(gm, "damage", character="Brann", amount=1)
    room.do(gm, "write_page", page="gate", text="Rust.")
    room.do(gm, "show_page", page="gate")
    room.do(gm, "set_clock", page="doom", segments=4, filled=2)
    written = pages(gm)
    room.do(gm, "undo")
    assert (view(gm)["characters"], pages(gm)) == (before, written)


def test_typing_adds_one_entry_and_one_version_for_each_spell(room, monkeypatch):
    (gm,) = room.table("beyond", players=0)
    seq, lines, typed = gm.seq, texts(gm), ""
    for word in ["word"] * 50:
        room.do(gm, "write_page", page="gate", base_text=typed, text=(typed := f"{typed} {word}"))
    assert (gm.seq, texts(gm), text(gm), earlier(room, gm)) == (seq + 1, lines, typed.strip(), [])
    monkeypatch.setattr("veil.tables.notebook.commands.SPELL_SECONDS", 0)
    room.do(gm, "write_page", page="gate", base_text=typed, text=f"{typed}.")
    assert earlier(room, gm) == [typed.strip()]


def test_words_wiped_by_a_slip_can_be_brought_back(room):
    (gm,) = room.table("beyond", players=0)
    long = "The gate is rusted shut, and has been since the flood."
    room.do(gm, "write_page", page="gate", base_text="", text=long)
    room.do(gm, "write_page", page="gate", base_text=long, text="x")
    room.do(gm, "restore_page", page="gate", version=1)
    assert (text(gm), earlier(room, gm)) == (long, ["x", long])
    assert "no longer kept" in room.refused(gm, "restore_page", page="gate", version=9).sentence


def test_a_player_who_restores_their_page_leaves_the_gms_part_as_it_is(room):
    gm, ana = room.table("beyond", 1)
    room.do(ana, "write_page", page="diary", title="Diary", text="I took it.")
    room.do(gm, "write_page", page="diary", text="I never took it.", notes="She lies.")
    room.do(ana, "restore_page", page="diary", version=1)
    diary = pages(gm)["diary"]
    assert (diary["text"], diary["notes"]) == ("I took it.", "She lies.")


def test_two_tabs_lose_neithers_text_and_a_resend_repeats_nothing(room):
    (gm,) = room.table("beyond", players=0)
    room.do(gm, "write_page", page="gate", text="Rust.")
    for written in "Moss. Rust.", "Rust. Ivy.", "Rust. Ivy.":
        room.do(gm, "write_page", page="gate", base_text="Rust.", text=written)
    assert text(gm) == "Moss. Rust. Ivy."


def test_the_bin_gives_a_page_back_as_a_secret_and_erasing_leaves_nothing(room):
    gm, ana = room.table("beyond", players=1)
    for words in "Rust.", "Moss.":
        room.do(gm, "write_page", page="gate", text=words)
    room.do(gm, "show_page", page="gate")
    assert "in the bin" in room.refused(gm, "remove_page", page="gate", erase=True).sentence
    room.do(gm, "remove_page", page="gate")
    assert pages(gm) == {} and ana.notebook.bin == []
    room.do(gm, "restore_page", page="gate")
    assert text(gm) == "Moss." and pages(ana) == {}
    room.do(gm, "remove_page", page="gate")
    room.do(gm, "remove_page", page="gate", erase=True)
    assert not any(words in room.run(gm.export()) for words in (b"Rust.", b"Moss."))


def test_links_outlast_a_new_title_and_name_only_what_the_reader_can_open(room):
    gm, ana = room.table("beyond", players=1)
    room.do(gm, "write_page", page="a", title="Mill")
    room.do(gm, "write_page", page="b", title="Road", text="To the [[mill]].")
    room.do(gm, "write_page", page="c", title="Plot", text="Burn the [[Mill]].")
    room.do(gm, "write_page", page="d", title="Inn", notes="Sees the [[Mill]].")
    room.do(gm, "write_page", page="a", title="Old Mill")
    for id in "abd":
        room.do(gm, "show_page", page=id)
    linking = [{p.id for p in s.notebook.links_to(s.notebook.page("a"))} for s in (gm, ana)]
    assert linking == [set("bcd"), {"b"}]


def test_a_search_forgives_case_and_accents_and_puts_titles_first(room):
    (gm,) = room.table("beyond", players=0)
    room.do(gm, "write_page", page="a", title="Éloïse’s café")
    room.do(gm, "write_page", page="b", title="Road", text="Past eloise's CAFE, to 古い門.")
    found = [[page.id for page in gm.notebook.search(q)] for q in ("eloise's cafe", "古い", "x")]
    assert found == [["a", "b"], ["b"], []]


def test_a_clock_is_told_to_those_who_see_it_and_cannot_be_overfilled(room):
    gm, ana = room.table("beyond", players=1)
    room.do(gm, "set_clock", page="doom", title="The flood", segments=4)
    room.do(gm, "set_clock", page="doom", filled=3)
    assert "flood" not in str(view(ana)) and texts(gm)[-1] == "“The flood” stands at 3 of 4."
    assert "only 4" in room.refused(gm, "set_clock", page="doom", filled=5).sentence
    room.do(gm, "show_page", page="doom")
    assert isinstance(room.refused(ana, "set_clock", page="doom", filled=0), Forbidden)
    room.do(gm, "set_clock", page="doom", filled=4)
    assert texts(ana)[-1] == "“The flood” is full."


def test_the_gm_alone_speaks_as_someone_else_and_never_as_a_player(room):
    gm, ana = room.table("beyond", players=1)
    room.do(gm, "say", text="Go home.", **{"as": "The miller"})
    room.do(gm, "say", text="/as Old Nan: It is 9:30.")
    said = [(line.speaker, line.text) for line in ana.log()[-2:]]
    assert said == [("The miller", "Go home."), ("Old Nan", "It is 9:30.")]
    assert isinstance(room.refused(ana, "say", text="/as Nan: Hello"), Forbidden)
    assert "at this table" in room.refused(gm, "say", text="/as brann: I give up").sentence
    assert "/as The miller:" in room.refused(gm, "say", text="/as Nan hello").sentence


@pytest.mark.parametrize(("limit", "most"), [("PAGES", 1), ("NOTEBOOK_CHARACTERS", 7)])
def test_a_full_notebook_says_so_and_can_still_be_shortened(room, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    (gm,) = room.table("beyond", players=0)
    room.do(gm, "write_page", page="gate", text="Rust.")
    assert f"at most {most}" in room.refused(gm, "write_page", page="b", text="Moss.").sentence
    room.do(gm, "write_page", page="gate", text="R.")


def test_a_view_names_every_page_but_stays_small(room):
    (gm,) = room.table("beyond", players=0)
    for number in range(60):
        room.do(gm, "write_page", page=f"p{number}", text="word " * 200)
    assert [("text" in page) for page in pages(gm).values()] == [True] * 20 + [False] * 40


@pytest.mark.parametrize(
    "harm", [{"staged": 99}, {"clock": {"segments": 2, "filled": 3}}, {"id": "a\x00"}]
)
def test_an_import_refuses_a_page_that_cannot_be(room, harm):
    (gm,) = room.table("beyond", players=0)
    room.do(gm, "write_page", page="gate", text="Rust.")
    file = as_json(msgspec.Raw(room.run(gm.export())))
    file["notebook"]["pages"][0] |= harm
    with pytest.raises(Refusal, match="because of its notebook"):
        room.run(room.hall.import_(msgspec.json.encode(file)))
