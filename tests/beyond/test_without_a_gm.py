"""B25: with no GM, nobody can help themselves to cards."""

from tests.beyond.table import GM, game_with, refused
from veil.adventure.referee import Referee
from veil.core.chance import Chance
from veil.core.play import Seat

HOST = Seat("host", "Host", host=True)
CHECK = {"type": "check", "character": "Hob Marrable", "attribute": "health"}


class Evening:
    def __init__(self, automatic):
        self.referee, self.chance = Referee(game_with(), automatic), Chance(1)
        self.state = self.referee.start({})
        self.do(HOST, type="take_ready_made", character="hob")

    def do(self, seat, **fields):
        command = self.referee.read_command(fields)
        self.state = self.referee.decide(self.state, seat, command, self.chance).state

    def set_out(self, seat):
        self.do(seat, type="begin_adventure", adventure="morning-stakes")
        return {option.group for option in self.referee.options(self.state, HOST)}

    @property
    def hob(self):
        return self.state.play.characters["Hob Marrable"]


def test_b25_an_adventure_with_no_gm_has_no_unasked_checks_and_no_new_session():
    evening = Evening(automatic=True)
    dealt = evening.hob.baize
    assert not evening.set_out(HOST) & {"Checks", "High-risk Checks", "Session"}
    assert evening.hob.baize == dealt
    with refused("come from its scenes"):
        evening.do(HOST, **CHECK)
    with refused("one session"):
        evening.do(HOST, type="end_session", mid_conflict=True)
    evening.do(HOST, type="close_adventure")
    evening.do(HOST, **CHECK)


def test_b25_cards_gathered_beforehand_do_not_come_along():
    evening = Evening(automatic=True)
    for _ in range(2):
        evening.do(HOST, **CHECK)
        card = evening.hob.draw.judgement.cards[0]
        evening.do(HOST, type="keep_card", character="Hob Marrable", card=card.value)
    evening.do(HOST, type="end_session", mid_conflict=True)
    assert len(evening.hob.baize) == 5
    evening.set_out(HOST)
    assert len(evening.hob.baize) == 3


def test_b17_with_a_gm_a_players_own_checks_stay():
    evening = Evening(automatic=False)
    assert "Checks" in evening.set_out(GM)
    evening.do(HOST, **CHECK)
    assert evening.hob.draw
