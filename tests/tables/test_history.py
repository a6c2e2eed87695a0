"""Chat, the whole log, recaps and fairness."""

import json
import random
from collections import Counter

import msgspec
import pytest
from markdown_it import MarkdownIt

from tests.tables.room import GAMES, Room, texts, view
from veil.core.log import Line, Result
from veil.core.pieces.cards import DECK
from veil.core.play import Seat
from veil.tables.hall import Hall
from veil.tables.log.fairness import fairness
from veil.tables.log.lines import LogReader
from veil.tables.saves.records import Draw, Entry
from veil.tables.tape import deck_code


@pytest.mark.parametrize("typed", ["/roll 2d6+1", "/ROLL 2D6 + 1", "/r 2d6+1", "/roll2d6+1"])
def test_the_chat_rolls_dice(room, typed):
    _, player, other = room.table("beyond")
    room.do(player, "say", text=typed)
    line = other.log()[-1]
    first, second = (die.face for die in line.dice)
    assert line.text == f"Player 1 rolls 2d6+1 ({first} and {second}): {first + second + 1}."


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/roll", "Say what to roll"),
        ("/roll 2d", "how many sides"),
        ("/roll 9999999d999999999", "at most 1,000 dice"),
        ("/wisper GM the key", "did you mean “/whisper”"),
        ("/w Nobody the key", "no seat called"),
        ("/note the key", "Only the GM"),
    ],
)
def test_a_mistyped_chat_command_is_refused_and_never_said_aloud(room, typed, cause):
    refusal = room.refused(room.table("beyond")[1], "say", text=typed)
    assert cause in refusal.sentence and refusal.field == "text"


def test_a_whisper_reaches_its_two_seats_and_the_gm(room):
    gm, first, second, third = room.table("beyond", players=3)
    room.do(first, "say", text="/w player 2 I have the key")
    assert ["I have the key" in texts(seat) for seat in (gm, first, second)] == [True] * 3
    assert "I have the key" not in texts(third)


def test_a_run_of_secrets_pushes_nothing_out_of_a_players_log(room):
    gm, player, _ = room.table("beyond")
    for number in range(60):
        room.do(player, "say", text=f"Said {number}")
    for number in range(120):
        room.do(gm, "note", text=f"Noted {number}")
    with Room(room.database) as restarted:
        for each in (room, restarted):
            assert texts(each.sit(player)) == [f"Said {number}" for number in range(10, 60)]
            assert texts(each.sit(gm)) == [f"Noted {number}" for number in range(70, 120)]


def test_the_whole_log_reads_back_in_pages_and_is_searched_as_people_type(room):
    gm, player, _ = room.table("beyond")
    room.do(player, "say", text="The Café’s key is 100% brass")
    room.do(gm, "note", text="The key is false")
    said = [f"Line {number}" for number in range(230)]
    for text in said:
        room.do(player, "say", text=text)
    read, page = [], room.run(player.history())
    while read := [line.text for line in page.lines] + read:
        if not page.earlier:
            break
        page = room.run(player.history(page.earlier))
    assert read[-230:] == said and read[0].startswith("GM opens a table")

    def found(seat, search):
        return [line.text for line in room.run(seat.history(search=search)).lines]

    for search in ("KEY", "cafe's", "brass  café", "100%", "%"):
        assert found(player, search) == ["The Café’s key is 100% brass"]
    assert found(player, "false") == [] and found(gm, "key false") == ["The key is false"]


def test_t7_a_lost_memory_is_masked_everywhere_but_in_the_death(room):
    seats = gm, player, other = room.table("through")
    memories = view(player)["characters"][0]["memories"]
    for memory in memories:
        room.do(player, "say", text=f"I remember: {memory.upper()}")
    room.do(gm, "damage", character="Brann", amount=99)
    room.settle(seats)
    (lost,) = set(memories) - set(view(player)["characters"][0]["memories"])
    for seat in seats:
        play = [line for line in seat.log() if lost.lower() in line.text.lower()]
        assert [line.tone for line in play] == ["death"]
        assert room.run(seat.history(search=lost)).lines == play
    assert room.run(other.sessions())[0].markdown.count("forgotten") >= 1
    assert lost.upper().encode() in room.run(gm.export())
    while view(gm)["characters"][0]["humanity"] < 5:
        room.do(gm, "undo")
    assert f"I remember: {lost.upper()}" in texts(other)


@pytest.mark.parametrize("game", GAMES)
def test_each_session_has_a_recap_without_secrets_or_what_was_undone(room, game):
    gm, player, _ = room.table(game)
    room.do(player, "say", text="We set out")
    room.do(gm, "note", text="A secret")
    room.do(player, "whisper", to="GM", text="Another secret")
    room.do(player, "say", text="A slip")
    room.do(gm, "undo")
    if game == "beyond":
        room.do(gm, "end_session")
    room.do(gm, "begin_session")
    room.do(player, "say", text="We come home")
    first, second = (session.markdown for session in room.run(gm.sessions()))
    assert first.startswith("# The Lantern: session 1\n") and "> **Player 1:** We set out" in first
    assert not any(word in first for word in ("secret", "slip", "Undo", "come home"))
    assert second.startswith("# The Lantern: session 2\n") and "We come home" in second


