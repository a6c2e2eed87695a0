"""A recap tells the story, from a new log or from one that a release stored."""

from pathlib import Path

import pytest

from tests.tables.room import GAMES, NAMES, sheet
from veil.tables.log.recaps import deeds

RELEASED = Path(__file__).parents[1] / "fixtures" / "1.0.0"


def beats(room, seat):
    return [beat for recap in room.run(seat.recaps()) for beat in recap.beats]


@pytest.mark.parametrize(("game", "boss"), [("beyond", "The Dealer"), ("through", "The Snuffer")])
def test_a_boss_is_slain_in_the_recap(room, game, boss):
    gm, *players = room.table(game)
    room.do(gm, "add_foes", foes=[boss])
    if game == "beyond":
        room.do(gm, "overrule_foe", foe=boss, wounds=1, harm=1)
    else:
        room.do(gm, "damage", character=boss, amount=99)
    room.settle(players)
    (slain,) = (beat.text for beat in deeds(beats(room, gm)) if beat.kind == "slain")
    assert slain.startswith(f"{boss} is slain")
    assert f"**{slain}**" in room.run(gm.sessions())[0].markdown


@pytest.mark.parametrize(
    ("game", "foe", "told"),
    [
        ("through", {"hp": 1, "damage": "0", "mighty": True}, "Ogre is slain by Brann."),
        ("through", {"hp": 1, "damage": "0"}, "Brann strikes down Ogre."),
        ("beyond", {"wounds": 1, "harm": 0}, "Brann strikes down Ogre."),
    ],
)
def test_whoever_strikes_the_last_blow_is_named_once(room, game, foe, told):
    gm, player = room.table(game, 1)
    room.do(gm, "make_up_foe", name="Ogre", **foe)
    while gm.referee.game.fighting(gm.state.play):
        room.take(player)
        gm.renew()
    assert [b.text for b in beats(room, gm) if "Ogre" in b.text and "Brann" in b.text] == [told]


def test_the_best_hand_is_the_highest_played_in_its_session(room):
    gm, player, *_ = room.table("beyond")
    for name, each in gm.state.play.characters.items():
        room.do(gm, "take_cards", character=name, cards=" ".join(map(str, each.baize)))
    for hand, cards in (("pair", "KC KD"), ("three-of-a-kind", "2C 2D 2S"), ("pair", "AC AD")):
        room.do(gm, "give_cards", character="Brann", cards=cards)
        room.do(player, "play_hand", character="Brann", hand=hand)
    room.do(gm, "end_session")
    room.do(gm, "begin_session")
    first, second = room.run(gm.recaps())
    assert (first.best_hand.who, first.best_hand.hand) == ("Brann", "three-of-a-kind")
    assert sorted(map(str, first.best_hand.cards)) == ["2C", "2D", "2S"]
    assert (second.best_hand, second.best_of_adventure) == (None, first.best_hand)


@pytest.mark.parametrize("name", ["Brann", "Hob “Lucky” Marr"])
def test_t7_a_lost_memory_is_in_the_recap_once(room, name):
    [gm], written = room.table("through", 0), sheet("through", name)
    player = room.join(gm, "Ida")
    room.do(player, "create_character", sheet=written)
    room.do(gm, "damage", character=name, amount=99)
    room.settle([gm, player])
    (death,) = deeds(beats(room, gm))
    assert death.quote in written["memories"].values()
    assert room.run(gm.sessions())[0].markdown.count("under the lamp") == 1


@pytest.mark.parametrize("game", GAMES)
def test_with_no_gm_a_player_goes_by_their_characters_name(room, game):
    host, player, _ = room.table(game, gm=False)
    room.do(player, "say", text="Onward")
    room.do(player, "write_journal", text="It rained.")
    recap = room.run(host.sessions())[0].markdown
    assert f"**{NAMES[0]}:** Onward" in recap and f"{NAMES[0]} writes: It rained." in recap
    assert "Player" not in recap
    assert f"{NAMES[0]} and {NAMES[1]} join the story." in recap


@pytest.mark.parametrize("game", GAMES)
def test_a_released_log_is_told_by_kinds_too(room, game):
    host = room.run(room.hall.import_((RELEASED / f"{game}.veil.json").read_bytes()))
    told = beats(room, host)
    assert {"scene", "passage", "choice", "event"} <= {beat.kind for beat in told}
    assert not any(" against 9" in beat.text or "For sale" in beat.text for beat in told)
