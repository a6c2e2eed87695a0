"""G4: what an intent says is what happens, unless the players foil it."""

import random
from collections import Counter

from msgspec.structs import replace

from tests.tables.room import Room, view
from tests.through.table import GM, PASS, WATCHER, Table, seat_of
from veil.core.chance import Chance
from veil.games.through.death.death import FoeFell
from veil.games.through.fight.attacks.exchange import Exchanged
from veil.games.through.fight.attacks.maneuvers import Maneuvered
from veil.games.through.fight.evading import Covered, Evaded
from veil.games.through.fight.foes.foe_moves import MoveBegan, PhaseBegan, WindUpBroken, WoundUp
from veil.games.through.fight.rounds import RoundBegan, RoundOrdered
from veil.games.through.fight.turns import ActionLost
from veil.games.through.magic.casting import SpellCast
from veil.games.through.model.state import in_fight

PARTY = ("Aldric", "Brann", "Cora")
# As an earlier release wrote them, with orders and no moves.
PLAIN = """
[foes.brute]
name = "Brute"
hp = 20
[foes.slinger]
name = "Slinger"
weapon = { ranged = true }
orders = { target = "weakest" }
[foes.witch]
name = "Witch"
hp = 15
magic = 3
spells = ["cinder", "tithe"]
"""


def random_fight(seed):
    """Each event with the state before it, as players take any of their moves."""
    rng, table = random.Random(seed), Table(*PARTY[: 1 + seed % 3], pack=PLAIN)
    game, state, chance = table.game, table.state, Chance(seed)
    foes = rng.sample(sorted(game.library.foes), 3)
    seat, command = GM, game.read_command({"type": "add_foes", "foes": foes})
    for _ in range(120):
        for event in game.decide(state, seat, command, chance).events:
            yield game, state, event
            state = game.evolve(state, event)
        game.verify(state)
        if not state.fight:
            return
        seat = rng.choice([each for each in map(seat_of, PARTY) if game.owes(state, each)])
        moves = [m for m in game.moves(state, seat) if getattr(m, "question", 0)]
        moves = [m for m in moves if not getattr(m, "always", False)]
        if rng.random() < 0.9:
            moves = [m for m in moves if getattr(m, "action", "") != "flee"]
        command = rng.choice(moves)


def hold_to_intent(said, state, event, foiled):
    """Checks one event against what was said, and returns which foe acted and how, if one did."""
    fight, on = state.fight, None
    match event:
        case Exchanged() if event.attacker in state.foes:
            foe, on = event.attacker, event.defender
            # An intent shows the harm before any trigger.
            harms = [blow.harm for blow in event.blows if blow.by == foe and not blow.extras]
            if harms and foiled.isdisjoint((foe, on)) and on in said[foe].targets:
                assert said[foe].least <= harms[0] <= said[foe].most
        case SpellCast() if event.caster in state.foes:
            foe, on = event.caster, event.target
            assert said[foe].move == event.spell
        case MoveBegan() | WoundUp():
            foe = event.foe
            assert said[foe].move == state.foes[foe].kind.moves[event.move].name
            assert (said[foe].kind == "wind-up") == isinstance(event, WoundUp)
        case Evaded() | WindUpBroken():
            foe = event.foe
        case ActionLost() if event.who in state.foes:
            foe = event.who
            assert fight.withdrawn or not state.foes[foe].stamina
        case _:
            return None
    if on and on not in said[foe].targets:
        first = said[foe].targets[0]
        assert first not in fight.party or first in fight.withdrawn or f"cover {first}" in foiled
        return foe, "turned"
    return foe, type(event).__name__


def test_g4_over_random_play_every_foe_does_what_it_said():
    seen = Counter()
    for seed in range(90):
        said, acted, foiled = {}, set(), set()
        for game, state, event in random_fight(seed):
            if isinstance(event, RoundBegan):
                assert acted >= said.keys() & state.foes.keys()
            elif isinstance(event, RoundOrdered):
                said = {foe.name: foe.intent for foe in game.view(state, WATCHER).foes}
                assert all(said.values())
                acted, foiled = set(), set()
            elif isinstance(event, FoeFell):
                said.pop(event.foe, None)  # One who is summoned may take its name.
            elif isinstance(event, Covered):
                foiled |= {event.who, f"cover {event.friend}"}
            elif isinstance(event, Maneuvered):
                foiled.add(event.target)
            elif isinstance(event, WindUpBroken | PhaseBegan):
                foiled.add(event.foe)
            elif isinstance(event, Exchanged) and state.foes.get(event.defender):
                # An answering blow can use up what the foe's last attack left on it.
                foiled |= {event.defender} if state.foes[event.defender].statuses else set()
            if found := said and hold_to_intent(said, state, event, foiled):
                acted.add(found[0])
                seen[found[1]] += 1
    kinds = (Exchanged, SpellCast, MoveBegan, WoundUp, Evaded, WindUpBroken, ActionLost)
    assert seen.keys() == {"turned", *(kind.__name__ for kind in kinds)}


def test_t25_a_foe_keeps_its_aim_when_someone_else_engages_it():
    table = Table("Aldric", "Brann")
    table.fight(attack=1, contest=0)
    assert table.view.foes[0].intent.targets == ("Aldric",)
    table.wait("Aldric")
    table.attack("Brann", PASS, 1)
    table.act("Brann", "follow_up", choice="none")
    assert table.prompt("Aldric").text.startswith("Ghoul attacks Aldric")


def test_a_round_that_was_stored_with_no_aims_plays_on():
    table = Table("Aldric", "Brann", pack=PLAIN)
    table.gm("add_foes", foes=["brute"])
    table.wait("Aldric")
    table.wait("Brann")
    queue = tuple(replace(action, target="") for action in table.state.fight.queue)
    table.state = in_fight(table.state, queue=queue)
    assert table.view.foes[0].intent.targets == ("Aldric",)
    table.act("Aldric", "contest", PASS, 2, dice=0)
    assert table["Aldric"].hp == 14


def test_g4_undo_and_a_restart_bring_back_the_same_intents(tmp_path):
    database = f"sqlite:///{tmp_path}/veil.db"
    with Room(database) as room:
        gm, *players = room.table("through")
        room.do(gm, "add_foes", foes=["wax-hound", "tallow-ox", "chandler"])
        before = [foe["intent"] for foe in view(players[0])["foes"]]
        for player, name in zip(players, ("Brann", "Дарья"), strict=True):
            room.do(player, "declare", character=name, action="wait")
        while owing := [each for each in players if view(each)["prompt"]]:
            if view(gm)["fight"]["round"] > 1:
                break
            room.run(owing[0].perform(view(owing[0])["prompt"]["options"][0]["command"]))
        assert [foe["intent"] for foe in view(players[0])["foes"]] != before
        while view(gm)["fight"]["round"] > 1 or view(gm)["fight"]["phase"] != "Declare":
            room.do(gm, "undo")
    with Room(database) as room:
        assert [foe["intent"] for foe in view(room.sit(players[0]))["foes"]] == before


def test_a_spells_intent_spans_the_sums_that_its_cast_can_have():
    pack = """
    spells.zap = { name = "Zap", effects = [{ do = "harm", amount = "[sum]" }] }
    [foes.imp]
    name = "Imp"
    magic = 1
    spells = ["zap"]
    orders = { attack = 0 }
    add = { spell_bonus = -3 }
    """
    table = Table("Aldric", pack=pack)
    table.gm("add_foes", foes=["imp"])
    intent = table.view.foes[0].intent
    table.wait("Aldric", 1)
    assert (intent.least, intent.most, table["Aldric"].hp) == (1, 3, 15)
