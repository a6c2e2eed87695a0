"""A table of Through the Veil, driven by commands as a page sends them, with scripted dice."""

from functools import cache

import msgspec
import pytest

from tests.chance import Scripted
from veil.core.content.files import Source
from veil.core.play import Seat
from veil.core.refusal import Refusal
from veil.games import open_game

GM = Seat("gm", "GM", "gm", host=True)
WATCHER = Seat("tv", "Television", "watcher")
KINDS = ("home", "mother", "love", "heart_friend", "class")
PASS, FAIL = 1, 10


def seat_of(name):
    return GM if name == "GM" else Seat(name.lower(), f"{name}'s player")


@cache
def game_with(pack=""):
    sources = (Source("mine.toml", f'game = "through"\n{pack}'),) if pack else ()
    return open_game("through", sources)


def sheet(name="Aldric", hp=2, stamina=2, magic=0, **more):
    memories = {kind: f"What {name} knew of {kind}." for kind in KINDS}
    resources = {"hp": hp, "stamina": stamina, "magic": magic}
    return {"game": "through", "name": name, "resources": resources, "memories": memories, **more}


def refused(words):
    return pytest.raises(Refusal, match=words)


class Table:
    """Characters have no class, every stat at 5, bare hands and 16 hit points."""

    def __init__(self, *names, pack="", **rules):
        self.game = game_with(pack)
        self.state = self.game.start(rules)
        self.lines = []
        for name in names:
            self.join(name)

    def join(self, name, hp=2, stamina=2, magic=0, faces=None, **more):
        written = sheet(name, hp, stamina, magic, **more)
        return self.send(seat_of(name), "create_character", *(faces or [8] * hp), sheet=written)

    def send(self, seat, type, *dice, picks=(), **fields):
        """Returns what the log gains, as a player reads it. Every scripted die must be rolled."""
        return self.perform(seat, self.game.read_command({"type": type, **fields}), dice, picks)

    def perform(self, seat, command, dice=(), picks=()):
        chance = Scripted(dice, picks=picks)
        outcome = self.game.decide(self.state, seat, command, chance)
        assert not chance.faces, "scripted dice were left over"
        return self.absorb(outcome)

    def absorb(self, outcome):
        lines = []
        for event in outcome.events:
            lines += filter(None, [self.game.narrate(self.state, event)])
            self.state = self.game.evolve(self.state, event)
        self.game.verify(self.state)
        self.lines += lines
        return " ".join(line.text for line in lines if line.only is None)

    def act(self, name, type, /, *dice, **fields):
        return self.send(seat_of(name), type, *dice, character=name, **fields)

    def gm(self, type, *dice, **fields):
        return self.send(GM, type, *dice, **fields)

    def say(self, name, text):
        return self.absorb(self.game.hear(self.state, seat_of(name), text, Scripted()))

    def offers(self, name):
        prompt = self.prompt(name)
        others = self.game.options(self.state, seat_of(name))
        return {option.label: option for option in (*(prompt.options if prompt else ()), *others)}

    def tap(self, name, label, *dice, picks=()):
        return self.perform(seat_of(name), self.offers(name)[label].command, dice, picks)

    def odds(self, name, label):
        found = self.game.odds(self.state, seat_of(name), self.offers(name)[label].command)
        return {odds.of: odds.chance for odds in found}

    def prompt(self, name):
        return self.game.prompt(self.state, seat_of(name))

    def choices(self, name):
        prompt = self.prompt(name)
        return [option.label for option in prompt.options] if prompt else []

    def fight(self, *dice, **foe):
        """Against a ghoul of 20 hit points, who only contests unless `attack` is given."""
        return self.gm("make_up_foe", *dice, **{"name": "Ghoul", "hp": 20, "attack": 0, **foe})

    def attack(self, name, *dice, using=1, **fields):
        command = {"type": "declare", "character": name, "dice": using, **fields}
        return self.perform(seat_of(name), self.game.read_command(command), dice)

    def wait(self, name, *dice):
        return self.act(name, "declare", *dice, action="wait")

    def orders(self, name, *dice, **orders):
        asked = {"attack": "ask", "contest": "ask", "both_pass": "ask", "maneuver": "ask"}
        return self.gm("leave_orders", *dice, character=name, orders=asked | orders)

    def give(self, name, item):
        return self.gm("give_item", character=name, item=item)

    def compel(self, name, compulsion, **answer):
        self.gm("give_compulsion", character=name, compulsion=compulsion)
        self.act(name, "accept_compulsion", **answer)

    def die(self, name, bonus="combat"):
        """A whole death outside a fight, taking each first suggestion."""
        self.gm("damage", character=name, amount=999)
        self.act(name, "speak_memory")
        self.act(name, "choose_bonus", bonus=bonus)
        while prompt := self.prompt(name):
            self.perform(seat_of(name), prompt.options[0].command)

    def restart(self):
        stored = msgspec.json.encode(self.state)
        self.state = msgspec.json.decode(stored, type=self.game.state_type)

    @property
    def view(self):
        return self.game.view(self.state, WATCHER)

    def __getitem__(self, name):
        """A character, or a foe's numbers, as the players see them."""
        view = self.view
        foes = {foe.name: foe.numbers for foe in view.foes}
        return ({each.name: each for each in view.characters} | foes)[name]

    def stat(self, name, stat):
        pairs = self[name].stats
        return ({p.left: p.left_value for p in pairs} | {p.right: p.right_value for p in pairs})[
            stat
        ]
