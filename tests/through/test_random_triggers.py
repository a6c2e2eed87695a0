"""The protocol's promises hold under random play, whatever triggers a pack is made of."""

import json
from random import Random

import pytest

from tests.random_play import random_play
from tests.through.table import game_with
from tests.through.test_random_play import holds
from veil.adventure.automatic.runs import play_out
from veil.games.through.model.vocabulary import IN_THE_BLOW, WITH_ANOTHER

COUNTERS = '[counters.fury]\nname = "Fury"\n[counters.dread]\nname = "Dread"\nshared = true\n'


def inline(table):
    def written(value):
        return f"[{', '.join(map(inline, value))}]" if type(value) is list else json.dumps(value)

    return f"{{ {', '.join(f'{key} = {written(value)}' for key, value in table.items())} }}"


def random_trigger(random, library, moment):
    terms = [*library.vocabulary().terms.values(), *moment.terms * 5]
    numbers = [term.id for term in terms if term.kind == "number"]
    amount = random.choice(["1", "d4", f"lower of 5 and {random.choice(numbers)}"])
    ask = random.random() < 0.2
    effects = [
        *({"do": verb, "amount": amount} for verb in ("harm", "heal", "coin") * 2),
        *({"do": verb} for verb in ("strike", "shove", "forget", "compel", "level", "kill")),
        *({"do": verb, "pool": "stamina"} for verb in ("drain", "restore") * 2),
        *({"do": "counter", "counter": id, "amount": amount} for id in library.counters),
        {"do": "status", "status": random.choice(list(library.statuses))},
        {"do": "summon", "foe": random.choice(list(library.foes))},
        {"do": "say", "text": "A bell rings."},
    ]
    if moment.id in IN_THE_BLOW and not ask:
        effects += [{"do": "damage", "amount": f"2 - ({amount})"}] * 20
    reach = ["self", "party", "foes", "friends", "engaged"]
    reach += ["other"] * 3 if moment.id in WITH_ANOTHER else []
    return {
        "when": moment.id,
        "who": random.choice(["me", "me", "friend", "enemy", "anyone"]) if moment.you else "me",
        "if": random.choice(["", "I am hurt", f"{random.choice(numbers)} is at most d6"]),
        "at_most": random.choice(["", "once a round", "twice a fight", "once a rest"]),
        "ask": ask,
        "effects": [each | {"to": random.choice(reach)} for each in random.sample(effects, 2)],
    }


@pytest.mark.parametrize("seed", range(8))
def test_g3_random_play_with_random_triggers(seed):
    random, library = Random(seed), game_with(COUNTERS).library
    moments = list(library.vocabulary().moments.values())
    pack = f'{COUNTERS}[house_rules.chaos]\nname = "Chaos"\n'
    for key, count in (("triggers", 20), ("foe_triggers", 14), ("table_triggers", 5)):
        chosen = (random_trigger(random, library, each) for each in random.sample(moments, count))
        pack += f"{key} = [{', '.join(map(inline, chosen))}]\n"
    rules = {"sets": "chaos", "memory_lost": "choose", "stamina_die": 12 - seed}
    _, history = random_play(game_with(pack), seed, 120, rules, holds)
    assert "TriggerFired" in repr(history)
    played = play_out(
        game_with(pack), "tallow-road", ["maud", "pike"], seed=seed, house_rules=rules
    )
    assert any(line.endswith(": Chaos.") for line in played.log)
