"""G4: a foe's intent is known before the party acts, and is what then happens."""

import random

import pytest
from msgspec.structs import replace

from tests.beyond.table import GM, WATCHER, Table, game_with, refused, seat_of
from veil.core.chance import Chance
from veil.games.beyond.checks.draws import Drew
from veil.games.beyond.conflict.rounds import FoesAttacked
from veil.games.beyond.model.state import with_foe
from veil.kit.foes.plans import Plan

FOES = """
[foes.ogre]
name = "Ogre"
wounds = 12
harm = 2
pattern = ["smash", "plain"]

[foes.ogre.moves.smash]
name = "Smash"
wind_up = "It lifts the club."
poise = 2
attacks = [{ name = "the club", extra_harm = 3, status = "rattled" }]

[foes.wolf]
name = "Wolf"
wounds = 9
harm = 1
moves.cull = { name = "Cull", at = "weakest", attacks = [{}, {}] }
moves.never = { name = "Never", weight = 0 }

[foes.wave]
name = "Wave"
wounds = 9
harm = 1
moves.crash = { name = "Crash", at = "everyone", attacks = [{}] }
"""
MISS, HIT = "2C 3C", "KC QC"


def facing(foe, *names, **fields):
    table = Table(*(names or ["Brann"]), pack=FOES)
    table.gm("add_foes", foes=[foe], **fields)
    return table


def test_g4_a_foe_with_only_attacks_says_what_to_whom_and_how_hard():
    table = Table("Brann", "Wren")
    table.fight(attacks=2, harm=3)
    intent = table["Ghoul"].intent
    assert (intent.kind, intent.targets, intent.most) == ("strike", ("Brann", "Wren"), 3)
    assert [(b.target, b.harm, b.resisted) for b in intent.blows] == [
        ("Brann", 3, "Health"),
        ("Wren", 3, "Health"),
    ]


def test_b26_a_hidden_foe_shows_its_target_and_no_number():
    table = Table("Brann")
    table.fight(attacks=3, harm=5, hidden=True)
    intent = table["Ghoul"].intent
    assert (intent.move, intent.targets, intent.blows) == ("An attack", ("Brann",), ())
    assert (intent.least, intent.most) == (None, None)
    assert table.game.view(table.state, GM).conflict.foes[0].intent.most == 5


def test_g4_a_blow_at_someone_who_leaves_first_finds_another_target():
    table = Table("Brann", "Wren")
    table.fight()
    assert table["Ghoul"].intent.targets == ("Brann",)
    table.gm("remove_character", character="Brann")
    assert table["Ghoul"].intent.targets == ("Wren",)


def test_g4_a_round_that_was_stored_with_no_plans_plays_on():
    table = Table("Brann")
    table.fight()
    table.state = with_foe(table.state, "Ghoul", plan=Plan(), planned=0)
    assert table["Ghoul"].intent is None
    assert "Ghoul attacks" in table.act("Brann", "end_turn", MISS)


def test_g4_moves_aim_as_they_are_written():
    assert facing("wave", "Brann", "Wren")["Wave"].intent.targets == ("Brann", "Wren")
    table = Table("Brann", "Wren", pack=FOES)
    wren = replace(table.state.characters["Wren"], grit=3)
    table.state = replace(table.state, characters={**table.state.characters, "Wren": wren})
    table.gm("add_foes", foes=["wolf"])
    assert [blow.target for blow in table["Wolf"].intent.blows] == ["Wren", "Wren"]


def test_g4_a_wind_up_takes_a_round_and_the_pattern_goes_on():
    table = facing("ogre")
    intent = table["Ogre"].intent
    assert (intent.kind, intent.most) == ("wind-up", None)
    assert intent.breaks == "2 wounds, a pair or Stagger"
    assert "It lifts the club." in table.act("Brann", "end_turn")
    assert (table["Ogre"].intent.move, table["Ogre"].intent.most) == ("Smash", 5)
    table.act("Brann", "end_turn", MISS)
    assert "loses 5 Grit" in table.act("Brann", "accept")
    assert (table["Ogre"].intent.move, table["Ogre"].intent.most) == ("A blow", 2)


def test_b28_wounds_from_both_rounds_break_a_wind_up():
    table = facing("ogre")
    table.act("Brann", "attack", HIT, foe="Ogre")
    table.act("Brann", "accept")
    assert table["Ogre"].intent.breaks.startswith("1 wound,")
    table.act("Brann", "attack", "KD QD", foe="Ogre")
    told = table.act("Brann", "accept")
    assert "Smash comes to nothing" in told
    assert "Ogre attacks" not in told


def test_b28_a_hand_breaks_a_wind_up_and_leaves_the_action():
    table = facing("ogre")
    with refused("does not hold a pair"):
        table.act("Brann", "break_wind_up", foe="Ogre")
    table.hold("Brann", "4H 4S 9D")
    assert "comes to nothing" in table.tap("Brann", "Break Smash")
    assert (table["Ogre"].intent, len(table["Brann"].baize)) == (None, 1)
    assert table.choices("Brann")[0] == "Attack Ogre"


def test_b28_bracing_halves_a_blow_and_keeps_off_what_it_brings():
    table = facing("ogre")
    assert "Brace" not in table.offers(seat_of("Brann"))
    table.act("Brann", "end_turn")
    assert table.choices("Brann") == ["Attack Ogre", "Brace"]
    brace = table.offers(seat_of("Brann"))["Brace"]
    assert "at most 2 Grit" in brace.hint
    [odds] = table.game.odds(table.state, seat_of("Brann"), brace.command)
    assert odds.chance == table.game.check_odds(table.state, "Brann", "health", False)[0].chance
    table.tap("Brann", "Brace", MISS)
    table.act("Brann", "accept")
    assert (table["Brann"].grit, table["Brann"].statuses) == (5, ())


