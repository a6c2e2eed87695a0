"""The promises of the protocol under random play. `verify` checks pools and pairs at each step."""

import pytest
from msgspec import json
from msgspec.structs import replace

from tests.random_play import GM, PLAYERS, random_play, told
from tests.through.table import Table, game_with, refused
from veil.games.through.model.state import Action, Question, in_fight, put

HOUSE_RULES = [
    {},
    {"roll_under": "strict", "ten_fails": True, "compulsion": "choose", "clash": "melee"},
    {"stamina_regain": 3, "mishaps": False, "clash": "contested", "parry": 2},
    {"hp_die": 2, "damage_bonus": 9, "extra_magic": 4, "magic_die": 2},
    {"attacks": 3, "bleed": 1, "big": 8},
]


def holds(state):
    game = game_with()
    for who in game.view(state, GM).characters:
        assert len(who.memories) == who.humanity and 0 <= who.hp <= who.max_hp
        assert all(0 <= pool.left <= pool.most for pool in (who.stamina, who.magic))
        assert all(pair.left_value + pair.right_value == 10 for pair in who.stats)
    assert game.busy(state) == any(game.prompt(state, seat) for seat in (GM, *PLAYERS))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.sampled
def test_random_play(seed):
    rules = HOUSE_RULES[seed % len(HOUSE_RULES)]
    _, history = random_play(game_with(), seed, 200, rules, holds)
    lines = list(told(game_with(), rules, history))
    assert len(lines) > 50
    for line, state in lines:
        assert line.kind, line
        held = [memory.text for who in state.characters.values() for memory in who.memories]
        # Random play gives memories and names the same two words, so only sentences tell.
        sentences = [text for text in (*held, *state.erased) if text.count(" ") > 1]
        assert not any(text in json.encode(line.result).decode() for text in sentences)


def aldric(state, **changes):
    return put(state, replace(state.characters["Aldric"], **changes))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda s: aldric(s, stamina=3), "out of bounds"),
        (lambda s: aldric(s, magic=-1), "out of bounds"),
        (lambda s: aldric(s, hp=0), "dead are in a fight"),
        (lambda s: aldric(s, compulsions=("kneel", "kneel")), "twice"),
        (lambda s: replace(s, fight=None), "foes but no fight"),
        (lambda s: replace(s, questions=(Question(1, "contest", "Aldric", "Ghoul"),)), "nobody"),
        (lambda s: in_fight(s, engaged=(("Aldric", "Nobody"),)), "not in it"),
        (lambda s: in_fight(s, declared=(Action("Aldric", "wait"),)), "nobody can move"),
    ],
)
def test_a_state_that_play_cannot_reach_is_refused(spoil, cause):
    table = Table("Aldric")
    table.fight()
    with refused(cause):
        table.game.verify(spoil(table.state))
