"""A tiny adventure of the tests' own, and a way to play it by the labels on offer."""

from pathlib import Path

from tests.chance import Scripted
from veil.adventure.referee import Referee
from veil.core.content.files import open_source
from veil.core.content.packs import merge
from veil.core.play import Seat
from veil.games.beyond.game import Beyond

FORD = Path(__file__).parent / "ford.toml"
GM = Seat("gm", "GM", "gm", host=True)
HOST = Seat("host", "Host", host=True)
FRIEND = Seat("friend", "Friend")


class Evening:
    def __init__(self, automatic=True, **house_rules):
        self.referee = Referee(Beyond(merge(Beyond.empty_library, [open_source(FORD)])), automatic)
        self.state = self.referee.start({"baize_size": 0, **house_rules})
        self.log = []

    def do(self, seat, command, cards="", dice=()):
        if isinstance(command, dict):
            command = self.referee.read_command(command)
        chance = Scripted(dice, cards, lenient=True)
        for event in self.referee.decide(self.state, seat, command, chance).events:
            if line := self.referee.narrate(self.state, event):
                self.log.append(line.text)
            self.state = self.referee.evolve(self.state, event)

    def asked(self, seat):
        prompt = self.referee.prompt(self.state, seat)
        return {option.label: option for option in prompt.options} if prompt else {}

    def tap(self, seat, words, cards=""):
        options = [*self.asked(seat).values(), *self.referee.options(self.state, seat)]
        self.do(seat, next(each for each in options if words in each.label).command, cards)

    def story(self, seat=HOST):
        return self.referee.view(self.state, seat).story

    def character(self, name):
        party = self.referee.view(self.state, GM).game.characters
        return next(each for each in party if each.name == name)


def setting_out(*bots):
    evening = Evening()
    evening.tap(HOST, "Ash")
    for bot in bots:
        evening.do(HOST, {"type": "add_bot", "character": bot})
    evening.tap(HOST, "Begin The Ford")
    return evening
