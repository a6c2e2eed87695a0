"""What a story offers is what happens, and to whom it was said to."""

from fractions import Fraction
from itertools import takewhile
from math import sqrt

import pytest
import tomli_w
from msgspec.structs import replace

from tests.adventure.playing import FORD, FRIEND, GM, HOST, Evening
from tests.tables.room import GAMES, Room, sheet, texts
from veil.adventure.referee import Referee
from veil.adventure.state import SceneEntered, SceneResultKnown, WayTaken
from veil.core.chance import Chance
from veil.core.pieces.cards import parse_cards
from veil.games import open_game
from veil.kit.party import with_character


def with_a_gm(game, *seats):
    """A starter adventure, with a ready-made character for each seat, or a bot for None."""
    evening = Evening()
    evening.referee = Referee(open_game(game))
    evening.state = evening.referee.start({})
    library = evening.referee.library
    for seat, id in zip(seats, library.characters, strict=False):
        evening.do(seat or GM, {"type": "take_ready_made" if seat else "add_bot", "character": id})
    evening.do(GM, {"type": "begin_adventure", "adventure": next(iter(library.adventures))})
    return evening


def settle(evening):
    while evening.referee.waiting(evening.state):
        prompts = {
            s: evening.referee.game.prompt(evening.state.play, s) for s in (HOST, FRIEND, GM)
        }
        seat = next(seat for seat, prompt in prompts.items() if prompt)
        evening.do(seat, prompts[seat].options[0].command)


def scenes_with_choices(evening):
    """The table on reaching each scene's choices, past any fight."""
    start = evening.state
    for id, scene in next(iter(evening.referee.library.adventures.values())).scenes.items():
        if scene.choices:
            evening.state = start
            evening.do(GM, {"type": "go_to_scene", "scene": id})
            settle(evening)
            evening.state = WayTaken().apply(evening.state)
            yield scene


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sampled
def test_a_bot_passes_the_storys_checks_as_often_as_is_shown(game):
    evening, chance = with_a_gm(game, None, None, None), Chance(1)
    referee, passes, expected, variance = evening.referee, 0, 0, 0
    for _ in scenes_with_choices(evening):
        for option in evening.asked(GM).values():
            for odds in referee.odds(evening.state, GM, option.command)[:1] * 20:
                events = referee.decide(evening.state, GM, option.command, chance).events
                passes += SceneResultKnown("passed") in events
                shown = Fraction(odds.chance)
                expected, variance = expected + shown, variance + shown * (1 - shown)
    assert expected > 150
    assert abs(passes - expected) < 3.5 * sqrt(variance)


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_that_changes_one_character_names_them_and_changes_no_other(game):
    evening, named = with_a_gm(game, HOST, FRIEND, FRIEND), 0
    referee = evening.referee
    if game == "beyond":
        # The first holds no pair, and so must not be the one who is said to show it.
        for name, rank in zip(list(evening.state.play.characters)[1:], "79", strict=True):
            pair = parse_cards(f"{rank}H {rank}S")
            evening.state = replace(
                evening.state, play=with_character(evening.state.play, name, baize=pair)
            )
    names = [member.name for member in referee.party(evening.state)]
    for scene in scenes_with_choices(evening):
        for label, option in evening.asked(GM).items():
            way = scene.choices[option.command.choice - 1].then
            if way and way.effects and all(e.to in ("self", "target") for e in way.effects):
                events = referee.decide(evening.state, GM, option.command, Chance(1)).events
                told = repr(list(takewhile(lambda e: not isinstance(e, SceneEntered), events)))
                assert [name for name in names if name in told] == [option.command.character]
                named += label.startswith(f"{option.command.character}: ")
    assert named >= {"beyond": 2, "through": 6}[game]


def test_the_gm_is_asked_who_pays_with_a_death():
    evening = with_a_gm("through", HOST, FRIEND)
    first, second = (member.name for member in evening.referee.party(evening.state))
    evening.do(GM, {"type": "go_to_scene", "scene": "gate"})
    settle(evening)
    assert f"{first}: Kneel, and pay with a death" in evening.asked(GM)
    evening.tap(GM, f"{second}: Kneel")
    assert [who.deaths for who in evening.state.play.characters.values()] == [0, 1]


def test_a_player_with_two_characters_is_asked_which_takes_the_graft():
    evening = with_a_gm("through", HOST, HOST)
    evening.do(GM, {"type": "go_to_scene", "scene": "snuffer"})
    evening.state, evening.referee = (
        WayTaken().apply(evening.state),
        Referee(evening.referee.game, True),
    )
    first, second = evening.state.play.characters
    before = evening.state.play.characters
    evening.tap(HOST, f"{second}: Breathe the flame in")
    after = evening.state.play.characters
    assert [len(after[n].traits) - len(before[n].traits) for n in (first, second)] == [0, 1]


