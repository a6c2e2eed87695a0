"""Random harm to the data that people send, for the fuzzing tests."""

import copy
import os

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
"""Each round is another seed: `FUZZ_ROUNDS=50 pytest -k fuzz` looks further than the tests do."""

ODD = [
    *(0, 1, -1, 2, 7, 54, 999, 10**9, -(10**9), 2**63 - 1, 0.5, True, False),
    *(
        "",
        " ",
        "0",
        "-1",
        "RJ",
        "AH AH",
        "d0",
        "1000d1000000",
        "1-9",
        "[sum]",
        "\x00",
        "李雷",
        "x" * 81,
    ),
    *("y" * 80, "z" * 20_000),
    *([], {}, [[]], [{}], [0], [""], {"": ""}, {"type": "x"}),
]


def places(tree):
    """Each container in a tree of JSON, with each of its keys."""
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from places(tree[key])


def mutated(tree, rng, among=None):
    """A copy with a value dropped, repeated or replaced, by an odd one or by one from `among`."""
    tree = copy.deepcopy(tree)
    holder, key = rng.choice(list(places(tree)))
    luck, old = rng.random(), holder[key]
    if luck < 0.15:
        del holder[key]
    elif luck < 0.25 and isinstance(holder, list):
        holder.insert(key, old)
    elif luck < 0.6:
        alike = [h[k] for h, k in places(among or tree) if type(h[k]) is type(old)]
        holder[key] = copy.deepcopy(rng.choice(alike or ODD))
    else:
        alike = [each for each in ODD if type(each) is type(old)]
        holder[key] = copy.deepcopy(rng.choice(alike if alike and luck < 0.85 else ODD))
    return tree