@pytest.mark.parametrize(
    ("game", "foe", "end"),
    [("beyond", "deuce", "The conflict is over"), ("through", "husk", "The fight is")],
)
def test_a_recap_tells_how_a_fight_began_and_ended_but_not_each_blow(room, game, foe, end):
    gm, *players = room.table(game)
    room.do(gm, "add_foes", foes=[foe])
    room.do(players[0], "say", text="Have at you")
    while owing := next((each for each in players if each.prompt), None):
        room.run(owing.perform(msgspec.to_builtins(owing.prompt.options[0].command)))
    recap = room.run(gm.sessions())[0].markdown
    assert any(" attacks " in line.text for line in gm.log())
    assert all(words in recap for words in ("begins against", "Have at you", end))
    assert not any(words in recap for words in ("Round", " attacks "))


@pytest.mark.parametrize(
    "said",
    ["<b>Bob</b>", "[a](http://b.example)", "# *x* _y_ `z`", "1. one", "- a\n---", "a\\&amp;"],
)
def test_what_players_say_stays_text_in_a_recap(room, said):
    gm, player, _ = room.table("beyond")
    room.do(player, "say", text=f"So\n\n{said}")
    tokens = MarkdownIt().parse(room.run(gm.sessions())[0].markdown)
    assert [token.type for token in tokens[-2:]] == ["paragraph_close", "blockquote_close"]
    assert [(part.type, part.content) for part in tokens[-3].children] == [
        ("text", " ".join(said.split()))
    ]


def test_a_posted_recap_mentions_nobody(room):
    gm, player = room.table("beyond", 1)
    room.do(player, "say", text="Run, @everyone")
    recap = room.run(gm.sessions())[0].markdown
    assert "everyone" in recap and "@everyone" not in recap


def entries(*draws):
    return [Entry(1, 0, "a", "roll", "talk", (Line("Rolled."),), draws=draws)]


def test_fairness_sets_each_draw_against_the_deck_that_it_came_from():
    hearts, spade = DECK[:3], DECK[13]
    draw = Draw(cards=hearts[:2], deck=deck_code([*hearts, spade]))
    suits = fairness(entries(draw, draw), secrets=False).tallies[0]
    assert [(row.label, row.observed, row.expected) for row in suits.rows[:3]] == [
        ("Hearts", 4, 3.0),
        ("Spades", 0, 1.0),
        ("Diamonds", 0, 0.0),
    ]


def test_fairness_shows_a_loaded_die():
    (tally,) = fairness(entries(Draw(6, (1, 2, 3, 4, 5, 6, 6) * 60)), secrets=False).tallies
    assert tally.rows[5].expected == 70 and (tally.rows[5].low, tally.rows[5].high) == (55, 85)
    assert [row.low <= row.observed <= row.high for row in tally.rows] == [True] * 5 + [False]


def test_fairness_counts_undone_rolls_and_keeps_secret_ones_for_the_gm(room):
    gm, player, _ = room.table("beyond")
    room.do(player, "roll", dice="10d6")
    room.do(gm, "undo")
    room.do(gm, "roll", dice="5d6", secret=True)
    assert [room.run(seat.fairness()).tallies[-1].total for seat in (gm, player)] == [15, 10]


def test_a_live_table_draws_evenly_from_the_systems_randomness(room, monkeypatch):
    asked, stream = Counter(), random.Random(1)

    def urandom(size):
        asked["bytes"] += size
        return stream.randbytes(size)

    monkeypatch.setattr(random, "_urandom", urandom)
    monkeypatch.setattr("tests.tables.room.Hall", lambda store, _: Hall(store))
    with Room(room.database) as live:
        gm, player = live.table("beyond", players=1)
        for _ in range(6):
            live.do(gm, "roll", dice="1000d10")
        for _ in range(150):
            live.do(player, "check", character="Brann", attribute="health")
            live.take(player)
        tallies = live.run(gm.fairness()).tallies
    assert asked["bytes"] > 6_300
    assert [tally.total for tally in tallies] == [303, 303, 6_000]
    for tally in tallies:
        spread = sum((row.observed - row.expected) ** 2 / row.expected for row in tally.rows)
        assert spread < 35, tally  # Past the 99.9th percentile of χ² for 14 rows.


@pytest.mark.parametrize("kinds", [True, False], ids=["today", "stored without kinds"])
@pytest.mark.parametrize("scene", ["Session 2: The Court", "Session 2"])
def test_a_session_begins_a_recap_and_a_scene_named_like_one_does_not(room, scene, kinds):
    pack = (
        'game = "through"\n[adventures.court]\nname = "Court"\nstart = "hall"\n'
        f'[adventures.court.scenes.hall]\nname = "{scene}"\ntext = "All rise."\nending = "won"\n'
    )
    gm, _ = room.table("through", players=1)
    room.do(gm, "add_pack", file={"name": "court.toml", "text": pack})
    room.do(gm, "begin_adventure", adventure="court")
    room.do(gm, "begin_session")
    room.do(gm, "say", text="Where were we?")
    saved = json.loads(room.run(gm.export()))
    for line in (line for entry in saved["entries"] for line in entry.get("lines", ())):
        for key in () if kinds else ("kind", "result"):
            line.pop(key, None)
    first, second = room.run(room.run(room.hall.import_(json.dumps(saved).encode())).sessions())
    assert f"## {scene}\n\nAll rise." in first.markdown
    assert second.markdown == "# The Lantern: session 2\n\n> **GM:** Where were we?\n"


def test_a_forgotten_memory_is_masked_in_a_result_as_in_its_text():
    memory = "The lamp in my mother's window"
    line = Line(f"Brann invokes {memory}.", kind="cast", result=Result("Brann", using=memory))
    reader = LogReader(Seat("2a", "Ada"), (memory,))
    (read,) = reader.lines([Entry(1, 0, "2a", "cast", "move", (line,))])
    assert (read.kind, read.result) == ("cast", Result("Brann", using="[forgotten]"))