def test_the_spoils_of_a_fight_wait_until_the_gm_says_whose_they_are():
    evening = with_a_gm("beyond", HOST, FRIEND)
    first, second = evening.state.play.characters
    evening.do(GM, {"type": "go_to_scene", "scene": "cloakroom"})
    evening.tap(GM, "Begin the fight")
    for foe in evening.state.play.conflict.foes:
        evening.do(GM, {"type": "remove_foe", "foe": foe})
    before = {name: len(evening.character(name).items) for name in (first, second)}
    assert list(evening.asked(GM)) == [f"{first} steps forward", f"{second} steps forward"]
    evening.tap(GM, f"{second} steps forward")
    assert [len(evening.character(name).items) - had for name, had in before.items()] == [0, 1]


def test_a_beaten_party_that_begins_again_is_told_that_it_rests_and_does():
    evening = with_a_gm("beyond", HOST)
    (name,) = evening.state.play.characters
    evening.do(GM, {"type": "damage", "character": name, "amount": 7})
    evening.do(GM, {"type": "close_adventure"})
    again = next(o for o in evening.referee.options(evening.state, GM) if o.label.endswith("again"))
    assert again.hint.startswith("The party rests first.")
    evening.do(GM, again.command)
    assert evening.character(name).grit == evening.character(name).max_grit


def midstream(room):
    host, friend = room.table("beyond", 1, gm=False)
    room.do(host, "add_pack", file={"name": "ford.toml", "text": FORD.read_text()})
    room.do(host, "begin_adventure", adventure="ford")
    room.do(friend, "choose_in_scene", choice=3, character="Brann")
    return host, friend


def test_a_pack_that_drops_the_scene_leaves_any_player_a_way_on_even_after_a_restart(room):
    host, friend = midstream(room)
    renamed = FORD.read_text().replace("river", "stream")
    room.do(host, "add_pack", file={"name": "ford.toml", "text": renamed})
    with Room(room.database) as restarted:
        friend = restarted.sit(friend)
        labels = [option.label for option in friend.prompt.options]
        assert labels == ["Go on from The near bank", "Set the adventure aside"]
        restarted.take(friend)
        assert friend.story.scene == "bank" and friend.prompt.text == "What do you do?"


def test_an_adventure_whose_pack_went_is_set_aside_and_resumes_when_it_is_back(room):
    host, friend = midstream(room)
    room.do(host, "add_pack", file={"name": "ford.toml", "text": 'game = "beyond"'}, replace=True)
    assert friend.prompt.text == "The Ford is no longer in this table's packs."
    room.take(friend)
    room.do(host, "add_pack", file={"name": "ford.toml", "text": FORD.read_text()}, replace=True)
    room.do(host, "resume_adventure", adventure="ford")
    assert friend.prompt.text == "Against you: Eel."


def as_file(written):
    return {"name": "brann.toml", "text": tomli_w.dumps(written)}


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_whose_name_is_taken_comes_in_under_another(room, game):
    _, player = room.table(game, 1)
    file = as_file(player.sheet("Brann"))
    assert room.refused(player, "upload_sheet", file=file).field == "name"
    room.do(player, "upload_sheet", file=file, name="Brann the Younger")
    assert any("Brann the Younger" in text for text in texts(player))


@pytest.mark.parametrize(("game", "other"), [GAMES, GAMES[::-1]])
def test_the_other_games_sheet_is_said_to_be_so(room, game, other):
    (gm,) = room.table(game, 0)
    refusal = room.refused(gm, "upload_sheet", file=as_file(sheet(other, "Brann")))
    assert f"is a sheet for {other.title()} the Veil" in refusal.sentence


@pytest.mark.parametrize(
    ("game", "rules"), [("beyond", {"points": 6}), ("through", {"resource_dice": 5})]
)
def test_b2_t1_only_a_new_sheet_is_held_to_this_tables_points(room, game, rules):
    _, player = room.table(game, 1)
    (gm,) = room.table(game, 0, rules=rules)
    assert room.refused(gm, "upload_sheet", file=as_file(sheet(game, "Brann"))).field == "file"
    room.do(gm, "upload_sheet", file=as_file(player.sheet("Brann")))
    assert gm.sheet("Brann")["name"] == "Brann"