def test_b28_a_guard_takes_a_friends_blows_at_half_the_cost():
    table = Table("Brann", "Wren", "Hob")
    table.fight(harm=4)
    table.tap("Wren", "Guard Brann")
    assert [(b.target, b.harm) for b in table["Ghoul"].intent.blows] == [("Wren", 2)]
    assert table["Wren"].cover == "Guarding Brann"
    with refused("Wren is already guarding Brann"):
        table.act("Hob", "guard", friend="Brann")
    with refused("To guard yourself, brace"):
        table.act("Hob", "guard", friend="Hob")
    table.act("Hob", "end_turn")
    table.act("Brann", "end_turn", MISS)
    table.act("Wren", "accept")
    assert (table["Brann"].grit, table["Wren"].grit) == (7, 5)


def test_g4_the_gm_changes_a_move_and_its_target():
    table = facing("ogre", "Brann", "Wren")
    table.gm("change_intent", foe="ogre", move="Plain", target="wren")
    assert (table["Ogre"].intent.kind, table["Ogre"].intent.targets) == ("strike", ("Wren",))
    table.gm("change_intent", foe="Ogre", move="Smash")
    assert table["Ogre"].intent.kind == "wind-up"
    with refused("Smash|smash"):
        table.gm("change_intent", foe="Ogre", move="smesh")
    with refused("Only the GM"):
        table.send(seat_of("Brann"), "change_intent", foe="Ogre", move="plain")


def test_g4_a_hidden_intent_shows_in_neither_the_view_nor_the_offers():
    seen = []
    for move, target in (("smash", "Brann"), ("plain", "Brann"), ("plain", "Wren")):
        table = facing("ogre", "Brann", "Wren")
        table.hold("Brann", "4H 4S")
        table.gm("hide_intent", foe="Ogre")
        assert table.gm("change_intent", foe="Ogre", move=move, target=target) == ""
        assert table["Ogre"].intent.kind == "unknown"
        assert table.game.view(table.state, GM).conflict.foes[0].intent.hidden
        seen.append((table.view, table.offers(seat_of("Brann"))))
    assert seen[0] == seen[1] == seen[2]


def test_b27_a_boss_acts_in_four_rounds_of_five_however_it_is_staggered():
    table = Table("Brann", grit=99)
    table.fight(wounds=60, harm=1, attacks=2)
    table.state = with_foe(table.state, "Ghoul", staggered=99)
    struck = []
    for _ in range(10):
        foretold = table["Ghoul"].intent is not None
        table.leave_in_deck(MISS)
        table.act("Brann", "end_turn", MISS if foretold else "")
        struck.append(table["Brann"].draw is not None)
        assert struck[-1] == foretold
        if struck[-1]:
            table.act("Brann", "accept")
    assert struck == [False, True, True, True, True] * 2


@pytest.mark.parametrize("seed", range(12))
def test_g4_in_random_fights_the_blows_are_those_that_were_shown(seed):
    """With Stagger, undo, cover, and characters who flee or go Down."""
    game, rng, chance = game_with(FOES), random.Random(seed), Chance(seed)
    names = ["Brann", "Wren", "Hob"]
    table = Table(pack=FOES, session_cards=5, grit=14)
    for name in names:
        command = {"type": "create_character", "sheet": _sheet(name)}
        table.state = _after(game, table.state, seat_of(name), game.read_command(command), chance)
    foes = rng.sample(sorted(game.library.foes), 3)
    muster = game.read_command({"type": "add_foes", "foes": foes})
    state, turns, history = _after(game, table.state, GM, muster, chance), 0, []
    for _ in range(250):
        if state.conflict is None:
            break
        if history and rng.random() < 0.05:
            state = history.pop()  # Undo
        elif rng.random() < 0.05:
            state = with_foe(state, rng.choice([*state.conflict.foes]), staggered=1)
        history.append(state)
        seat = rng.choice([seat for seat in map(seat_of, names) if game.owes(state, seat)])
        moves = game.moves(state, seat)
        move = rng.choice(moves) if rng.random() < 0.5 else moves[0]
        for event in game.decide(state, seat, move, chance).events:
            if isinstance(event, FoesAttacked | Drew) and state.conflict:
                shown = [
                    (foe.name, blow.target, blow.name.lower())
                    for foe in game.view(state, WATCHER).conflict.foes
                    for blow in (foe.intent.blows if foe.intent else ())
                ]
                if isinstance(event, FoesAttacked):
                    assert [(b.foe, b.character, b.attack.name) for b in event.blows] == shown
                    turns += 1
                elif (trial := event.draw.trial).attack:
                    assert (trial.foe, event.character, trial.attack.name) in shown or trial.pushed
            state = game.evolve(state, event)
        game.verify(state)
    assert turns


def _sheet(name):
    scores = {"health": 1, "sense": 1, "determination": 1, "charisma": 1}
    return {"name": name, "aspect": "health", "attributes": scores}


def _after(game, state, seat, command, chance):
    for event in game.decide(state, seat, command, chance).events:
        state = game.evolve(state, event)
    return state


def test_bracing_against_hidden_numbers_names_the_tables_own_share():
    table = Table("Brann", braced_harm=25)
    table.fight(hidden=True)
    assert "Lose 25% of the Grit" in table.offers(seat_of("Brann"))["Brace"].hint
