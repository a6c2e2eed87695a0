"""A table of Beyond the Veil, driven by commands as a page sends them, with scripted cards."""

from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from tests.chance import Scripted
from veil.core.content.files import Source
from veil.core.pieces.cards import DECK, parse_cards
from veil.core.play import Seat
from veil.core.refusal import Refusal
from veil.games import open_game
from veil.games.beyond.model.state import SHARED, Deck

GM = Seat("gm", "GM", "gm", host=True)
WATCHER = Seat("tv", "Television", "watcher")
EVEN = {"health": 1, "sense": 1, "determination": 1, "charisma": 1}
BRANN = {"health": 0, "sense": -1, "determination": 4, "charisma": 1}


def seat_of(name):
    return Seat(name.lower(), f"{name}'s player")


@cache
def game_with(pack=""):
    sources = (Source("mine.toml", f'game = "beyond"\n{pack}'),) if pack else ()
    return open_game("beyond", sources)


def cards(text):
    return parse_cards(text)


class Table:
    """Baizes start empty, so that a script can name any card."""

    def __init__(self, *names, pack="", **rules):
        self.game = game_with(pack)
        self.state = self.game.start({"session_cards": 0, **rules})
        self.lines = []
        for name in names:
            self.join(name)

    def join(self, name, deal="", **sheet):
        sheet = {"name": name, "attributes": BRANN, **sheet}
        if "class" not in sheet:
            sheet.setdefault("aspect", "health")
        return self.send(seat_of(name), "create_character", deal, sheet=sheet)

    def send(self, seat, type, deal="", **fields):
        """Returns what the log gains, as a player reads it."""
        return self.perform(seat, self.game.read_command({"type": type, **fields}), deal)

    def perform(self, seat, command, deal=""):
        outcome = self.game.decide(self.state, seat, command, Scripted(cards=deal))
        lines = []
        for event in outcome.events:
            lines += filter(None, [self.game.narrate(self.state, event)])
            self.state = self.game.evolve(self.state, event)
        self.game.verify(self.state)
        self.lines += lines
        return " ".join(line.text for line in lines if line.only is None)

    def act(self, name, type, deal="", **fields):
        return self.send(seat_of(name), type, deal, character=name, **fields)

    def gm(self, type, deal="", **fields):
        return self.send(GM, type, deal, **fields)

    def check(self, name, deal, attribute="health", **fields):
        return self.act(name, "check", deal, attribute=attribute, **fields)

    def tap(self, name, label, deal=""):
        """Takes the option with this label from what the character's seat is offered."""
        seat = GM if name == "GM" else seat_of(name)
        return self.perform(seat, self.offers(seat)[label].command, deal)

    def offers(self, seat):
        prompt = self.game.prompt(self.state, seat)
        options = (*(prompt.options if prompt else ()), *self.game.options(self.state, seat))
        return {option.label: option for option in options}

    def choices(self, name):
        prompt = self.game.prompt(self.state, seat_of(name))
        return [option.label for option in prompt.options] if prompt else []

    def hold(self, name, held):
        self.gm("give_cards", character=name, cards=held)

    def fight(self, deal="", **foe):
        return self.gm("make_up_foe", deal, **{"name": "Ghoul", "wounds": 9, "harm": 2, **foe})

    def leave_in_deck(self, left):
        """Every other card that is not held goes to the discards."""
        free = {*self.deck.cards, *self.deck.discards} - set(cards(left))
        deck = Deck(cards(left), tuple(card for card in DECK if card in free))
        self.state = replace(self.state, decks={SHARED: deck})

    def restart(self):
        stored = msgspec.json.encode(self.state)
        self.state = msgspec.json.decode(stored, type=self.game.state_type)

    @property
    def deck(self):
        return self.state.decks[SHARED]

    @property
    def view(self):
        return self.game.view(self.state, WATCHER)

    def __getitem__(self, name):
        """A character or a foe, as the players see it."""
        view = self.view
        everyone = (*view.characters, *(view.conflict.foes if view.conflict else ()))
        return {each.name: each for each in everyone}[name]


def refused(words):
    return pytest.raises(Refusal, match=words)
