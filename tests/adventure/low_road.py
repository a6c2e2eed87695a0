"""A small journey that either game can play, made from its starter foes and items."""

from pathlib import Path

from veil.core.content.files import Source

_PARTS = {
    "beyond": {
        "FOE": "empty-coat",
        "STAT": "health",
        "GIVE": "give-item",
        "LOST": "dark",
        "CLASS": "pallbearer",
        "RULE": "target = 11",
        "COIN": "2",
        "WARES": '["hip-flask", "smelling-salts", "grave-salt", "lamp-oil"]',
    },
    "through": {
        "FOE": "husk",
        "STAT": "big",
        "GIVE": "give",
        "LOST": "last-rest",
        "CLASS": "oathless",
        "RULE": "flask_sips = 1",
        "COIN": '"2"',
        "WARES": '["eel-broth", "smelling-salts", "pitch-pot", "cold-coal"]',
    },
}
_FIGHT = """
[journeys.low-road.scenes.ID]
name = "The ID"
text = "They bar the way."
fight = { foes = [{ foe = "FOE" }], won.to = "onward", lost.to = "LOST" }
"""
_CHARM = """
[items.charm-N]
name = "Charm N"
text = "It is warm."
triggers = [{ when = "rest", effects = [{ do = "coin", amount = COIN }] }]

[rewards.charm-N]
effects = [{ do = "GIVE", item = "charm-N" }]
pools = ["fight", "elite", "boss", "level"]
"""
_JOURNEY = (Path(__file__).parent / "low_road.template").read_text("utf-8")


def text_of(game):
    fights = ("rats", "eels", "crows", "toads", "warden", "king", "queen")
    parts = [f'game = "{game}"', _JOURNEY, *(_FIGHT.replace("ID", id) for id in fights)]
    parts += [_CHARM.replace("-N", f"-{n}").replace(" N", f" {n}") for n in range(1, 17)]
    text = "\n".join(parts)
    for word, meaning in _PARTS[game].items():
        text = text.replace(word, meaning)
    return text


def pack(game, *changes):
    """Each change is a pair: some of its text, and what to put in its place."""
    text = text_of(game)
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return Source("low-road.toml", text)
